"""The built-in claims are decided first, and then the file's own, which go on from their lemmas.

The first step knows nothing of the file's claims, so it is not done again when one of them changes.
"""

from collections import deque
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from ...model.game import Game
from ..aims import Aim
from ..analysis import Analysis
from ..analysis.claim_ledger import ClaimLedger
from ..claims import Claim
from ..evidence import Absence, Findings
from ..jobs import Settings
from ..results import CheckResult
from ..tactics import ON_CLAIMS, work_on
from ..workers import announce
from .rows import rows


def decide(
    game: Game, players: int, settings: Settings, claims: tuple[Claim, ...], on_rules: bool, certify: bool
) -> CheckResult:
    with closing(Analysis(game, players, settings)) as analysis:
        return _decide(analysis, claims, on_rules, certify)


def find_corners(game: Game, players: int, settings: Settings) -> CheckResult:
    with closing(Analysis(game, players, settings)) as analysis:
        ledger = ClaimLedger(analysis, (), Findings(), on_rules=True)
        ledger.rules = []
        deque(work_on(ledger, ON_CLAIMS) if ledger.corners else (), maxlen=0)
        return rows(ledger)


def _decide(analysis: Analysis, claims: tuple[Claim, ...], on_rules: bool, certify: bool) -> CheckResult:
    def ledger(some: tuple[Claim, ...], findings: Findings, on_rules: bool) -> ClaimLedger:
        return ClaimLedger(analysis, some, findings, on_rules=on_rules, certify=certify)

    def worked_on(part: ClaimLedger) -> Findings:
        for _ in work_on(part, ON_CLAIMS) if part.all_aims else ():
            announce(lambda: rows(ledger(claims, part.findings, on_rules), is_final=False))
        return part.findings

    first = ledger(tuple(claim for claim in claims if not claim.is_own), Findings(), on_rules)
    places = (*first.rules, *first.corners)
    asked = ([(claim.id, claim.expect, claim.aims) for claim in first.claims], _order(first), certify)
    findings, places_then = analysis.step("built-in claims", asked, lambda: (worked_on(first), places))
    _rename(findings, dict(zip(places_then, places, strict=True)))

    own = ledger(tuple(claim for claim in claims if claim.is_own), findings, on_rules=False)
    return rows(ledger(claims, worked_on(own), on_rules))


def _order(ledger: ClaimLedger) -> list[int]:
    """Which of the rules and corners share a line. That is all that the findings owe to the lines."""
    system = ledger.system
    lines = [system.rules[str(aim.about)] for aim in ledger.rules]
    lines += [system.corners[str(aim.about)][1] for aim in ledger.corners]
    return list(map(lines.index, lines))


def _rename(findings: Findings, now: Mapping[Aim, Aim]) -> None:
    """A rule is known by its line, which an edit since may have moved. Only the defaults have such aims."""

    def renamed(absence: Absence, aim: Aim) -> Absence:
        return replace(absence, proof=absence.proof and replace(absence.proof, aim=now.get(aim, aim)))

    default = findings.scenarios[()]
    default.found = {now.get(aim, aim): sighting for aim, sighting in default.found.items()}
    default.absent = {now.get(aim, aim): renamed(absence, aim) for aim, absence in default.absent.items()}
