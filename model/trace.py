"""A game as it was played. The only way to make one is to replay inputs in the interpreter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from .board import Label
from .build import build, questions_used
from .game import Game, Readings
from .interpret import Happening, Run, Status, turn_can_end
from .system import Cause, PieceSpaces

Snapshot = Mapping[tuple[Label, ...], Label]


@dataclass(frozen=True)
class Turn:
    """A turn, or the set-up (player 0). An endless turn has the positions and state from before it.

    `status` is `input` where the trace breaks off in mid-turn. `repeats_from` marks a turn that could
    end but need not: its inputs from that index on can be repeated for ever.
    """

    player: int
    inputs: tuple[Label, ...]
    positions: tuple[Label, ...]
    state: Snapshot
    happenings: tuple[Happening, ...]
    status: Status
    repeats_from: int | None = None
    pieces: PieceSpaces = field(default_factory=dict)  # in place of `positions`, unless each has one piece

    @classmethod
    def of(cls, run: Run, player: int, inputs: tuple[Label, ...]) -> "Turn":
        """The turn that a run has just played."""
        happenings = tuple(run.happenings)
        return cls(player, inputs, run.positions, run.snapshot(), happenings, run.status, pieces=run.pieces)

    def never_ending(self, before: "Turn") -> "Turn":
        return replace(
            self, positions=before.positions, pieces=before.pieces, state=before.state, status="endless"
        )

    @property
    def range_passed(self) -> str:
        """In words, the counter whose range has halted play in this turn, if one has."""
        faults = (each for each in self.happenings if each.kind == "fault")
        return next((each.about for each in faults if each.details["cause"] == Cause.COUNTER.name), "")

    @property
    def endless(self) -> bool:
        return self.status == "endless"


@dataclass(frozen=True)
class Trace:
    """`rules` has a reading for every question whose verb the game uses."""

    players: int
    rules: Readings
    setup: Turn
    turns: tuple[Turn, ...]
    winners: tuple[int, ...] | None = None
    loop_from: int | None = None

    @property
    def inputs(self) -> tuple[Label, ...]:
        return tuple(label for turn in (self.setup, *self.turns) for label in turn.inputs)

    @property
    def last(self) -> Turn:
        return self.turns[-1] if self.turns else self.setup

    def looping(self) -> "Trace":
        """This game as an endless one. It must have come back to an earlier state."""
        earlier = [turn.state for turn in (self.setup, *self.turns)][:-1]
        if self.last.status != "between" or self.last.state not in earlier:
            raise IllegalTrace("the game does not come back to an earlier state", len(self.turns))
        return replace(self, loop_from=earlier.index(self.last.state))


class IllegalTrace(ValueError):
    """The inputs are no legal game. `turn` counts from 1, and is 0 for the set-up."""

    def __init__(self, message: str, turn: int) -> None:
        super().__init__(message, turn)
        self.message, self.turn = message, turn

    def __str__(self) -> str:
        return f"{f'turn {self.turn}' if self.turn else 'the set-up'}: {self.message}"


def start(game: Game, players: int, readings: Readings | None = None) -> Run:
    """A run with events, in which every unsettled question is open and reported when it arises."""
    beyond = {q: r for q, r in (readings or {}).items() if not _is_open_to(game, q, r)}
    game = game.settle(beyond) if beyond else game
    return Run(build(game, players, game.unsettled, events=True), readings)


def _is_open_to(game: Game, question: str, reading: str) -> bool:
    """A question that is too remote to be asked still applies once it has another reading."""
    default, *others = game.questions[question].readings
    if reading in others and question not in questions_used(game):
        return question not in questions_used(game.settle({question: reading}))
    return reading in (default, *others)


def replay(
    game: Game, players: int, readings: Readings, inputs: Iterable[Label], turns: int | None = None
) -> Trace:
    """Plays the inputs from the real set-up, until they run out or, if given, for `turns` turns.

    Give `turns` whenever the last turns may need no input.
    """
    run, pending = start(game, players, readings), list(inputs)[::-1]
    system, laid_out = run.system, run.system.initial()
    before = Turn(0, (), system.positions(laid_out), {}, (), "between", pieces=system.pieces(laid_out))
    played = [_finish_turn(run, 0, pending, before, 0)]
    idle: set[tuple[int, ...]] = set()
    while run.status == "between" and (bool(pending) if turns is None else len(played) <= turns):
        if turns is None and (key := (len(pending), *run.key())) in idle:
            break
        if turns is None:
            idle.add(key)
        player = run.player
        run.begin_turn()
        played.append(_finish_turn(run, player, pending, played[-1], len(played)))
    if pending:
        raise IllegalTrace(f"the input {pending[-1]!r} is left over", len(played) - 1)
    rules = {question: readings.get(question, game.defaults[question]) for question in questions_used(game)}
    winners = run.winners if run.status == "ended" else None
    return Trace(players, rules, played[0], tuple(played[1:]), winners)


def _finish_turn(run: Run, player: int, pending: list[Label], before: Turn, number: int) -> Turn:
    used: list[Label] = []
    while run.need and pending:
        if (label := pending.pop()) not in run.need.options:
            options = ", ".join(map(str, run.need.options))
            raise IllegalTrace(
                f"{label!r} cannot come from '{run.need.name}', which offers {options}", number
            )
        used.append(label)
        run.give(label)
    turn = Turn.of(run, player, tuple(used))
    is_endless = run.status == "endless" or (run.status == "input" and turn_can_end(run) is False)
    return turn.never_ending(before) if is_endless else turn
