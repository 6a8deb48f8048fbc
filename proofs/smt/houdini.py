"""Finds an inductive invariant among guesses, by dropping those that a block breaks (Houdini).

Soundness: a guess stays only if Z3 has refuted its breach by every block, given the guesses that stay. When
one is dropped, the block that assumed it is asked again. Any other answer drops guesses, which is safe.
A slice of a block has all of its paths and more, so what is refuted of the slice is refuted of the block.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, repeat

from ...model.terms import FALSE, Term, variables_in
from .encode import Block, Encoding
from .formula import Formula, cone_of_influence, support_of
from .obligations import Layer, assumed, lemmas_at
from .session import Answer, Session
from .templates import Candidates

Placed = tuple[int, Term]  # a guess at a cut


def inductive_part(
    encoding: Encoding, layers: Sequence[Layer], guesses: Candidates, session: Session
) -> Layer:
    """The guesses that are inductive together, given the layers so far."""
    kept = {}
    for cut, terms in guesses.items():
        known = set(lemmas_at(layers, cut))
        kept[cut] = [] if FALSE in known else [term for term in terms if term not in known]
    pending = list(encoding.cuts)
    while pending:
        cut = heapq.heappop(pending)
        weeded = [_weed(encoding, layers, kept, cut, block, session) for block in encoding.cases(cut)]
        for to in sorted(set().union(*weeded)):
            if to in encoding.cuts and to not in pending:
                heapq.heappush(pending, to)
    lemmas = {cut: (FALSE,) if FALSE in terms else tuple(terms) for cut, terms in kept.items() if terms}
    return Layer(encoding.fine, lemmas)


def _weed(
    encoding: Encoding, layers: Sequence[Layer], kept: Candidates, cut: int, block: Block, session: Session
) -> set[int]:
    """Drops the guesses that the block at `cut` can break, and gives the cuts where there were any."""
    formulas, weeded = encoding.formulas, set[int]()
    after = {
        (to, t): encoding.lemma(t, at.cells) for to, at in block.arrivals.items() for t in kept.get(to, ())
    }
    proved = assumed(encoding, layers, cut, block.before) if after else []

    def breach(guesses: Iterable[Placed]) -> list[Formula]:
        return [formulas.all_of((block.arrivals[g[0]].reached, formulas.negate(after[g]))) for g in guesses]

    def ask(goal: Formula, watched: Sequence[Formula] = (), briefly: bool = False) -> Answer:
        return session.check([*cone_of_influence([goal], before), goal], watched, briefly=briefly)

    def broken_together(doubted: Sequence[Placed]) -> list[Placed]:
        """A model breaks as little as it can. Guesses that are only handed on mostly fail all at once."""
        handed_on = [guess for guess in doubted if after[guess] is encoding.lemma(guess[1], block.before)]
        groups = ([guess for guess in handed_on if guess[0] == to] for to in block.arrivals)
        return [
            g for each in groups if each[1:] and ask(formulas.all_of(breach(each))) == "sat" for g in each
        ]

    def broken_by_a_model(doubted: Sequence[Placed]) -> list[Placed]:
        """If all at once are too hard, each guess is asked by itself. One that is still too hard goes."""
        terms = dict.fromkeys(term for _, term in doubted)
        watched, is_a_batch = breach(doubted), len(terms) > 1
        with session.within(
            session.budget.batch_with_pieces if is_a_batch and encoding.system.sortings else None
        ):
            answer = ask(formulas.any_of(watched), watched, briefly=encoding.fine and is_a_batch)
        if answer == "sat":
            return list(compress(doubted, session.values(watched)))
        if answer == "unsat" or len(terms) == 1:
            return [] if answer == "unsat" else list(doubted)
        return [g for term in terms for g in broken_by_a_model([each for each in doubted if each[1] == term])]

    def in_doubt_on_a_slice(doubted: Sequence[Placed]) -> Iterator[Placed]:
        """A lemma about the cards mostly holds whatever the pieces do, which is far easier to show."""
        groups: dict[tuple[int, frozenset[str]], list[Placed]] = {}
        for to, term in doubted:
            groups.setdefault((to, variables_in(term)), []).append((to, term))
        for (to, _), group in groups.items():
            broken = formulas.negate(formulas.all_of(map(after.__getitem__, group)))
            reached = block.arrivals[to].reached
            path = formulas.sliced(reached, support_of([broken]))
            goal = formulas.all_of((path, broken))
            if path is reached or not session.refutes([*cone_of_influence([goal], before), goal]):
                yield from group

    for find in chain([broken_together], repeat(broken_by_a_model)):
        before = [*proved, *(encoding.lemma(term, block.before) for term in kept.get(cut, ()))]
        known = {1, *before}
        doubted = [guess for guess, formula in after.items() if formula not in known]
        if encoding.system.sortings and find is broken_by_a_model:
            doubted = list(in_doubt_on_a_slice(doubted))
        broken = find(doubted)
        if not broken and find is broken_by_a_model:
            break
        for to, term in broken:
            del after[to, term]
            kept[to].remove(term)
            weeded.add(to)
    return weeded
