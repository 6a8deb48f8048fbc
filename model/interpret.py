"""Runs a transition system step by step. Every other reader is tested against this one."""

import copy
import itertools
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from .board import Label
from .errors import InternalError
from .game import Readings
from .system import (
    TURN,
    WON,
    Assign,
    Boundary,
    Branch,
    Consult,
    Detail,
    End,
    Event,
    Fault,
    Pick,
    PieceSpaces,
    Step,
    System,
    Variable,
    reading_variable,
)
from .terms import MEANING, Const, Load, Lookup, Op, Operator, Term, fold, is_entangled, rebuild

# Why a run has paused. `halted` is a range fault; `limit` is a limit of boardproof's own.
Status = Literal["input", "between", "ended", "endless", "stuck", "halted", "limit"]
Evaluator = Callable[[list[int]], int]

_STEPS_BEFORE_WATCHING_FOR_A_CYCLE = 256
_MOST_FORCED_STEPS = 20_000_000


@dataclass(frozen=True)
class Need:
    """The input that play waits for: each open option's label, with its weight."""

    kind: Literal["die", "deck", "choice"]
    name: str
    who: int
    options: Mapping[Label, int]


@dataclass(frozen=True)
class Happening:
    """An event, with labels for values. Picks and consulted questions are happenings too:

    `die`, `deck`, `choice` and `forced` (a choice of one) are about the pick's name, with `who`, `value`
    and `sort`; `question` is about its id, with `reading` and `place`; `fault` is about its message.
    """

    kind: str
    about: str
    details: Mapping[str, Label]


Watcher = Callable[[int, list[int]], None]  # called on arriving at each step


class Run:
    """One game in progress. It pauses for each input, between turns and at any kind of end."""

    def __init__(
        self, system: System, readings: Readings | None = None, watcher: Watcher | None = None
    ) -> None:
        self.system = system
        self.values = system.initial(readings)
        self.step = 0
        self.need: Need | None = None
        self.happenings: list[Happening] = []
        self.watcher = watcher
        self._program = program_for(system)
        self.status: Status = self._advance()

    def give(self, label: Label) -> Status:
        """Supplies the input that is needed, and plays on to the next pause."""
        step = self.system.steps[self.step]
        if self.need is None or not isinstance(step, Pick) or label not in self.need.options:
            raise ValueError(f"{label!r} is not an open option here")
        value = next(
            v for v in self._program.open_options(self.step, self.values) if step.sort.label(v) == label
        )
        self._take(step, value, step.kind)
        self.status = self._advance()
        return self.status

    def begin_turn(self) -> Status:
        """Leaves the pause between turns. `happenings` starts afresh."""
        step = self.system.steps[self.step]
        if not isinstance(step, Boundary):
            raise ValueError(f"no turn can begin: play is paused as '{self.status}'")
        self.step, self.happenings = step.next, []
        self.status = self._advance()
        return self.status

    def fork(self, readings: Readings | None = None) -> "Run":
        """An independent copy, which may go on under other readings."""
        twin = copy.copy(self)
        twin.values, twin.happenings = self.values.copy(), self.happenings.copy()
        if readings:
            fresh = self.system.initial(readings)
            for question in readings.keys() & self.system.readings.keys():
                slot = self.system.offsets[reading_variable(question)]
                twin.values[slot] = fresh[slot]
        return twin

    def key(self) -> tuple[int, ...]:
        """Equal for two runs of one system exactly when they are in the same state."""
        values = self.values.copy()
        for slot in self._program.dead_slots(self.step):
            values[slot] = 0
        return (self.step, *values)

    def evaluate(self, term: Term) -> int:
        return self._program.evaluator(term)(self.values)

    def read(self, name: str) -> list[int]:
        slots = self.system.slots(name)
        return self.values[slots.start : slots.stop]

    @property
    def player(self) -> int:
        """The seat whose turn this is or, between turns, who plays next."""
        return self.read(TURN)[0]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, won in enumerate(self.read(WON), 1) if won)

    @property
    def positions(self) -> tuple[Label, ...]:
        return self.system.positions(self.values)

    @property
    def pieces(self) -> PieceSpaces:
        return self.system.pieces(self.values)

    def snapshot(self) -> dict[tuple[Label, ...], Label]:
        """The lasting state, keyed by a variable's name and its index labels: `("held.gems", 2, "red")`."""
        return {
            (variable.name, *index): label
            for variable in self.system.variables.values()
            if variable.role == "state" and self._matters(variable)
            for index, label in zip(
                itertools.product(*(axis.labels for axis in variable.axes)),
                variable.labels(self.read(variable.name)),
                strict=True,
            )
        }

    def _matters(self, variable: Variable) -> bool:
        """History is no part of a state where no rule in force reads it."""
        question, reading = variable.read_under or ("", "")
        readings = self.system.readings.get(question, ())
        return not readings or readings[self.read(reading_variable(question))[0]] == reading

    def _take(self, step: Pick, value: int, kind: str) -> None:
        details = {"who": self.evaluate(step.who), "value": step.sort.label(value), "sort": step.sort.name}
        self.happenings.append(Happening(kind, step.name, details))
        self.values[self.system.offsets[step.target]] = value
        self.step, self.need = step.next, None

    def _advance(self) -> Status:
        values, moves, heads = self.values, self._program.moves, self.system.loop_heads
        remembered: tuple[int, list[int]] | None = None
        remember_at = _STEPS_BEFORE_WATCHING_FOR_A_CYCLE
        for taken in range(_MOST_FORCED_STEPS):
            if self.watcher:
                self.watcher(self.step, values)
            if self.step in heads:
                if remembered == (self.step, values):
                    return "endless"
                if taken >= remember_at:  # Brent's method: the gaps double, so any cycle is met
                    remembered, remember_at = (self.step, values.copy()), 2 * taken
            if move := moves[self.step]:
                self.step = move(values)
            elif status := self._observe(self.system.steps[self.step]):
                return status
        return "limit"

    def _observe(self, step: Step) -> Status | None:
        """Takes a step that an onlooker can see, and says whether play pauses there."""
        if isinstance(step, Event):
            details = self._program.details(self.step, self.values)
            self.happenings.append(Happening(step.kind, step.about, details))
            self.step = step.next
        elif isinstance(step, Consult):
            slot = self.system.offsets[reading_variable(step.question)]
            reading = self.system.readings[step.question][self.values[slot]]
            self.happenings.append(
                Happening("question", step.question, {"reading": reading, "place": step.place})
            )
            self.step = step.next
        elif isinstance(step, Pick):
            return self._offer(step)
        elif isinstance(step, Fault):
            self.happenings.append(
                Happening("fault", step.says, {"line": step.line, "cause": step.cause.name})
            )
            return "limit" if step.is_limit else "halted"
        else:
            for slot in self._program.dead_slots(self.step):
                self.values[slot] = 0
            return "ended" if isinstance(step, End) else "between"
        return None

    def _offer(self, step: Pick) -> Status | None:
        options = self._program.open_options(self.step, self.values)
        if not options:
            return "stuck"
        if step.kind == "choice" and len(options) == 1:
            self._take(step, next(iter(options)), "forced")
            return None
        labelled = {step.sort.label(value): weight for value, weight in options.items()}
        self.need = Need(step.kind, step.name, self.evaluate(step.who), labelled)
        return "input"


