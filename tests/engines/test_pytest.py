"""The pytest plugin and the public strategies."""

import subprocess
import sys

import pytest
from hypothesis import HealthCheck, find, given, settings

from boardproof.harness import assert_conforms, legal_games, reachable_states
from boardproof.model.errors import BadInput
from boardproof.model.trace import replay
from support.small_games import LADDERS, TALLY, small
from support.strangers import MARKET, RACE, Race
from support.tools import need_module

SEEDED = settings(
    max_examples=20, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
CLAIMS = """
[claims.modest]
always = "score <= 3"
[claims.nobody_scores]
always = "score == 0"
[claims.known_to_fail]
always = "score < 2"
expect = "fails"
"""


def pytest_in(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest"]
    return subprocess.run([*command, *arguments], cwd=folder, capture_output=True, text=True)


def test_each_claim_of_a_game_file_is_a_test(tmp_path):
    (tmp_path / "tally.toml").write_text(TALLY + CLAIMS, encoding="utf-16")
    (tmp_path / "other.toml").write_text("[tool]\nplayers = 2\n")
    (tmp_path / "config.toml").write_text('[lobby]\nplayers = 2\n[turn]\ndo = "relay"\n')
    (tmp_path / "server.toml").write_text('players = 2\n[turn]\nport = 3478\n[jobs]\ndo = "all"\n')
    done = pytest_in(tmp_path, "-v", "-k", "modest or nobody or known or in_range")
    assert done.returncode == 1
    for claim in ("modest", "known_to_fail", "in_range"):
        assert f"tally.toml::{claim} PASSED" in done.stdout
    assert "tally.toml::nobody_scores FAILED" in done.stdout
    assert "nobody_scores is refuted for 2 players, but is expected to hold" in done.stdout
    assert "other.toml" not in done.stdout


def test_each_worked_example_is_a_test(tmp_path):
    (tmp_path / "walk.toml").write_text(
        "format = 2\nplayers = 1\nboard.track = [0, 5]\ndice.die.faces = [1, 2]\n"
        "[turn]\ndo = 'move(roll(die))'\n"
        "[examples.right]\nposition = { at = [1] }\ninputs = [2]\noutcome = 'here == 3'\n"
        "[examples.wrong]\nposition = { at = [1] }\ninputs = [2]\noutcome = 'here == 4'\n"
    )
    done = pytest_in(tmp_path, "-v", "-k", "examples")
    assert "walk.toml::examples.right PASSED" in done.stdout
    assert "walk.toml::examples.wrong FAILED" in done.stdout


def test_under_xdist_each_claim_is_checked_once(tmp_path):
    need_module("xdist")
    (tmp_path / "tally.toml").write_text(TALLY.replace("[2, 3]", "2") + CLAIMS)
    (tmp_path / "conftest.py").write_text(
        "from boardproof.proofs import check\n"
        "def note(game, players, settings, claims, real=check.check_jobs, **more):\n"
        "    with open('checked', 'a') as log: print(*claims, file=log)\n"
        "    return real(game, players, settings, claims, **more)\n"
        "check.check_jobs = note\n"
    )
    assert pytest_in(tmp_path, "-n", "2", "-k", "modest or known").returncode == 0
    assert sorted((tmp_path / "checked").read_text().split()) == ["known_to_fail", "modest"]


def test_a_broken_game_file_is_an_error_with_its_line(tmp_path):
    (tmp_path / "tally.toml").write_text(TALLY.replace("faces", "facez"))
    done = pytest_in(tmp_path)
    assert done.returncode == 2
    assert "tally.toml:6" in done.stdout


def test_the_plugin_loads_nothing_heavy_until_it_is_used(tmp_path):
    heavy = {"numpy", "z3", "networkx", "llvmlite", "typer", "boardproof.model"}
    (tmp_path / "test_light.py").write_text(
        "import sys\ndef test_light():\n"
        f"    assert 'boardproof.harness.plugin' in sys.modules and not {heavy} & sys.modules.keys()\n"
    )
    assert pytest_in(tmp_path).returncode == 0


@SEEDED
@given(legal_games(small(MARKET), rules={"overshoot": "bounce"}, max_turns=30))
def test_legal_games_replay_under_their_rules(trace):
    assert trace.rules["overshoot"] == "bounce"
    again = replay(small(MARKET), trace.players, trace.rules, trace.inputs, len(trace.turns))
    assert [turn.state for turn in again.turns] == [turn.state for turn in trace.turns]


@SEEDED
@given(reachable_states(small(MARKET), players=3, max_turns=30))
def test_reachable_states_are_where_their_games_stop(state):
    assert state.positions == state.trace.last.positions
    assert len(state.items["wares"]) == 3
    assert sum(state.decks["luck"].values()) <= 5
    assert (state.next is None) == (state.winners is not None)


def test_a_false_property_is_refuted_by_a_short_game():
    states = reachable_states(small(LADDERS), max_turns=20)
    state = find(states, lambda state: 9 in state.positions, settings=settings(SEEDED, max_examples=200))
    assert state.trace.players == 2
    assert len(state.trace.turns) <= 5


@settings(SEEDED, max_examples=5)
@given(legal_games(small(RACE), max_turns=20))
def test_an_engine_can_be_held_to_one_drawn_game(trace):
    (result,) = assert_conforms(small(RACE), Race, repeat=trace, reply_timeout=60)
    assert (result.games, result.turns) == (1, len(trace.turns))


def test_a_wrong_player_count_is_refused():
    with pytest.raises(BadInput, match="9 is not a player count"):
        legal_games(small(RACE), players=9)
