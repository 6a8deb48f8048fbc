"""The example games give the known odds. Each figure comes from a separate solver, and several from print."""

from pathlib import Path

import pytest

from boardproof.model import load_game, parse_game, replay
from boardproof.proofs.jobs import Settings
from boardproof.proofs.odds import odds

EXAMPLES = Path(__file__).parents[2] / "examples"
OTHER_CHUTE = {"\n47 = 26": "\n48 = 26"}
LARGE_ORCHARD = {"supply = 4": "supply = 10", "start = 5": "start = 9", "range(0, 1)": "range(0, 2)"}


def exact_odds(name, players, changes=None, play="random", **rules):
    text = (EXAMPLES / f"{name}.toml").read_text("utf-8")
    for old, new in (changes or {}).items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    result = odds(parse_game(text).settle(rules), players, Settings(), play=play)
    assert result.method == "exact"
    return result


def near(figure):
    return pytest.approx(figure, abs=1e-9, rel=0)


@pytest.mark.parametrize(
    ("changes", "players", "overshoot", "turns", "first_seat"),
    [
        ({}, 1, "stay", 39.225122308235, 1),
        ({}, 1, "win", 35.834938414, 1),
        ({}, 1, "bounce", 43.324597442, 1),
        ({}, 2, "stay", 52.154001690, 0.5079115939),
        (OTHER_CHUTE, 1, "stay", 39.598365640208, 1),
        (OTHER_CHUTE, 2, "win", 47.760560070, 0.5086541980),
    ],
)
def test_chutes_and_ladders(changes, players, overshoot, turns, first_seat):
    result = exact_odds("chutes-and-ladders", players, changes, overshoot=overshoot)
    assert (result.turns, result.win[0]) == near((turns, first_seat))


@pytest.mark.parametrize(
    ("wins", "endless"),
    [
        ((0.393625137394, 0.379985312079), 0.226389550527),
        ((0.345959804736, 0.332899409371, 0.321140785893), 0),
    ],
)
def test_the_goose(wins, endless):
    result = exact_odds("goose", len(wins))
    assert (*result.win, result.endless) == near((*wins, endless))


def test_hi_ho_cherry_o():
    assert exact_odds("hi-ho-cherry-o", 1).turns == near(15.801979299)


@pytest.mark.parametrize(
    ("changes", "players", "play", "win"),
    [
        ({}, 1, "best", 0.631357306601),
        ({}, 3, "best", 0.631357306601),
        ({}, 1, "random", 0.596632015720),
        ({"start = 5": "start = 6"}, 1, "best", 0.768496932619),
        (LARGE_ORCHARD, 1, "best", 0.684047498128),
    ],
)
def test_orchard(changes, players, play, win):
    result = exact_odds("orchard", players, changes, play)
    assert (*result.win, result.nobody) == near((*[win] * players, 1 - win))


def test_candy_land_goes_by_colour_and_can_send_a_piece_back():
    cards = ["orange", "two_blue", "lollipop", "gingerbread", "two_red", "red", "two_green"]
    trace = replay(load_game(EXAMPLES / "candy-land.toml"), 2, {}, cards)
    assert [turn.positions[turn.player - 1] for turn in trace.turns] == [25, 11, 34, 9, 46, 20, 52]
    assert trace.winners == (1,)


def test_the_squirrel_steals_its_last_acorn():
    spins = ["pick_two", "red", "blue", "purple", "pick_two", "green", "yellow", "red", "sneaky_squirrel"]
    assert replay(load_game(EXAMPLES / "sneaky-snacky-squirrel.toml"), 2, {}, spins).winners == (1,)