class Arrival(NamedTuple):
    """A pause, with the inputs given and the turns begun on the way. Only a new one is played on from."""

    run: Run
    inputs: tuple[Label, ...]
    turns: int
    is_new: bool


def arrivals(run: Run, *, across_turns: bool, depth_first: bool = False) -> Iterator[Arrival]:
    """The run itself, and then every pause that can follow it. Depth first, no inputs are recorded."""
    yield (first := Arrival(run, (), 0, True))
    pending, seen = deque([first]), {run.key()}
    while pending:
        current, inputs, turns, _ = pending.pop() if depth_first else pending.popleft()
        begins = across_turns and current.status == "between"
        for label in current.need.options if current.need else [None] * begins:
            following = current.fork()
            following.happenings.clear()
            following.begin_turn() if label is None else following.give(label)
            given = inputs if label is None or depth_first else (*inputs, label)
            yield (arrival := Arrival(following, given, turns + begins, (key := following.key()) not in seen))
            if arrival.is_new:
                seen.add(key)
                pending.append(arrival)


def turn_can_end(run: Run, most_states: int = 20_000) -> bool | None:
    """Whether any inputs get a run out of its turn, be it by a halt. None if there are too many states."""
    new = (each.run for each in arrivals(run, across_turns=False, depth_first=True) if each.is_new)
    for count, following in enumerate(new):
        if following.status == "limit" or count >= most_states:
            return None
        if following.status not in ("input", "endless"):
            return True
    return False


def branches(run: Run) -> Iterator[Run]:
    """A fork of the run for each open option, played on to its next pause."""
    for label in run.need.options if run.need else ():
        following = run.fork()
        following.give(label)
        yield following


