"""Replays a divergence in the interpreter and judges it afresh, so that no false witness is ever shown."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice, product

from ...model.board import Label
from ...model.errors import InternalError
from ...model.game import Game, Readings
from ...model.interpret import Need, Run, arrivals
from ...model.native import Path
from ...model.system import Kind
from ...model.trace import replay, start
from ..results import Witness
from .joined import FILES
from .lockstep import Rival, is_seen
from .readings import without

_ENDINGS_TRIED, _MOST_PAUSES_IN_A_TURN = 8, 300


@dataclass(frozen=True)
class Divergence:
    """A game in which `reading` parts from the default, with the other questions as in `under`."""

    reading: str
    under: Readings
    path: Path
    method: str
    shortest: bool = False


@dataclass(frozen=True)
class _Parting:
    runs: tuple[Run, Run]
    path: Path


@dataclass(frozen=True)
class _Ending:
    """A way to finish a turn. `luck` holds those of its inputs that are no choice."""

    run: Run
    inputs: tuple[Label, ...] = ()
    luck: tuple[Label, ...] = ()


def simplified(game: Game, players: int, question: str, found: Divergence) -> Divergence:
    """With only those readings of the others that its game cannot do without."""
    rival, under = Rival(question, found.reading), found.under
    for other in under:
        if part(game, players, fewer := without(under, other), rival, found.path):
            under = fewer
    in_order = {name: under[name] for name in game.questions if name in under}
    return replace(found, under=in_order, shortest=found.shortest and under == found.under)


def witness_of(game: Game, players: int, question: str, found: Divergence) -> Witness:
    readings, under = (game.questions[question].readings[0], found.reading), found.under
    if not (parting := part(game, players, under, Rival(question, found.reading), found.path)):
        raise InternalError(f"a game found by {found.method} does not show that '{question}' matters")
    sides = [(game, {**under, question: reading}) for reading in readings]
    return replace(_witness(parting, sides, readings, found), place=_place(question, *parting.runs))


def witness_of_files(old: Game, new: Game, players: int, found: Divergence) -> Witness:
    if not (parting := part_files(old, new, players, found.path)):
        raise InternalError(f"a game found by {found.method} does not show that the files differ")
    return _witness(parting, [(old, {}), (new, {})], FILES, found)


def _witness(
    parting: _Parting, sides: Sequence[tuple[Game, Readings]], names: tuple[str, str], found: Divergence
) -> Witness:
    (one, other), path = parting.runs, parting.path
    first, second = (
        replay(game, one.system.players, readings, path.inputs + inputs, path.turns)
        for (game, readings), inputs in zip(sides, _finish(one, other), strict=True)
    )
    return Witness(found.shortest, names, (first, second), offers=(one.need, other.need))


def part(game: Game, players: int, readings: Readings, rival: Rival, path: Path) -> _Parting | None:
    one = start(game, players, readings)
    return _part(one, start(game, players, {**readings, rival.question: rival.reading}), path, _view)


def part_files(old: Game, new: Game, players: int, path: Path) -> _Parting | None:
    """Each file is compiled and played alone, so this does not trust the joined system."""
    return _part(start(old, players), start(new, players), path, _view_with_chances)


def _part(one: Run, other: Run, path: Path, view: Callable[[Run], object]) -> _Parting | None:
    """Plays both, up to the first pause at which players could tell them apart."""
    used, turns = 0, 0
    while "limit" not in (one.status, other.status):
        if view(one) != view(other):
            return _Parting((one, other), Path(path.inputs[:used], turns))
        if one.status == "between" and turns < path.turns:
            turns += 1
            one.begin_turn()
            other.begin_turn()
        elif one.need and used < len(path.inputs) and path.inputs[used] in one.need.options:
            one.give(path.inputs[used])
            other.give(path.inputs[used])
            used += 1
        else:
            break
    return None


def _view(run: Run) -> object:
    if run.need:
        return _offer(run.need)
    if run.status not in ("between", "ended"):
        return run.status
    placed = {variable.name for variable in run.system.of_kind(Kind.AT, Kind.PIECES, Kind.HISTORY)}
    unseen = {name for name, v in run.system.variables.items() if run.status == "ended" and not is_seen(v)}
    counts = {
        key: n for key, n in run.snapshot().items() if n and key[0] not in placed and key[0] not in unseen
    }
    pieces = {table: [Counter(row) for row in rows] for table, rows in run.pieces.items()}
    shared = [variable.table for variable in run.system.of_kind(Kind.PIECES) if not variable.is_per_player]
    return run.status, counts, run.positions, pieces, set(shared)


def _view_with_chances(run: Run) -> object:
    weights = run.need.options if run.need else {}
    total = sum(weights.values())
    return _view(run), {label: Fraction(weight, total) for label, weight in weights.items()}


def _offer(need: Need) -> object:
    return need.kind, need.name, need.kind == "choice" and need.who, set(need.options)


def _finish(one: Run, other: Run) -> tuple[tuple[Label, ...], tuple[Label, ...]]:
    """Inputs that end the turn on each side: with the same luck, in different states, and few."""

    def badness(endings: tuple[_Ending, _Ending]) -> tuple[bool, bool, bool, int]:
        a, b = endings
        return (
            any(x != y for x, y in zip(a.luck, b.luck, strict=False)),
            _view(a.run) == _view(b.run),
            a.inputs == b.inputs,
            len(a.inputs) + len(b.inputs),
        )

    sides = (list(islice(_endings(run), _ENDINGS_TRIED)) or [_Ending(run)] for run in (one, other))
    a, b = min(product(next(sides), next(sides)), key=badness)
    return a.inputs, b.inputs


def _endings(run: Run) -> Iterator[_Ending]:
    for each in islice(arrivals(run, across_turns=False), _MOST_PAUSES_IN_A_TURN):
        if each.run.status in ("between", "ended"):
            yield _Ending(each.run, each.inputs, tuple(_luck(run.fork(), each.inputs)))


def _luck(run: Run, inputs: tuple[Label, ...]) -> Iterator[Label]:
    for label in inputs:
        if run.need and run.need.kind != "choice":
            yield label
        run.give(label)


def _place(question: str, one: Run, other: Run) -> str:
    """Where the question was last consulted while the two turns were still alike."""
    place = ""
    for a, b in zip(one.happenings, other.happenings, strict=False):
        if (a.kind, a.about) == (b.kind, b.about) == ("question", question):
            place = str(a.details["place"])
        elif a != b and place:
            break
    return place
