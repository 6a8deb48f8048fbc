"""Finds an inductive invariant among guesses, by dropping those that a block breaks (Houdini)."""

from ...model.terms import FALSE, Term
from ..jobs import Settings
from .encode import Encoding
from .formula import Formula
from .lemmas import Guesses
from .obligations import Layer, assumed
from .session import Session


class Invariant:
    def __init__(self, encoding: Encoding, settings: Settings) -> None:
        self.encoding, self.layers = encoding, list[Layer]()
        self._settings = settings
        self._sessions: dict[int, Session] = {}

    def session(self, cut: int) -> Session:
        if cut not in self._sessions:
            self._sessions[cut] = Session(self._settings)
        return self._sessions[cut]

    def at(self, cut: int) -> list[Term]:
        return [lemma for layer in self.layers for lemma in layer.get(cut, ())]

    def inductive_part(self, guesses: Guesses) -> Layer:
        """The guesses that are inductive together, given the layers so far."""
        kept = {}
        for cut, terms in guesses.items():
            known = set(self.at(cut))
            kept[cut] = [] if FALSE in known else [term for term in terms if term not in known]
        pending = list(self.encoding.cuts)
        while pending:
            cut = pending.pop(0)
            for to in self.encoding.block(cut).arrivals:
                if self._weed(cut, to, kept) and to in self.encoding.cuts and to not in pending:
                    pending.append(to)
        return {cut: (FALSE,) if FALSE in terms else tuple(terms) for cut, terms in kept.items() if terms}

    def _weed(self, cut: int, to: int, kept: Guesses) -> bool:
        """Drops the guesses at `to` that the block at `cut` can break, and says whether there were any."""
        encoding, formulas, session = self.encoding, self.encoding.formulas, self.session(cut)
        block, count = encoding.block(cut), len(kept.get(to, ()))
        point = block.arrivals[to]
        after = {term: encoding.value(term, point.cells) for term in kept.get(to, ())}
        while True:
            before = assumed(encoding, [*self.layers, {cut: tuple(kept.get(cut, ()))}], cut, block.before)
            known: set[Formula] = {1, *before}
            doubted = [term for term in kept.get(to, ()) if after[term] not in known]
            watched = [after[term] for term in doubted]
            answer = session.check(
                [*before, point.reached, formulas.negate(formulas.all_of(watched))], watched
            )
            if answer == "sat":
                broken = {
                    term for term, holds in zip(doubted, session.values(watched), strict=True) if not holds
                }
            elif answer == "unknown":
                singly = (
                    session.check([*before, point.reached, formulas.negate(after[term])]) for term in doubted
                )
                broken = {term for term, answer in zip(doubted, singly, strict=True) if answer != "unsat"}
            if answer == "unsat" or not broken:
                return len(kept.get(to, ())) < count
            kept[to] = [term for term in kept[to] if term not in broken]
