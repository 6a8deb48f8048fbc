"""The words for each happening."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from ...model.board import Label
from ...model.game import Game
from ...model.interpret import Happening
from ...model.system import Kind
from ...model.trace import Turn
from .text import counted, listed, one_line, words

# What the player in `who` does. The fields are the happening's details.
_DEEDS = {
    "go_to": "goes from {origin} to {space}",
    "swap": "changes places with Player {other}",
    "passing": "passes {space}",
    "bump": "bumps Player {other} from {origin} to {space}",
    "send_home": "sends Player {other} from {origin} home to {space}",
    "displace": "displaces Player {other} from {origin} to {space}",
    "go_back": "must go back to {space} (Player {other} stands on {origin})",
    "take": "takes {kind}",
    "put_back": "puts {kind} back",
    "give": "gives {kind} to Player {other}",
    "miss": "misses a turn",
    "no_choice": "has nothing to choose from",
    "highest": "is highest",
    "win": "wins",
    "no_move": "cannot move {steps}",
    "pass": "passes",
    "keep": "keeps it",
    "dealt_unseen": "takes a card",
    "pass_card_unseen": "passes a card to Player {other}",
    "play_card": "plays '{card}'",
    "discard": "discards '{card}'",
    "pass_card": "passes '{card}' to Player {other}",
    "drop_out": "drops out",
    "no_extra_turn": "loses the extra turn",
    "owed_turn": "has a further extra turn",
    "finish": "finishes",
    "give_up": "gives everything back",
}
# The same, where a player has several pieces. `table` is what they are called.
_DEEDS_OF_PIECES = {
    "go_to": "puts the {table} from {origin} on {space}",
    "swap": "swaps the {table} on {origin} with the piece on {space}",
    "bump": "bumps Player {other}'s {table} from {origin} to {space}",
    "send_home": "sends Player {other}'s {table} from {origin} back to {space}",
    "displace": "displaces Player {other}'s {table} from {origin} to {space}",
    "go_back": "must take the {table} back to {space} (Player {other} stands on {origin})",
}
# The deeds that name what was chosen just before them, each with that detail.
_NAMING = {"take": "kind", "put_back": "kind", "play_card": "card", "discard": "card"}
_NO_ITEM = {
    "duplicate": "may not have a second {kind}",
    "empty_supply": "finds no {kind} left",
    "full_hand": "has no room for {kind}",
    "not_held": "holds no {kind}",
}
_REFUSALS = {
    "overshoot": "that would overshoot the goal",
    "before_start": "that would pass the start",
    "dead_end": "the path ends too soon",
}
_REMARKS = {
    "tie": "it is a tie",
    "no_highest": "nobody is highest",
    "reverse": "the order of play reverses",
    "nobody_wins": "the game ends with no winner",
    "reshuffle": "the {about} deck is reshuffled",
    "no_card": "the {about} deck has no card left",
    "end_turn": "the turn ends there",
}


@dataclass(frozen=True)
class SentencePart:
    """What a player does or, with no `who`, a sentence of its own."""

    who: Label | None
    text: str


def clauses(game: Game, turn: Turn) -> list[SentencePart]:
    return list(_Teller(game, turn).clauses())


class _Teller:
    """Holds back what happens on the way (forks, bounces, stops) until the move that it belongs to."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self._game, self._turn = game, turn
        self._deeds = _DEEDS if game.has_one_piece_each else _DEEDS | _DEEDS_OF_PIECES
        self._is_track = bool(game.board and game.board.layout.is_track)
        self._next: Happening | None = None  # what the same player does next
        self._arrived: tuple[Label | None, Label] | None = None  # who has just arrived, and where
        self._faces: list[str] = []
        self._steps: list[Happening] = []
        self._asides: list[str] = []
        self._tellers: Mapping[str, Callable[[Happening], str]] = {
            "die": self._roll,
            "deck": self._draw,
            "choice": self._choice,
            "forced": self._choice,
            "move": self._move,
            "jump": self._jump,
            "sent_round": self._sent_round,
            "refused": self._refusal,
            "counter": self._counter,
            "bounce": lambda h: self._aside("bouncing off the goal"),
            "turn_round": lambda h: self._aside("turning round at the end of the path"),
            "stopped": lambda h: self._aside(_with_steps_left("stopping there", h)),
            "dead_end": lambda h: self._aside(_with_steps_left("meeting a dead end", h)),
            "no_item": lambda h: _fill(_NO_ITEM.get(h.about, "gets no {kind}"), h),
            "skip": lambda h: f"must miss {counted(int(h.details['turns']), 'turn')}",
            "rests": lambda h: _fill("rests on {space} without setting it off", h),
            "next_turn": self._next_turn,
            "pay": lambda h: f"pays Player {h.details['other']} {_amount(h)}",
            "pay_bank": lambda h: f"pays the bank {_amount(h)}",
            "collect": lambda h: f"collects {_amount(h)}",
        }

    def clauses(self) -> Iterator[SentencePart]:
        heard = [h for h in self._turn.happenings if self._is_told(h)]
        for happening, following in zip(heard, [*heard[1:], None], strict=False):
            kind, who = happening.kind, happening.details.get("who")
            self._next = following if following and following.details.get("who") == who else None
            if kind == "fault":
                yield SentencePart(None, f"play halts: {one_line(happening.about)}")
            elif kind in _REMARKS:
                yield SentencePart(None, _fill(_REMARKS[kind], happening))
            elif text := self._deed(happening):
                self._arrived = (who, happening.details["space"]) if kind in ("move", "jump") else None
                yield SentencePart(who, text)
        if self._steps:  # the turn breaks off in mid-move
            last = self._steps[-1].details
            yield SentencePart(last["who"], f"gets as far as {words(last['value'])}")

    def _deed(self, happening: Happening) -> str:
        pattern = self._deeds.get(happening.kind)
        return _fill(pattern, happening) if pattern else self._tellers[happening.kind](happening)

    def _is_told(self, happening: Happening) -> bool:
        if happening.kind == "forced":
            return happening.about == "way"
        return any(happening.kind in known for known in (_DEEDS, _REMARKS, self._tellers, ("fault",)))

    def _next_is(self, kind: str) -> bool:
        return self._next is not None and self._next.kind == kind

    def _aside(self, text: str) -> str:
        self._asides += [text] if text else []
        return ""

    def _roll(self, happening: Happening) -> str:
        self._faces.append(_face(happening.details["value"]))
        if self._next and (self._next.kind, self._next.about) == ("die", happening.about):
            return ""
        faces, self._faces = self._faces, []
        verb = "spins" if "spin" in happening.about.casefold() else "rolls"
        return f"{verb} {listed(faces if len(faces) <= 12 else [*faces[:10], f'{len(faces) - 10} more'])}"

    def _draw(self, happening: Happening) -> str:
        deck = f" from the {words(happening.about)} deck" if len(self._game.decks) > 1 else ""
        return f"draws {_face(happening.details['value'])}{deck}"

    def _choice(self, happening: Happening) -> str:
        value, sort = happening.details["value"], happening.details["sort"]
        if happening.about == "way" and sort == "space":
            self._steps.append(happening)
            return ""
        if happening.kind == "forced" or (happening.about == "piece" and sort == "space"):
            return ""
        if (
            self._next
            and self._next.kind in _NAMING
            and self._next.details[_NAMING[self._next.kind]] == value
        ):
            return ""
        if (happening.about, sort, value) == ("owner", "player", 0):
            return "chooses the shared piece"
        return f"chooses {'Player ' * (sort == 'player')}{words(value)}"

    def _move(self, happening: Happening) -> str:
        who, origin, space = (happening.details[name] for name in ("who", "origin", "space"))
        ways, asides = self._detour(origin, space), self._asides
        self._steps, self._asides = [], []
        which = "" if self._game.has_one_piece_each else f"the {words(happening.details['table'])} "
        if (
            self._is_track
            and not which
            and not asides
            and self._next_is("jump")
            and self._arrived != (who, origin)
        ):
            return ""  # the jump names the space that was reached
        back = int(happening.details["steps"]) < 0
        if which:
            text = f"moves {which}{'back ' * back}from {words(origin)} to {words(space)}"
        elif origin == space:
            text = f"{'comes back to' if ways or asides else 'stays on'} {words(space)}"
        elif self._arrived == (who, origin) and self._follows_a_spaces_rule(happening):
            text = f"is sent {'back' if back else 'on'} to {words(space)}"
        else:
            text = f"moves {'back ' * back}from {words(origin)} to {words(space)}"
        text += f" by way of {listed(ways)}" if ways else ""
        return text + (f" ({listed(dict.fromkeys(asides))})" if asides else "")

    def _sent_round(self, happening: Happening) -> str:
        """The jump has been told, so its steps need not be."""
        self._steps = []
        return ""

    def _follows_a_spaces_rule(self, move: Happening) -> bool:
        """Otherwise nothing has sent the piece on: it is a second move, as for a second die."""
        earlier = list(takewhile(lambda each: each is not move, self._turn.happenings))
        since = takewhile(lambda each: each.kind not in ("move", "jump"), reversed(earlier))
        paths = {group.path for group in self._game.spaces.values()}
        return any(each.kind == "rule" and each.about in paths for each in since)

    def _detour(self, origin: Label, space: Label) -> list[str]:
        """The ways picked at forks, unless they were a shortest way, which goes without saying."""
        if not self._steps or len(self._steps) == _distances_to(self._game, space).get(origin):
            return []
        picked = (step.details["value"] for step in self._steps[:-1] if step.kind == "choice")
        return list(dict.fromkeys(map(words, picked)))

    def _jump(self, happening: Happening) -> str:
        origin, space = happening.details["origin"], happening.details["space"]
        if not self._game.has_one_piece_each:
            return f"has it carried from {words(origin)} to {words(space)}"
        verb = "is carried"
        if self._is_track:
            verb = "climbs" if int(space) > int(origin) else "slides"
        return f"{verb} from {words(origin)} to {words(space)}"

    def _refusal(self, happening: Happening) -> str:
        self._steps, self._asides = [], []
        steps, why = int(happening.details["steps"]), _REFUSALS.get(happening.about.rpartition(".")[2])
        return f"may not move {'back ' * (steps < 0)}{abs(steps)}{f' ({why})' if why else ''}"

    def _counter(self, happening: Happening) -> str:
        details = happening.details
        if details["before"] == details["value"]:
            return ""
        name = words(happening.about.removeprefix("counter."))
        counter = self._game.counters.get(happening.about.removeprefix("counter."))
        if counter and counter.keys:
            key = words(counter.keys[int(details["key"])])
            if (counter.low, counter.high) == (0, 1) and "who" in details:
                return f"{'marks' if details['value'] else 'unmarks'} {key} as {name}"
            name += f" ({key})"
        change = f"from {details['before']} to {details['value']}"
        if "who" not in details:
            return f"{name} goes {change}"
        return f"{'raises' if int(details['value']) > int(details['before']) else 'lowers'} {name} {change}"

    def _next_turn(self, happening: Happening) -> str:
        if not self._turn.player:
            return "plays first"
        if self._turn.state.get((Kind.OUT, happening.details["who"])):
            return ""
        return "plays again" if happening.details["who"] == self._turn.player else "plays next"


@lru_cache(maxsize=256)
def _distances_to(game: Game, space: Label) -> Mapping[Label, int]:
    return game.board.layout.distances_to(space) if game.board else {}


def _face(label: Label) -> str:
    return str(label) if isinstance(label, int) else f"'{words(label)}'"


def _amount(payment: Happening) -> str:
    paid, owed = payment.details["amount"], payment.details["owed"]
    return str(paid) if paid == owed else f"{paid or 'none'} of the {owed} that is due"


def _with_steps_left(deed: str, happening: Happening) -> str:
    left = abs(int(happening.details["left"]))
    return f"{deed} with {counted(left, 'step')} left" if left else ""


def _fill(pattern: str, happening: Happening) -> str:
    details = {name: words(value) for name, value in happening.details.items()}
    return pattern.format(about=words(happening.about), **details)
