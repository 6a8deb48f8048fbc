"""Looks for the ranks and the ways out that `descent.py` needs. The cheapest are tried first."""

import random
from collections.abc import Iterator, Sequence

from ...model.system import AT, Pick
from ...model.terms import FALSE, Term, add, sub
from .descent import Loop, Loops, Rank, Reason, WayOut
from .encode import Cells, Plan, Point
from .formula import Formula
from .lemmas import cells_of
from .session import Session
from .unroll import Front

FEW_BLOCKS, MANY_BLOCKS = 2, 32
_MOST_PLANS, _PLANS_TRIED = 8, 40


def find_reasons(loops: Loops, session: Session, most_blocks: int) -> tuple[Reason, ...] | None:
    """`most_blocks` bounds the unrolling. It must be 0 for an any-board system, which cannot be played."""
    found = []
    while loop := loops.first():
        if not (reason := next(filter(None, _attempts(loop, session, most_blocks)), None)):
            return None
        found.append(reason)
        loops.apply(loop, reason)
    return tuple(found)


def _attempts(loop: Loop, session: Session, most_blocks: int) -> Iterator[Reason | None]:
    measures = [terms for terms in _measures(loop) if not set(terms) <= set(loop.steady)]
    for terms in ((), *measures):  # on an edge that is never taken, anything is sure to fall
        yield _rank(loop, terms, session)
    cuts = sorted(loop.cuts, key=lambda cut: len(loop.encoding.system.live[cut]))
    yield from (_way_out(loop, cut, min(most_blocks, FEW_BLOCKS), session) for cut in cuts)
    if most_blocks > FEW_BLOCKS:
        # Pieces that jostle on a track go back, but for the odd ladder.
        at = loop.encoding.system.variables.get(AT)
        if at and at.size > 1 and isinstance(at.sort.labels[0], int) and tuple(cells_of(at)) in measures:
            yield _rank_but_for_rises(loop, tuple(cells_of(at)), session)
        yield from (_way_out(loop, cut, most_blocks, session) for cut in cuts)


def _measures(loop: Loop) -> Iterator[tuple[Term, ...]]:
    """Each variable that the loop carries round and changes, cell by cell or as a sum; down and up."""
    encoding, changed = loop.encoding, set[str]()
    for cut, to in loop.edges:
        block = encoding.block(cut)
        changed |= {n for n, cells in block.arrivals[to].cells.items() if block.before.get(n, cells) != cells}
    variables = [variable for name, variable in encoding.system.variables.items() if name in changed]
    arrays = [cells_of(v) for v in sorted(variables, key=lambda v: (v.size, v.low - v.high))]
    downward = [*map(tuple, arrays), *((add(*a),) for a in arrays if len(a) > 1 and a[0].variable != AT)]
    yield from downward
    yield from (tuple(sub(FALSE, term) for term in terms) for terms in downward)


def _rank(loop: Loop, terms: tuple[Term, ...], session: Session) -> Rank | None:
    if not all(session.refutes(loop.ranked(terms, edge, falls=False).formulas) for edge in loop.edges):
        return None
    falling = tuple(edge for edge in loop.edges if session.refutes(loop.ranked(terms, edge, True).formulas))
    is_of_use = falling or not all(session.refutes(loop.changes(terms, edge)) for edge in loop.edges)
    return Rank(terms, falling) if is_of_use else None


def _rank_but_for_rises(loop: Loop, terms: tuple[Term, ...], session: Session) -> Rank | None:
    rising = tuple(e for e in loop.edges if not session.refutes(loop.ranked(terms, e, falls=False).formulas))
    blocks = loop.encoding.system.players
    for edge in rising:
        cells = loop.encoding.block(edge[0]).arrivals[edge[1]].cells
        while True:
            answer = session.check(loop.leaves_after_rising(terms, edge, blocks).formulas, _flat(cells))
            if answer == "unsat":
                break
            if answer == "unknown" or not (needed := _blocks_needed(loop, edge[1], _read(session, cells), {})):
                return None
            if (blocks := max(needed, blocks + 2)) > MANY_BLOCKS:
                return None
    return Rank(terms, (), rising, blocks) if rising else None


def _way_out(loop: Loop, cut: int, most_blocks: int, session: Session) -> WayOut | None:
    """Each state that the solver finds to stay in the loop gets a plan of its own, or more blocks."""
    way, cells = WayOut(cut, 1, ({},)), loop.encoding.state_at(cut)
    while way.blocks <= most_blocks and len(way.plans) <= _MOST_PLANS:
        answer = session.check(loop.way_out(way).formulas, _flat(cells))
        if answer != "sat":
            return way if answer == "unsat" else None
        state = _read(session, cells)
        needs = ((plan, _blocks_needed(loop, cut, state, plan)) for plan in _plans(loop, way.plans))
        plan, needed = next((pair for pair in needs if pair[1]), ({}, 0))
        if loop.hostile:
            way = WayOut(cut, 2 * way.blocks, way.plans)
        elif not needed:
            return None
        else:
            way = WayOut(cut, max(way.blocks, needed), way.plans + (plan,) * (plan not in way.plans))
    return None


def _plans(loop: Loop, known: Sequence[Plan]) -> Iterator[Plan]:
    if loop.hostile:
        return
    yield from known
    luck, steps = random.Random(len(known)), loop.encoding.system.steps
    picks = {number: steps[number] for cut in loop.cuts for number in loop.encoding.block(cut).offers}
    widths = {n: len(pick.options) for n, pick in picks.items() if isinstance(pick, Pick) and pick.options}
    for _ in range(_PLANS_TRIED if widths else 0):
        yield {number: luck.randrange(width) for number, width in widths.items()}


def _blocks_needed(loop: Loop, cut: int, state: Cells, plan: Plan) -> int:
    """For the plan to take this state out of the loop; 0 if it does not."""
    front: Front = {cut: Point(1, state)}
    seen: list[Front] = []
    while front and front not in seen and len(seen) < MANY_BLOCKS:
        seen.append(front)
        front = loop.go_round(front, plan)
    return 0 if front else len(seen)


def _flat(cells: Cells) -> list[Formula]:
    return [cell for array in cells.values() for cell in array]


def _read(session: Session, cells: Cells) -> Cells:
    return {name: tuple(session.values(array)) for name, array in cells.items()}
