"""Finds an inductive invariant among guesses, by dropping those that a block breaks (Houdini)."""

import heapq
from collections.abc import Sequence

from ...model.terms import FALSE, Term
from .encode import Encoding
from .formula import bearing_on
from .lemmas import Guesses
from .obligations import Layer, assumed, lemmas_at
from .session import Session


def inductive_part(encoding: Encoding, layers: Sequence[Layer], guesses: Guesses, session: Session) -> Layer:
    """The guesses that are inductive together, given the layers so far."""
    kept = {}
    for cut, terms in guesses.items():
        known = set(lemmas_at(layers, cut))
        kept[cut] = [] if FALSE in known else [term for term in terms if term not in known]
    pending = list(encoding.cuts)
    while pending:
        cut = heapq.heappop(pending)
        for to in encoding.block(cut).arrivals:
            has_changed = _weed(encoding, layers, kept, cut, to, session)
            if has_changed and to in encoding.cuts and to not in pending:
                heapq.heappush(pending, to)
    lemmas = {cut: (FALSE,) if FALSE in terms else tuple(terms) for cut, terms in kept.items() if terms}
    return Layer(encoding.fine, lemmas)


def _weed(
    encoding: Encoding, layers: Sequence[Layer], kept: Guesses, cut: int, to: int, session: Session
) -> bool:
    """Drops the guesses at `to` that the block at `cut` can break, and says whether there were any."""
    formulas, block, count = encoding.formulas, encoding.block(cut), len(kept.get(to, ()))
    if not count:
        return False
    point, proved = block.arrivals[to], assumed(encoding, layers, cut, block.before)
    after = {term: encoding.lemma(term, point.cells) for term in kept[to]}

    def can_break(terms: Sequence[Term]) -> str:
        watched = [after[term] for term in terms]
        goals = (point.reached, formulas.negate(formulas.all_of(watched)))
        return session.check([*bearing_on([*goals, *watched], before), *goals], watched)

    while True:
        before = [*proved, *(encoding.lemma(term, block.before) for term in kept.get(cut, ()))]
        known = {1, *before}
        doubted = [term for term in kept[to] if after[term] not in known]
        answer = can_break(doubted) if doubted else "unsat"
        if answer == "sat":
            values = session.values([after[term] for term in doubted])
            broken = {term for term, holds in zip(doubted, values, strict=True) if not holds}
        else:
            broken = {term for term in doubted if answer == "unknown" and can_break([term]) != "unsat"}
        if not broken:
            return len(kept[to]) < count
        kept[to] = [term for term in kept[to] if term not in broken]
