"""Which aims some claims still need decided, and what the findings so far say of those claims."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ...model.errors import InternalError
from ...model.game import Readings
from ...model.native import Machine, Path
from ..aims import OUR_LIMIT, Aim
from ..claims import Claim
from ..evidence import Absence, Findings, Scenario
from ..explicit.readings import beyond_defaults
from ..explicit.sightings import Sighting
from ..results import Verdict
from ..variants import Variant
from . import Analysis


class ClaimLedger:
    """With `on_rules`, it also asks which rules are idle and which corners are met."""

    def __init__(
        self,
        analysis: Analysis,
        claims: Sequence[Claim],
        findings: Findings,
        *,
        on_rules: bool = False,
        certify: bool = False,
    ) -> None:
        self.analysis, self.claims, self.findings, self.certify = analysis, claims, findings, certify
        self.settings, self.budget = analysis.settings, analysis.budget
        self.open = Variant(analysis.players, all_readings=True)
        self.system = analysis.system(self.open)
        self.aims = [aim for claim in claims for aim in claim.aims]
        self.rules = [Aim("rule", rule) for rule in self.system.rules if on_rules]
        self.corners = [Aim("corner", key) for key in self.system.corners if on_rules]
        self.default = self.scenario({})
        self.unmet: list[tuple[Scenario, list[Aim]]] = []  # the defaults meet these, and it seems not to
        # By a scenario's readings: what recalls a sampled game that did not end.
        self.unended: dict[tuple[tuple[str, str], ...], Callable[[], Path]] = {}
        self.tried: dict[tuple[Variant, Aim], Absence | None] = {}

    @property
    def machine(self) -> Machine:
        return self.analysis.machine(self.open)

    @property
    def scenarios(self) -> list[Scenario]:
        return list(self.findings.scenarios.values())

    def scenario(self, readings: Readings) -> Scenario:
        beyond = beyond_defaults(self.system.readings, readings)
        return self.findings.scenarios.setdefault(tuple(beyond.items()), Scenario(beyond))

    def see(self, scenario: Scenario, sightings: Mapping[Aim, Sighting]) -> None:
        for aim, sighting in sightings.items():
            if aim.is_excused(scenario.readings):
                continue
            if absence := self.absence(aim, scenario):
                raise InternalError(f"{sighting.method} contradicts {absence.method}")
            if _is_better(sighting, scenario.found.get(aim)):
                scenario.found[aim] = sighting

    def rule_out(self, scenario: Scenario | None, aim: Aim, absence: Absence) -> None:
        """With no scenario, under every combination of readings. The first method stands."""
        for each in [scenario] if scenario else self.scenarios:
            if aim in each.found:
                raise InternalError(f"{absence.method} contradicts {each.found[aim].method}")
        absent = scenario.absent if scenario else self.findings.never
        old = absent.get(aim, absence)
        absent[aim] = Absence(old.basis, old.method, old.proof or absence.proof)

    def absence(self, aim: Aim, scenario: Scenario) -> Absence | None:
        return scenario.absent.get(aim) or self.findings.never.get(aim)

    def premises(self, claim: Claim) -> list[Aim]:
        clauses = () if claim.reaches else self.system.claims.get(claim.id, ())
        firsts = {clause.premise: n for n, clause in reversed(list(enumerate(clauses))) if clause.premise}
        return [Aim("premise", claim.id, n) for n in sorted(firsts.values())]

    @property
    def side_aims(self) -> list[Aim]:
        """Those that decide no claim, and are worth a proof only under the defaults."""
        return [*(aim for claim in self.claims for aim in self.premises(claim)), *self.rules]

    @property
    def all_aims(self) -> list[Aim]:
        return [*self.aims, *self.side_aims, *self.corners]

    def undecided(self, aims: Iterable[Aim], scenario: Scenario | None = None) -> list[Aim]:
        """Under the defaults, if no scenario is given."""
        it = scenario or self.default
        return [a for a in aims if not (a in it.found or self.absence(a, it) or a.is_excused(it.readings))]

    def verdict(self, claim: Claim, scenario: Scenario) -> Verdict:
        if self._refutes(claim, scenario):
            return "refuted"
        return "unknown" if self.undecided(claim.aims, scenario) else "proved"

    def all_readings(self, claim: Claim) -> Verdict:
        if not self.system.readings:
            return self.verdict(claim, self.default)
        if self.breaches(claim):
            return "refuted"
        return "proved" if self._is_settled(claim) else "unknown"

    def is_undecided(self, claim: Claim) -> bool:
        return "unknown" in (self.verdict(claim, self.default), self.all_readings(claim))

    @property
    def is_worth_long_work(self) -> bool:
        return self.settings.exhaustive and any(map(self.is_undecided, self.claims))

    def breaches(self, claim: Claim) -> list[Scenario]:
        """The scenarios that refute the claim, and hold no smaller one that does."""
        minimal: list[Scenario] = []
        for scenario in sorted((s for s in self.scenarios if self._refutes(claim, s)), key=self._order):
            if not any(each.is_within(scenario.readings) for each in minimal):
                minimal.append(scenario)
        return minimal

    def at_stake(self, readings: Readings) -> Iterator[Claim]:
        """The claims for which these readings could be a new breach."""
        smaller = [scenario for scenario in self.scenarios if scenario.is_within(readings)]
        for claim in self.claims:
            if not self._is_settled(claim) and not any(self._refutes(claim, each) for each in smaller):
                yield claim

    @property
    def unbroken(self) -> list[Aim]:
        """The aims that other readings might let a game meet, against a claim that nothing has broken yet."""
        claims = self.at_stake({}) if self.system.readings else ()
        return [claim.aims[0] for claim in claims if not claim.reaches and not self.breaches(claim)]

    def limit_met(self, readings_too: bool) -> bool:
        return any(OUR_LIMIT in each.found for each in (self.scenarios if readings_too else [self.default]))

    def _is_settled(self, claim: Claim) -> bool:
        settled = self.findings.always if claim.reaches else self.findings.never
        return all(aim in settled for aim in claim.aims)

    def _refutes(self, claim: Claim, scenario: Scenario) -> bool:
        if not claim.reaches:
            return claim.aims[0] in scenario.found
        is_any_absent = bool(scenario.absent or self.findings.never)
        return is_any_absent and any(self.absence(aim, scenario) for aim in claim.aims)

    def _order(self, scenario: Scenario) -> tuple[int, list[tuple[int, int]]]:
        allowed = self.system.readings
        places = [(list(allowed).index(q), allowed[q].index(r)) for q, r in scenario.readings.items()]
        return len(places), places


def _is_better(new: Sighting, old: Sighting | None) -> bool:
    """A loop of whole turns is the better endless game, however long."""
    return old is None or (bool(new.spin), new.path.turns) < (bool(old.spin), old.path.turns)
