import json

import pytest
from typer.testing import CliRunner

from boardproof.harness.cli import app
from support.small_games import LADDERS, TALLY, TOWN, WHIRLPOOL


@pytest.fixture
def play(tmp_path):
    def play(text, *flags, answers=None):
        (tmp_path / "game.toml").write_text(text)
        return CliRunner().invoke(app, ["play", str(tmp_path / "game.toml"), *map(str, flags)], input=answers)

    return play


def trace_of(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["games"][0]["trace"]


def test_a_seed_names_a_game(play):
    first, again, other = (play(LADDERS, "--seed", seed).stdout for seed in (1, 1, 2))
    assert first == again != other
    assert " wins after " in first.splitlines()[-1]


def test_a_saved_game_is_shown_again(play, tmp_path):
    saved = tmp_path / "saved.json"
    first = trace_of(
        play(LADDERS, "--rule", "overshoot=win", "--players", 3, "--save", saved, "--format", "json")
    )
    assert trace_of(play(LADDERS, "--trace", saved, "--format", "json")) == first
    assert "Ladders, 3 players, under overshoot = win" in play(LADDERS, "--trace", saved).stdout
    for flags in (["--rule", "overshoot=stay"], ["--players", 2], ["--human", 1]):
        assert play(LADDERS, "--trace", saved, *flags).exit_code == 2
    assert play(TALLY, "--trace", saved).exit_code == 2


def test_people_make_the_choices_of_their_seats(play):
    flags = ("--human", 1, "--human", 2, "--format", "json")
    result = play(TOWN, *flags, answers="nonsense\n\n0\nCorner Shop\n2\n")
    inputs = [label for turn in trace_of(result)["turns"] for label in turn["inputs"]]
    assert inputs[1:3] == ["corner_shop", "plum"]
    assert result.stderr.count("is no option") == 3


@pytest.mark.parametrize("answers", ["", "q\n", b"\xff\xfe\n"])
def test_the_end_of_input_leaves_the_game_unfinished(play, answers):
    result = play(TOWN, "--human", 1, answers=answers)
    assert (result.exit_code, "unfinished" in result.stdout) == (0, True)


def test_a_seat_that_does_not_exist_is_refused(play):
    assert play(LADDERS, "--human", 4).exit_code == play(LADDERS, "--human", 0).exit_code == 2
    assert "3 players" in play(LADDERS, "--human", 3).stdout


def test_the_other_seats_play_to_win(play):
    def turns(*flags):
        games = (trace_of(play(TOWN, *flags, "--seed", seed, "--format", "json")) for seed in range(8))
        return sum(len(game["turns"]) for game in games)

    assert turns() < turns("--play", "random")


def test_endless_play_is_cut_off(play):
    assert "unfinished, after 2 turns" in play(LADDERS, "--turns", 2).stdout
    assert "This game never ends." in play(WHIRLPOOL.replace("[1, 2]", "[1]")).stdout
    again = TALLY.replace("score += roll(coin)", "while roll(coin) < 5: pass")
    assert "This game never ends." in play(again).stdout
