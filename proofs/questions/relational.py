"""Proves that two readings play alike, on two copies of the system's formulas.

The copies are in one state until the question is consulted. From each place where that can happen, they
are run side by side, block by block. They must be offered the same inputs, and within a few blocks be in
one state again. By induction, players never see a difference.
"""

from collections.abc import Callable, Iterator, Sequence

from ...model.system import Fault, Pick, reading_variable
from ...model.terms import Term
from ..jobs import Settings
from ..solver.encode import SET_UP, Block, Cells, Encoding, Offer, Point
from ..solver.formula import Formula
from ..solver.session import Session
from .inquiry import Pair
from .reads import consults
from .twins import is_seen

_MOST_BLOCKS = 8
_QUERY_BUDGET = 20_000_000

Places = dict[int, Point]  # where a copy may be; it is at one of them at most


def play_alike(
    encoding: Encoding,
    lemmas: Callable[[int], Sequence[Term]],
    pending: list[int],
    pair: Pair,
    settings: Settings,
) -> bool:
    """`lemmas` gives what is proved at a cut, and `pending` is from `pending_reads`. Limit faults must
    be ruled out besides."""
    system, formulas, name = encoding.system, encoding.formulas, reading_variable(pair.question)
    one, other = map(system.readings[pair.question].index, (pair.one, pair.other))
    for cut in encoding.cuts:
        starts = list(_starts(encoding, pending, pair.question, cut))
        if not starts:
            continue
        before = encoding.block(cut).before
        given = [formulas.eq(before[name][0], one), *(encoding.value(term, before) for term in lemmas(cut))]
        copies = _Copies(encoding, Session(settings), given)
        for step, point in starts:
            a, b = ({step: Point(point.reached, {**point.cells, name: (value,)})} for value in (one, other))
            if not copies.meet_again(a, b, point.reached):
                return False
    return True


def _starts(encoding: Encoding, pending: list[int], question: str, cut: int) -> Iterator[tuple[int, Point]]:
    """The places in a block from which the readings can lead apart."""
    block, bit = encoding.block(cut), 1 << list(encoding.system.readings).index(question)
    if pending[0 if cut == SET_UP else cut] & bit:
        yield cut, Point(1, block.before)
    else:
        yield from ((n, block.visits[n]) for n in consults(encoding.system, question) if n in block.visits)


class _Copies:
    def __init__(self, encoding: Encoding, session: Session, given: list[Formula]) -> None:
        self._encoding, self._session, self._given = encoding, session, given
        self._system, self._formulas = encoding.system, encoding.formulas

    def meet_again(self, one: Places, other: Places, apart: Formula) -> bool:
        formulas, done = self._formulas, (self._system.boundary, self._system.end)
        resting: tuple[Places, Places] = ({}, {})
        for _ in range(_MOST_BLOCKS):
            if not self._is_possible(apart):
                return True
            inputs: dict[int, Formula] = {}
            blocks = self._run(one, inputs), self._run(other, inputs)
            if self._is_possible(apart, self._seen_to_differ(*blocks)):
                return False
            a, b = (self._arrivals(*side) for side in zip(blocks, resting, strict=True))
            # With no arrival, the inputs were not legal ones, or both copies have halted.
            goes_on = formulas.any_of(
                point.reached for side in blocks for block in side for point in block.arrivals.values()
            )
            apart = formulas.all_of((apart, goes_on, formulas.negate(self._together(a, b))))
            a, b = (
                {to: p for to, p in side.items() if self._is_possible(apart, p.reached)} for side in (a, b)
            )
            resting = {to: a[to] for to in done if to in a}, {to: b[to] for to in done if to in b}
            over = (formulas.any_of(point.reached for point in side.values()) for side in resting)
            if self._is_possible(apart, *over):
                return False
            one, other = ({to: p for to, p in side.items() if to not in done} for side in (a, b))
        return not self._is_possible(apart)

    def _is_possible(self, *formulas: Formula) -> bool:
        return 0 not in formulas and self._session.check([*self._given, *formulas]) != "unsat"

    def _run(self, places: Places, inputs: dict[int, Formula]) -> list[Block]:
        """Both copies get the same input at a pick."""
        blocks = []
        for step, point in places.items():
            blocks.append(self._encoding.run(step, point, inputs))
            inputs.update({number: offer.taken for number, offer in blocks[-1].offers.items()})
        return blocks

    def _arrivals(self, blocks: list[Block], resting: Places) -> Places:
        ways = {to: [point] for to, point in resting.items()}
        for block in blocks:
            for to, point in block.arrivals.items():
                ways.setdefault(to, []).append(point)
        return {to: self._encoding.merge(points, to) for to, points in ways.items()}

    def _together(self, one: Places, other: Places) -> Formula:
        return self._formulas.any_of(
            self._formulas.all_of(
                (one[to].reached, other[to].reached, *self._same(one[to].cells, other[to].cells, to))
            )
            for to in one
            if to in other
        )

    def _same(self, one: Cells, other: Cells, step: int) -> Iterator[Formula]:
        for name in self._encoding.names_at(step):
            variable = self._system.variables[name]
            if is_seen(variable) if step == self._system.end else variable.role != "reading":
                yield from map(self._formulas.eq, one[name], other[name])

    def _seen_to_differ(self, one: list[Block], other: list[Block]) -> Formula:
        """Steps run in the order of their numbers, so the same picks are the same sequence of picks."""
        formulas, differences = self._formulas, list[Formula]()
        picks = sorted({number for block in (*one, *other) for number in block.offers})
        for number in picks:
            a, b = (
                [(block, block.visits[number]) for block in side if number in block.offers]
                for side in (one, other)
            )
            reached = (formulas.any_of(point.reached for _, point in side) for side in (a, b))
            differences.append(formulas.negate(formulas.eq(*reached)))
            for first, here in a:
                for second, there in b:
                    same = self._same_offer(
                        number, (first.offers[number], here), (second.offers[number], there)
                    )
                    differences.append(formulas.all_of((here.reached, there.reached, formulas.negate(same))))
        differences.append(formulas.negate(formulas.eq(self._halts(one), self._halts(other))))
        return formulas.any_of(differences)

    def _same_offer(self, number: int, one: tuple[Offer, Point], other: tuple[Offer, Point]) -> Formula:
        formulas, pick = self._formulas, self._system.steps[number]
        assert isinstance(pick, Pick)
        same = [formulas.eq(*(self._encoding.value(pick.who, point.cells) for _, point in (one, other)))]
        for (a, a_is_open), (b, b_is_open) in zip(one[0].options, other[0].options, strict=True):
            same += [formulas.eq(a_is_open, b_is_open), formulas.ite(a_is_open, formulas.eq(a, b), 1)]
        return formulas.all_of(same)

    def _halts(self, blocks: list[Block]) -> Formula:
        steps = self._system.steps
        visits = (visit for block in blocks for visit in block.visits.items())
        return self._formulas.any_of(point.reached for n, point in visits if isinstance(steps[n], Fault))
