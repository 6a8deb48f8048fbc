"""check, questions, odds and report, from a game file to their output."""

import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from boardproof.harness.cli import app
from support.small_games import LADDERS, TALLY, TOWN

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "commands.md").read_text("utf-8") + (DOCS / "reports.md").read_text("utf-8")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (("ladders", LADDERS), ("tally", TALLY), ("town", TOWN)):
        Path(f"{name}.toml").write_text(text)
    return lambda line: CliRunner().invoke(app, [*line.split(), "--players", "2"])


def rows(result, key):
    document = json.loads(result.stdout)
    assert document["format"] == 1
    return document["games"][0][key]


def test_a_claim_is_proved_and_a_broken_rule_refutes_it(run):
    proved = run("check ladders.toml --claim no_shared_spaces --format json")
    assert (proved.exit_code, [row["verdict"] for row in rows(proved, "claims")]) == (0, ["proved"])
    refuted = run("check ladders.toml --claim No_Shared_Spaces --rule occupied=share --traces saved")
    assert refuted.exit_code == 1
    assert "FAILED   no_shared_spaces: refuted for 2 players" in refuted.stdout
    shown = run("play ladders.toml --trace saved/ladders.no_shared_spaces.2p.json")
    turns = re.findall(r"\d\. Player .*", shown.stdout)
    assert len(turns) == 2
    assert all(turn in refuted.stdout for turn in turns)


def test_strict_gates_on_the_other_readings(run):
    lenient, strict = (run(f"check ladders.toml --claim exact_finish {flag}") for flag in ("", "--strict"))
    assert (lenient.exit_code, strict.exit_code) == (0, 1)
    assert "It fails under overshoot = win" in lenient.stdout


def test_a_claim_that_no_game_has_is_bad_input(run):
    result = run("check ladders.toml --claim turn_end")
    assert (result.exit_code, "did you mean 'turn_ends'" in result.stderr) == (2, True)


def test_questions_gate_only_when_asked(run):
    assert run("questions tally.toml").exit_code == 0
    result = run("questions tally.toml --fail-on-open --format json --traces saved")
    assert result.exit_code == 1
    found = {row["id"]: (row["origin"], row["status"]) for row in rows(result, "questions")}
    assert found == {"target": ("declared", "matters"), "tie": ("found", "matters")}
    assert "wins" in run("play tally.toml --trace saved/tally.target.2p.low.json").stdout
    assert run("questions tally.toml --fail-on-open --rule target=low --rule tie=first_seat").exit_code == 0


def test_odds_are_exact_unless_games_are_asked_for(run):
    (exact,) = rows(run("odds tally.toml --format json"), "odds")
    assert (exact["method"], exact["win"]) == ("exact", pytest.approx([0.5, 0.5], abs=1e-9))
    (sampled,) = rows(run("odds tally.toml --games 400 --format json"), "odds")
    assert (sampled["method"], sampled["games"], sampled["unfinished"]) == ("sampled", 400, 0)
    assert sampled["intervals"]["turns"][0] < sampled["turns"] < sampled["intervals"]["turns"][1]
    assert f"{exact['turns']:.6f} turns" in run("odds tally.toml").stdout


def test_a_report_is_the_same_twice_and_gates_nothing(run):
    Path("other").mkdir()
    Path("other/town.toml").write_text(TALLY + '[claims.low]\nalways = "score < 2"')
    first, again = (run(f"report town.toml other/town.toml --out {out} --jobs 1") for out in ("a", "b"))
    assert (first.exit_code, again.exit_code) == (0, 0)
    one, other = ({path.name: path.read_bytes() for path in Path(out).iterdir()} for out in ("a", "b"))
    assert one == other
    assert sorted(one) == ["town-2.html", "town-2.md", "town.html", "town.md", "town.svg", "verdicts.txt"]
    assert b"greedy play" in one["town.md"]
    assert b"Not true" in one["town-2.html"]


def test_a_file_in_the_place_of_the_folder_is_bad_input(run):
    assert run("report tally.toml --out tally.toml/x").exit_code == 2


def test_the_manual_names_every_json_key(run):
    def keys(value):
        if isinstance(value, list):
            return {key for each in value for key in keys(each)}
        if not isinstance(value, dict):
            return set()
        named_by_the_game = (
            "assumed",
            "rules",
            "readings",
            "fails_under",
            "only_if",
            "under",
            "sentences",
            "settle",
        )
        return {
            *value,
            *(key for name in value if name not in named_by_the_game for key in keys(value[name])),
        }

    found = keys(json.loads(run("report ladders.toml --games 100 --format json").stdout))
    assert len(found) > 60
    assert {key for key in found if f"`{key}`" not in MANUAL and f'"{key}"' not in MANUAL} == set()


def test_the_manual_names_every_command_and_flag():
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"`{name}" not in MANUAL] == []
    own = (commands[name] for name in ("check", "questions", "odds", "report", "play"))
    flags = {(each.secondary_opts or each.opts)[0] for command in own for each in command.params}
    assert {flag for flag in flags if flag.startswith("--") and f"`{flag}" not in MANUAL} == set()


def test_a_corner_is_told_by_each_command_and_bars_the_all_clear(run):
    Path("cap.toml").write_text(
        "players = 2\ncounters.n.range = [0, 3]\nturn.do = '''n = min(n + 2, 3)\nif n == 3: win()'''"
    )
    for command in ("questions", "check"):
        found = rows(run(f"{command} cap.toml --format json"), "corners")
        assert [(row["kind"], row["line"]) for row in found] == [("bound", 3)]
    run("report cap.toml --out out")
    for page in Path("out").glob("cap.*"):
        assert "would pass its bound?" in page.read_text("utf-8")
        assert "No claim was found broken" not in page.read_text("utf-8")
