"""The transition system: variables with finite ranges, and small steps. Plain, immutable data.

A state is a step's number and a value for every slot. Play begins at step 0, with the set-up.
A step never writes a value outside its variable's range or uses an index outside its shape: the
compiler puts a `Branch` to a `Fault` before any step that could.

Readers go by typed fields, never by a name's spelling, a message's words or the shape of compiled code.
So the compiler must give:

- each variable its `kind` and `table`, scratch included;
- each `Fault` its `cause`;
- the events in `MARKS`, wherever they happen in play, even in a system that is built without events;
- the events in `NOTES`, which it hands to `with_notes_taken` as its very last pass;
- `System.rules`, `System.corners` and `System.covers_every_board`, as their comments say.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from itertools import product
from typing import Literal

from .board import Label
from .game import Readings
from .terms import TRUE, Const, Free, Load, Term, subterms

# `state` lasts from turn to turn, `scratch` is 0 between turns, and a `reading` never changes.
Role = Literal["state", "scratch", "reading"]

# `min` or `max` of nothing; a counter held at an end of its range; several winners, or the first of several.
CornerKind = Literal["min", "max", "bound", "shared_win", "first_winner"]

# By a table's name: the spaces of each seat's pieces, or one tuple of spaces if they are shared.
PieceSpaces = Mapping[str, tuple[tuple[Label, ...], ...]]


class Kind(StrEnum):
    """What a variable means. Where a table declares it, `Variable.table` has that table's name."""

    TURN = auto()
    WON = auto()
    AT = auto()
    PIECES = (
        auto()
    )  # [seat - 1, piece], or [piece] if shared: places, as in `routes.py`; sorted between turns
    SKIPS = auto()
    COUNTER = auto()
    HELD = auto()  # [seat - 1, kind]
    SUPPLY = auto()  # [kind]
    PILE = auto()  # [card]
    DISCARDS = auto()  # [card]
    HAND = auto()  # [seat - 1, card]
    OUT = auto()  # [seat - 1]: the player has dropped out
    REVERSED = auto()  # play goes against seat order
    OWED = auto()  # [seat - 1]: extra turns that are still to come
    FINISHED = auto()  # [seat - 1]: the player wins when the round is over
    HISTORY = auto()  # of who has had the turns, under every reading alike; one reading alone looks at it
    IN_PLAY = auto()  # [card]; scratch, for the cards that are drawn and not yet discarded
    READING = "rule"  # its table is the question
    MIX = auto()  # on any board: how many there are of each card or kind
    LANDMARK = auto()  # on any board: the start or the goal
    LOCAL = auto()  # all other scratch

    def of(self, table: str) -> str:
        """The name of a table's variable. Traces are saved under these names."""
        return f"{self}.{table}"


class Cause(Enum):
    """Why play halts. The first four are the game's faults, and the rest are limits of boardproof's."""

    COUNTER = auto()  # a counter would leave its range
    OFF_BOARD = auto()
    DIVISION = auto()  # by 0
    BAD_VALUE = auto()  # a value names no seat, space, kind or member of a list
    MISSES = auto()  # only `with_notes_taken` makes these
    NESTING = auto()
    GROWTH = auto()  # of a local, without bound
    BLANK = auto()  # a search has left a question without a reading


# The variables that a system has at most one of.
TURN = "turn"  # the seat that plays next, from 1; 0 once the game has ended
WON = "won"  # [seat - 1]
AT = "at"  # [seat - 1]; only with a board, and no tables of pieces
SKIPS = "skips"  # [seat - 1]; only where turns can be missed


@dataclass(frozen=True)
class Sort:
    """How to show a value: `labels[value - first]`, or the number itself where there are no labels."""

    name: Literal["number", "player", "piece", "space", "kind", "face", "word"] = "number"
    labels: tuple[Label, ...] = ()
    first: int = 0

    def label(self, value: int) -> Label:
        return self.labels[value - self.first] if 0 <= value - self.first < len(self.labels) else value


