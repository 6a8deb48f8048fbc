"""The catalogue of standard questions. Each also has its lines in the prelude."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

# What a game may have, where that decides which questions, readings and claims it gets.
# Those from "board" on are only of format 2, and the last three only of a game without [pieces].
Feature = Literal[
    "format 2",
    "track",
    "routes",
    "ring",
    "pieces",
    "pieces at forks",
    "money",
    "board",
    "one piece",
    "paths",
    "loop",
]


@dataclass(frozen=True)
class StandardQuestion:
    """`sentences` maps each reading, the default first, to the rulebook sentence that would settle it."""

    id: str
    ask: str
    sentences: Mapping[str, str]
    needs: Feature | None = None


def _question(
    name: str, ask: str, sentences: Mapping[str, str], needs: Feature | None = None
) -> tuple[str, StandardQuestion]:
    return name, StandardQuestion(name, ask, sentences, needs)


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
                "wrap": "A piece that moves back from the first space of its route goes on round the ring.",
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
                "block": "You may not make a move that ends on another player's piece.",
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
                "reshuffle_at_once": "As soon as you take the last card, shuffle the discards into a new "
                "pile, without that card.",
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
        _question(
            "own_piece",
            "May a move end on one of your own pieces?",
            {
                "block": "You may not make a move that ends on one of your own pieces.",
                "share": "Several of your own pieces may stand on one space.",
            },
            "pieces",
        ),
        _question(
            "blockade",
            "What do two pieces of one player on a space do to other pieces?",
            {
                "none": "Two pieces on one space are no obstacle.",
                "no_landing": "No other player may land where two of your pieces stand.",
                "no_passing": "No other player may land on, or pass, a space where two of your pieces stand.",
                "bars_owner": "No piece, not even your own, may land on or pass two of your pieces on "
                "one space.",
            },
            "pieces",
        ),
        _question(
            "must_move",
            "Must a player move who can?",
            {
                "yes": "If you can move a piece, you must.",
                "no": "You may always pass, and move no piece.",
            },
            "pieces",
        ),
        _question(
            "must_enter",
            "Must a piece leave the start when it can?",
            {
                "no": "You may move another piece, even if one could leave the start.",
                "yes": "If one of your pieces can leave the start, you must move it.",
            },
            "pieces",
        ),
        _question(
            "must_capture",
            "Must a player send another's piece back to its start who can?",
            {
                "no": "You need not capture a piece, even if you can.",
                "yes": "If you can capture a piece, you must.",
            },
            "pieces",
        ),
        _question(
            "lane_jump",
            "May a piece pass one of its own in the home lane?",
            {
                "yes": "You may jump over your own pieces in the home lane.",
                "no": "In the home lane, you may not pass one of your own pieces.",
            },
            "pieces",
        ),
        _question(
            "stack",
            "When a piece lands on several of other players, how many go back to their start?",
            {
                "all": "If you land on several pieces of other players, all of them go back to their start.",
                "one": "If you land on several pieces of other players, only one goes back to its start.",
            },
            "pieces",
        ),
        _question(
            "enter_onto",
            "May a piece leave the start onto another player's piece?",
            {
                "as_usual": "A piece that leaves the start meets other pieces as any move does.",
                "block": "A piece may not leave the start onto another player's piece.",
            },
            "pieces",
        ),
        _question(
            "unused_roll",
            "Does a number that no piece can use still earn its extra turn?",
            {
                "again": "You get your extra turn even if you could not move.",
                "no_extra": "If you could not move, you get no extra turn.",
            },
            "pieces",
        ),
        _question(
            "cannot_pay",
            "What is paid by a player who owes more than they have?",
            {
                "part": "If you cannot pay in full, hand over all that you have.",
                "nothing": "If you cannot pay in full, you pay nothing.",
            },
            "money",
        ),
        _question(
            "empty_bank",
            "What does the bank pay when it has too little?",
            {
                "part": "If the bank cannot pay in full, take what it has.",
                "nothing": "If the bank cannot pay in full, it pays nothing.",
            },
            "money",
        ),
        _question(
            "tied_score",
            "Who wins when several players have the highest score?",
            {
                "shared": "Players who tie for the highest score share the win.",
                "nobody": "If there is a tie for the highest score, nobody wins.",
                "first_seat": "A tie for the highest score goes to the tied player who is earliest in "
                "seat order.",
            },
            "format 2",
        ),
        _question(
            "bounce_space",
            "Does a space act on a piece that reaches it by bouncing back, or by turning round?",
            {
                "act": "Follow the space that you land on, even after bouncing back.",
                "rest": "After bouncing back, ignore the space that you land on.",
            },
            "format 2",
        ),
        _question(
            "loop_back",
            "May a piece that moves backward go on past the start of the loop?",
            {
                "wrap": "If a move takes you back past the start, keep going round.",
                "stop": "If a move would take you back past the start, stop on the start.",
            },
            "format 2",
        ),
        _question(
            "none_ahead",
            "Where does a piece go that is sent to the next space of a kind, when none lies ahead?",
            {
                "stay": "If no such space lies ahead of you, stay where you are.",
                "goal": "If no such space lies ahead of you, go to the goal.",
            },
            "format 2",
        ),
        _question(
            "extra_and_miss",
            "What happens when a player has earned an extra turn, and must also miss one?",
            {
                "cancel": "An extra turn and a missed turn cancel each other.",
                "extra_first": "Take your extra turn first, and miss the next one after that.",
                "no_extra": "If you must miss a turn, you lose your extra turn as well.",
            },
            "format 2",
        ),
        _question(
            "card_space",
            "Does a space act on a piece that a card or a face has moved there?",
            {
                "yes": "When a card moves you, follow the space that you land on.",
                "no": "When a card moves you, ignore the space that you land on.",
            },
            "format 2",
        ),
        _question(
            "card_stops",
            "Does a space that stops a move also stop that of a card or a face?",
            {
                "yes": "A card's move ends at a stop, as any move does.",
                "no": "A card's move takes you through a stop.",
            },
            "format 2",
        ),
        _question(
            "card_passes",
            "Does a space that acts in passing also act on the move of a card or a face?",
            {
                "yes": "Spaces that you pass count on a card's move too.",
                "no": "Spaces that you pass do not count on a card's move.",
            },
            "format 2",
        ),
        _question(
            "card_wins",
            "Can the move of a card or a face win the game?",
            {
                "yes": "You win on reaching the goal, even by a card.",
                "no": "You cannot win by a card's move.",
            },
            "format 2",
        ),
        _question(
            "space_stops",
            "Does a space that stops a move also stop one that another space has set off?",
            {
                "yes": "A move that a space sends you on ends at a stop, as any move does.",
                "no": "A move that a space sends you on takes you through a stop.",
            },
            "format 2",
        ),
        _question(
            "space_passes",
            "Does a space that acts in passing also act on a move that another space has set off?",
            {
                "yes": "Spaces that you pass count on a move that a space sends you on.",
                "no": "Spaces that you pass do not count on a move that a space sends you on.",
            },
            "format 2",
        ),
        _question(
            "space_wins",
            "Can a move that a space sets off win the game?",
            {
                "yes": "You win on reaching the goal, even if a space sends you there.",
                "no": "You cannot win by a move that a space sends you on.",
            },
            "format 2",
        ),
        _question(
            "card_way",
            "Which way does the move of a card or a face go, on paths that run both ways?",
            {
                "any": "When a card moves you ahead, go in the direction of your choice.",
                "onward": "When a card moves you ahead, follow the path from its start side to its goal "
                "side.",
            },
            "paths",
        ),
        _question(
            "after_stop",
            "Are the steps that are left walked, once a space has stopped a move and acted?",
            {
                "lost": "When a space stops you, the rest of your move is lost.",
                "walked": "When a space stops you, do what it says, and then walk the rest of your move.",
            },
            "one piece",
        ),
        _question(
            "early_goal",
            "What is the goal to a player who does not yet have all that it needs?",
            {
                "ordinary": "Until you have all that you need, the goal is a space like any other.",
                "stops": "If you reach the goal before you have all that you need, your move ends there.",
                "closed": "You may walk onto the goal only if you had all that you need when your move "
                "began.",
            },
            "paths",
        ),
        _question(
            "last_on_the_way",
            "Does a player win who gets the last thing needed on the way to the goal, in the same move?",
            {
                "wins": "You win on reaching the goal, even if you got the last thing that you need on "
                "the way.",
                "too_soon": "The goal counts only if you had all that you need when your move began.",
            },
            "one piece",
        ),
        _question(
            "jump_back",
            "Does a jump between two paths carry a piece both ways?",
            {
                "one_way": "A jump runs one way only.",
                "two_way": "If you walk to the far end of a jump, it carries you back, and your move is "
                "over.",
            },
            "paths",
        ),
        _question(
            "jump_passes",
            "Does a piece that is sent to a space of the loop pass the spaces in between?",
            {
                "no": "If you are sent to a space, go straight there, and pass nothing.",
                "yes": "If you are sent to a space, go forward round the loop. The spaces that you pass "
                "count.",
            },
            "loop",
        ),
        _question(
            "knock_on",
            "Does a piece that has been bumped bump another in its turn?",
            {
                "yes": "A bumped piece bumps any piece that it ends up on.",
                "unless_sent_on": "A bumped piece bumps the piece that it lands on, unless a space has "
                "sent it on.",
                "no": "A bumped piece bumps nobody.",
            },
            "format 2",
        ),
        _question(
            "two_extras",
            "What happens when a player earns two extra turns at once?",
            {
                "one": "You get one extra turn, however many reasons there are for it.",
                "both": "Each reason earns an extra turn of its own.",
            },
            "format 2",
        ),
        _question(
            "third_extra",
            "Does a third turn in a row still earn an extra one, as after a third six?",
            {
                "again": "There is no limit to your extra turns.",
                "no_extra": "After three turns in a row, play passes on.",
            },
            "board",
        ),
        _question(
            "last_round",
            "Is the round played out, once a rule says that a player has won?",
            {
                "at_once": "The game ends as soon as someone wins.",
                "played_out": "When someone wins, finish the round. All who have won by then share the win.",
            },
            "format 2",
        ),
        _question(
            "later_tie",
            "What happens when players roll for something during play, and tie?",
            {
                "as_tie": "A tie during play is settled like any other.",
                "nobody": "If there is a tie during play, nobody gets it.",
            },
            "format 2",
        ),
        _question(
            "in_reshuffle",
            "Is a card that is being played shuffled back with the discards?",
            {
                "no": "Leave the card that is being played out of a reshuffle.",
                "yes": "Shuffle the card that is being played in with the discards.",
            },
            "format 2",
        ),
        _question(
            "dropout_leaves",
            "What becomes of the money, items and cards of a player who drops out?",
            {
                "kept": "A player who drops out keeps what they have.",
                "returned": "A player who drops out returns all money and items, and discards all cards.",
            },
            "format 2",
        ),
    ]
)
