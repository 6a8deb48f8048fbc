"""What `check` shows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...model.game import Game
from ...model.trace import Trace
from ...proofs.results import ClaimResult, Corner, IdleRule
from ..wording.claims import ClaimStory, claim_stories, idle_rule_sentences
from ..wording.corners import corner_stories
from ..wording.phrases import player_counts, title_of
from ..wording.text import counted, one_line
from .trace import assumed_lines, indented, trace_lines

_TAGS = {"as expected": "ok", "against expectation": "FAILED", "undecided": "UNKNOWN"}
_MARGIN = 9
_TURNS_OF_A_FAILURE = 15
_TURNS_OF_AN_ASIDE = 3


def check_lines(
    game: Game,
    claims: Sequence[ClaimResult],
    idle: Sequence[IdleRule],
    corners: Sequence[Corner],
    *,
    strict: bool,
    named: bool,
) -> list[str]:
    """Claims that the user has `named` get their games in full, as failures do."""
    lines = [one_line(title_of(game)), ""]
    for story in claim_stories(game, claims):
        lines += _story_lines(story, strict, named)
    if idle:
        lines += ["", "Rules that can never fire under the default readings:"]
        lines += indented(idle_rule_sentences(game, idle), 2)
    lines += corner_lines(game, corners)
    outcomes = Counter[str](claim.outcome(strict) for claim in claims)
    tally = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in _TAGS if outcomes[outcome])
    judged = "over all declared readings" if strict else "under the default readings"
    return [
        *lines,
        *assumed_lines(game),
        "",
        f"{counted(len(claims), 'verdict')} {judged}: {tally or 'none'}.",
    ]


def corner_lines(game: Game, corners: Sequence[Corner]) -> Iterator[str]:
    for corner in corner_stories(corners):
        yield from ("", f"{corner.ask} {corner.text}", *_game(game, corner.trace, _TURNS_OF_AN_ASIDE))


def _story_lines(story: ClaimStory, strict: bool, named: bool) -> list[str]:
    claim = story.lead
    outcome = claim.outcome(strict)
    verdict = f"{claim.verdict} for {story.players}{story.expectation and f' ({story.expectation})'}"
    if claim.all_readings != claim.verdict:
        verdict += f"; {claim.all_readings} over all readings"
    most = _TURNS_OF_A_FAILURE if named or outcome == "against expectation" else _TURNS_OF_AN_ASIDE
    heading = f"{_TAGS[outcome]:{_MARGIN}}{one_line(claim.id)}: {verdict}"
    return [heading, *indented(_body(story, most, named), _MARGIN)]


def _body(story: ClaimStory, most: int, named: bool) -> Iterator[str]:
    game, claim = story.game, story.lead
    yield f"{story.says}{f' (line {claim.line})' * bool(claim.line)}"
    yield " ".join(
        filter(
            None,
            (f"Method: {story.method}.", story.certificate, story.reached, story.readings, story.footing),
        )
    )
    yield story.vacuous
    yield story.detail
    if claim.trace and (named or claim.verdict == "refuted" or most == _TURNS_OF_A_FAILURE):
        yield from _game(game, claim.trace, most)
    for breach in story.breaches if claim.verdict != "refuted" else ():
        yield story.breach_text(breach)
        if breach.trace:
            yield from _game(game, breach.trace, most)
    if other := story.other:
        yield story.other_board
        yield from _game(other.game, other.trace, most, " on that made-up board")


def _game(game: Game, trace: Trace, most: int, where: str = "") -> list[str]:
    lines = trace_lines(game, trace, most) or ["It is so before the first turn."]
    return indented([f"A game for {player_counts([trace.players])}{where}:", *lines], 2)
