"""Each fault planted in the prelude or a game file is caught, by a refuted claim or a reference engine."""

import random

import pytest

from boardproof.model.language import prelude
from boardproof.model.load import parse_game
from support.compare import Disagreement
from support.match import Match, declared_readings, shipped_game, shipped_text
from support.small_games import race, small
from support.verdicts import rows

WIGGILY, UGLY, TIGER = "uncle-wiggily", "uglydolls", "daniel-tiger"

BUMPING = race(9, "cards = { 1 = 2, 2 = 1, -2 = 1 }", occupied="bump")
TRADING = small("""
format = 1
name = "Trading"
players = 2
[items.gems]
kinds = ["red", "blue"]
supply = 2
hold = 2
[decks.deck.cards]
get = { count = 2, do = "take(red)\\ntake(blue)" }
lose = { count = 1, do = "put_back(choose(gems))" }
gift = { count = 1, do = "give(red, me, choose(others))" }
[turn]
do = "draw(deck)\\nif has(red) and has(blue) and me == 2: win()"
[claims.within_the_hold]
always = "count(gems) <= 2"
""")

RACING = small("""
format = 2
players = 2
board.routes = { red = ["ry", "1..3", "rh"], blue = ["by", "3..1", "bh"] }
pieces.pawn.each = 2
dice.die.faces = [1, 2]
turn.do = "move(roll(die))"
rules.occupied = "send_home"
""")
DEALING = small("""
format = 2
players = 2
money.cash = { start = 1, total = 3 }
decks.deck = { hand = 1, cards = [1, 1, 2] }
[turn]
do = "refill(deck); n = choose(hand(deck)); play_card(deck, n); pay(n, to=3 - me); collect(1)"
""")

# The text in the prelude, what replaces it, a game, and the claim that then fails.
REFUTED = [
    ("to = behind(space)", "to = space", BUMPING, "no_shared_spaces"),
    (
        'act_and_rest(other, "bumped", True, True)',
        'act_and_rest(other, "bumped", True, False)',
        BUMPING,
        "no_shared_spaces",
    ),
    ('        if ending == "stay":', '        if ending == "stay" and n < 2:', BUMPING, "exact_finish"),
    ("        to = start\n", "        pass\n", BUMPING, "in_range"),
    ("deck.pile[card] -= 1", "deck.pile[card] -= 0", BUMPING, "in_range"),
    ("        deck.discards[card] += 1\n", "        pass\n", BUMPING, "items_conserved"),
    ("        deck.discards[card] = 0\n", "        pass\n", BUMPING, "items_conserved"),
    ("        reshuffle(deck)\n        watch_cards()\n", "", BUMPING, "can_finish"),
    (
        "        if cards_left(deck) == 0:\n            event",
        "        if False:\n            event",
        race(9, "cards = { 1 = 2 }", empty_deck="nothing"),
        "never_stuck",
    ),
    (
        "        if sum(leads[p] for p in players) == 1:",
        "        if False:",
        race(9, "faces = [1, 2]", "move(1, who=highest(it))"),
        "turn_ends",
    ),
    ("        items.supply[kind] -= 1\n", "        pass\n", TRADING, "items_conserved"),
    ("    items.supply[kind] += 1\n", "    pass\n", TRADING, "items_conserved"),
    ("items.held[taker, kind] += 1", "pass", TRADING, "items_conserved"),
    ("for k in items) >= items.hold:", "for k in items) > items.hold:", TRADING, "within_the_hold"),
    ("deck.discards[rule.number] += deck.in_play[rule.number]", "pass", TRADING, "items_conserved"),
    ("upcoming = after(turn)", "upcoming = turn", TRADING, "can_finish"),
    ("(meets_own and reading_at", "(False and reading_at", RACING, "no_shared_spaces"),
    ("                capture(y, who)\n", "                pass\n", RACING, "no_shared_spaces"),
    (
        'return 0 if ending == "stay" and length > room',
        'return room if ending == "stay" and length > room',
        RACING,
        "exact_finish",
    ),
    ("stays = (is_home(x) and", "stays = place_of(x) == 3 or (is_home(x) and", RACING, "can_finish"),
    ("(owner_of(x) == 0 or owner_of(x) == p) and is_all_home(p)", "p == 1", RACING, "every_seat_can_win"),
    ("    purse[who] -= amount\n", "    purse[who] = 0\n    amount = 0\n", DEALING, "money_conserved"),
    ("    deck.hands[who, card] += 1\n", "", DEALING, "items_conserved"),
]

