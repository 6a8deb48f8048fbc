"""A system as formulas. Play is cut into blocks, and no block has a cycle.

Soundness: a block has every way from its cut to the next, from any values within the variables' ranges, with
any legal input at each pick and any value for each `Free` term. So it can only have more play than the game.
Scratch that is not live is 0, as the system promises. A fault leads nowhere: that none is met, or that the
limits are not, is an obligation of its own.
"""

import heapq
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

from ...model.system import TURN, Assign, Branch, End, Fault, Pick, System
from ...model.terms import Const, Free, Load, Lookup, Op, Term, variables_in
from .cut_points import SET_UP, coarse_cuts, fine_cuts
from .formula import Formula, Formulas, range_of

Cells = Mapping[str, tuple[Formula, ...]]

# For each pick, the place of the option to take (default: 0). If that is closed, the next open one is taken.
Plan = Mapping[int, Formula]

_FEW_EDGES = 4  # cases repeat the work that they share, so a block with no more is quicker whole


@dataclass(frozen=True)
class Point:
    """A state, and the condition under which play gets there. Scratch that is not listed is 0."""

    reached: Formula
    cells: Cells


@dataclass(frozen=True)
class PickOffer:
    """A pick: each option's value and whether it is open, and the value that is taken."""

    options: tuple[tuple[Formula, Formula], ...]
    taken: Formula


@dataclass
class Block:
    """All the ways from one cut to the next ones. `visits` has each step that is no assignment or branch.

    `edges` has the arrivals before they are merged: one for each step that leads to a cut.
    """

    before: Cells
    arrivals: dict[int, Point] = field(default_factory=dict)
    visits: dict[int, Point] = field(default_factory=dict)
    offers: dict[int, PickOffer] = field(default_factory=dict)
    edges: dict[int, list[Point]] = field(default_factory=dict)


