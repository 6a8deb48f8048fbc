"""Worked examples, and what the shipped games' move to format 2 must keep."""

import json
import tomllib
from pathlib import Path

import pytest

from boardproof.harness.baseline import Baseline
from boardproof.model import BadInput, load_game, parse_game
from boardproof.proofs.check.examples import example_jobs
from boardproof.proofs.check.staging import Staging
from boardproof.proofs.jobs import Settings
from boardproof.proofs.unfinished import unknown_questions
from support import brute
from support.brute.explore import explore

GAME = """format = 2
players = 2
board = { track = [0, 5], jumps = { 2 = 0 } }
dice.die.faces = [1, 3]
counters.score = { range = [0, 2] }
items.gems = { kinds = ["red"], supply = 2 }
spaces.mine = { at = 1, do = "take(red)" }
turn.do = "move(roll(die))"
"""


def example(position, inputs, outcome):
    return f"{GAME}[examples.it]\nposition = {position}\ninputs = {inputs}\noutcome = '{outcome}'\n"


def result(*parts):
    (job,) = example_jobs(parse_game(example(*parts)), 2, Settings())
    return job()[0]


def test_an_example_passes_and_rules_readings_out():
    found = result(
        "{ at = [1, 4], next_player = 2, gems = [['red'], ['red']] }", [3], "here == 4 and supply(red) == 0"
    )
    assert (found.status, found.reachable, found.rules_out) == (
        "passes",
        True,
        {"overshoot": ("win", "bounce")},
    )
    assert found.trace.last.positions == (1, 4)


HANDS = """format = 2
players = 2
decks.cards = { hand = 1, cards = { 1 = 3, 2 = 1, ace = { do = "win()" } } }
setup.do = "for p in players: refill(cards, who=p)"
turn.do = "play_card(cards, choose(hand(cards)))"
[examples.it]
outcome = "me in winners and cards_left(cards) == 3"
"""


@pytest.mark.parametrize(
    ("hands", "status"),
    [("[['ace'], [2]]", "passes"), ("[['ace']]", "passes"), ("[[1], ['ace']]", "fails"), ("[[2]]", "fails")],
)
def test_a_position_may_give_the_hands(hands, status):
    (job,) = example_jobs(parse_game(f"{HANDS}position.cards = {hands}"), 2, Settings())
    (found,) = job()
    assert (found.status, found.reachable) == (status, True)
    assert min(n for key, n in found.turns[0].state.items() if key[0] == "pile.cards") == 0


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("outcome", "position.cards = [[2], [2]]\noutcome", "only 1 of '2'"),
        ("outcome", "position.cards = [[7]]\noutcome", "no such card"),
        ("choose(hand(cards))", "7", "has no card 7"),
        ("refill(cards,", "deal(cards, -1,", "does nothing"),
    ],
)
def test_a_card_that_cannot_be_held_is_an_error(old, new, says):
    with pytest.raises(BadInput, match=says):
        parse_game(HANDS.replace(old, new))


def test_a_failing_example_names_the_default_among_those_ruled_out():
    found = result("{ at = [4] }", [3], "over")
    assert (found.status, found.rules_out) == ("fails", {"overshoot": ("stay", "bounce")})


def test_a_position_that_no_game_reaches_is_still_played():
    graph = explore(brute.Rulebook(tomllib.loads(GAME)), 2)
    assert all(graph.nodes[n].positions[0] != 2 for n in graph.having("between"))
    found = result("{ at = [2], score = [2] }", [1], "here == 3 and score == 2")
    assert (found.status, found.reachable, found.trace) == ("passes", False, None)


@pytest.mark.parametrize(
    ("inputs", "detail"), [([2], "2 cannot come from 'die'"), ([], "is missing"), ([1, 1], "left over")]
)
def test_inputs_that_do_not_fit_rule_nothing_out(inputs, detail):
    game = parse_game(example("{ at = [4] }", inputs, "True"))
    staging = Staging(game, 2, game.citations.examples["it"])
    assert detail in staging.play({}).detail
    assert staging.ruled_out(Settings()) == {}


@pytest.mark.parametrize(
    ("position", "outcome", "code", "line"),
    [
        ("{ at = [9] }", "over", "off-board", 10),
        ("{ scor = [1] }", "over", "unknown-name", 10),
        ("{ score = [3] }", "over", "bad-value", 10),
        ("{ gems = [['red', 'red'], ['red']] }", "over", "bad-value", 10),
        ("{ at = [0, 0, 0] }", "over", "bad-value", 9),
        ("{}", "heer == 1", "unknown-name", 12),
    ],
)
def test_slips_are_located(position, outcome, code, line):
    with pytest.raises(BadInput) as refusal:
        parse_game(example(position, [1], outcome))
    assert [(problem.code, problem.line) for problem in refusal.value.problems] == [(code, line)]


def test_a_position_of_pieces_on_routes():
    text = Path(__file__).parents[2].joinpath("examples/ur.toml").read_text("utf-8")
    text += """
    [examples.capture]
    position = { stone = [["b2"], ["c1"]], next_player = 2 }
    inputs = [2, "c1"]
    outcome = 'all(x.at == "light_wait" for p in others for x in p.stone)'
    [examples.astray]
    position = { stone = [["c1"]] }
    outcome = "True"
    """
    (job,) = example_jobs(parse_game(text, params={"stones": 2}), 2, Settings())
    capture, astray = job()
    assert (capture.status, capture.reachable, astray.status) == ("passes", True, "fails")
    assert "share" in capture.rules_out["occupied"] and "route" in astray.detail


def test_uncle_wiggily_from_97():
    game = load_game("uncle-wiggily")
    stagings = {name: Staging(game, 2, each) for name, each in game.citations.examples.items()}
    assert [staging.play({}).status for staging in stagings.values()] == ["passes"] * 4
    assert stagings["too_high"].ruled_out(Settings()) == {"overshoot": ("win", "bounce")}


def test_only_a_baseline_of_format_1_lets_later_questions_pass(tmp_path):
    game, path = load_game("uglydolls"), Path(tmp_path, "baseline.json")
    path.write_text(json.dumps({"format": 1, "games": [{"name": game.name, "questions": ["tie"]}]}))
    passing = Baseline.read(path).ids(game)
    assert passing >= {"tie", "spin_again_pipe", "swap_partner", "bounce_space", "after_stop"}
    assert not passing & {"overshoot", "pipes", "before_start"}
    rows = [row for row in unknown_questions(game, 2, "") if row.id == "tie"]
    path.write_text(Baseline.of([(game, rows)]).text())
    assert Baseline.read(path).ids(game) == {"tie"}
