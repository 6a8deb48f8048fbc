"""The engine: its tactics, its budget, and what it keeps."""

import itertools
import random

import pytest

from boardproof.model import parse_game
from boardproof.model.build import build
from boardproof.model.errors import InternalError
from boardproof.model.native import Path
from boardproof.proofs import tactics
from boardproof.proofs.aims import NO_FINISH
from boardproof.proofs.analysis import Analysis
from boardproof.proofs.analysis.claim_ledger import ClaimLedger
from boardproof.proofs.budget import OutOfBudget
from boardproof.proofs.check import check_jobs, steps
from boardproof.proofs.claims import claims_of
from boardproof.proofs.evidence import Findings
from boardproof.proofs.explicit.confirm import confirm
from boardproof.proofs.explicit.readings import ReadingTree
from boardproof.proofs.explicit.sightings import Sighting
from boardproof.proofs.jobs import Settings
from boardproof.proofs.questions import examine
from boardproof.proofs.questions import rows as question_rows
from support.corners import DIE, NOISE, QUESTION, STIR, claim, counter, game, own
from support.verdicts import checked, rows

TRACK = "[board]\ntrack = [0, 9]\n"


@pytest.mark.parametrize(
    ("turn", "text"),
    [
        ("x = min(x + 1, 200) if r == 1 else 0", "x < 120"),
        ("x = min(x + 1, 200) if r == 1 + x % 6 else max(x - 9, 0)", "x < 120"),
        ("x = x + 1 if r == 2 else 0", None),
    ],
)
def test_a_long_game_that_chance_would_never_play_is_found(turn, text):
    streak = game(
        f"r = roll(die)\n{STIR}\n{turn}", DIE, NOISE, counter(0, 200), claim(text or "True"), players=1
    )
    row = rows(streak, 1, name := "own" if text else "in_range")[name]
    assert (row.verdict, len(row.trace.turns)) == ("refuted", 120 if text else 201)


