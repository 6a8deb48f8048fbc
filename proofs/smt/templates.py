"""Candidates at lemmas. They know nothing of boards: the verbs' own come as the system's hints."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np

from ...model.system import AT, SKIPS, TURN, WON, Kind, Variable, terms_of
from ...model.terms import (
    FALSE,
    TRUE,
    Const,
    Free,
    Load,
    Op,
    Term,
    add,
    any_of,
    apply,
    eq,
    is_entangled,
    le,
    negate,
    sub,
    subterms,
    variables_in,
)
from .encode import Encoding
from .light_templates import is_of_mid_move
from .samples import Samples

Candidates = dict[int, list[Term]]
_SMALL = 8  # a variable with at most so many values can be a flag or a seat
_MOST_GUARDS_A_LEMMA, _MOST_QUANTITIES, _THRESHOLDS, _MOST_VACANT = 6, 16, 4, 64


def conjuncts(term: Term, holds: bool = True) -> Iterator[Term]:
    """But for those that are too large to be a lemma."""
    if isinstance(term, Op) and term.operator == "not":
        yield from conjuncts(term.arguments[0], not holds)
    elif isinstance(term, Op) and term.operator == ("and" if holds else "or"):
        for part in term.arguments:
            yield from conjuncts(part, holds)
    elif not is_entangled(term):
        yield term if holds else negate(term)


class Templates:
    """Candidates for the cuts of one encoding, and for the end."""

    def __init__(self, encoding: Encoding, samples: Samples) -> None:
        self._system, self._samples = encoding.system, samples
        self._cuts = [*encoding.cuts[1:], encoding.system.end]
        self._reads: dict[Term, frozenset[str]] = {}
        lasting = {name for name, variable in self._system.variables.items() if variable.role == "state"}
        self._mid_move_hints = [hint for hint in self._system.hints if is_of_mid_move(self._system, hint)]
        self._stock_hints = [
            hint
            for hint in self._system.hints
            if variables_in(hint) & lasting - {AT, SKIPS, TURN, "start"} and hint not in self._mid_move_hints
        ]

    def bookkeeping(self) -> Candidates:
        """That seats are seats, that nobody has won, and that no card is in play."""
        variables = self._system.variables
        carried = [
            v
            for v in map(variables.__getitem__, sorted(variables_in(*self._stock_hints)))
            if v.role == "scratch"
        ]
        nothing = [le(cell, FALSE) for variable in (*carried, variables[WON]) for cell in variable.cells]
        seats = [
            le(TRUE, Load(variable.name))
            for variable in variables.values()
            if variable.role != "reading" and not variable.shape and variable.high == self._system.players
        ]
        players = Const(self._system.players)
        owners = (v for v in self._system.of_kind(Kind.COUNTER) if players.value < v.high <= _SMALL)
        seats += [le(cell, players) for variable in owners for cell in variable.cells]
        return self._unrefuted({cut: [*nothing, *seats] for cut in self._cuts})

    def stocks(self) -> Candidates:
        """The hints about items, cards and counters, which nearly every proof needs."""
        return self._unrefuted(dict.fromkeys(self._cuts, self._stock_hints))

    def basic(self) -> Candidates:
        """The hints, and the bounds of flags and seats. That a cut is never reached is a guess too."""
        return self._unrefuted({cut: [FALSE, *self._system.hints, *self._flags(cut)] for cut in self._cuts})

    def claimed(self, terms: Iterable[Term]) -> Candidates:
        """A claim about pieces may fail in mid-move, so the hints that excuse the mover join it."""
        parts = [part for term in terms for part in conjuncts(term)]
        if any(self._system.variables[name].kind is Kind.PIECES for name in variables_in(*parts)):
            parts += self._mid_move_hints
        return self._unrefuted(dict.fromkeys(self._cuts, parts))

    def guarded(self, terms: Iterable[Term]) -> Candidates:
        """For what fails in mid-turn: that it fails only while some flag or seat has certain values."""
        parts = [part for term in terms for part in conjuncts(term)]
        return self._unrefuted({cut: [g for p in parts for g in self._excused(p, cut)] for cut in self._cuts})

    def numeric(self, claimed: Iterable[Term]) -> Candidates:
        """Bounds, remainders, sums and differences that stay put, and spaces where no piece stands."""
        terms = [term for step in self._system.steps for term in terms_of(step)]
        terms += claimed
        constants = {part.value for term in terms for part in subterms(term) if isinstance(part, Const)}
        limits = sorted({constant + shift for constant in constants for shift in (-1, 0, 1)})
        vacant = list(self._vacant())
        return self._unrefuted(
            {cut: [*self._bounds(cut, limits), *self._relations(cut), *vacant] for cut in self._cuts}
        )

    def _unrefuted(self, guesses: Candidates) -> Candidates:
        return {
            cut: [
                t for t in dict.fromkeys(terms) if self._is_about(t, cut) and not self._samples.breaks(t, cut)
            ]
            for cut, terms in guesses.items()
        }

    def _is_about(self, term: Term, cut: int) -> bool:
        """Dead scratch is 0, so a lemma about nothing else says nothing. A huge one fits no certificate."""
        if term not in self._reads:
            is_free = any(isinstance(part, Free) for part in subterms(term))
            self._reads[term] = frozenset() if is_free or is_entangled(term) else variables_in(term)
        return term == FALSE or any(self._exists(name, cut) for name in self._reads[term])

    def _vacant(self) -> Iterator[Term]:
        if at := self._system.variables.get(AT):
            seen = {int(space) for cell in at.cells for space in np.unique(self._samples.values(cell))}
            vacant = sorted(set(range(at.low, at.high + 1)) - seen)
            for space in vacant if len(vacant) <= _MOST_VACANT else ():
                yield negate(any_of(eq(cell, Const(space)) for cell in at.cells))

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
            if variable.role == "scratch" and variable.shape == (self._system.players,):
                yield from (any_of([eq(a, FALSE), eq(b, FALSE)]) for a, b in combinations(variable.cells, 2))
            for cell in variable.cells if variable.role != "reading" else ():
                yield from (le(cell, Const(most)) for most in range(variable.low, min(variable.high, 2)))
                yield le(Const(variable.low + 1), cell)
                if not variable.shape and variable.high == self._system.players and variable.name != TURN:
                    yield eq(cell, Load(TURN))

    def _excused(self, term: Term, cut: int) -> list[Term]:
        broken = self._samples.values(term, cut) == 0
        cells = [cell for variable in self._small(cut) for cell in variable.cells]
        flagged = [
            any_of([term, negate(eq(cell, FALSE))])
            for cell in cells
            if cell.index and self._system.variables[cell.variable].role == "scratch"
        ]
        found = []
        for cell in cells if broken.any() else ():
            seen = self._samples.values(cell, cut)
            excuses = np.unique(seen[broken])
            if covered := int((~np.isin(seen, excuses)).sum()):
                found.append((-covered, any_of([term, *(eq(cell, Const(int(value))) for value in excuses)])))
        return flagged + [
            guess for _, guess in sorted(found, key=lambda pair: pair[0])[:_MOST_GUARDS_A_LEMMA]
        ]

    def _bounds(self, cut: int, thresholds: Sequence[int]) -> Iterator[Term]:
        for variable in self._variables(cut):
            if variable.role == "reading" or variable.kind in (
                Kind.PILE,
                Kind.DISCARDS,
                Kind.HAND,
                Kind.IN_PLAY,
                Kind.MIX,
            ):
                continue
            for cell in variable.cells:
                if variable.name == SKIPS:  # `skip_abstraction.py` says why only small numbers may appear
                    yield from (le(cell, Const(most)) for most in range(_SMALL))
                    continue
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
            if variable.kind in (Kind.COUNTER, Kind.HELD, Kind.SUPPLY, Kind.AT):
                cells = variable.cells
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
