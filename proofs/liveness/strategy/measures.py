"""Guesses at seat 1's distance from the end, for games whose positions are too many for one table."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ....model.system import Kind, System, Variable
from ....model.terms import FALSE, Const, Lookup, Term, add, any_of, apply, eq, negate, sub
from ...smt.columns import Column, States, column
from ...smt.prover import Prover
from ..facts import Facts
from .obligations import rests_of
from .projection import Projection, digits_of
from .simulation import Paths, Simulation

_SMALL, _WIDEST = 4, 62
_BLOCKS, _RUNS, _MOST_ROWS, _SURROUNDINGS = 16, 60_000, 400, 4

Digit = tuple[Term, int]  # with its greatest value


class Measure(NamedTuple):
    distance: Term
    tables: Mapping[str, tuple[int, ...]] = {}


def one_turn(
    system: System, states: States, paths: Paths, may_draw: bool
) -> tuple[Simulation, Column, Column]:
    """Played in every way. With the runs that finish, as `Simulation.finished` gives them."""
    simulation = Simulation(system, states, paths, rests_of(system), may_draw, _RUNS)
    while simulation.blocks < _BLOCKS and not simulation.is_over:
        simulation.advance()
    return simulation, *simulation.finished(_BLOCKS)


def of_pieces(system: System) -> Iterator[Measure]:
    """A small counter may bar a move for a turn, as a third six does. Running it down is then progress."""
    steps = _to_go(system.of_kind(Kind.PIECES))
    small = [v for v in system.of_kind(Kind.COUNTER) if not v.shape and v.high - v.low <= _SMALL]
    if small:
        yield from _side_by_side([*((sub(v.cells[0], Const(v.low)), v.high - v.low) for v in small), *steps])
    yield from _side_by_side(steps)


def of_rising_counters(prover: Prover) -> Iterator[Measure]:
    """Any other counter that all share may hold what a turn has staked. Clearing it is then progress."""
    system, counters = prover.system, prover.system.of_kind(Kind.COUNTER)
    before = prover.samples.states(system.boundary)
    simulation, runs, (origin, *_) = one_turn(system, before, Paths(), may_draw=True)
    gains = simulation.states[:, runs] - before[:, origin]
    rising = [v for v in counters if gains[system.slots(v.name)].min(initial=0) == 0]
    shared = (v for v in counters if v not in rising and not v.is_per_player)
    staked = any_of(
        negate(eq(c, Const(start))) for v in shared for c, start in zip(v.cells, v.start, strict=True)
    )
    if rising:
        yield from _side_by_side(
            [(staked, 1)] * (staked != FALSE) + _to_go([*system.of_kind(Kind.PIECES), *rising])
        )


def of_a_drained_counter(prover: Prover) -> Iterator[Measure]:
    """Such as money, which may have to rise before it can fall. A small table allows for that."""
    system = prover.system
    own = [v for v in system.of_kind(Kind.AT, Kind.COUNTER, Kind.HAND) if v.is_per_player]
    wide = [v for v in own if v.kind is Kind.COUNTER and v.high - v.low > _SMALL]
    projection = Projection(system, digits_of(Facts(prover), [v for v in own if v not in wide]))
    if len(wide) != 1 or wide[0].size != system.players or not 0 < projection.size <= _MOST_ROWS:
        return
    amount = apply("mul", sub(wide[0].cells[0], Const(wide[0].low)), Const(projection.size))
    states = np.concatenate([projection.varied(state, 1) for state in _surroundings(prover)], axis=1)
    credit = _least_credit(projection, amount, states)
    yield Measure(add(amount, Lookup("credit", projection.terms[0])), {"credit": credit})


def _surroundings(prover: Prover) -> Iterator[list[int]]:
    """A few states of real games; and each with all cells of a shared counter at one seat's number."""
    system, seen = prover.system, prover.samples.states(prover.system.boundary).T.tolist()
    shared = [
        system.slots(v.name) for v in system.of_kind(Kind.COUNTER) if v.size > 1 and not v.is_per_player
    ]
    for state in seen[:: 1 + len(seen) // _SURROUNDINGS]:
        yield state
        yield from ([1 if slot in slots else own for slot, own in enumerate(state)] for slots in shared)


def _least_credit(projection: Projection, amount: Term, states: States) -> tuple[int, ...]:
    """As in an energy game: by row, so that from each state some run lowers the amount plus the credit."""
    system, everyone = projection.system, np.arange(states.shape[1])
    simulation, runs, (origin, _, _, stop) = one_turn(system, states, Paths(), may_draw=False)
    rows, after = projection.rows(states, everyone)[:, 0], projection.rows(simulation.states, runs)[:, 0]
    rises = column(system, amount, simulation.states, runs) - column(system, amount, states, origin)
    credit, goes_on = np.zeros(projection.size + 1, np.int64), stop != system.end
    for _ in range(projection.size):
        needed = np.where(np.isin(everyone, origin), np.iinfo(np.int64).max, 0)
        np.minimum.at(needed, origin, goes_on * (rises + credit[after] + 1))
        np.maximum.at(credit, rows, needed)
    return tuple(credit[:-1].tolist())


def _to_go(variables: list[Variable]) -> list[Digit]:
    return [(sub(Const(v.high), cell), v.high - v.low) for v in variables for cell in v.cells[v.part_of(0)]]


def _side_by_side(digits: list[Digit]) -> Iterator[Measure]:
    """The last is the most significant. A sum would do, but its carries cost the solver ten times more."""
    *shifts, width = accumulate((most.bit_length() for _, most in digits), initial=0)
    if width <= _WIDEST:
        yield Measure(
            add(*(apply("mul", term, Const(1 << n)) for (term, _), n in zip(digits, shifts, strict=True)))
        )
