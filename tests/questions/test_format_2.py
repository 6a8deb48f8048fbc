"""The standard questions that format 2 adds are found in files that are silent on them."""

import tomllib
from itertools import product

import pytest

from boardproof.model import parse_game
from boardproof.proofs.jobs import Settings
from boardproof.proofs.questions import examine
from support.brute import Rulebook
from support.compare import explore_beside_brute_force

DIE = "players = 2\ndice.die.faces = [1, 2]\n"
TRACK = "board.track = [0, 4]\n"
CARD = "decks.luck.cards.go.do = 'move(2)'\nturn.do = 'draw(luck)'\n"
ROLL = "turn.do = 'move(roll(die))'\n"
SIXES = "turn.do = 'n = roll(die); move(n); next_turn() if n == 2 else 0'\n"
SENT = TRACK + ROLL + "spaces.wind = { at = 1, do = 'move(3)' }\n"
PATHS = "board.paths = [['a', 'b', 'c', 'd', 'e']]\nboard.start = 'a'\nboard.goal = 'c'\n"
NEEDS = "items.gems = { kinds = ['gem'], supply = 2 }\nboard.goal_needs = 'has(gem)'\n"
GAMES = {
    "bounce_space": "board = { track = [0, 4], jumps = { 3 = 1 } }\nturn.do = 'move(roll(die) + 1)'",
    "loop_back": "board.loop = [0, 3]\nturn.do = 'move(-roll(die))'",
    "none_ahead": TRACK + "turn.do = 'go_to(next_in([1, 2]))'",
    "extra_and_miss": TRACK + "turn.do = 'move(1); skip(roll(die) - 1); next_turn()'",
    "card_space": TRACK + CARD + "spaces.mud = { at = 2, do = 'skip(1)' }",
    "card_stops": TRACK + CARD + "spaces.gate = { at = 1, stop = true }",
    "card_passes": TRACK + CARD + "spaces.toll = { at = 1, passing = true, do = 'skip(1)' }",
    "card_wins": TRACK + CARD,
    "space_stops": SENT + "spaces.gate = { at = 2, stop = true }",
    "space_passes": SENT + "spaces.toll = { at = 2, passing = true, do = 'skip(1)' }",
    "space_wins": SENT,
    "card_way": PATHS + CARD,
    "after_stop": TRACK + ROLL + "spaces.toll = { at = 1, stop = true, do = 'skip(1)' }",
    "early_goal": PATHS + NEEDS + ROLL + "spaces.mine = { at = 'd', do = 'take(gem)' }",
    "last_on_the_way": TRACK + NEEDS + ROLL + "spaces.mine = { at = 3, passing = true, do = 'take(gem)' }",
    "jump_back": PATHS + ROLL + "board.jumps = { d = 'b' }",
    "jump_passes": "board = { loop = [0, 3], jumps = { 3 = 1 } }\n"
    + ROLL
    + "spaces.toll = { at = 0, passing = true, do = 'next_turn()' }",
    "knock_on": TRACK + ROLL + "spaces.mud = { at = 1, do = 'move(1)' }",
    "two_extras": TRACK + "spaces.star = { at = 2, do = 'next_turn()' }\n" + SIXES,
    "third_extra": "board.track = [0, 9]\n" + SIXES,
    "last_round": "turn.do = 'if roll(die) == 2: win()'",
    "later_tie": TRACK + "turn.do = 'move(1, who=highest(die))'",
    "in_reshuffle": "decks.luck.cards = { 1 = 1, again = { do = 'shuffle(luck)' } }\nturn.do = 'draw(luck)'",
    "dropout_leaves": "money.cash = { start = 1, total = 3 }\nturn.do = 'drop_out(wins=False)'",
}


def statuses(text, format=2):
    game = parse_game(f"format = {format}\n{DIE}{text}")
    return {each.id: each.status for each in examine(game, 2, Settings(), weigh=False)}


@pytest.mark.parametrize("question", GAMES)
def test_it_matters(question):
    assert statuses(GAMES[question])[question] == "matters"


@pytest.mark.parametrize("question", GAMES)
def test_each_reading_plays_as_brute_force_has_it(question):
    text = f"format = 2\n{DIE}{GAMES[question]}"
    game, book = parse_game(text), Rulebook(tomllib.loads(text), most_missed_turns=255)
    for reading, (overshoot, occupied) in product(
        book.readings[question], [("stay", "share"), ("bounce", "bump")]
    ):
        readings = {"overshoot": overshoot, "occupied": occupied, question: reading}
        assert explore_beside_brute_force(game, book, 2, readings, most=300) > 1


def test_a_flag_settles_it_and_format_1_does_not_ask():
    assert statuses(GAMES["card_wins"].replace("move(2)", "move(2, wins=True)"))["card_wins"] == "harmless"
    assert "card_wins" not in statuses(GAMES["card_wins"], format=1)
