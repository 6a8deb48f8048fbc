"""A question's results over all player counts, told as one."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...model.board import Label
from ...model.game import Game, Question
from ...model.interpret import Need
from ...model.trace import Turn
from ...proofs.results import QuestionResult, Shift, Weight, Witness
from ..changes import Change, differences
from ..text import counted, listed, one_line, sentence, words
from .claims import rests_on_sentence
from .phrases import PLAY, by_count, grouped, player_counts, readings_phrase, rough_percent, table_phrase

SCOPE = (
    "Only the standard questions and those that the game file declares were examined. "
    "The rulebook may leave others open."
)
SAME_LUCK = (
    "Shares of simulated games, for the player count at which a question weighs most. Each game is played "
    "under every reading with the same luck. Another winner need not mean an unfair rule: once two games "
    "part, they drift."
)
WITHIN_NOISE = "none beyond noise"

_CARDS_NAMED = 8
_STATUSES = ("matters", "unknown", "harmless")
_BEING = {"matters": "matters", "unknown": "is undecided", "harmless": "is proved harmless"}
_OUTLOOKS = {
    "between": "the turn ends",
    "ended": "the game ends",
    "endless": "the turn never ends",
    "stuck": "play is stuck",
    "halted": "play halts",
    "input": "the turn goes on",
    "limit": "not known",
}


@dataclass(frozen=True)
class WeightRow:
    """What one reading changes against the default, for one player count."""

    players: int
    arises: str
    reading: str
    other_winner: str
    seats: str
    length: str


@dataclass(frozen=True)
class QuestionStory:
    game: Game
    results: tuple[QuestionResult, ...]

    @property
    def question(self) -> Question:
        return self.game.questions[self.results[0].id]

    @property
    def lead(self) -> QuestionResult:
        """The result that is shown: the gravest status, the fewest conditions, the fewest players."""
        return min(self.results, key=lambda r: (_STATUSES.index(r.status), len(r.only_if), r.players))

    @property
    def status(self) -> str:
        return self.lead.status

    @property
    def ask(self) -> str:
        return sentence(self.question.ask)

    @property
    def statuses(self) -> str:
        groups = grouped(self.results, lambda result: result.status)
        return "; ".join(f"{g[0].status} with {player_counts(r.players for r in g)}" for g in groups)

    @property
    def by_players(self) -> str:
        """Only where the status depends on the number of players."""
        groups = grouped(self.results, lambda result: result.status)
        groups.sort(key=lambda group: _STATUSES.index(group[0].status))
        parts = [f"{_BEING[g[0].status]} with {player_counts(r.players for r in g)}" for g in groups]
        return f"It {', and '.join(parts)}." if len(groups) > 1 else ""

    @property
    def method(self) -> str:
        return by_count([(result.players, one_line(result.method)) for result in self.results])

    @property
    def where(self) -> str:
        if self.question.source:
            return f"Where the rulebook is silent: {one_line(self.question.source).rstrip('.')}."
        if self.lead.origin == "found":
            return "The game file says nothing about this: boardproof found the gap."
        return "The game file lists this as open."

    @property
    def why_harmless(self) -> str:
        arises = {result.arises for result in self.results}
        if arises == {False}:
            return "It never comes up."
        if True in arises:
            return "It can come up, but every reading plays the same."
        return "Every reading plays the same."

    @property
    def only_if(self) -> str:
        """The search tries the defaults first, but does not prove that they would never do."""
        rules = [
            f"“{one_line(self.game.questions[name].sentences[reading]).rstrip('.')}” ({name} = {reading})"
            for name, reading in self.lead.only_if.items()
        ]
        return f"It was found to matter only if the rules also say {listed(rules)}." if rules else ""

    @property
    def holdings(self) -> str:
        """What a picture of the board does not show of the moment before the witness's last turn."""
        trace = self.lead.witness and self.lead.witness.traces[0]
        if not trace or not trace.turns:
            return ""
        held: dict[Label, list[str]] = {}
        for (name, *index), count in (trace.setup, *trace.turns)[-2].state.items():
            if str(name).startswith("held.") and count:
                held.setdefault(index[0], []).append(words(index[1]) + f" (×{count})" * (count != 1))
        hands = "; ".join(f"Player {seat} holds {listed(things)}" for seat, things in held.items())
        return hands and f"Before turn {len(trace.turns)}, {hands}."

    @property
    def equivalent(self) -> str:
        mattering = [result for result in self.results if result.status == "matters"]
        sentences = []
        for same in grouped(mattering, lambda result: result.equivalent):
            when = f"with {player_counts(r.players for r in same)}, " * (len(same) < len(mattering))
            for group in same[0].equivalent:
                sentences.append(sentence(f"{when}the readings {listed(map(_named, group))} play alike"))
        return " ".join(sentences)

    @property
    def footing(self) -> str:
        paths = [path for r in self.results if r.status == self.status for path in r.rests_on]
        return rests_on_sentence(self.game, list(dict.fromkeys(paths)))

    @property
    def witness_text(self) -> str:
        if not (witness := self.lead.witness):
            return ""
        turns = max(len(trace.turns) for trace in witness.traces)
        when = f"in turn {turns}" if turns else "in the set-up"
        place = (
            table_phrase(self.game, witness.place)
            if witness.place not in ("", "turn", "setup", "board")
            else ""
        )
        text = (
            f"With {player_counts([self.lead.players])}, the readings part {when}{place and f', at {place}'}."
        )
        if turns > 1:
            text += " No shorter game does it." if witness.shortest else " A shorter game may exist."
        return text

    @property
    def heaviest(self) -> tuple[QuestionResult, Weight, Shift | None] | None:
        """The player count and the reading that change the winner most often."""
        weighed = [
            (result, result.weight, shift)
            for result in self.results
            if result.weight and result.status == "matters"
            for shift in result.weight.shifts or (None,)
        ]
        if not weighed:
            return None
        return max(
            weighed,
            key=lambda each: (
                not each[1].under,
                other_winner(each[2]),
                each[1].arises.value,
            ),
        )

    @property
    def weight_text(self) -> str:
        return self._weight_in_words(names_reading=True)

    @property
    def weight_gist(self) -> str:
        """For a reader who has not seen the readings yet."""
        return self._weight_in_words(names_reading=False)

    def _weight_in_words(self, names_reading: bool) -> str:
        if not self.heaviest:
            return ""
        result, weight, shift = self.heaviest
        setting = player_counts([result.players]) + (
            f" and {readings_phrase(weight.under)}" * bool(weight.under)
        )
        if not weight.arises.value:
            return f"It is rare: with {setting} it came up in none of {weight.games:,} simulated games."
        text = f"With {setting} it comes up in {rough_percent(weight.arises.value)} of games"
        if not shift or not (effects := list(_effects(shift))):
            return f"{text}; no effect on the winner or the length was measured."
        other = "Another reading" if len(result.readings) > 2 else "The other reading"
        subject = f"The reading {_named(shift.reading)}" if names_reading else other
        return f"{text}. {subject} {listed(effects)}."

    @property
    def weight_rows(self) -> list[WeightRow]:
        """A reading that plays like the default has no row."""
        return [
            WeightRow(
                result.players,
                rough_percent(result.weight.arises.value),
                shift.reading,
                rough_percent(shift.other_winner.value) if other_winner(shift) else WITHIN_NOISE,
                ", ".join(_seat_shifts(shift)) or WITHIN_NOISE,
                ", ".join(_length_shifts(shift)) or WITHIN_NOISE,
            )
            for result in self.results
            if result.weight and result.weight.arises.value
            for shift in result.weight.shifts
            if not any({result.readings[0], shift.reading} <= set(group) for group in result.equivalent)
        ]

    @property
    def weight_basis(self) -> str:
        weighed = [(result.players, result.weight) for result in self.results if result.weight]
        if not weighed:
            return ""
        games = by_count([(players, counted(weight.games, "game")) for players, weight in weighed])
        under = by_count([(players, readings_phrase(weight.under)) for players, weight in weighed])
        text = f"Against {_named(self.lead.readings[0])}, with the same luck ({games})"
        return f"{text}{under and f', under {under}'}."