def test_more_effort_decides_what_less_leaves_unknown():
    turn = "x = (x * (4 if roll(die) == 1 else 9)) % 40009"
    squares = game(turn, "[dice.die]\nfaces = [1, 2]\n", counter(0, 40008, 1), claim("x != 11"), players=1)
    assert pow(11, 40008 // 2, 40009) != 1  # 11 is no square, and x always is one
    little = own(squares, effort=0.001)
    assert (little.verdict, "try --effort 0.01" in little.detail) == ("unknown", True)
    assert own(squares).verdict == "proved"


def test_a_tactic_that_runs_out_costs_only_itself_and_a_caller_can_stop_the_rest():
    def gives_up(ledger):
        raise OutOfBudget

    race = game("move(roll(die))", TRACK, DIE)
    ledger = ClaimLedger(Analysis(race, 2, Settings()), claims_of(race, 2, ["in_range"], True), Findings())
    table = [
        tactics.Tactic(tactics.Cost.SEARCH, run) for run in (gives_up, tactics.exhaustive_search.at_first)
    ]
    work = tactics.work_on(ledger, table)
    next(work)
    assert ledger.undecided(ledger.aims)
    next(work)
    assert not ledger.undecided(ledger.aims)


@pytest.mark.parametrize("seed", range(8))
def test_each_combination_of_readings_plays_like_one_that_is_searched(seed):
    allowed = {"p": ("a", "b"), "q": ("a", "b", "c"), "r": ("a", "b"), "s": ("a", "b")}

    def game_under(readings):
        """Which question comes next depends on the answers so far."""
        asked = {}
        while (question := random.Random(f"{seed}{asked}").choice([*allowed, *allowed, None])) not in (
            *asked,
            None,
        ):
            asked[question] = readings.get(question, "a")
        return asked

    tree, searched = ReadingTree(allowed), []
    while tree:
        searched.append(game_under(tree.next))
        tree.split(searched[-1])
    for combination in itertools.product(*allowed.values()):
        assert game_under(dict(zip(allowed, combination, strict=True))) in searched


ALL_SCORE = "for q in players: q.score = 3\n"


@pytest.mark.parametrize(
    ("turn", "found"),
    [
        ("x = min(s for s in marks if s > here)\nmove(1)", [("min", 8)]),
        ("move(1)\nx = max([s for s in marks if s < here])", [("max", 1)]),
        ("ahead = [s for s in marks if s > here]\nx = min(ahead) if ahead else 9\nmove(1)", []),
        ("x = min(s for s in marks if s > 2)\nmove(1)", []),
    ],
)
def test_a_game_that_takes_the_least_or_most_of_nothing_is_shown(turn, found):
    result = checked(game(turn, TRACK, "[spaces.marks]\nat = [3, 7]\n", counter(0, 9), players=1), 1)
    assert [(each.kind, len(each.trace.turns)) for each in result.corners] == found
    assert {row.outcome() for row in result.claims} == {"as expected"}


@pytest.mark.parametrize(
    ("turn", "found"),
    [
        ("score = min(score + 2, 3)", [("bound", 3)]),
        ("score = max(min(score - 1, 3), 0)", [("bound", 1)]),
        ("score = min(score + 1, 2)", []),
        ("score = min(me, 3)", []),
        (f"{ALL_SCORE}for p in players:\n    if p.score == 3: win(p)", [("first_winner", 1)]),
        (f"{ALL_SCORE}win([p for p in players if p.score == 3])", [("shared_win", 1)]),
        (f"{ALL_SCORE}best = [p for p in players if p.score == 3]\nwin(best)", [("shared_win", 1)]),
        ("score = 3\nfor p in players:\n    if p.score == 3: win(p)", []),
        ("best = me\nwin(best)", []),
        ("win(players)", []),
    ],
)
def test_a_game_that_meets_a_bound_or_has_two_winners_is_shown(turn, found):
    result = checked(game(turn, "[counters.score]\nrange = [0, 3]\n", players=2), 2)
    assert [(each.kind, len(each.trace.turns)) for each in result.corners] == found


def test_a_trap_is_rechecked_to_its_last_state_or_the_result_says_how_far():
    def detail(last, most_states):
        circling = game(f"x = (x + 1) % 900\nif x == {last}: win()", counter(0, 999), players=1)
        found = Sighting(Path((), 0), "a test")
        return confirm(circling, build(circling, 1), {}, NO_FINISH, found, most_states).detail

    assert detail(950, 1_000).endswith("ends the game")
    assert "the first 500 states" in detail(950, 500)
    with pytest.raises(InternalError):
        detail(850, 1_000)


KEPT = f"""players = 2
{TRACK}assumed = "a guess"
{DIE}{NOISE}{QUESTION}
[turn]
do = '''
r = roll(die)
{STIR}
if r == 7:
    noise = 0
move(r if q == "a" else 1)
'''
"""


def test_the_cache_changes_nothing_and_an_edit_redoes_only_what_it_touches(tmp_path, monkeypatch):
    def results(text):
        edited = parse_game(text)
        (job,) = check_jobs(edited, 2, Settings(effort=0.1), certify=True)
        return job(), examine(edited, 2, Settings(effort=0.1))

    def counting(ledger, table):
        worked.append([each.id for each in getattr(ledger, "claims", ())])
        return tactics.work_on(ledger, table)

    edited, worked = f"# A new first line.\n{KEPT}{claim('here <= 9')}", []
    expected = results(edited)
    assert [rule.line for rule in expected[0].idle_rules] == [edited.split("\n").index("    noise = 0") + 1]
    monkeypatch.setenv("BOARDPROOF_CACHE", str(tmp_path))
    results(KEPT)
    for module in (steps, question_rows):
        monkeypatch.setattr(module, "work_on", counting)
    assert (results(edited), worked) == (expected, [["own"]])
    assert (results(edited), worked) == (expected, [["own"]])
    assert results(edited.replace("else 1", "else 2")) != expected
