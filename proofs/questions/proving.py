"""Proofs that readings play alike, for games whose states do not fit."""

from functools import cached_property
from typing import TYPE_CHECKING

from ...model.build import build
from ...model.native import Mark
from ...model.system import Fault, System
from .inquiry import Inquiry
from .reads import consults

if TYPE_CHECKING:
    from ..solver.prover import Prover

_UNASKED = "no rule of this game can ask it"


class Proving:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry

    def by_reading_the_rules(self) -> None:
        """The compiler drops what cannot be reached, so some questions are never consulted at all."""
        for question in self._inquiry.readings:
            if _is_unasked(self._inquiry.system, question):
                self._never_arises(question, _UNASKED)

    def by_induction(self) -> None:
        inquiry = self._inquiry
        for question in inquiry.undecided:
            if not inquiry.arises.get(question) and (
                method := _never(self._prover, Mark("question", question))
            ):
                self._never_arises(question, method)
        for question in inquiry.readings:
            self._compare_readings(question)

    def on_any_board(self) -> None:
        """Where no rule can ask a question whatever the board, dice and decks, it does not rest on them."""
        inquiry = self._inquiry
        unasked = [question for question in inquiry.readings if _is_unasked(inquiry.system, question)]
        if unasked and inquiry.game.assumptions and not inquiry.settings.expired:
            free = build(inquiry.game, inquiry.players, inquiry.game.unsettled, any_board=True)
            inquiry.on_any_board.update(question for question in unasked if _is_unasked(free, question))

    @cached_property
    def _prover(self) -> "Prover":
        from ..solver.prover import Prover  # Z3 is slow to import, and small games do without it

        return Prover(self._inquiry.system, self._inquiry.settings)

    @cached_property
    def _is_within_limits(self) -> bool:
        return bool(_never(self._prover, Mark("status", "limit")))

    def _compare_readings(self, question: str) -> None:
        inquiry = self._inquiry
        for pair in inquiry.open_pairs(question):
            if pair in inquiry.alike or inquiry.settings.expired or not self._is_within_limits:
                continue
            from .relational import play_alike

            prover = self._prover
            if play_alike(prover.encoding, prover.invariant.at, inquiry.pending, pair, inquiry.settings):
                inquiry.rule_out(pair, "induction on two copies of the game, by Z3")

    def _never_arises(self, question: str, method: str) -> None:
        self._inquiry.arises[question] = False
        for pair in self._inquiry.pairs(question):
            self._inquiry.rule_out(pair, method)


def _is_unasked(system: System, question: str) -> bool:
    has_limit = any(isinstance(step, Fault) and step.kind == "limit" for step in system.steps)
    return not has_limit and not consults(system, question)


def _never(prover: "Prover", mark: Mark) -> str | None:
    from ..solver.targets import Never

    proof = prover.prove(Never(mark))
    return proof.method if proof else None