class Program:
    """A system's terms and silent steps as closures over the list of slots."""

    def __init__(self, system: System) -> None:
        self._variables, self._offsets, self._tables = system.variables, system.offsets, system.tables
        self._steps, self._live = system.steps, system.live
        self._evaluators: dict[Term, Evaluator] = {}
        self._options: dict[int, list[tuple[Evaluator, Evaluator]]] = {}
        self._details: dict[int, list[tuple[Detail, Evaluator]]] = {}
        self._dead: dict[int, list[int]] = {}
        self.moves = [self._move(step) for step in system.steps]

    def evaluator(self, term: Term) -> Evaluator:
        if not (known := self._evaluators.get(term)):
            known = self._evaluators[term] = self._translate(term)
        return known

    def open_options(self, number: int, values: list[int]) -> dict[int, int]:
        if number not in self._options:
            step = self._steps[number]
            assert isinstance(step, Pick)
            self._options[number] = [
                (self.evaluator(o.value), self.evaluator(o.weight)) for o in step.options
            ]
        return {
            value(values): count for value, weight in self._options[number] if (count := weight(values)) > 0
        }

    def details(self, number: int, values: list[int]) -> dict[str, Label]:
        if number not in self._details:
            step = self._steps[number]
            assert isinstance(step, Event)
            self._details[number] = [(detail, self.evaluator(detail.value)) for detail in step.details]
        return {detail.name: detail.sort.label(value(values)) for detail, value in self._details[number]}

    def dead_slots(self, number: int) -> list[int]:
        if number not in self._dead:
            self._dead[number] = [
                self._offsets[name] + cell
                for name, variable in self._variables.items()
                if variable.role == "scratch" and name not in self._live[number]
                for cell in range(variable.size)
            ]
        return self._dead[number]

    def _move(self, step: Step) -> Evaluator | None:
        if isinstance(step, Branch):
            condition, then, otherwise = self.evaluator(step.condition), step.then, step.otherwise
            return lambda values: then if condition(values) else otherwise
        if not isinstance(step, Assign):
            return None
        slot, value, following = self.slot(step.target), self.evaluator(step.value), step.next
        variable = self._variables[step.target.variable]

        def assign(values: list[int]) -> int:
            if not variable.low <= (result := value(values)) <= variable.high:
                raise InternalError(f"{result} is outside the range of {variable.name}")
            values[slot(values)] = result
            return following

        return assign

    def slot(self, load: Load) -> Evaluator:
        first, shape = self._offsets[load.variable], self._variables[load.variable].shape
        indices = list(zip(map(self.evaluator, load.index), shape, strict=True))

        def slot(values: list[int]) -> int:
            cell = 0
            for index, extent in indices:
                if not 0 <= (position := index(values)) < extent:
                    raise InternalError(f"index {position} is outside {load.variable}")
                cell = cell * extent + position
            return first + cell

        if all(isinstance(index, Const) for index in load.index):
            fixed = slot([])
            return lambda values: fixed
        return slot

    def _from_parts(self, values: list[int], term: Term, parts: list[int]) -> int:
        if isinstance(term, Op):
            return MEANING[term.operator](*parts)
        known = map(Const, parts)
        return self.evaluator(rebuild(term, lambda _: next(known)))(values)

    def _translate(self, term: Term) -> Evaluator:
        if isinstance(term, Const):
            constant = term.value
            return lambda values: constant
        if isinstance(term, Load):
            slot = self.slot(term)
            if all(isinstance(index, Const) for index in term.index):
                return itemgetter(slot([]))
            return lambda values: values[slot(values)]
        if isinstance(term, Lookup):
            table, index = self._tables[term.table], self.evaluator(term.index)
            return lambda values: table[at] if 0 <= (at := index(values)) < len(table) else table[0]
        if not isinstance(term, Op):
            raise InternalError("an any-board system cannot be played")
        if is_entangled(term):
            return lambda values: fold(term, partial(self._from_parts, values), {})
        return _operation(term.operator, [self.evaluator(part) for part in term.arguments])


def _operation(operator: Operator, arguments: list[Evaluator]) -> Evaluator:
    """`MEANING`, with the commonest operators written out. They skip what cannot change their answer."""
    first, last, meaning = arguments[0], arguments[-1], MEANING[operator]
    if operator == "not":
        return lambda values: 1 - first(values)
    if operator == "ite":
        yes = arguments[1]
        return lambda values: yes(values) if first(values) else last(values)
    if operator in ("and", "or", "add") and len(arguments) > 2:
        half = len(arguments) // 2
        parts = (arguments[:half], arguments[half:])
        return _operation(operator, [_operation(operator, part) if part[1:] else part[0] for part in parts])
    written_out: dict[Operator, Evaluator] = {
        "and": lambda values: first(values) and last(values),
        "or": lambda values: first(values) or last(values),
        "add": lambda values: first(values) + last(values),
        "sub": lambda values: first(values) - last(values),
        "eq": lambda values: 1 if first(values) == last(values) else 0,
        "lt": lambda values: 1 if first(values) < last(values) else 0,
    }
    return written_out.get(operator) or (lambda values: meaning(*[each(values) for each in arguments]))


_programs: WeakKeyDictionary[System, Program] = WeakKeyDictionary()


def program_for(system: System) -> Program:
    if system not in _programs:
        _programs[system] = Program(system)
    return _programs[system]
