"""What every game is examined for: the standard questions and the built-in claims."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class StandardQuestion:
    """`sentences` maps each reading, the default first, to the rulebook sentence that would settle it."""

    id: str
    ask: str
    sentences: Mapping[str, str]


@dataclass(frozen=True)
class BuiltInClaim:
    id: str
    says: str
    expect: Literal["holds", "either"] = "holds"


def _question(name: str, ask: str, sentences: Mapping[str, str]) -> tuple[str, StandardQuestion]:
    return name, StandardQuestion(name, ask, sentences)


# A track ends at its goal, so there is nowhere to walk on to.
GRAPH_ONLY_READINGS = frozenset({("overshoot", "walk_on")})

STANDARD_QUESTIONS: Mapping[str, StandardQuestion] = dict(
    [
        _question(
            "overshoot",
            "What happens when a piece reaches the goal with steps to spare?",
            {
                "stay": "You need the exact number to finish; if it is too high, your piece does not move.",
                "win": "You win as soon as you reach the goal, even with steps to spare.",
                "bounce": "If you reach the goal with steps to spare, count the rest backward from it.",
                "walk_on": "If you reach the goal with steps to spare, walk on past it.",
            },
        ),
        _question(
            "before_start",
            "What happens when a move would take a piece back past the start?",
            {
                "stop": "If a move would take you back past the start, stop on the start.",
                "stay": "If a move would take you back past the start, your piece does not move.",
            },
        ),
        _question(
            "backward",
            "Does a space act on a piece that reaches it by moving backward?",
            {
                "act": "Follow the space that you land on, even after moving backward.",
                "rest": "After moving backward, ignore the space that you land on.",
            },
        ),
        _question(
            "chain",
            "When one space sends a piece to another, does the second space act too?",
            {
                "act": "If a space sends you to another space, follow that one too.",
                "rest": "If a space sends you to another space, ignore what that one says.",
            },
        ),
        _question(
            "occupied",
            "What happens when a piece comes to rest where another stands?",
            {
                "share": "Any number of pieces may stand on one space.",
                "bump": "If you land on another piece, it moves back one space.",
                "send_home": "If you land on another piece, it goes back to the start.",
                "swap": "If you land on another piece, it goes to the space where you began your turn.",
                "return": "If you land on another piece, go back to the space where you began your turn.",
            },
        ),
        _question(
            "occupied_when",
            "When a space sends a piece on, where does it meet other pieces: before, after, or both?",
            {
                "at_rest": "You meet another piece only on the space where you finally come to rest.",
                "every_landing": "You meet another piece wherever you land, before and after a space "
                "sends you on.",
                "first_landing": "You meet another piece only where you first land, and not where a space "
                "then sends you.",
            },
        ),
        _question(
            "bumped",
            "Does a space act on a piece that is bumped onto it?",
            {
                "act": "A bumped piece follows the space that it is bumped onto.",
                "rest": "A bumped piece ignores the space that it is bumped onto.",
            },
        ),
        _question(
            "empty_deck",
            "What happens when a card is needed and the pile is empty?",
            {
                "reshuffle": "When you need a card and none is left, shuffle the discards into a new pile.",
                "nothing": "Once the pile is empty, no more cards are drawn.",
            },
        ),
        _question(
            "goal_standing",
            "Does a player win who gets the last thing needed while already standing on the goal?",
            {
                "wait": "You must arrive at the goal with all that you need; standing there does not count.",
                "win": "If you stand on the goal when you get the last thing that you need, you win at once.",
            },
        ),
        _question(
            "u_turn",
            "May a piece turn round in the middle of a move?",
            {
                "no": "During a move, you may not step back onto the space that you have just left.",
                "yes": "You may change direction at any step of a move.",
            },
        ),
        _question(
            "dead_end",
            "What happens when the path ends and there are steps left?",
            {
                "stop": "If the path ends before your move does, stop on its last space.",
                "turn_round": "If the path ends before your move does, turn round and walk the rest.",
                "stay": "If the path ends before your move does, your piece stays where the move began.",
            },
        ),
        _question(
            "duplicate",
            "May a player get a second item of a kind that they already hold?",
            {
                "allow": "You may hold more than one item of a kind.",
                "refuse": "You never get an item of a kind that you already hold.",
            },
        ),
        _question(
            "full_hand",
            "What happens when an item is due to a player who can hold no more?",
            {
                "refuse": "If you can hold no more, you do not get the item.",
                "exchange": "If you can hold no more, put one of your items back and take the new one.",
            },
        ),
        _question(
            "empty_supply",
            "What happens when an item is due and none of its kind is left?",
            {
                "nothing": "If none of that kind is left, you get nothing.",
                "substitute": "If none of that kind is left, pick a kind that is.",
            },
        ),
        _question(
            "no_choice",
            "What happens when a player must choose and there is nothing to choose from?",
            {
                "skip": "If there is nothing to choose from, skip that instruction and carry on.",
                "end_turn": "If there is nothing to choose from, your turn ends.",
            },
        ),
        _question(
            "tie",
            "What happens when players tie for the highest roll?",
            {
                "tied_again": "If there is a tie for highest, only the tied players go again.",
                "all_again": "If there is a tie for highest, everyone goes again.",
                "first_seat": "A tie for highest goes to the tied player who is earliest in seat order.",
            },
        ),
    ]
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
        BuiltInClaim("every_game_ends", "Even with the worst luck, no game goes on for ever.", "either"),
        BuiltInClaim("spaces_reachable", "Each space is landed on in some game.", "either"),
    )
}
