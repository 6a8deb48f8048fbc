"""A turn in plain words, from its happenings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from ..model.board import Label
from ..model.game import Game
from ..model.interpret import Happening
from ..model.trace import Trace, Turn
from .text import counted, listed, one_line, sentence, words

_MOST_CLAUSES = 40
_CLAUSES_OF_AN_ENDLESS_TURN = 12
_CLAUSES_A_SENTENCE = 4

# What the player in `who` does. The fields are the happening's details.
_DEEDS = {
    "go_to": "goes from {origin} to {space}",
    "swap": "changes places with Player {other}",
    "passing": "passes {space}",
    "bump": "bumps Player {other} from {origin} to {space}",
    "send_home": "sends Player {other} from {origin} home to {space}",
    "displace": "displaces Player {other} from {origin} to {space}",
    "go_back": "finds Player {other} on {origin} and goes back to {space}",
    "take": "takes {kind}",
    "put_back": "puts {kind} back",
    "give": "gives {kind} to Player {other}",
    "miss": "misses a turn",
    "no_choice": "has nothing to choose from",
    "highest": "is highest",
    "win": "wins",
}
_NO_ITEM = {
    "duplicate": "already holds {kind} and gets no second one",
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
    "nobody_wins": "the game ends with no winner",
    "reshuffle": "the {about} deck is reshuffled",
    "no_card": "the {about} deck has no card left",
    "end_turn": "the turn ends there",
}
_ENDINGS = {
    "endless": "This turn never ends.",
    "stuck": "Play is stuck: there is no next step.",
    "limit": "Here boardproof meets a limit of its own, so what follows is not known.",
}


@dataclass(frozen=True)
class _Clause:
    """What a player does or, with no `who`, a sentence of its own."""

    who: Label | None
    text: str


def narrate(game: Game, turn: Turn) -> str:
    """One turn, or the set-up. A set-up in which nothing happens has no words."""
    clauses = list(_Teller(game, turn).clauses())
    most = _CLAUSES_OF_AN_ENDLESS_TURN if turn.endless else _MOST_CLAUSES
    if len(clauses) <= most:
        told = _sentences(clauses)
    elif turn.endless:
        told = [*_sentences(clauses[:most]), "And so on."]
    else:
        skipped = f"({counted(len(clauses) - most, 'more thing happens', 'more things happen')}.)"
        told = [*_sentences(clauses[: most // 2]), skipped, *_sentences(clauses[-most // 2 :])]
    if not told and turn.player and turn.status != "input":
        told = [f"Player {turn.player} does nothing."]
    if turn.repeats_from is not None:
        again = ", ".join(map(words, turn.inputs[turn.repeats_from :]))
        told.append(f"If {again} keeps coming, this turn never ends.")
    elif turn.status == "input":
        told.append("The turn is not over yet." if turn.player else "The set-up is not over yet.")
    elif turn.status in _ENDINGS:
        told.append(_ENDINGS[turn.status])
    return " ".join(told)


def ending(trace: Trace) -> str:
    """What the last turn's own words leave unsaid about the whole game."""
    if trace.loop_from is None:
        return ""
    first, last = trace.loop_from + 1, len(trace.turns)
    turns = f"turn {last}" if first == last else f"turns {first} to {last}"
    return f"Everything is now as it was before turn {first}, so {turns} can repeat for ever."