@dataclass(frozen=True)
class Variable:
    """An array of slots, in row-major order. `axes` says how to show each index.

    One that lasts and belongs to a table is named `kind.of(table)`.
    """

    name: str
    role: Role
    low: int
    high: int
    start: tuple[int, ...]
    shape: tuple[int, ...] = ()
    sort: Sort = Sort()
    axes: tuple[Sort, ...] = ()
    kind: Kind = Kind.LOCAL
    table: str = ""
    sorts_by_seat: tuple[Sort, ...] = ()  # in place of `sort`, where each seat has a route of its own
    is_hidden: bool = False  # of a hand: a player sees only their own row
    read_under: tuple[str, str] | None = None  # of history: the question and the reading

    def labels(self, values: Sequence[int]) -> list[Label]:
        """Of all its slots."""
        sorts = self.sorts_by_seat or (self.sort,)
        return [sorts[slot * len(sorts) // len(values)].label(value) for slot, value in enumerate(values)]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_per_player(self) -> bool:
        return bool(self.axes) and self.axes[0].name == "player"

    @property
    def cells(self) -> list[Load]:
        """A term for each slot."""
        return [Load(self.name, tuple(map(Const, index))) for index in product(*map(range, self.shape))]

    def part_of(self, seat: int) -> slice:
        """Of its slots, those of a seat counted from 0. Each seat has the whole of a shared variable."""
        width = self.size // self.shape[0] if self.is_per_player else 0
        return slice(seat * width, (seat + 1) * width) if width else slice(None)


@dataclass(frozen=True)
class Assign:
    target: Load
    value: Term
    next: int


@dataclass(frozen=True)
class Branch:
    condition: Term
    then: int
    otherwise: int


@dataclass(frozen=True)
class Option:
    value: Term
    weight: Term


@dataclass(frozen=True)
class Pick:
    """Chance or choice: the scalar `target` gets the value of one option whose weight is above 0.

    Open options have distinct values. With none open, play is stuck. A choice's weights are 0 or 1, and
    a choice with one open option is taken at once and is no input. `who` is a seat, from 1.
    Only in the system of a game that is `following` strategies, an option that they favour weighs 2.
    """

    kind: Literal["die", "deck", "choice"]
    name: str
    who: Term
    options: tuple[Option, ...]
    sort: Sort
    target: str
    next: int


@dataclass(frozen=True)
class Detail:
    name: str
    value: Term
    sort: Sort


@dataclass(frozen=True)
class Event:
    """Changes nothing. `about` is constant text, such as a deck's name."""

    kind: str
    about: str
    details: tuple[Detail, ...]
    next: int


@dataclass(frozen=True)
class Consult:
    """Changes nothing: the question has arisen, in the table `place`. It precedes each read of `rule.ID`."""

    question: str
    place: str
    next: int


@dataclass(frozen=True)
class Boundary:
    """Between turns. Arriving here zeroes all scratch. A system has exactly one."""

    next: int


@dataclass(frozen=True)
class End:
    """The game has ended. Arriving here zeroes all scratch. A system has exactly one."""


@dataclass(frozen=True)
class Fault:
    """Play halts. `says` is for people alone.

    `played_on` is the step that stands here for a reader that counts missed turns without a limit.
    """

    cause: Cause
    says: str
    line: int = 0
    played_on: Event | None = None

    @property
    def is_limit(self) -> bool:
        """Then the fault is boardproof's, and what would follow is not known."""
        return self.cause in (Cause.MISSES, Cause.NESTING, Cause.GROWTH, Cause.BLANK)


Step = Assign | Branch | Pick | Event | Consult | Boundary | End | Fault

# Events that proofs ask about, which even a system built without events keeps:
# `land` (detail: space), `rule` (about: a key of `System.rules`), `spare_steps`, and `corner` (about: a key
# of `System.corners`), which happens just where play comes to that corner.
# `sorting` comes just before like pieces are sorted at a turn's end, and `dealt` after each card that is
# dealt. Proofs cut play at those two.
MARKS = frozenset({"land", "rule", "spare_steps", "corner", "sorting", "dealt"})

# Events by which the compiler annotates its steps. Every pass must treat them as events that play goes on
# from, and keep their details, so that the steps after them are right for a reader that does go on.
#
# MISS_LIMIT (about: the line; details: who, turns) happens just where `skips[who] + turns` would be more
# than the top of its range, which is at least 255. The count is then set to that. Apart from this, it is only
# added to, tested for 0, and lowered by 1 between one loop head and the next.
#
# MISS_LOOP happens at most in one place. From there to the boundary, all that play does is to pass the turn
# on from seat to seat while the seat has a turn to miss, taking one off its count.
MISS_LIMIT, MISS_LOOP = NOTES = ("miss_limit", "miss_loop")


def successors(step: Step) -> tuple[int, ...]:
    if isinstance(step, Branch):
        return step.then, step.otherwise
    return () if isinstance(step, End | Fault) else (step.next,)


def target_of(step: Step) -> str | None:
    """The variable that the step writes."""
    if isinstance(step, Assign):
        return step.target.variable
    return step.target if isinstance(step, Pick) else None


def terms_of(step: Step) -> tuple[Term, ...]:
    """Every term that the step evaluates."""
    if isinstance(step, Assign):
        return (*step.target.index, step.value)
    if isinstance(step, Branch):
        return (step.condition,)
    if isinstance(step, Pick):
        return (step.who, *(term for option in step.options for term in (option.value, option.weight)))
    return tuple(detail.value for detail in step.details) if isinstance(step, Event) else ()


def with_terms(step: Step, change: Callable[[Term], Term]) -> Step:
    if isinstance(step, Assign):
        return Assign(
            Load(step.target.variable, tuple(map(change, step.target.index))), change(step.value), step.next
        )
    if isinstance(step, Branch):
        return replace(step, condition=change(step.condition))
    if isinstance(step, Pick):
        options = tuple(Option(change(option.value), change(option.weight)) for option in step.options)
        return replace(step, who=change(step.who), options=options)
    if isinstance(step, Event):
        return replace(step, details=tuple(replace(d, value=change(d.value)) for d in step.details))
    return step


@dataclass(frozen=True)
class Clause:
    """One conjunct of a claim, with its text. `premise` is what must occur for it to say anything."""

    text: str
    term: Term
    premise: Term | None = None
    premise_text: str = ""
    is_guard: bool = False  # it says only that the clause after it can be worked out


@dataclass(frozen=True, eq=False)
class System:
    """`live[n]` names the scratch that still matters on arriving at step n; a search zeroes the rest."""

    players: int
    variables: Mapping[str, Variable]
    tables: Mapping[str, tuple[int, ...]]
    steps: tuple[Step, ...]
    live: tuple[frozenset[str], ...]
    boundary: int
    end: int
    # The questions left open in this system: `rule.ID` holds an index into the readings, 0 by default.
    readings: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The game's own claims and the built-in state claims, judged at the boundary and the end.
    claims: Mapping[str, tuple[Clause, ...]] = field(default_factory=dict)
    # Candidate lemmas, which may hold at any step. None is assumed.
    hints: tuple[Term, ...] = ()
    # Each rule of play, with its line: a table's path, or `PATH:LINE` for a branch. One is called idle if
    # its `rule` event never happens, so that must happen wherever play runs it, conditions included. An
    # action that a strategy calls, or only claims and hints, is no rule of play.
    rules: Mapping[str, int] = field(default_factory=dict)
    # What a rule settles without saying so, by any key, with its line.
    corners: Mapping[str, tuple[CornerKind, int]] = field(default_factory=dict)
    # Only of an any-board system: whether its play includes all play on each board. It does not if any rule,
    # condition or claim uses a group other than by `in`, or does arithmetic or ordering on a graph's labels.
    covers_every_board: bool = False
    # The step at which MISS_LOOP was noted.
    miss_loop: int | None = None
    # How events and picks number the board's spaces.
    spaces: Sort = Sort()

    @cached_property
    def offsets(self) -> dict[str, int]:
        """Each variable's first slot."""
        offsets, total = {}, 0
        for variable in self.variables.values():
            offsets[variable.name] = total
            total += variable.size
        return offsets

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return tuple(value for variable in self.variables.values() for value in variable.start)

    def slots(self, name: str) -> range:
        return range(self.offsets[name], self.offsets[name] + self.variables[name].size)

    def of_kind(self, *kinds: Kind) -> list[Variable]:
        return [variable for variable in self.variables.values() if variable.kind in kinds]

    @property
    def space_count(self) -> int:
        return len(self.spaces.labels)

    def positions(self, values: Sequence[int]) -> tuple[Label, ...]:
        """The spaces that the pieces stand on, in a state, if each player has just one."""
        return tuple(self._labels(self._one_each, values)) if self._one_each else ()

    def pieces(self, values: Sequence[int]) -> PieceSpaces:
        """The same of any other game with pieces."""
        tables = [] if self._one_each else self.of_kind(Kind.PIECES)
        return {v.table: _by_seat(v, self._labels(v, values), self.players) for v in tables}

    @cached_property
    def _one_each(self) -> Variable | None:
        found = self.of_kind(Kind.AT, Kind.PIECES)
        is_so = len(found) == 1 and found[0].is_per_player and found[0].size == self.players
        return found[0] if is_so else None

    def _labels(self, variable: Variable, values: Sequence[int]) -> list[Label]:
        return variable.labels([values[slot] for slot in self.slots(variable.name)])

    def initial(self, readings: Readings | None = None) -> list[int]:
        """The slots before the set-up. Readings of questions that are not open here are passed over."""
        values = list(self._starts)
        for question, reading in (readings or {}).items():
            if question in self.readings:
                values[self.offsets[reading_variable(question)]] = self.readings[question].index(reading)
        return values

    @cached_property
    def is_any_board(self) -> bool:
        """Such a system leaves tables free, and so cannot be played."""
        terms = (term for step in self.steps for term in terms_of(step))
        return any(isinstance(part, Free) for term in terms for part in subterms(term))

    @property
    def hidden_decks(self) -> tuple[str, ...]:
        return tuple(v.table for v in self.variables.values() if v.is_hidden and self.players > 1)

    @cached_property
    def sortings(self) -> tuple[int, ...]:
        return tuple(
            n for n, step in enumerate(self.steps) if isinstance(step, Event) and step.kind == "sorting"
        )

    @cached_property
    def loop_heads(self) -> frozenset[int]:
        """Steps that cut every cycle inside a turn: the only ones that are jumped back to."""
        backward = (to for n, step in enumerate(self.steps) for to in successors(step) if to <= n)
        return frozenset(backward) - {self.boundary}


def _by_seat(variable: Variable, labels: list[Label], players: int) -> tuple[tuple[Label, ...], ...]:
    return tuple(
        tuple(labels[variable.part_of(seat)])
        for seat in range(players)[: None if variable.is_per_player else 1]
    )


def reading_variable(question: str) -> str:
    return Kind.READING.of(question)


def with_notes_taken(system: System) -> System:
    """Puts what the `NOTES` stand for in their places. No step's number changes."""
    steps, miss_loop = list(system.steps), None
    for number, step in enumerate(steps):
        if isinstance(step, Event) and step.kind == MISS_LIMIT:
            says = f"a player is due to miss more than {system.variables[SKIPS].high:,} turns"
            steps[number] = Fault(Cause.MISSES, says, int(step.about), step)
        elif isinstance(step, Event) and step.kind == MISS_LOOP:
            steps[number], miss_loop = Branch(TRUE, step.next, step.next), number
    return replace(system, steps=tuple(steps), miss_loop=miss_loop)
