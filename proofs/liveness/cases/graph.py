"""One turn, from any state at all, as a graph of cases that grows as it is looked at.

A slot is split into cases only when a step needs to know more of it. The decks stay opaque, but each
way says what it asks of them and does to them.

Soundness: each real turn is a path of the graph, up to a halt. A split's parts cover its symbol, and what is
opaque decides `either` way. Only at a `pick` may a proof choose, and each of its ways is open in every state
of the case. A range check that cannot be decided is taken to pass: a halt ends its turn, and a proof that a
game can finish needs `in_range` first. A limit of ours and a stuck state are `lost`, which no proof accepts.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Literal

from ....model.system import SKIPS, TURN, Assign, Boundary, Branch, End, Event, Fault, Kind, Pick, System
from ....model.terms import FALSE, Const, Load, Term, lt, negate, rebuild, variables_in
from ...budget import OutOfBudget
from ...jobs import Settings
from .partial_evaluation import PartialEvaluator, Symbol, Undecided, Value, exactly, is_below

_MOST_FORCED_STEPS = 20_000

# About the decks alone: a condition that holds, or a slot and its new value.
DeckStep = Term | tuple[Load, Term]
# Takes a step and gives the next, or None if the step is a case of its own.
Move = Callable[[list[Value], list[DeckStep]], int | None]


class OutOfReach(OutOfBudget):
    """Also where the game is not of the kind that an argument is for."""


@dataclass(slots=True, eq=False)
class Successor:
    """To a case. `mask` is for a split."""

    step: int
    values: list[Value]
    mask: int = 0
    deck: tuple[DeckStep, ...] = ()
    case: "TurnCase | None" = None


@dataclass(slots=True, eq=False)
class TurnCase:
    """Play may take any way of a `pick`. At a `split` the value of `slot` decides. The decks decide at
    `ask`, and offer the ways of a `draw`. At `either` something opaque decides.

    `over` is the game's end, `halted` a range fault, and `lost` a case that is not followed.
    """

    kind: Literal["pick", "split", "ask", "draw", "either", "between", "over", "halted", "lost"]
    ways: Sequence[Successor] = ()
    slot: int = 0
    values: Sequence[Value] = ()


class CaseGraph:
    """`domains` has a mask of what each slot can hold between turns. A `vague` slot turns opaque if set.

    Given the `miss_loop`, a turn ends there, and the counts of missed turns are opaque.
    """

    def __init__(
        self,
        system: System,
        domains: Mapping[int, int],
        vague: Collection[int],
        miss_loop: int | None,
        settings: Settings,
    ) -> None:
        self.system, self.vague = system, vague
        self._domains, self._budget, self._settings = domains, settings.budget.cases, settings
        self._last_step = miss_loop
        self.landings: set[Value] = set()  # the spaces landed on, in all that has been followed
        self._decks = frozenset(v.name for v in system.of_kind(Kind.PILE, Kind.DISCARDS, Kind.IN_PLAY))
        self._terms, self._cases = PartialEvaluator(system), dict[object, TurnCase]()
        self._moves = [self._move(number) for number in range(len(system.steps))]
        self._live = cache(self._live_at)

    def spend(self, cases: int) -> None:
        self._budget -= cases
        if self._budget < 0 or self._settings.expired:
            raise OutOfReach

    def set_up(self) -> Successor:
        values = self._any_values(())
        for name, variable in self.system.variables.items():
            if variable.role == "reading":  # what holds between turns need not hold in the set-up
                values[self.system.offsets[name]] = Symbol(
                    self.system.offsets[name], 0, (2 << variable.high) - 1
                )
            if variable.role == "state" and name not in self._decks:
                values[self.system.slots(name).start : self.system.slots(name).stop] = variable.start
        return Successor(0, values)

    def turn_of(self, seat: int) -> Successor:
        """Vague slots are opaque from the start, except that seat 1 may look at the supply."""
        supplies = {slot for v in self.system.of_kind(Kind.SUPPLY) for slot in self.system.slots(v.name)}
        opaque = {slot for slot in self.vague if seat != 1 or slot not in supplies}
        values, boundary = self._any_values(opaque), self.system.steps[self.system.boundary]
        assert isinstance(boundary, Boundary)
        values[self.system.offsets[TURN]] = seat
        return Successor(boundary.next, values)

    def every_case(self) -> Iterator[TurnCase]:
        """Of the set-up and of each seat's turn, each once."""
        roots = [self.set_up(), *(self.turn_of(seat + 1) for seat in range(self.system.players))]
        pending, seen = list(map(self.follow, roots)), set[TurnCase]()
        while pending:
            if (case := pending.pop()) not in seen:
                seen.add(case)
                yield case
                pending += map(self.follow, case.ways)

    def follow(self, way: Successor) -> TurnCase:
        """Takes the steps that leave no doubt. `way.deck` grows by what they do to the decks."""
        if way.case is None:
            number, values, deck, moves = way.step, way.values.copy(), list(way.deck), self._moves
            split = None
            try:
                for _ in range(_MOST_FORCED_STEPS):
                    if (following := moves[number](values, deck)) is None:
                        break
                    number = following
                else:
                    self.spend(_MOST_FORCED_STEPS // 20)
                    way.case = TurnCase("lost")
            except Undecided as undecided:
                split = undecided.symbol, undecided.parts
            way.case, way.deck, way.values = way.case or self._shared(number, values, split), tuple(deck), []
        return way.case

    def _shared(
        self, number: int, values: list[Value], split: tuple[Symbol, Sequence[int]] | None
    ) -> TurnCase:
        if (case := self._cases.get(key := (number, self._live(number)(values)))) is None:
            try:
                case = _split(number, values, *split) if split else self._case(number, values)
            except Undecided as undecided:
                case = _split(number, values, undecided.symbol, undecided.parts)
            self.spend(1 + len(case.ways) // 8)
            self._cases[key] = case
        return case

    def _case(self, number: int, values: list[Value]) -> TurnCase:
        step = self.system.steps[number]
        if number == self._last_step:
            return TurnCase("between", values=values)
        if isinstance(step, Pick):
            return self._pick(step, values)
        if isinstance(step, Fault):
            return TurnCase("lost" if step.is_limit else "halted")
        if not isinstance(step, Branch):
            return TurnCase("between" if isinstance(step, Boundary) else "over", values=values)
        if not self._is_on_decks(step.condition) or (asked := self._of_decks(step.condition, values)) is None:
            return TurnCase("either", [Successor(step.then, values), Successor(step.otherwise, values)])
        return TurnCase(
            "ask",
            [
                Successor(step.then, values, 0, (asked,)),
                Successor(step.otherwise, values, 0, (negate(asked),)),
            ],
        )

    def _pick(self, pick: Pick, values: list[Value]) -> TurnCase:
        ways, is_sure = [], True
        for option in pick.options:
            if (is_closed := is_below(self._terms.of(option.weight)(values), 1)) != 1:
                taken = values.copy()
                taken[self.system.offsets[pick.target]] = self._terms.of(option.value)(values)
                is_card = is_closed is None and pick.kind == "deck"
                is_open = self._of_decks(lt(FALSE, option.weight), values) if is_card else None
                ways.append(Successor(pick.next, taken, deck=(is_open,) if is_open else ()))
                is_sure &= is_closed is not None
        if not ways:
            return TurnCase("lost")
        return TurnCase("pick" if is_sure else "draw" if all(way.deck for way in ways) else "either", ways)

    def _move(self, number: int) -> Move:
        step = self.system.steps[number]
        if number == self._last_step:
            return lambda values, deck: None
        if isinstance(step, Assign):
            return self._deck_move(step) if step.target.variable in self._decks else self._assignment(step)
        if isinstance(step, Branch):
            return self._branch(step)
        if isinstance(step, Event) and step.kind == "land":
            return self._landing(step)
        following = None if isinstance(step, Pick | Boundary | End | Fault) else step.next
        return lambda values, deck: following

    def _landing(self, step: Event) -> Move:
        space = self._terms.of(next(detail.value for detail in step.details if detail.name == "space"))

        def land(values: list[Value], deck: list[DeckStep]) -> int:
            self.landings.add(space(values))
            return step.next

        return land

    def _assignment(self, step: Assign) -> Move:
        slot, value, vague = self._terms.slot(step.target), self._terms.of(step.value), self.vague
        whole = self.system.slots(step.target.variable)

        def assign(values: list[Value], deck: list[DeckStep]) -> int:
            if (place := slot(values)) is None:
                values[whole.start : whole.stop] = [None] * len(whole)
            else:
                values[place] = None if place in vague else value(values)
            return step.next

        return assign

    def _deck_move(self, step: Assign) -> Move:
        def handle(values: list[Value], deck: list[DeckStep]) -> int:
            target, value = self._of_decks(step.target, values), self._of_decks(step.value, values)
            if not isinstance(target, Load) or value is None:
                raise OutOfReach
            deck.append((target, value))
            return step.next

        return handle

    def _branch(self, step: Branch) -> Move:
        test, sides = self._terms.of(step.condition), (step.otherwise, step.then)
        faults = [isinstance(f := self.system.steps[to], Fault) and not f.is_limit for to in sides]

        def check(values: list[Value], deck: list[DeckStep]) -> int:
            try:
                holds = exactly(test(values))
            except Undecided:
                holds = None
            return sides[faults[0] if holds is None else holds]

        if any(faults):
            return check
        return lambda values, deck: None if (holds := exactly(test(values))) is None else sides[holds]

    def _is_on_decks(self, term: Term) -> bool:
        return not variables_in(term).isdisjoint(self._decks)

    def _of_decks(self, term: Term, values: list[Value]) -> Term | None:
        """The term with numbers for all but the decks, or None if something else in it is opaque."""

        def with_numbers(part: Term) -> Term:
            if self._is_on_decks(part):
                return rebuild(part, with_numbers)
            number = exactly(self._terms.of(part)(values))
            return part if number is None else Const(number)

        found = term if variables_in(term) <= self._decks else with_numbers(term)
        return found if variables_in(found) <= self._decks else None

    def _any_values(self, opaque: Collection[int]) -> list[Value]:
        values: list[Value] = []
        for variable in self.system.variables.values():
            for slot in self.system.slots(variable.name):
                mask = 0 if variable.name in self._decks or slot in opaque else self._domains.get(slot, 0)
                is_zero = variable.role == "scratch" and variable.name not in self._decks
                values.append(
                    0 if is_zero else Symbol(slot, variable.low, mask).narrowed(mask) if mask else None
                )
        for slot in self.system.slots(SKIPS) if self._last_step is not None else ():
            values[slot] = None
        return values

    def _live_at(self, number: int) -> Callable[[list[Value]], object]:
        variables, live = self.system.variables.values(), self.system.live[number]
        names = (
            v.name for v in variables if v.name not in self._decks and (v.role != "scratch" or v.name in live)
        )
        return itemgetter(*(slot for name in names for slot in self.system.slots(name)))


def _split(number: int, values: list[Value], symbol: Symbol, parts: Sequence[int]) -> TurnCase:
    places, ways = [place for place, value in enumerate(values) if value == symbol], []
    for mask in parts:
        ways.append(way := Successor(number, values.copy(), mask))
        for place in places:
            way.values[place] = symbol.narrowed(mask)
    return TurnCase("split", ways, symbol.slot)
