"""All that is known of one game: what a report is made from."""

from dataclasses import dataclass, field
from functools import cached_property

from ...model.game import Game, Readings
from ...model.rulebook import QuotedText
from ...proofs.questions.ranking import ranked
from ...proofs.results import ClaimResult, Corner, IdleRule, OddsResult, QuestionResult
from .boards import Survival, survivals
from .claims import ClaimStory, breaks_the_game, claim_stories
from .odds import CountOdds, OddsStory
from .phrases import grouped
from .questions import QuestionStory, question_stories
from .text import listed, words


@dataclass(frozen=True)
class GameResults:
    """`questions` come most important first, as far as they alone can say, and `odds` by player count."""

    game: Game
    players: tuple[int, ...]
    rulebook: QuotedText | None = field(default=None, kw_only=True)
    claims: tuple[ClaimResult, ...] = ()
    idle_rules: tuple[IdleRule, ...] = ()
    questions: tuple[QuestionResult, ...] = ()
    odds: tuple[OddsResult, ...] = ()
    has_choices: bool = False
    no_odds: tuple[CountOdds, ...] = ()
    corners: tuple[Corner, ...] = ()
    boards: tuple[tuple[QuestionResult, ...], ...] = ()  # the questions again, on each redrawn board

    @cached_property
    def claim_stories(self) -> list[ClaimStory]:
        """Surprises first."""
        order = ("against expectation", "undecided", "as expected")
        return sorted(
            claim_stories(self.game, self.claims), key=lambda story: order.index(story.lead.outcome())
        )

    @cached_property
    def question_stories(self) -> list[QuestionStory]:
        return question_stories(self.game, ranked(self.questions, self._breaking_claims))

    @cached_property
    def _breaking_claims(self) -> set[str]:
        """Of readings that break a claim together, one that needs the others takes the blame."""
        needs = {(r.id, needed) for r in self.questions for needed in r.only_if}
        return {
            question
            for claim in self.claims
            for breach in (claim.breaches if breaks_the_game(self.game, claim) else ())
            for question in breach.readings
            if not any((other, question) in needs - {(b, a) for a, b in needs} for other in breach.readings)
        }

    def breaks(self, story: QuestionStory) -> bool:
        """Whether one of its readings breaks the game."""
        return bool(story.flaws) or story.question.id in self._breaking_claims

    @cached_property
    def groups(self) -> list[list[QuestionStory]]:
        """The questions that matter, each followed by those that need one of its readings."""
        return grouped(self.with_status("matters"), lambda story: story.head or story.question.id)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {story.question.id: n for n, story in enumerate(self.with_status("matters"), 1)}

    @cached_property
    def survivals(self) -> dict[str, Survival]:
        return survivals([r for story in self.question_stories for r in story.results], self.boards)

    @cached_property
    def odds_stories(self) -> list[OddsStory]:
        return [OddsStory(result) for result in self.odds]

    def with_status(self, status: str) -> list[QuestionStory]:
        return [story for story in self.question_stories if story.status == status and not story.cannot_arise]

    def condition(self, readings: Readings) -> str:
        """Readings of other questions, named by their numbers in the report. Others may do as well."""
        parts = (f"question {self.numbers.get(q, q)} is read as “{words(r)}”" for q, r in readings.items())
        return f"for instance if {listed(parts)}"

    def objections(self, story: QuestionStory, reading: str) -> dict[str, ClaimStory | None]:
        """What is wrong with this reading, each in a sentence, with the claim that it breaks if it is one."""
        question, found = story.question.id, dict[str, ClaimStory | None]()
        for claim in self.claim_stories:
            for breach in claim.breaches:
                if breach.readings.get(question) == reading and (text := claim.objection(question, breach)):
                    found.setdefault(text, claim)
        is_said = any(claim and breaks_the_game(self.game, claim.lead) for claim in found.values())
        if reading in story.flaws and not is_said:
            found[f"Under this reading, {story.flaws[reading]}."] = None
        return found

    def gravest_objection(self, story: QuestionStory, reading: str) -> str:
        """The first of those that break the game."""
        found = self.objections(story, reading).items()
        return next((text for text, c in found if c is None or breaks_the_game(self.game, c.lead)), "")
