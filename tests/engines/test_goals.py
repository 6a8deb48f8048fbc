"""The fuzzer's goals come from the model. It finds a game for each, and says which it has not met."""

import json

import pytest

from boardproof.harness.engines.connect import connect
from boardproof.harness.engines.timeouts import Timeouts
from boardproof.harness.fuzz import impossible
from boardproof.harness.fuzz.fixture import Fixture
from boardproof.harness.fuzz.match import GameScript
from boardproof.harness.fuzz.scout import Scout
from boardproof.harness.fuzz.shortcuts import by_the_shortest_way
from boardproof.model.native import explore
from boardproof.proofs.jobs import Settings
from boardproof.reports.terminal.engines import engine_lines
from support.fuzzing import PATIENT, engine_of, fuzzed, rows, run
from support.small_games import small
from support.strangers import RACE, Race, race

# The vault opens to one throw in 46,656. Nobody has more clicks than coins.
VAULT = """
name = "Vault"
players = 2
dice.die.faces = [1, 2, 3, 4, 5, 6]
counters.clicks.range = [0, 6]
counters.coins.range = [0, 40]
turn.do = '''
clicks = clicks + 1 if roll(die) == clicks + 1 else 0
coins += 1
if clicks == 6:
    clicks = 0
    coins = min(coins + 3, 30)
if clicks > coins:
    coins = 0
if coins >= 30: win()
'''
"""


def test_a_goal_that_chance_would_miss_is_met_by_the_shortest_game():
    stingy = engine_of(small(VAULT.replace("coins + 3", "coins + 2")))
    assert fuzzed(small(VAULT), stingy, turns=1000, steer=False).verdict == "agrees"
    result = fuzzed(small(VAULT), stingy, turns=1000, shrinking=1500)
    assert (result.verdict, len(result.trace.turns)) == ("disagrees", 11)


def test_a_long_failing_game_gives_way_to_the_shortest_one_with_its_last_turn():
    rules = """players = 1
    dice.die.faces = [0, 1, 2]
    counters.tally.range = [0, 20]
    turn.do = 'tally = (tally + roll(die)) % 20'
    """
    game, dawdling = small(rules), GameScript(1, ((), *[(0,)] * 60, *[(1,)] * 9))
    with connect(engine_of(small(rules.replace("% 20", "% 9"))), Timeouts(PATIENT)) as engine:
        (failed,) = Fixture(game, engine, Settings()).perform([dawdling], restart=True)
    assert (bool(failed.failure), failed.script) == (True, dawdling)
    assert by_the_shortest_way(game, failed, Settings()).turns == ((), *[(2,)] * 4, (1,))


def test_goals_that_no_game_meets_are_proved_impossible():
    result = fuzzed(small(VAULT), engine_of(small(VAULT)), turns=5000)
    assert (result.verdict, result.goals.left) == ("agrees", {})
    assert result.goals.impossible > 0
    assert result.goals.cases_met == result.goals.cases > result.goals.met


def test_a_short_run_names_the_goals_that_it_has_left():
    leaves = VAULT.replace("turn.do = '''", "turn.do = '''\nif coins == 0 and roll(die) == 1: win()")
    result = fuzzed(small(leaves), engine_of(small(leaves)), games=1)
    assert "turn, line 12" in result.goals.left
    assert result.goals.cases_met < result.goals.cases
    assert "Goals are left in:\n  turn, line" in "\n".join(engine_lines(small(leaves), [result]))


@pytest.mark.parametrize(
    "text",
    [
        VAULT.replace("clicks > coins", "clicks == 6"),
        RACE.replace("[0, 20]", "[0, 18]").replace("skip(1)", "pass"),
    ],
)
def test_no_goal_that_some_game_meets_is_ruled_out(text):
    machine = Scout(small(text), 2, 0).machine
    graph, system = explore(machine), impossible.under(machine.system, {})
    probes = {monitor for monitor in machine.monitors if monitor.kind == "rule"}
    hit = {*graph.first_hits, *graph.hits_at_start}
    by_ranges = impossible.by_ranges(system, probes)
    by_solver = impossible.by_solver(system, probes - by_ranges, Settings())
    assert graph.complete
    assert by_ranges or by_solver
    assert not hit & (by_ranges | by_solver)


def test_one_seat_that_cannot_win_from_one_space_is_found():
    def move(self, roll):
        Race.move(self, 0 if (self.seat, self.at[self.seat], roll) == (2, 16, 4) else roll)

    assert fuzzed(small(RACE), race(move=move), 3, turns=3000, shrinking=0).verdict == "disagrees"


def test_a_cap_on_a_games_length_is_found():
    class Impatient(Race):
        def handle(self, message):
            self.moves = 0 if "new" in message else self.moves + ("turn" in message)
            reply = super().handle(message)
            return (
                {"state": reply["state"] | {"winner": []}} if self.moves > 300 and "state" in reply else reply
            )

    result = fuzzed(small(RACE), Impatient, turns=3000, shrinking=0)
    assert (result.verdict, len(result.trace.turns), result.got["winner"]) == ("disagrees", 301, [])


def fails(engine, game):
    """The whole of a runner for a suite."""
    reply = engine.handle({"new": {"players": game["players"]}})
    for value in game["setup"]:
        reply = engine.handle({"value": value})
    for turn in game["turns"]:
        reply = engine.handle({"turn": {}})
        for value in turn["inputs"]:
            reply = engine.handle({"value": value})
        if any(turn.get(key, said) != said for key, said in reply["state"].items()):
            return True
    return False


def test_a_suite_tells_a_right_engine_from_a_wrong_one_with_no_boardproof(tmp_path):
    (rules := tmp_path / "race.toml").write_text(RACE)
    suite = tmp_path / "suite.jsonl"
    assert run("fuzz", rules, "--suite", suite, "--players", 2).exit_code == 0
    games = list(map(json.loads, suite.read_text().splitlines()))
    assert not any(fails(Race(), game) for game in games)
    assert any(fails(race(overshoot="bounce")(), game) for game in games)
    code, (row,) = rows("replay", rules, suite)
    assert (code, row["unread_keys"], row["unchecked_keys"]) == (0, [], [])
    assert all(row["exercised_rules"].values())


def test_fuzz_needs_an_engine_or_a_suite():
    done = run("fuzz", "uncle-wiggily")
    assert (done.exit_code, "either --engine or --suite" in done.stderr) == (2, True)
