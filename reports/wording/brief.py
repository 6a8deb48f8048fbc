"""What a report opens with: two pages that stand alone."""

from dataclasses import dataclass

from .corners import corner_stories
from .questions import QuestionStory
from .results import GameResults
from .stakes import MEANING
from .text import counted, listed

_GROUPS_IN_FULL, _MOST_NAMED = 3, 8


@dataclass(frozen=True)
class Brief:
    analysis: GameResults

    @property
    def first(self) -> list[QuestionStory]:
        """The weightiest groups: each one's head, and the question under it that lifts it, if one does."""
        chosen = []
        for head, *under in self.analysis.groups[:_GROUPS_IN_FULL]:
            lifts = [s for s in under[:1] if self.analysis.breaks(s) or s.importance > head.importance]
            chosen += [head, *lifts]
        return chosen

    @property
    def next(self) -> list[QuestionStory]:
        return self._rest[:_MOST_NAMED]

    @property
    def more(self) -> str:
        left = len(self._rest) - _MOST_NAMED
        return f"The full report has {counted(left, 'lighter question')} too." if left > 0 else ""

    @property
    def _rest(self) -> list[QuestionStory]:
        told = {story.question.id for story in self.first}
        return [story for story in self.analysis.with_status("matters") if story.question.id not in told]

    @property
    def undecided(self) -> str:
        """While this says anything, nothing may give the all-clear."""
        analysis = self.analysis
        questions = {result.id for result in analysis.questions if result.status == "unknown"}
        claims = {c.id for c in analysis.claims if c.verdict == "unknown"}
        in_part = {
            c.id for c in analysis.claims if c.verdict == "proved" and c.all_readings == "unknown"
        } - claims
        parts = [
            *[counted(len(questions), "question")] * bool(questions),
            *[counted(len(claims), "claim")] * bool(claims),
            *[f"{counted(len(in_part), 'claim')} under other readings"] * bool(in_part),
            *["the odds"] * bool(analysis.no_odds),
        ]
        return f"Not decided: {listed(parts)}. More may be wrong than is shown here." if parts else ""

    @property
    def all_clear(self) -> str:
        analysis = self.analysis
        is_broken = any(claim.outcome() == "against expectation" for claim in analysis.claims)
        if self.undecided or is_broken or analysis.groups or analysis.corners:
            return ""
        return "No claim was found broken, and no open question was found to matter."

    @property
    def corners(self) -> str:
        asks = list(dict.fromkeys(story.ask for story in corner_stories(self.analysis.corners)))
        return f"The game file settles these without saying so. {' '.join(asks)}" if asks else ""

    @property
    def claims(self) -> str:
        meant = [claim for claim in self.analysis.claims if claim.expect == "holds"]
        names = {claim.id for claim in meant}
        proved = names - {claim.id for claim in meant if claim.verdict != "proved"}
        verb = "is" if len(proved) == 1 else "are"
        text = f"Of {counted(len(names), 'claim')} meant to hold, {len(proved)} {verb} proved"
        return f"{text}, with each question at its default reading." if names else ""

    @property
    def length(self) -> str:
        lengths = [round(odds.turns) for odds in self.analysis.odds if odds.turns is not None]
        span = " to ".join(f"{n:,}" for n in dict.fromkeys((min(lengths), max(lengths)))) if lengths else ""
        return span and f"An average game takes {span} turn{'s' * (span != '1')}."

    @property
    def basis(self) -> str:
        """Which figures are sampled."""
        weights = [result.weight for result in self.analysis.questions if result.weight]
        exactness = {
            "how often a question comes up": [False for _ in weights],
            "the stakes": [weight.stakes.exact for weight in weights if weight.stakes],
            "the odds": [odds.method == "exact" for odds in self.analysis.odds],
        }
        sampled = [f"{'some of ' * any(each)}{what}" for what, each in exactness.items() if not all(each)]
        exact = [what for what, each in exactness.items() if each and all(each)]
        parts = (
            MEANING * bool(exactness["the stakes"]),
            f"Sampled from simulated games: {listed(sampled)}." * bool(sampled),
            f"Exact: {listed(exact)}." * bool(exact),
        )
        return " ".join(filter(None, parts))