def _sentences(clauses: Sequence[_Clause]) -> list[str]:
    told = []
    for who, group in groupby(clauses, lambda clause: clause.who):
        texts = [clause.text for clause in group]
        if who is None:
            told += map(sentence, texts)
            continue
        count = -(-len(texts) // _CLAUSES_A_SENTENCE)
        size = -(-len(texts) // count)
        for first in range(0, len(texts), size):
            told.append(f"{'Then ' * bool(first)}Player {who} {_in_turn(texts[first : first + size])}.")
    return told


def _in_turn(texts: Sequence[str]) -> str:
    """A comma sets off the last deed where the deeds have joints of their own."""
    if len(texts) > 1 and any(" and " in text or "," in text for text in texts):
        return f"{', '.join(texts[:-1])}, and {texts[-1]}"
    return listed(texts)


class _Teller:
    """Holds back what happens on the way (forks, bounces, stops) until the move that it belongs to."""

    def __init__(self, game: Game, turn: Turn) -> None:
        self._game, self._turn = game, turn
        self._is_track = bool(game.board and game.board.layout.is_track)
        self._ways: list[Label] = []
        self._asides: list[str] = []
        self._tellers: Mapping[str, Callable[[Happening], str]] = {
            "die": self._roll,
            "deck": self._draw,
            "choice": self._choice,
            "move": self._move,
            "jump": self._jump,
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
        }

    def clauses(self) -> Iterator[_Clause]:
        heard = [h for h in self._turn.happenings if self._is_told(h)]
        for happening, following in zip(heard, [*heard[1:], None], strict=False):
            kind, who = happening.kind, happening.details.get("who")
            if kind == "fault":
                yield _Clause(None, f"play halts: {one_line(happening.about)}")
            elif kind in _REMARKS:
                yield _Clause(None, _fill(_REMARKS[kind], happening))
            elif self._goes_without_saying(happening, following):
                continue
            elif text := _fill(_DEEDS[kind], happening) if kind in _DEEDS else self._tellers[kind](happening):
                yield _Clause(who, text)

    def _is_told(self, happening: Happening) -> bool:
        return any(happening.kind in known for known in (_DEEDS, _REMARKS, self._tellers, ("fault",)))

    def _goes_without_saying(self, happening: Happening, following: Happening | None) -> bool:
        """A jump names the space that the move before it reached."""
        if not following or happening.details.get("who") != following.details.get("who"):
            return False
        plain = self._is_track and not self._asides
        return plain and (happening.kind, following.kind) == ("move", "jump")

    def _aside(self, text: str) -> str:
        self._asides += [text] if text else []
        return ""

    def _roll(self, happening: Happening) -> str:
        verb = "spins" if "spin" in happening.about.casefold() else "rolls"
        return f"{verb} {_face(happening.details['value'])}"

    def _draw(self, happening: Happening) -> str:
        deck = f" from the {words(happening.about)} deck" if len(self._game.decks) > 1 else ""
        return f"draws {_face(happening.details['value'])}{deck}"

    def _choice(self, happening: Happening) -> str:
        value, sort = happening.details["value"], happening.details["sort"]
        if happening.about == "way" and sort == "space":
            self._ways.append(value)
            return ""
        return f"chooses {'Player ' * (sort == 'player')}{words(value)}"

    def _move(self, happening: Happening) -> str:
        origin, space = happening.details["origin"], happening.details["space"]
        ways = list(dict.fromkeys(words(way) for way in self._ways if way != space))
        back = "back " * (int(happening.details["steps"]) < 0)
        if origin != space:
            text = f"moves {back}from {words(origin)} to {words(space)}"
        else:
            text = f"{'comes back to' if ways or self._asides else 'stays on'} {words(space)}"
        text += f" by way of {listed(ways)}" if ways else ""
        text += f" ({listed(dict.fromkeys(self._asides))})" if self._asides else ""
        self._ways, self._asides = [], []
        return text

    def _jump(self, happening: Happening) -> str:
        origin, space = happening.details["origin"], happening.details["space"]
        verb = "is carried"
        if self._is_track:
            verb = "climbs" if int(space) > int(origin) else "slides"
        return f"{verb} from {words(origin)} to {words(space)}"

    def _refusal(self, happening: Happening) -> str:
        self._ways, self._asides = [], []
        steps, why = int(happening.details["steps"]), _REFUSALS.get(happening.about.rpartition(".")[2])
        return f"may not move {'back ' * (steps < 0)}{abs(steps)}{f' ({why})' if why else ''}"

    def _counter(self, happening: Happening) -> str:
        details = happening.details
        if details["before"] == details["value"]:
            return ""
        name = words(happening.about.removeprefix("counter."))
        name += f" ({words(details['kind'])})" if "kind" in details else ""
        change = f"from {details['before']} to {details['value']}"
        if "who" not in details:
            return f"{name} goes {change}"
        return f"{'raises' if int(details['value']) > int(details['before']) else 'lowers'} {name} {change}"

    def _next_turn(self, happening: Happening) -> str:
        if not self._turn.player:
            return "plays first"
        return "plays again" if happening.details["who"] == self._turn.player else "plays next"


def _face(label: Label) -> str:
    return str(label) if isinstance(label, int) else f"'{words(label)}'"


def _with_steps_left(deed: str, happening: Happening) -> str:
    left = abs(int(happening.details["left"]))
    return f"{deed} with {counted(left, 'step')} left" if left else ""


def _fill(pattern: str, happening: Happening) -> str:
    details = {name: words(value) for name, value in happening.details.items()}
    return pattern.format(about=words(happening.about), **details)
