"""The examples in the three rulebooks, and the points that their texts settle.

Each scene is played by the interpreter and by the reference engine.
"""

import pytest

from support.match import Match

COLOURS = ["orange", "blue", "green", "pink", "purple"]
GIFTS = ["bakery_gift", "music_gift", "library_gift", "market_gift", "post_gift"]


def wiggily(*at, **position):
    return Match("uncle-wiggily", len(at)).arrange(at, **position)


def uglydolls(*at, **position):
    return Match("uglydolls", len(at)).arrange(at, **position)


def tiger(*at, **position):
    return Match("daniel-tiger", len(at)).arrange(at, **position)


def hand(match, seat):
    return {key[2]: count for key, count in match.state[3].items() if key[:2] == ("held", seat)}


@pytest.mark.parametrize(
    ("card", "space", "winners"), [(4, 97, ()), (1, 98, ()), (2, 99, ()), (3, 100, (1,))]
)
def test_wiggily_from_97(card, space, winners):
    run = wiggily(97, 0).turn(card).run
    assert (run.positions[0], run.winners) == (space, winners)


@pytest.mark.parametrize(
    ("before", "card", "after"),
    [
        pytest.param((0, 0), 1, (1, 0), id="the first step is onto 1"),
        pytest.param((0, 0), 6, (3, 0), id="back three"),
        pytest.param((50, 0), 8, (83, 0), id="the rabbit hole"),
        pytest.param((50, 0), -2, (48, 0), id="a backward card"),
        pytest.param((10, 12), 2, (12, 11), id="a bump"),
        pytest.param((8, 12, 11, 10), 4, (12, 11, 10, 9), id="bumps cascade"),
        pytest.param((20, 24), 4, (24, 20), id="a bumped piece obeys its space"),
        pytest.param((10, 12), 4, (14, 12), id="passing bumps nobody"),
    ],
)
def test_wiggily_moves(before, card, after):
    assert wiggily(*before).turn(card).run.positions == after


def test_wiggily_shuffles_the_used_cards_when_the_pile_is_gone():
    match = wiggily(0, 0, pile=[20]).turn(20).turn(20)
    assert sum(match.needs[-1][3].values()) == 47
    assert match.run.positions == (19, 20)


def test_uglydolls_moves_five_spaces_in_the_chosen_direction_and_shares_the_space():
    assert uglydolls("a20", "a2").turn(5, "a21", "start").run.positions == ("a2", "a2")


def test_uglydolls_bakery_gives_the_orange_goody_once():
    assert hand(uglydolls("a3", "start").turn(6, "bakery"), 1) == {"orange": 1}
    again = uglydolls("a3", "start", holding=[["orange"]]).turn(6, "bakery")
    assert (again.run.positions[0], hand(again, 1)) == ("bakery", {"orange": 1})


@pytest.mark.parametrize(("spin", "goodies"), [(6, {"pink": 1}), (4, {"pink": 1}), (3, {})])
def test_uglydolls_gauntlet(spin, goodies):
    assert hand(uglydolls("b3", "start").turn(1, "gauntlet", spin, "pink"), 1) == goodies


def test_uglydolls_pipe_needs_the_exact_count():
    assert uglydolls("a5", "start").turn(1, "a6").run.positions[0] == "d3"
    assert uglydolls("a5", "start").turn(2, "a6").run.positions[0] == "a7"


@pytest.mark.parametrize(
    ("button", "positions", "hands"),
    [
        (["lose_a_goody"], ("a1", "bakery"), [{}, {"pink": 1}]),
        (["take_a_goody"], ("a1", "bakery"), [{"blue": 1, "pink": 1}, {}]),
        (["chill"], ("a1", "bakery"), [{"blue": 1}, {"pink": 1}]),
        (["swap_spaces"], ("bakery", "a1"), [{"blue": 1}, {"pink": 1}]),
        (["spin_again", 3, "a2", "a3"], ("bakery", "bakery"), [{"blue": 1}, {"pink": 1}]),
        (["spin_for_a_goody", 2, 5, "green"], ("a1", "bakery"), [{"blue": 1}, {"green": 1, "pink": 1}]),
        (["get_a_goody", "green"], ("a1", "bakery"), [{"blue": 1, "green": 1}, {"pink": 1}]),
    ],
)
def test_uglydolls_buttons(button, positions, hands):
    match = uglydolls("start", "bakery", holding=[["blue"], ["pink"]]).turn(1, "a1", *button)
    assert (match.run.positions, [hand(match, 1), hand(match, 2)]) == (positions, hands)


@pytest.mark.parametrize(("goodies", "winners"), [(COLOURS, (1,)), (COLOURS[:4], ())])
def test_uglydolls_portal_needs_a_full_pocket(goodies, winners):
    assert uglydolls("a13", "start", holding=[goodies]).turn(1, "portal").run.winners == winners


def test_tiger_cannot_split_a_three_into_two_forward_and_one_back():
    match = tiger("n5", "start").turn(3, "n6")
    assert (match.inputs, match.run.positions[0]) == ([3, "n6"], "n8")


@pytest.mark.parametrize("spin", [1, 2])
def test_tiger_collects_at_the_bakery_on_landing_or_passing_and_only_once(spin):
    assert hand(tiger("m2", "start").turn(spin, "bakery"), 1) == {"bakery_gift": 1}
    assert hand(tiger("m2", "start", holding=[GIFTS[:1]]).turn(spin, "bakery"), 1) == {"bakery_gift": 1}


def test_tiger_gift_goes_to_the_chosen_friend_who_does_not_move():
    match = tiger("start", "start", "m3").turn(2, "n1", 3, "post_gift")
    assert (match.run.positions, hand(match, 3)) == (("n1", "start", "m3"), {"post_gift": 1})


@pytest.mark.parametrize(
    ("card", "space", "tokens"),
    [
        ("to_market", "market", {"market_gift": 1}),
        ("to_library", "library", {"market_gift": 1, "library_gift": 1}),
        ("plus_one", "bakery", {"market_gift": 1, "bakery_gift": 1}),
        ("plus_two", "m3", {"market_gift": 1, "bakery_gift": 1}),
    ],
)
def test_tiger_thank_you_cards(card, space, tokens):
    match = tiger("start", "start", holding=[["market_gift"]]).turn(2, "m2", card)
    assert (match.run.positions[0], hand(match, 1)) == (space, tokens)


@pytest.mark.parametrize(("spin", "tokens", "winners"), [(1, 5, (1,)), (4, 5, (1,)), (1, 4, ())])
def test_tiger_wins_on_or_past_finish_with_a_full_backpack(spin, tokens, winners):
    assert tiger("m11", "start", holding=[GIFTS[:tokens]]).turn(spin, "finish").run.winners == winners
