"""The transition system: variables with finite ranges, and small steps. Plain, immutable data.

A state is a step's number and a value for every slot. Play begins at step 0, with the set-up.
A step never writes a value outside its variable's range or uses an index outside its shape: the
compiler puts a `Branch` to a `Fault` before any step that could.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Literal

from .board import Label
from .game import Readings
from .terms import Const, Free, Load, Term, subterms

# `state` lasts from turn to turn, `scratch` is 0 between turns, and a `reading` never changes.
Role = Literal["state", "scratch", "reading"]

TURN = "turn"  # the seat that plays next, from 1; 0 once the game has ended
WON = "won"  # [seat - 1]
AT = "at"  # [seat - 1]; only with a board
SKIPS = "skips"  # [seat - 1]; only where turns can be missed

MOST_MISSED_TURNS = 255
TOO_MANY_MISSES = f"a player is due to miss more than {MOST_MISSED_TURNS} turns"


@dataclass(frozen=True)
class Sort:
    """How to show a value: `labels[value - first]`, or the number itself where there are no labels."""

    name: Literal["number", "player", "space", "kind", "face", "word"] = "number"
    labels: tuple[Label, ...] = ()
    first: int = 0

    def label(self, value: int) -> Label:
        return self.labels[value - self.first] if 0 <= value - self.first < len(self.labels) else value


@dataclass(frozen=True)
class Variable:
    """An array of slots, in row-major order. `axes` says how to show each index.

    A game's own variables are named `counter.NAME`, `held.ITEMS`, `supply.ITEMS`, `pile.DECK` and
    `discards.DECK`; missed turns are `skips`; a question's reading is `rule.ID`.
    """

    name: str
    role: Role
    low: int
    high: int
    start: tuple[int, ...]
    shape: tuple[int, ...] = ()
    sort: Sort = Sort()
    axes: tuple[Sort, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def kind(self) -> str:
        """What comes before the dot, such as `pile`; or the whole name, such as `at`."""
        return self.name.partition(".")[0]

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
    """Play halts. `range` is the game's fault; `limit` is ours, and what would follow is not known."""

    kind: Literal["range", "limit"]
    says: str
    line: int = 0


Step = Assign | Branch | Pick | Event | Consult | Boundary | End | Fault

# Events that proofs ask about, which even a system built without events keeps:
# `land` (detail: space), `rule` (about: a key of `System.rules`) and `spare_steps`.
MARKS = frozenset({"land", "rule", "spare_steps"})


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
    # Each rule that a `rule` event can name, with its line: a table's path, or `PATH:LINE` for a branch.
    rules: Mapping[str, int] = field(default_factory=dict)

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

    def of_kind(self, *kinds: str) -> list[Variable]:
        return [variable for variable in self.variables.values() if variable.kind in kinds]

    @property
    def space_count(self) -> int:
        return len(self.variables[AT].sort.labels) if AT in self.variables else 0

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

    @cached_property
    def loop_heads(self) -> frozenset[int]:
        """Steps that cut every cycle inside a turn: the only ones that are jumped back to."""
        backward = (to for n, step in enumerate(self.steps) for to in successors(step) if to <= n)
        return frozenset(backward) - {self.boundary}


def reading_variable(question: str) -> str:
    return f"rule.{question}"
