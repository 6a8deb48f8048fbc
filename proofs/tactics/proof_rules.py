"""The ways to prove that no game of one variant meets an aim. A new one is a function and a row of `RULES`.

Importing this loads Z3.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ...model.system import Kind
from ..aims import ENDLESS_GAME, ENDLESS_TURN, HALTED, NO_FINISH, STUCK, Aim
from ..analysis.claim_ledger import ClaimLedger
from ..evidence import Absence, Basis, Certificate
from ..liveness.by_ranks import prove_termination
from ..liveness.cases import CaseAnalysis
from ..liveness.strategy.obligations import FinishingArgument, Strategy
from ..liveness.strategy.search import find_strategy
from ..liveness.termination import TerminationArgument
from ..smt.prover import Proof, Prover, Round
from ..smt.targets import Ends, target_against
from ..variants import Variant


@dataclass(frozen=True)
class Attempt:
    """`most` is the last round of lemmas that is worth trying."""

    ledger: ClaimLedger
    variant: Variant
    aim: Aim
    most: Round = Round.NUMERIC

    @property
    def prover(self) -> Prover:
        return self.ledger.analysis.prover(self.variant, self.ledger.findings.invariants)

    @property
    def cases(self) -> CaseAnalysis:
        analysis, variant = self.ledger.analysis, self.variant
        return analysis.shared(
            ("cases", variant), lambda: CaseAnalysis(analysis.system(variant), self.prover, analysis.settings)
        )

    def rule_out(self) -> Absence | None:
        """By the first rule that applies and succeeds. Each aim is tried once in each variant."""
        tried, key = self.ledger.tried, (self.variant, self.aim)
        if key not in tried:
            self.ledger.settings.stop_if_expired()
            tried[key] = next(filter(None, (rule.prove(self) for rule in RULES if rule.applies(self))), None)
        return tried[key]

    def is_ruled_out(self, aim: Aim) -> bool:
        """For another aim that a proof needs out of the way."""
        return aim in self.ledger.findings.never or bool(Attempt(self.ledger, self.variant, aim).rule_out())

    def by_solver(self, proof: Proof | None) -> Absence | None:
        if proof is None:
            return None
        return Absence(Basis.SOLVER, proof.method, Certificate(self.variant, self.aim, proof.argument))


class ProofRule(NamedTuple):
    applies: Callable[[Attempt], bool]
    prove: Callable[[Attempt], Absence | None]


def _is_of_safety(attempt: Attempt) -> bool:
    return attempt.aim not in (ENDLESS_TURN, ENDLESS_GAME, NO_FINISH)


def _is_of_termination(attempt: Attempt) -> bool:
    return attempt.aim in (ENDLESS_TURN, ENDLESS_GAME)


def _is_of_turns(attempt: Attempt) -> bool:
    return attempt.aim == ENDLESS_TURN and not attempt.variant.any_board


def _is_of_turns_under_open_readings(attempt: Attempt) -> bool:
    """Each reading multiplies what a rank must unroll, while cases split on one only where it is read."""
    return _is_of_turns(attempt) and bool(attempt.prover.system.readings)


def _has_few_cases(attempt: Attempt) -> bool:
    """Items and counters multiply the cases. A certificate is worth a try at ranks in any case."""
    has_stocks = attempt.prover.system.of_kind(Kind.HELD, Kind.COUNTER)
    return not has_stocks and not attempt.ledger.certify


def _is_of_a_space_in_a_plain_race(attempt: Attempt) -> bool:
    system = attempt.prover.system
    is_plain = bool(system.of_kind(Kind.AT)) and not system.of_kind(Kind.HELD, Kind.COUNTER, Kind.PILE)
    return attempt.aim.kind == "land" and is_plain and not attempt.variant.any_board


def _is_of_finishing(attempt: Attempt) -> bool:
    """It is then enough that each state between turns can lead to the end."""
    is_playable = attempt.aim == NO_FINISH and not attempt.variant.any_board
    return is_playable and all(map(attempt.is_ruled_out, (HALTED, STUCK, ENDLESS_TURN)))


def _by_induction(attempt: Attempt) -> Absence | None:
    target = target_against(attempt.aim, attempt.prover.system)
    assert not isinstance(target, Ends)
    return attempt.by_solver(attempt.prover.prove(target, attempt.most))


def _by_ranks(attempt: Attempt, most: Round = Round.NUMERIC) -> Absence | None:
    target = target_against(attempt.aim, attempt.prover.system)
    assert isinstance(target, Ends)
    return attempt.by_solver(prove_termination(attempt.prover, target, min(most, attempt.most)))


def _by_simple_ranks(attempt: Attempt) -> Absence | None:
    return _by_ranks(attempt, Round.STOCKS)


def _by_cases(attempt: Attempt) -> Absence | None:
    return Absence(Basis.CASES, method) if (method := attempt.cases.turn_ends()) else None


def _by_cases_of_landings(attempt: Attempt) -> Absence | None:
    return (
        Absence(Basis.CASES, method) if (method := attempt.cases.never_lands_on(attempt.aim.about)) else None
    )


def _by_a_strategy(attempt: Attempt) -> Absence | None:
    if not (strategy := find_strategy(attempt.prover, attempt.ledger.settings)):
        return None
    method = "Z3 induction, with a strategy and a rank" + ", by symmetry" * bool(strategy.renaming)
    return _finishing(attempt, method, ENDLESS_TURN, strategy)


def _as_every_game_ends(attempt: Attempt) -> Absence | None:
    if ENDLESS_GAME in attempt.ledger.default.found or not attempt.is_ruled_out(ENDLESS_GAME):
        return None
    return _finishing(attempt, "Z3 induction, with ranks: every game ends", ENDLESS_GAME, None)


def _finishing(attempt: Attempt, method: str, endless: Aim, strategy: Strategy | None) -> Absence:
    """Its certificate holds the solver's proofs of the premises, for this very variant, if there are such."""
    arguments = []
    for aim in (HALTED, STUCK, endless):
        known = attempt.ledger.findings.never.get(aim)
        is_worth_it = attempt.ledger.certify or not known or known.basis is Basis.SOLVER
        absence = Attempt(attempt.ledger, attempt.variant, aim).rule_out() if is_worth_it else None
        if not (absence and absence.proof):
            return Absence(Basis.CASES, method)
        arguments.append(absence.proof.argument)
    ending = arguments[-1]
    assert isinstance(ending, TerminationArgument)
    far = frozenset().union(*(argument.far for argument in arguments))
    argument = FinishingArgument(tuple(attempt.prover.layers), far, ending.reasons, strategy)
    return Absence(Basis.SOLVER, method, Certificate(attempt.variant, attempt.aim, argument))


