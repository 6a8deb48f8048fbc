"""Turns what a ledger holds into results. Each game shown is first confirmed by the interpreter."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...model.build import build, rules_of_play
from ..advice import UNFINISHED, what_to_try
from ..aims import Aim
from ..analysis.claim_ledger import ClaimLedger
from ..assumptions import any_board_size, still_assumed
from ..claims import OF_EACH, Claim
from ..evidence import Certificate, Scenario
from ..explicit.confirm import Confirmed, confirm
from ..explicit.small_boards import small_boards
from ..results import Breach, CheckResult, ClaimResult, Corner, IdleRule, OtherBoard

_MOST_SPACES_NAMED = 20


def rows(ledger: ClaimLedger, is_final: bool = True) -> CheckResult:
    claims = tuple(_row(ledger, claim) for claim in ledger.claims)
    claims = claims if is_final else tuple(map(_so_far, claims))
    certificates = tuple(dict(_certificates(ledger)).values())
    return CheckResult(claims, tuple(_idle_rules(ledger)), certificates, tuple(_corners(ledger)))


def _so_far(row: ClaimResult) -> ClaimResult:
    if row.all_readings == "unknown":
        row = replace(row, all_readings_method=UNFINISHED)
    return replace(row, method=UNFINISHED, detail="") if row.verdict == "unknown" else row


def _row(ledger: ClaimLedger, claim: Claim) -> ClaimResult:
    verdict, breaches = ledger.verdict(claim, ledger.default), ledger.breaches(claim)
    shown = _game(ledger, claim, ledger.default)
    games = [shown if scenario is ledger.default else _game(ledger, claim, scenario) for scenario in breaches]
    on_any_board = not claim.reaches and claim.aims[0] in ledger.findings.on_any_board
    return ClaimResult(
        id=claim.id,
        players=ledger.analysis.players,
        says=claim.says,
        line=claim.line,
        expect=claim.expect,
        verdict=verdict,
        method=_method(ledger, claim, ledger.default),
        all_readings=ledger.all_readings(claim),
        all_readings_method=_all_readings_method(ledger, claim, breaches),
        breaches=tuple(
            Breach(scenario.readings, game.trace if game else None)
            for scenario, game in zip(breaches, games, strict=True)
        ),
        rests_on=still_assumed(ledger.analysis.game, claim.aims[0])
        if on_any_board
        else tuple(ledger.analysis.game.assumptions),
        any_board=any_board_size(ledger.analysis.game) if on_any_board else None,
        other_board=_other_board(ledger, claim.aims[0]) if claim.aims else None,
        trace=shown.trace if shown else None,
        detail=shown.detail if shown else _detail(ledger, claim),
        vacuous=_vacuous(ledger, claim) if verdict == "proved" else "",
        certificate=_has_certificate(ledger, claim, ledger.default),
        all_readings_certificate=_has_certificate(
            ledger, claim, breaches[0] if breaches else None if ledger.system.readings else ledger.default
        ),
    )


def _has_certificate(ledger: ClaimLedger, claim: Claim, scenario: Scenario | None) -> bool | None:
    """With no scenario, for every combination of readings."""
    known = [ledger.findings.never, *([scenario.absent] if scenario else [])]
    absences = [found for aim in claim.aims if (found := [each[aim] for each in known if aim in each])]
    return all(any(each.proof for each in found) for found in absences) if absences else None


def _game(ledger: ClaimLedger, claim: Claim, scenario: Scenario) -> Confirmed | None:
    return None if claim.id in OF_EACH and not claim.is_own else _confirmed(ledger, claim.aims[0], scenario)


def _confirmed(ledger: ClaimLedger, aim: Aim, scenario: Scenario) -> Confirmed | None:
    if not (sighting := scenario.found.get(aim)):
        return None
    play, readings = ledger.analysis.play, scenario.readings
    return ledger.analysis.shared(
        ("confirmed", aim, *readings.items(), sighting),
        lambda: confirm(play, ledger.system, readings, aim, sighting, ledger.budget.recheck),
    )


def _other_board(ledger: ClaimLedger, aim: Aim) -> OtherBoard | None:
    if not (found := ledger.findings.on_other_boards.get(aim)):
        return None
    game, changes = small_boards(ledger.analysis.play)[found[0]]
    system = build(game, ledger.analysis.players, events=True)
    return OtherBoard(game, changes, confirm(game, system, {}, aim, found[1], ledger.budget.recheck).trace)


def _corners(ledger: ClaimLedger) -> Iterator[Corner]:
    for aim in ledger.corners:
        if shown := _confirmed(ledger, aim, ledger.default):
            yield Corner(*ledger.system.corners[str(aim.about)], ledger.analysis.players, shown.trace)


def _method(ledger: ClaimLedger, claim: Claim, scenario: Scenario) -> str:
    if ledger.verdict(claim, scenario) == "unknown":
        return "a search that found nothing, and no proof"
    absences = [absence.method for aim in claim.aims if (absence := ledger.absence(aim, scenario))]
    methods = absences or [scenario.found[aim].method for aim in claim.aims]
    return ", and ".join(dict.fromkeys(methods)) or "the start is the only space"


def _all_readings_method(ledger: ClaimLedger, claim: Claim, breaches: Sequence[Scenario]) -> str:
    if breaches or not ledger.system.readings or not claim.aims:
        return _method(ledger, claim, breaches[0] if breaches else ledger.default)
    if ledger.all_readings(claim) == "unknown":
        advice = what_to_try(ledger.settings, ledger.limit_met(readings_too=True))
        return f"a search that found no readings that break it, and no proof; {advice}"
    methods = (
        ledger.findings.always[aim] if claim.reaches else ledger.findings.never[aim].method
        for aim in claim.aims
    )
    return ", and ".join(dict.fromkeys(methods))


def _detail(ledger: ClaimLedger, claim: Claim) -> str:
    scenario, verdict = ledger.default, ledger.verdict(claim, ledger.default)
    parts = []
    if claim.id == "spaces_reachable":
        if absent := [aim.about for aim in claim.aims if ledger.absence(aim, scenario)]:
            parts.append(f"no game lands on {_spaces(absent)}")
        if undecided := [aim.about for aim in ledger.undecided(claim.aims, scenario)]:
            parts.append(f"it is not known whether any game lands on {_spaces(undecided)}")
    elif claim.id in OF_EACH and not claim.is_own:
        parts += (f"no game ends so that {aim.about}" for aim in claim.aims if ledger.absence(aim, scenario))
    elif verdict == "refuted":
        parts.append("no game ever gets there")
    if verdict == "unknown":
        parts += _how_far(ledger, claim)
    return "; ".join(parts)


def _how_far(ledger: ClaimLedger, claim: Claim) -> Iterator[str]:
    scenario = ledger.default
    turns = f", which hold every game up to turn {scenario.turns_covered}" * bool(scenario.turns_covered)
    games = f", and {scenario.games:,} sampled games" * bool(scenario.games)
    yield f"the search looked at {scenario.states:,} states{turns}{games}"
    yield what_to_try(
        ledger.settings, ledger.limit_met(readings_too=False), claim.is_own and not claim.reaches
    )


def _spaces(spaces: Sequence[object]) -> str:
    named = [str(space) for space in spaces[:_MOST_SPACES_NAMED]]
    if more := len(spaces) - len(named):
        named.append(f"{more:,} more")
    return " or ".join(filter(None, (", ".join(named[:-1]), named[-1])))


def _vacuous(ledger: ClaimLedger, claim: Claim) -> str:
    absent = [aim for aim in ledger.premises(claim) if ledger.absence(aim, ledger.default)]
    return "; ".join(ledger.system.claims[claim.id][aim.clause].premise_text for aim in absent)


def _certificates(ledger: ClaimLedger) -> Iterator[tuple[object, tuple[str, Certificate]]]:
    """Each solver's proof, under a key that is the same for the same proof."""
    for name, aims in [*((claim.id, claim.aims) for claim in ledger.claims), ("", tuple(ledger.rules))]:
        for aim in aims if ledger.certify else ():
            for absences in (
                *(scenario.absent for scenario in ledger.scenarios),
                ledger.findings.never,
                ledger.findings.on_any_board,
            ):
                if aim in absences and (proof := absences[aim].proof):
                    yield (proof.variant, aim), (name, proof)


def _idle_rules(ledger: ClaimLedger) -> Iterator[IdleRule]:
    """Play is compiled without the claims, so there an action that only they call passes for a rule."""
    for aim in ledger.rules:
        absence = ledger.absence(aim, ledger.default)
        if absence and aim.about in rules_of_play(ledger.analysis.game):
            rule = str(aim.about)
            yield IdleRule(rule, ledger.system.rules[rule], ledger.analysis.players, absence.method)
