"""What every game is examined for: the standard questions and the built-in claims."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from .questions import STANDARD_QUESTIONS, Feature, StandardQuestion

__all__ = [
    "BUILT_IN_CLAIMS",
    "NEEDS_FORMAT_2",
    "STANDARD_QUESTIONS",
    "BuiltInClaim",
    "Feature",
    "barred_readings",
    "claims_for",
    "questions_for",
]


@dataclass(frozen=True)
class BuiltInClaim:
    id: str
    says: str
    expect: Literal["holds", "either"] = "holds"
    needs: Feature | None = None


NEEDS_FORMAT_2 = "came with format 2"

# The readings that a game has only with a feature, or only without one; and why.
_ONLY_WITH: Mapping[tuple[str, str], tuple[Feature, str]] = {
    ("empty_deck", "reshuffle_at_once"): ("format 2", NEEDS_FORMAT_2),
    ("occupied", "block"): ("pieces", NEEDS_FORMAT_2),
    ("before_start", "wrap"): ("ring", "needs routes that all begin on a ring"),
}
_NOT_WITH: tuple[tuple[str, str, Feature, str], ...] = (
    ("overshoot", "walk_on", "track", "needs a board of paths, since a track ends at its goal"),
    ("overshoot", "walk_on", "routes", "needs a board of paths, since a route ends at its goal"),
    ("occupied", "swap", "routes", "could put a piece in another player's start or lane"),
    ("overshoot", "bounce", "pieces at forks", "does not go with [pieces] on a board of paths"),
    ("dead_end", "turn_round", "pieces at forks", "does not go with [pieces] on a board of paths"),
)

BUILT_IN_CLAIMS: Mapping[str, BuiltInClaim] = {
    claim.id: claim
    for claim in (
        BuiltInClaim("no_shared_spaces", "Between turns, each space but the start holds at most one piece."),
        BuiltInClaim("exact_finish", "Nobody wins by a move that has steps to spare."),
        BuiltInClaim("turn_ends", "Every turn can come to an end."),
        BuiltInClaim("can_finish", "Whatever has happened so far, the game can still end."),
        BuiltInClaim("never_stuck", "Until the game ends, the rules always say what happens next."),
        BuiltInClaim("in_range", "Counters stay within their ranges, and pieces on the board."),
        BuiltInClaim("items_conserved", "No item or card is ever made or lost."),
        BuiltInClaim("money_conserved", "No money is ever made or lost.", needs="money"),
        BuiltInClaim("every_seat_can_win", "Each player wins in some game.", needs="pieces"),
        BuiltInClaim("every_game_ends", "Even with the worst luck, no game goes on for ever.", "either"),
        BuiltInClaim("spaces_reachable", "Each space is landed on in some game.", "either"),
    )
}


def questions_for(features: frozenset[Feature]) -> dict[str, StandardQuestion]:
    """In a game that lacks what one needs, its id is free for a question of the game's own."""
    return {name: each for name, each in STANDARD_QUESTIONS.items() if each.needs in (None, *features)}


def barred_readings(features: frozenset[Feature]) -> dict[tuple[str, str], str]:
    barred = {reading: why for reading, (feature, why) in _ONLY_WITH.items() if feature not in features}
    return barred | {(name, reading): why for name, reading, feature, why in _NOT_WITH if feature in features}


def claims_for(features: frozenset[Feature]) -> dict[str, BuiltInClaim]:
    claims = {name: claim for name, claim in BUILT_IN_CLAIMS.items() if claim.needs in (None, *features)}
    if "pieces" in features:
        says = "Between turns, no two pieces share a space where the rules forbid it."
        claims["no_shared_spaces"] = replace(claims["no_shared_spaces"], says=says)
    return claims