def question_stories(game: Game, results: Sequence[QuestionResult]) -> list[QuestionStory]:
    """Those that matter come first, in the order given, then the undecided and the harmless."""
    stories = [
        QuestionStory(game, tuple(sorted(group, key=lambda result: result.players)))
        for group in grouped(results, lambda result: result.id)
    ]
    return sorted(stories, key=lambda story: _STATUSES.index(story.status))


def weights_play(results: Sequence[QuestionResult]) -> str:
    """How choices were made in the games that were weighed."""
    plays = dict.fromkeys(PLAY[result.weight.play] for result in results if result.weight)
    return f"In the simulated games, {listed(plays, 'or')}." if plays else ""


def other_winner(shift: Shift | None) -> float:
    """The share of games with another winner, or 0 where it cannot be told from noise."""
    return shift.other_winner.value if shift and shift.other_winner.beyond_noise else 0.0


def settling_line(question: str, reading: str) -> str:
    """The line for the game file's `[rules]` table."""
    key = question if re.fullmatch(r"[A-Za-z0-9_-]+", question) else json.dumps(question, ensure_ascii=False)
    return f"{key} = {json.dumps(reading, ensure_ascii=False)}"


def parting(witness: Witness) -> list[Change]:
    """What differs in the witness: `before` is under its first reading, and `after` under its second."""
    one, other = (trace.last for trace in witness.traces)
    nexts = _what_comes(witness.offers[0], one), _what_comes(witness.offers[1], other)
    found = [Change("what comes next", *nexts)] if any(witness.offers) else []
    if {one.status, other.status} <= {"between", "ended", "input"}:
        found += differences(one.state, other.state, or_routine=not found)
    return found or [Change("what happens", *nexts)]


