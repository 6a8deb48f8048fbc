"""A strategy that follows one measure of seat 1's progress, which the others need only leave alone.

Where the solver finds a state in which no plan so far will do, one more is looked for there. In a race of
pieces it is a fixed roll with the foremost piece, and otherwise any way to play the turn.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product

import numpy as np

from ....model.system import Kind, Pick, System
from ....model.terms import Const, Term, add, ite, lt
from ...jobs import Settings
from ...smt.columns import column
from ...smt.encode import Cells
from ...smt.prover import Prover, Round
from .measures import Measure, of_a_drained_counter, of_pieces, of_rising_counters, one_turn
from .obligations import Descent, Situation, Strategy, TurnPlan, rests_of
from .simulation import Paths

_MOST_PLANS, _RUNS_JUDGED = 400, 20


def by_pieces(prover: Prover, settings: Settings) -> Strategy | None:
    """It holds within the prover's lemmas as they then stand. So does the next."""
    if not prover.system.of_kind(Kind.PIECES) or not _plans(prover, 1):
        return None
    prover.strengthen(Round.BASIC)
    return _first(prover, settings, of_pieces(prover.system), may_search=False)


def by_counters(prover: Prover, settings: Settings) -> Strategy | None:
    if not prover.system.of_kind(Kind.COUNTER) or not prover.samples.states(prover.system.boundary).size:
        return None
    measures = chain(of_rising_counters(prover), of_a_drained_counter(prover))
    return _first(prover, settings, measures, may_search=True)


def _first(
    prover: Prover, settings: Settings, measures: Iterator[Measure], may_search: bool
) -> Strategy | None:
    budget, rests = settings.budget, rests_of(prover.system)
    prover.session.allow(budget.strategy, budget.strategy // 3, as_bits=True)
    for measure in measures:
        strategy = Strategy(measure.tables, (measure.distance,), rests, {})
        if found := _with_plans(prover, strategy, budget.counterexamples, may_search):
            return found
    return None


def _foremost(system: System, seat: int) -> list[Term]:
    """Its place among the options: where the goal holds all pieces, and where they queue up at its end."""
    table = system.of_kind(Kind.PIECES)[0]
    route, cells = table.sorts_by_seat[(seat - 1) * table.is_per_player], table.cells[table.part_of(seat - 1)]
    last = route.first + len(route.labels) - 1
    found = []
    for gap in (0, 1):
        limits = (Const(last - gap * ahead) for ahead in reversed(range(len(cells))))
        foremost: Term = Const(table.low)
        for cell, limit in zip(cells, limits, strict=True):
            foremost = ite(lt(cell, limit), cell, foremost)
        found.append(add(*(lt(cell, foremost) for cell in cells)))
    return found


def _plans(prover: Prover, seat: int) -> list[TurnPlan]:
    """Those that move the foremost piece come first."""
    system, offers = prover.system, prover.encoding.block(prover.system.boundary).offers
    wishes: dict[int, list[Term]] = {}
    for step, offer in reversed(offers.items()):
        pick = system.steps[step]
        is_of_pieces = isinstance(pick, Pick) and pick.sort.name == "space"
        wishes[step] = [*(_foremost(system, seat) * is_of_pieces), *map(Const, range(len(offer.options)))]
    if math.prod(map(len, wishes.values())) > _MOST_PLANS:
        return []
    picks = [(0, step) for step in wishes]
    return [TurnPlan(1, dict(zip(picks, each, strict=True))) for each in product(*wishes.values())]


def _searched_plans(system: System, strategy: Strategy, cells: Cells) -> Iterator[TurnPlan]:
    """The ways to play a turn, those that gain first. At any other pick they take the first option."""
    state, paths = np.array(system.initial())[:, None], Paths()
    for name, values in cells.items():
        state[system.slots(name), 0] = values
    simulation, runs, (_, path, blocks, stop) = one_turn(system, state, paths, may_draw=True)
    tabled, distance = replace(system, tables={**system.tables, **strategy.tables}), strategy.distances[0]
    gains = column(tabled, distance, state, np.arange(1)) - column(tabled, distance, simulation.states, runs)
    picks = [number for number, step in enumerate(system.steps) if isinstance(step, Pick)]
    for run in np.lexsort((path, np.where(stop == system.end, -1, -np.sign(gains)))).tolist():
        places = dict.fromkeys(product(range(blocks[run]), picks), 0) | dict(paths.wishes(int(path[run])))
        yield TurnPlan(int(blocks[run]), {pick: Const(place) for pick, place in places.items()})


def _with_plans(prover: Prover, strategy: Strategy, most: int, may_search: bool) -> Strategy | None:
    session, plans = prover.session, dict[Situation, tuple[TurnPlan, ...]]()
    kept, searched = list[int](), list[TurnPlan]()
    for seat in range(1, prover.system.players + 1):
        situation, candidates = (seat, seat == 1), searched if may_search else _plans(prover, seat)
        kept = kept if seat > 2 else []  # what serves one of the others mostly serves them all
        while True:
            plans[situation] = tuple(candidates[place] for place in kept)
            descent = Descent(prover.encoding, prover.layers, replace(strategy, plans=plans))
            state = descent.state(seat)
            cells = [cell for row in state.values() for cell in row]
            if (answer := session.check(descent.of_a_turn(situation).formulas, cells)) == "unsat":
                break
            if answer == "unknown" or len(kept) >= most:
                return None
            found = {name: tuple(session.values(row)) for name, row in state.items()}
            if may_search:
                searched += islice(_searched_plans(prover.system, strategy, found), _RUNS_JUDGED)
            serving = (place for place, plan in enumerate(candidates) if descent.serves(plan, found))
            if (place := next(serving, None)) is None:
                return None
            kept.append(place)
    strategy = replace(strategy, plans=plans)
    obligations = Descent(prover.encoding, prover.layers, strategy).obligations()
    return strategy if all(session.refutes(each.formulas) for each in obligations) else None