class Encoding:
    """The readings that are open in the system are unknowns, so one proof covers them all."""

    def __init__(self, system: System, fine: bool = False) -> None:
        self.system, self.formulas, self.fine = system, Formulas(), fine
        self.cuts = fine_cuts(system) if fine else coarse_cuts(system)
        self._unknowns: dict[str, tuple[Formula, ...]] = {}
        self._reads: dict[Term, tuple[str, ...]] = {}
        self._judged: dict[tuple[object, ...], Formula] = {}
        self._stops = frozenset({*self.cuts, system.end})
        self._blocks: dict[int, Block] = {}
        self._cases: dict[int, list[Block]] = {}
        self._lasting = [name for name, variable in system.variables.items() if variable.role != "scratch"]
        self._order = {name: place for place, name in enumerate(system.variables)}

    def block(self, cut: int) -> Block:
        """From any state at that cut."""
        if cut not in self._blocks:
            self._blocks[cut] = self.run(cut, Point(1, self.state_at(cut)))
        return self._blocks[cut]

    def cases(self, cut: int) -> list[Block]:
        """Between them, they have the block's arrivals.

        With several pieces, a case for each seat and each `move` in the rules is many times quicker.
        """
        if not self.system.sortings or cut in (SET_UP, *self.system.sortings):
            return [self.block(cut)]
        if cut not in self._cases:
            states = ({**self.state_at(cut), TURN: (seat,)} for seat in range(self.system.players + 1))
            blocks = (self.run(cut, Point(1, state)) for state in states)
            self._cases[cut] = [case for block in blocks for case in self._by_last_edge(block)]
        return self._cases[cut]

    def _by_last_edge(self, block: Block) -> list[Block]:
        edges = [(to, point) for to, points in sorted(block.edges.items()) for point in points]
        if len(edges) <= _FEW_EDGES:
            return [block]
        return [Block(block.before, {to: self.merge([point], to, prune=True)}) for to, point in edges]

    def state_at(self, cut: int) -> Cells:
        """Like `any_state`, but all cuts share their unknowns, and so the formulas of their lemmas."""
        if cut == SET_UP:
            return self.any_state(cut)
        for name in self.names_at(cut):
            if name not in self._unknowns:
                self._unknowns[name] = self._any_value(name)
        return {name: self._unknowns[name] for name in self.names_at(cut)}

    def names_at(self, step: int) -> list[str]:
        scratch = () if step == SET_UP else self.system.live[step]
        return [*self._lasting, *sorted(scratch, key=self._order.__getitem__)]

    def any_state(self, cut: int) -> Cells:
        variables = map(self.system.variables.__getitem__, self.names_at(cut))
        return {
            v.name: v.start if cut == SET_UP and v.role != "reading" else self._any_value(v.name)
            for v in variables
        }

    def run(
        self,
        cut: int,
        start: Point,
        inputs: Mapping[int, Formula] | None = None,
        plan: Plan | None = None,
        barred: Container[int] = (),
        pauses: Container[int] = (),
    ) -> Block:
        """`inputs` gives the value taken at some of the picks. The rest follow `plan`, or are unknown.

        Play that comes to a `barred` step is not followed. At one of the `pauses` it arrives, as at a cut.
        """
        steps, block = self.system.steps, Block(start.cells)
        waiting: dict[int, list[Point]] = {}
        queue: list[int] = []

        def go(to: int, reached: Formula, cells: Cells) -> None:
            if reached != 0 and to not in barred:
                stops = to in self._stops or to in pauses
                if not stops and to not in waiting:
                    heapq.heappush(queue, to)
                (block.edges if stops else waiting).setdefault(to, []).append(Point(reached, cells))

        if cut == SET_UP:
            go(0, start.reached, start.cells)
        else:
            waiting[cut], queue = [start], [cut]
        while queue:
            step = steps[number := heapq.heappop(queue)]
            point = self.merge(waiting.pop(number), number)
            if isinstance(step, Assign):
                stored = self.stored(step, point.cells)
                go(step.next, point.reached, {**point.cells, step.target.variable: stored})
            elif isinstance(step, Branch):
                test = self.value(step.condition, point.cells)
                for to, holds in ((step.then, test), (step.otherwise, self.formulas.negate(test))):
                    go(to, self.formulas.all_of((point.reached, holds)), point.cells)
            else:
                block.visits[number] = point
                if isinstance(step, Pick):
                    wish = None if plan is None else plan.get(number, 0)
                    offer = self._offer(step, point.cells, (inputs or {}).get(number), wish)
                    block.offers[number] = offer
                    legal = self.formulas.all_of((point.reached, self._is_legal(offer)))
                    go(step.next, legal, {**point.cells, step.target: (offer.taken,)})
                elif not isinstance(step, End | Fault):
                    go(step.next, point.reached, point.cells)
        block.arrivals = {to: self.merge(block.edges[to], to, prune=True) for to in sorted(block.edges)}
        return block

    def merge(self, points: list[Point], step: int, prune: bool = False) -> Point:
        """At most one of the points is reached. Pruning drops the scratch that is dead there."""
        if len(points) == 1 and not prune:
            return points[0]
        cells = {}
        for name in self.names_at(step):
            versions = [self._cells(name, point.cells) for point in points]
            cells[name] = versions[0]
            if any(version is not versions[0] for version in versions):
                cells[name] = tuple(self._whichever(points, values) for values in zip(*versions, strict=True))
        return Point(self.formulas.any_of(point.reached for point in points), cells)

    def value(self, term: Term, cells: Cells, known: dict[Term, Formula] | None = None) -> Formula:
        """`known` has the parts that are worked out already. Within one step a `Free` has one value."""
        known = {} if known is None else known
        if isinstance(term, Const):
            return term.value
        if isinstance(term, Free):
            return known.setdefault(term, self.formulas.unknown("free", term.low, term.high))
        if isinstance(term, Lookup):
            return self.formulas.entry(self.system.tables[term.table], self.value(term.index, cells, known))
        if isinstance(term, Load):
            array = self._cells(term.variable, cells)
            *others, (_, result) = ((test, array[cell]) for cell, test in self._addresses(term, cells, known))
            for test, content in reversed(others):
                result = self.formulas.ite(test, content, result)
            return result
        if term not in known:
            parts = [self.value(part, cells, known) for part in term.arguments]
            make = self.formulas.switch if _is_half_a_comparator(term) else None
            known[term] = make(*parts) if make else self.formulas.apply(term.operator, parts)
        return known[term]

    def lemma(self, term: Term, cells: Cells) -> Formula:
        """As `value`, for a term that is judged in many states, most of which differ in other variables."""
        if term not in self._reads:
            self._reads[term] = tuple(sorted(variables_in(term)))
        key = (term, *map(cells.get, self._reads[term]))
        if key not in self._judged:
            self._judged[key] = self.value(term, cells)
        return self._judged[key]

    def all_hold(self, terms: Iterable[Term], cells: Cells) -> Formula:
        return self.formulas.all_of(self.value(term, cells) for term in terms)

    def _any_value(self, name: str) -> tuple[Formula, ...]:
        variable = self.system.variables[name]
        return tuple(
            self.formulas.unknown(f"{name} {cell}", variable.low, variable.high)
            for cell in range(variable.size)
        )

    def _cells(self, name: str, cells: Cells) -> tuple[Formula, ...]:
        return cells.get(name) or self.system.variables[name].start

    def _whichever(self, points: list[Point], values: tuple[Formula, ...]) -> Formula:
        ways: dict[Formula, list[Formula]] = {}
        for point, value in zip(points, values, strict=True):
            ways.setdefault(value, []).append(point.reached)
        result = max(ways, key=lambda value: len(ways[value]))
        del ways[result]
        for value, reached in ways.items():
            result = self.formulas.ite(self.formulas.any_of(reached), value, result)
        return result

    def _addresses(self, cell: Load, cells: Cells, known: dict[Term, Formula]) -> list[tuple[int, Formula]]:
        """Each slot that the indices can name, with the condition under which they do."""
        addresses: list[tuple[int, Formula]] = [(0, 1)]
        for term, extent in zip(cell.index, self.system.variables[cell.variable].shape, strict=True):
            index = self.value(term, cells, known)
            places = [index] if isinstance(index, int) and 0 <= index < extent else range(extent)
            tests = [(place, test) for place in places if (test := self.formulas.eq(index, place)) != 0]
            addresses = [
                (first * extent + place, self.formulas.all_of((outer, test)))
                for first, outer in addresses
                for place, test in tests
            ]
        return addresses or [(0, 0)]

    def stored(self, step: Assign, cells: Cells) -> tuple[Formula, ...]:
        variable, known = self.system.variables[step.target.variable], dict[Term, Formula]()
        array = list(self._cells(variable.name, cells))
        addresses = self._addresses(step.target, cells, known)
        update = step.value if isinstance(step.value, Op) and step.target in step.value.arguments else None
        if update and len(addresses) > 1:
            # `x[i] += 1` is worked out cell by cell: that spares the solver a look-up in every sum.
            values = [self._updated(update, step.target, array[cell], cells, known) for cell, _ in addresses]
        else:
            values = [self.value(step.value, cells, known)] * len(addresses)
        for (cell, test), new in zip(addresses, values, strict=True):
            array[cell] = self.formulas.ite(
                test, self.formulas.narrow(new, variable.low, variable.high), array[cell]
            )
        return tuple(array)

    def _updated(
        self, update: Op, target: Load, old: Formula, cells: Cells, known: dict[Term, Formula]
    ) -> Formula:
        parts = [old if part == target else self.value(part, cells, known) for part in update.arguments]
        return self.formulas.apply(update.operator, parts)

    def _offer(self, step: Pick, cells: Cells, taken: Formula | None, wish: Formula | None) -> PickOffer:
        known: dict[Term, Formula] = {}
        options = tuple(
            (
                self.value(option.value, cells, known),
                self.formulas.lt(0, self.value(option.weight, cells, known)),
            )
            for option in step.options
        )
        target = self.system.variables[step.target]
        if taken is None and wish is not None and options:
            least, most = range_of(wish)
            wished = [
                (value, self.formulas.all_of((is_open, self.formulas.lt(wish, place + 1))))
                for place, (value, is_open) in enumerate(options)
                if place >= least
            ]
            *earlier, (taken, _) = [*wished, *options[: max(most, 0)]]
            for value, is_open in reversed(earlier):
                taken = self.formulas.ite(is_open, value, taken)
            taken = self.formulas.narrow(taken, target.low, target.high)
        return PickOffer(
            options, self.formulas.unknown(step.name, target.low, target.high) if taken is None else taken
        )

    def _is_legal(self, offer: PickOffer) -> Formula:
        matches = ((self.formulas.eq(offer.taken, value), is_open) for value, is_open in offer.options)
        return self.formulas.any_of(map(self.formulas.all_of, matches))


def _is_half_a_comparator(term: Op) -> bool:
    match term:
        case Op("ite", (Op("lt", (Load() as a, Load() as b)), yes, no)):
            return {a, b} == {yes, no}
    return False
