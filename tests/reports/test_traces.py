import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardproof.model.errors import BadInput
from boardproof.model.trace import replay
from boardproof.reports.traces import parse_trace, read_trace, trace_file, trace_json
from support.results import random_trace
from support.small_games import LADDERS, TALLY, TOWN, WHIRLPOOL, small

GAME = small(LADDERS)
TRACE = replay(GAME, 2, {"overshoot": "win"}, [4, 1, 4])
QUICK = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def problems(text, game=GAME):
    with pytest.raises(BadInput) as refusal:
        parse_trace(text, game, "t.json")
    return refusal.value.problems


def edited(change):
    document = trace_json(GAME, TRACE)
    change(document)
    return json.dumps(document, indent=1)


def test_the_keys_that_outside_programs_read():
    document = trace_json(GAME, TRACE)
    assert (document["players"], document["setup"], document["loop_from"]) == (2, [], None)
    assert document["rules"]["overshoot"] == "win"
    assert document["turns"][0] == {
        "player": 1,
        "inputs": [4],
        "positions": [9, 0],
        "text": "Player 1 rolls 4 and climbs from 4 to 9.",
        "changes": ["Player 1: 0 -> 9"],
    }


@pytest.mark.parametrize(
    "text", [LADDERS, TOWN, TALLY, WHIRLPOOL], ids=["track", "graph", "no board", "endless"]
)
@pytest.mark.parametrize("seed", range(3))
def test_a_saved_game_reads_back(text, seed):
    game = small(text)
    trace = random_trace(game, game.players[0], seed)
    assert parse_trace(trace_file(game, trace), game) == trace


def test_the_three_kinds_of_endless_play_read_back():
    tally, whirlpool = small(TALLY), small(WHIRLPOOL)
    ties = replay(tally, 2, {}, [1, 1, 0, 0])
    for game, trace in (
        (tally, replay(tally, 2, {}, [1, 0, 0, 0]).looping()),
        (tally, replace(ties, setup=replace(ties.setup, repeats_from=2))),
        (whirlpool, replay(whirlpool, 1, {}, [1])),
    ):
        assert parse_trace(trace_file(game, trace), game) == trace
    assert trace_json(whirlpool, trace)["turns"][0]["endless"] is True


def test_a_repeat_that_does_not_come_back_is_refused():
    text = '{"players": 2, "setup": [1, 1, 0], "setup_repeats_from": 2, "turns": []}'
    assert problems(text, small(TALLY))[0].code == "illegal-trace"


def test_inputs_alone_are_enough():
    turns = [{"inputs": [face]} for face in (4, 1, 4)]
    assert (
        parse_trace(json.dumps({"players": 2, "rules": {"overshoot": "win"}, "turns": turns}), GAME) == TRACE
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(tmp_path, encoding):
    text = trace_file(GAME, TRACE).replace("\n", "\r\n").replace("  ", "\t").replace("[4]", '["+4"]')
    text = text.replace('"turns"', '"Turns"').replace('"overshoot": "win"', '"Overshoot": "WIN"')
    (tmp_path / "t.json").write_bytes(text.encode(encoding))
    assert read_trace(tmp_path / "t.json", GAME) == TRACE


@pytest.mark.parametrize(
    ("change", "code", "says", "excerpt"),
    [
        (lambda d: d["turns"][1].update(inputs=[9]), "illegal-trace", "turn 2: 9 cannot come", "{"),
        (
            lambda d: d["turns"][1].update(positions=[9, 2]),
            "illegal-trace",
            "rules give [9, 1]",
            '"positions"',
        ),
        (lambda d: d["turns"][1].update(player=1), "illegal-trace", "player 1", '"player": 1'),
        (lambda d: d["turns"][0].update(endless=True), "illegal-trace", "endless true", '"endless"'),
        (lambda d: d["turns"].append({"inputs": []}), "illegal-trace", "no turn 4", "{"),
        (lambda d: d.update(loop_from=0), "illegal-trace", "does not come back", '"loop_from"'),
        (lambda d: d.update(winners=[2]), "illegal-trace", "winners [2]", '"winners"'),
        (lambda d: d.update(rules={}), "illegal-trace", "turn 3", '"positions"'),
        (lambda d: d.update(players=7), "bad-trace", "'players' holds 7", '"players"'),
        (lambda d: d.update(format=2), "bad-trace", "format 2", '"format"'),
        (lambda d: d["turns"][0].update(inputs=[True]), "bad-trace", "[true]", '"inputs"'),
        (lambda d: d["turns"][0].update(positons=[]), "bad-trace", "did you mean 'positions'", '"positons"'),
        (lambda d: d["rules"].update(overshoot="wim"), "unknown-name", "did you mean 'win'", '"overshoot"'),
    ],
)
def test_a_false_trace_is_refused_at_its_line(change, code, says, excerpt):
    (problem,) = problems(edited(change))
    assert (problem.code, problem.file) == (code, "t.json")
    assert says in str(problem)
    assert problem.excerpt.startswith(excerpt)


def test_all_errors_of_shape_come_in_one_run():
    assert [p.line for p in problems('{"players": 9,\n"turns": [\n3,\n{"inputs": 4}]}')] == [1, 3, 4]


@pytest.mark.parametrize("text", ["", "[" * 100_000, "9" * 9000, "{“players”: 2}", "[" * 300 + "]" * 300])
def test_what_is_no_trace(text):
    assert problems(text)[0].line == 1


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "t.json").write_text(trace_file(GAME, TRACE) + " " * 2**20)
    with pytest.raises(BadInput, match="limit"):
        read_trace(tmp_path / "t.json", GAME)


def reads_or_is_refused(text):
    try:
        assert parse_trace(text, GAME).players in GAME.players
    except BadInput as error:
        assert all(1 <= problem.line <= text.count("\n") + 1 and problem.fix for problem in error.problems)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@QUICK
@given(st.data(), json_values)
def test_any_value_in_any_place(data, value):
    document = trace_json(GAME, TRACE)
    holder = data.draw(st.sampled_from([document, document["rules"], *document["turns"]]))
    holder[data.draw(st.sampled_from([*holder, "repeats_from", "setup_repeats_from", "endless"]))] = value
    reads_or_is_refused(json.dumps(document, indent=1))


@QUICK
@given(st.integers(0, 700), st.integers(0, 20), st.text('{}[]",:\\ 019-e\n\0é', max_size=5))
def test_any_damage_to_the_text(at, cut, patch):
    text = trace_file(GAME, TRACE)
    reads_or_is_refused(text[:at] + patch + text[at + cut :])