def _with_the_real_deck(attempt: Attempt) -> Absence | None:
    return _with_lemmas(attempt.cases.finishes_with_the_real_deck())


def _from_every_state(attempt: Attempt) -> Absence | None:
    return _with_lemmas(attempt.cases.finishes_from_every_state())


def _with_lemmas(method: str | None) -> Absence | None:
    return Absence(Basis.CASES, f"{method}, with lemmas by Z3") if method else None


# The cheapest first.
RULES = (
    ProofRule(_is_of_safety, _by_induction),
    ProofRule(_is_of_a_space_in_a_plain_race, _by_cases_of_landings),
    ProofRule(lambda it: _is_of_turns_under_open_readings(it) and not _has_few_cases(it), _by_simple_ranks),
    ProofRule(_is_of_turns_under_open_readings, _by_cases),
    ProofRule(_is_of_termination, _by_ranks),
    ProofRule(lambda it: _is_of_turns(it) and not _is_of_turns_under_open_readings(it), _by_cases),
    # Where each turn begins with a draw, a strategy that cannot count on any card is seldom found.
    ProofRule(lambda it: not it.ledger.certify and _is_of_finishing(it), _with_the_real_deck),
    ProofRule(_is_of_finishing, _by_a_strategy),
    ProofRule(_is_of_finishing, _as_every_game_ends),
    ProofRule(lambda it: it.ledger.certify and _is_of_finishing(it), _with_the_real_deck),
    ProofRule(_is_of_finishing, _from_every_state),
)