# Faults that break no claim: a game, the text, and what replaces it.
IN_THE_PRELUDE = [
    (WIGGILY, "if reverses and is_reversed else 1 if p", "if True else 1 if p"),
    (WIGGILY, "        to = start\n", "        to = start + 1\n"),
    (
        WIGGILY,
        '    if cause == "forward":\n        return True',
        '    if cause == "forward":\n        return False',
    ),
    (WIGGILY, 'obeys = reading_at("bumped", at[who]) == "act"', "obeys = False"),
    (UGLY, "halts = has_set_out and stops and must_stop(who)", "halts = False"),
    (UGLY, "leads[p] = rolled >= best", "leads[p] = rolled > best or p == 1"),
    (UGLY, "    set_down(p, mine)\n", "    pass\n"),
    (UGLY, "if (s != came_from or may_turn) and", "if"),
    (TIGER, "(passes and acts_in_passing(space))", "False"),
]
IN_A_GAME_FILE = [
    (WIGGILY, "58 = 83", "58 = 84"),
    (WIGGILY, "move(-3, ", "move(-2, "),
    (WIGGILY, 'overshoot = "stay"', 'overshoot = "bounce"'),
    (WIGGILY, 'occupied = "bump"', 'occupied = "send_home"'),
    (WIGGILY, 'empty_deck = "reshuffle"', 'empty_deck = "nothing"'),
    (UGLY, "roll(spinner) >= 4", "roll(spinner) > 4"),
    (UGLY, 'do = "next_turn(highest(spinner))"', 'do = "highest(spinner)"'),
    (UGLY, "move(roll(spinner), act=False", "move(roll(spinner), act=True"),
    (UGLY, "who=lucky)\n", "who=me)\n"),
    (UGLY, "'count(goodies) == 5 and", "'count(goodies) >= 4 and"),
    (TIGER, "passing = true", "passing = false"),
    (TIGER, 'do = "move_ahead(2)"', 'do = "move_ahead(3)"'),
    (TIGER, 'overshoot = "win"', 'overshoot = "walk_on"'),
    (TIGER, 'name="gift"), who=friend)', 'name="gift"))'),
]


def planted(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def plant_in_the_prelude(monkeypatch, old, new):
    text = planted(prelude.prelude_text(), old, new)
    monkeypatch.setattr(prelude, "prelude_text", lambda: text)


def expect_a_disagreement(name, game):
    """Under the default readings alone, so that little is compiled."""
    game = game.settle(declared_readings(name))
    with pytest.raises(Disagreement):
        for seed in range(400):
            match = Match(name, 3, seed=seed, game=game)
            (match.scatter() if random.Random(seed).random() < 0.9 else match).play(12)


@pytest.mark.parametrize(("old", "new", "game", "claim"), REFUTED, ids=range(len(REFUTED)))
def test_a_claim_is_refuted(monkeypatch, old, new, game, claim):
    players = game.players[-1] - (game is BUMPING)
    assert rows(game, players, claim)[claim].verdict == "proved"
    plant_in_the_prelude(monkeypatch, old, new)
    row = rows(game, players, claim)[claim]
    assert (row.verdict, row.trace is not None) == ("refuted", claim != "every_seat_can_win")


@pytest.mark.parametrize(("name", "old", "new"), IN_THE_PRELUDE, ids=range(len(IN_THE_PRELUDE)))
def test_a_reference_engine_catches_the_prelude(monkeypatch, name, old, new):
    game = shipped_game(name)
    plant_in_the_prelude(monkeypatch, old, new)
    expect_a_disagreement(name, game)


@pytest.mark.parametrize(("name", "old", "new"), IN_A_GAME_FILE, ids=range(len(IN_A_GAME_FILE)))
def test_a_reference_engine_catches_the_game_file(name, old, new):
    expect_a_disagreement(name, parse_game(planted(shipped_text(name), old, new)))


@pytest.mark.parametrize("name", [WIGGILY, UGLY, TIGER])
def test_with_no_fault_nothing_is_caught(name):
    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        expect_a_disagreement(name, shipped_game(name))