def _what_comes(need: Need | None, turn: Turn) -> str:
    if need is None:
        return _OUTLOOKS[turn.status].replace("turn", "turn" if turn.player else "set-up")
    if need.kind == "choice":
        what = "" if need.name == "choice" else f" the {words(need.name)}:"
        return f"Player {need.who} chooses{what} {listed(map(words, need.options), 'or')}"
    if need.kind == "deck":
        cards = listed(map(words, need.options), "or") if len(need.options) <= _CARDS_NAMED else "a card"
        return f"Player {need.who} draws {cards} from the {words(need.name)} deck"
    return (
        f"Player {need.who} {'spins' if 'spin' in need.name.casefold() else 'rolls'} the {words(need.name)}"
    )


def _named(reading: str) -> str:
    return f"“{words(reading)}”"


def _effects(shift: Shift) -> Iterator[str]:
    """Games that do not end explain the other figures, so those are then left to the table."""
    if shift.unended.beyond_noise:
        yield _unended(shift)
        return
    if other_winner(shift):
        yield f"changes the winner in {rough_percent(shift.other_winner.value)} of all games"
    seats = [(seat, share.value) for seat, share in enumerate(shift.win, 1) if share.beyond_noise]
    if seats:
        seat, gain = max(seats, key=lambda each: abs(each[1]))
        points = _signed(100 * gain)[1:]
        yield f"{'raises' if gain > 0 else 'lowers'} Player {seat}'s chance by {points} points"
    if shift.turns.beyond_noise:
        turns = shift.turns.value
        yield f"makes a game {_signed(turns)[1:]} turns {'longer' if turns > 0 else 'shorter'}"


def _unended(shift: Shift) -> str:
    share = rough_percent(abs(shift.unended.value))
    if shift.unended.value > 0:
        return f"leaves {share} of all games without an end"
    return f"brings an end to {share} of all games that would have had none"


def _length_shifts(shift: Shift) -> Iterator[str]:
    if shift.turns.beyond_noise:
        yield f"{_signed(shift.turns.value)} turns"
    if shift.unended.beyond_noise:
        yield f"games with no end {_signed(100 * shift.unended.value)} points"


def _seat_shifts(shift: Shift) -> Iterator[str]:
    for seat, share in enumerate(shift.win, 1):
        if share.beyond_noise:
            yield f"Player {seat} {_signed(100 * share.value)}"


def _signed(value: float) -> str:
    return f"{value:+.1f}" if abs(value) >= 0.095 else f"{value:+.1g}"
