"""Guesses at lemmas. They know nothing of boards: the verbs' own come as the system's hints."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

import numpy as np

from ...model.system import TURN, WON, System, Variable, terms_of
from ...model.terms import (
    FALSE,
    Const,
    Free,
    Load,
    Op,
    Term,
    add,
    any_of,
    apply,
    eq,
    le,
    negate,
    sub,
    subterms,
    variables_in,
)
from .samples import Samples

Guesses = dict[int, list[Term]]
_SMALL = 8  # a variable with at most so many values can be a flag or a seat
_MOST_GUARDS_A_LEMMA, _MOST_QUANTITIES, _THRESHOLDS = 6, 16, 4


def cells_of(variable: Variable) -> list[Load]:
    return [Load(variable.name, tuple(map(Const, index))) for index in product(*map(range, variable.shape))]


def conjuncts(term: Term, holds: bool = True) -> Iterator[Term]:
    if isinstance(term, Op) and term.operator == "not":
        yield from conjuncts(term.arguments[0], not holds)
    elif isinstance(term, Op) and term.operator == ("and" if holds else "or"):
        for part in term.arguments:
            yield from conjuncts(part, holds)
    else:
        yield term if holds else negate(term)


class Guesser:
    def __init__(self, system: System) -> None:
        self._system, self._samples = system, Samples(system)
        self._cuts = sorted({system.boundary, system.end, *system.loop_heads})

    def basic(self) -> Guesses:
        """The hints, and the bounds of flags and seats. That a cut is never reached is a guess too."""
        return self._unrefuted({cut: [FALSE, *self._system.hints, *self._flags(cut)] for cut in self._cuts})

    def claimed(self, terms: Iterable[Term]) -> Guesses:
        parts = [part for term in terms for part in conjuncts(term)]
        return self._unrefuted(dict.fromkeys(self._cuts, parts))

    def guarded(self, terms: Iterable[Term]) -> Guesses:
        """For what fails in mid-turn: that it fails only while some flag or seat has certain values."""
        parts = [part for term in terms for part in conjuncts(term)]
        return self._unrefuted(
            {cut: [g for part in parts for g in self._excused(part, cut)] for cut in self._cuts}
        )

    def numeric(self) -> Guesses:
        """Bounds, remainders, and sums and differences that stay put."""
        terms = [term for step in self._system.steps for term in terms_of(step)]
        terms += [clause.term for clauses in self._system.claims.values() for clause in clauses]
        constants = {part.value for term in terms for part in subterms(term) if isinstance(part, Const)}
        thresholds = sorted({constant + shift for constant in constants for shift in (-1, 0, 1)})
        return self._unrefuted(
            {cut: [*self._bounds(cut, thresholds), *self._relations(cut)] for cut in self._cuts}
        )

    def is_refuted(self, term: Term, cut: int) -> bool:
        return not self._samples.values(term, cut).all()

    def _unrefuted(self, guesses: Guesses) -> Guesses:
        return {
            cut: [
                term
                for term in dict.fromkeys(terms)
                if self._is_about(term, cut) and not self.is_refuted(term, cut)
            ]
            for cut, terms in guesses.items()
        }

    def _is_about(self, term: Term, cut: int) -> bool:
        """Dead scratch is 0, so a lemma about nothing else says nothing."""
        if any(isinstance(part, Free) for part in subterms(term)):
            return False
        return term == FALSE or any(self._exists(name, cut) for name in variables_in(term))

    def _exists(self, name: str, cut: int) -> bool:
        return self._system.variables[name].role != "scratch" or name in self._system.live[cut]

    def _variables(self, cut: int) -> list[Variable]:
        return [variable for name, variable in self._system.variables.items() if self._exists(name, cut)]

    def _small(self, cut: int) -> list[Variable]:
        return [
            variable
            for variable in self._variables(cut)
            if 0 < variable.high - variable.low <= _SMALL
            and (variable.role != "state" or variable.name in (TURN, WON))
        ]

    def _flags(self, cut: int) -> Iterator[Term]:
        for variable in self._small(cut):
            for cell in cells_of(variable) if variable.role != "reading" else ():
                yield from (le(cell, Const(most)) for most in range(variable.low, min(variable.high, 2)))
                yield le(Const(variable.low + 1), cell)
                if not variable.shape and variable.high == self._system.players and variable.name != TURN:
                    yield eq(cell, Load(TURN))

    def _excused(self, term: Term, cut: int) -> list[Term]:
        broken = self._samples.values(term, cut) == 0
        found = []
        for cell in (
            (cell for variable in self._small(cut) for cell in cells_of(variable)) if broken.any() else ()
        ):
            seen = self._samples.values(cell, cut)
            excuses = np.unique(seen[broken])
            if covered := int((~np.isin(seen, excuses)).sum()):
                found.append((-covered, any_of([term, *(eq(cell, Const(int(value))) for value in excuses)])))
        return [guess for _, guess in sorted(found, key=lambda pair: pair[0])[:_MOST_GUARDS_A_LEMMA]]

    def _bounds(self, cut: int, thresholds: Sequence[int]) -> Iterator[Term]:
        for variable in self._variables(cut):
            if variable.role == "reading" or variable.name.startswith(
                ("pile.", "discards.", "in_play.", "mix.")
            ):
                continue
            for cell in cells_of(variable):
                seen = self._samples.values(cell, cut)
                low, high = (int(seen.min()), int(seen.max())) if len(seen) else (variable.high, variable.low)
                above = [high, *(most for most in thresholds if most > high)][:_THRESHOLDS]
                below = [low, *(least for least in reversed(thresholds) if least < low)][:_THRESHOLDS]
                yield from (le(cell, Const(most)) for most in above if most < variable.high)
                yield from (le(Const(least), cell) for least in below if least > variable.low)
                if len(seen) and (stride := math.gcd(*map(int, np.unique(seen - low)))) > 1:
                    yield eq(apply("mod", cell, Const(stride)), Const(low % stride))

    def _relations(self, cut: int) -> Iterator[Term]:
        quantities: list[Term] = []
        for variable in self._variables(cut):
            if variable.name.startswith(("counter.", "held.", "supply.", "at")) and variable.role == "state":
                cells = cells_of(variable)
                quantities += [add(*cells), *(cells if 1 < len(cells) <= self._system.players else ())]
        quantities = quantities[:_MOST_QUANTITIES]
        for a, b in combinations(quantities, 2):
            for combined in (add(a, b), sub(a, b)):
                if len(seen := np.unique(self._samples.values(combined, cut))) == 1:
                    yield eq(combined, Const(int(seen[0])))
            if variables_in(a) != variables_in(b):
                yield from (le(a, b), le(b, a))
        for total in quantities:
            if isinstance(total, Op) and len(seen := self._samples.values(total, cut)):
                yield from (le(total, Const(int(seen.max()))), le(Const(int(seen.min())), total))
