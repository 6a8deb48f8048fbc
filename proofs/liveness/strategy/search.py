"""Tries projections, from the coarsest, and stronger lemmas, until there is a strategy."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from ....model.system import AT, TURN, Kind
from ....model.terms import FALSE, Const, Load, Term, any_of, eq, negate
from ...jobs import Settings
from ...smt.prover import Prover, Round
from ...smt.targets import Always
from ..facts import Facts
from ..symmetry import SEATS_WORTH_A_SYMMETRY
from .by_progress import by_counters, by_pieces
from .obligations import Strategy
from .projection import projections
from .synthesis import Synthesis

_MOST_EXCLUDED = 100  # rows or spaces
_SHARE_FOR_ONE_SEAT = 10  # of the counterexamples, where any seat may yet be tried as the leader
_LONGEST_QUERIES = 3  # that the allowance has room for


def find_strategy(prover: Prover, settings: Settings) -> Strategy | None:
    """It holds within the prover's lemmas as they then stand."""
    budget, players = settings.budget, prover.system.players
    if strategy := by_pieces(prover, settings):
        return strategy
    left = budget.strategy
    for _ in _stronger_lemmas(prover):
        for synthesis, leaders in _attempts(prover, settings):
            spent = prover.session.spent
            prover.session.allow(left, budget.strategy // _LONGEST_QUERIES, as_bits=True)
            rounds = budget.counterexamples // (1 if leaders == players else _SHARE_FOR_ONE_SEAT)
            if strategy := synthesis.strategy(leaders, rounds + 1):
                return strategy
            if (left := left - (prover.session.spent - spent)) <= 0 or prover.session.is_spent:
                return None
        if strategy := by_counters(prover, settings):
            return strategy
    return None


def _stronger_lemmas(prover: Prover) -> Iterator[Round]:
    layers = None
    for stage in (Round.STOCKS, Round.NUMERIC):
        prover.strengthen(stage)
        if layers != (layers := len(prover.layers)):
            yield stage


def _attempts(prover: Prover, settings: Settings) -> Iterator[tuple[Synthesis, int]]:
    """A rank that follows seat 1 alone is quicker to check, and one that follows the leader is stronger."""
    draws = (False, True) if prover.system.of_kind(Kind.PILE) else (False,)
    for projection, may_draw in product(projections(Facts(prover), settings.budget.rows), draws):
        if (synthesis := Synthesis(prover, projection, may_draw, settings)).is_promising:
            _exclude_far_rows(prover, synthesis)
            yield synthesis, 1
            if prover.system.players >= SEATS_WORTH_A_SYMMETRY:
                _exclude_vacant_spaces(prover, synthesis)
            if prover.system.players > 1:
                yield synthesis, prover.system.players


def _exclude_far_rows(prover: Prover, synthesis: Synthesis) -> None:
    """Often they are rows that no game comes to, such as the goal while the game is not over."""
    far = np.flatnonzero(synthesis.solitaire.distances == synthesis.solitaire.far).tolist()
    if 0 < len(far) <= _MOST_EXCLUDED:
        prover.prove(Always(_never(synthesis.projection.terms, far)), Round.GUARDED)


def _exclude_vacant_spaces(prover: Prover, synthesis: Synthesis) -> None:
    """As many as can be proved, of those on which no lone piece rests, such as the foot of a ladder."""
    if AT in prover.system.variables and 0 < len(vacant := synthesis.vacant_spaces()) <= _MOST_EXCLUDED:
        for _ in prover.arguments(Round.GUARDED, _never(prover.system.variables[AT].cells, vacant)):
            pass


def _never(terms: Iterable[Term], values: Iterable[int]) -> tuple[Term, ...]:
    is_over = eq(Load(TURN), FALSE)
    return tuple(any_of([is_over, negate(eq(term, Const(value)))]) for term, value in product(terms, values))
