"""`replay` holds recorded games against the rules."""

import json

import pytest

from boardproof.reports.traces import trace_json
from support.fuzzing import rows, run
from support.match import shipped_game
from support.results import random_trace
from support.small_games import LADDERS
from support.strangers import MARKET


def game(*turns, **more):
    return {"players": 2, "turns": [{"inputs": [roll], "positions": at} for roll, at in turns], **more}


OPENING = ((4, [9, 0]), (1, [9, 1]))
EXACT = game(*OPENING, (3, [12, 1]), winner=1)
OVERSHOOT_WINS = game(*OPENING, (4, [12, 1]), winner=1)
OVERSHOOT_STAYS = game(*OPENING, (4, [9, 1]))


@pytest.fixture
def files(tmp_path):
    def write(*records, rules=LADDERS, encode=lambda text: text.encode()):
        lines = (record if isinstance(record, str) else json.dumps(record) for record in records)
        (tmp_path / "game.toml").write_text(rules)
        (tmp_path / "log.jsonl").write_bytes(encode("\n".join(lines) + "\n"))
        return tmp_path / "game.toml", tmp_path / "log.jsonl"

    return write


def test_legal_games_agree_and_show_their_readings(files):
    code, (row,) = rows("replay", *files(EXACT, OVERSHOOT_WINS))
    assert (code, row["games"], row["finished"], row["readings"]["overshoot"]) == (0, 2, 2, ["win"])


@pytest.mark.parametrize(
    ("illegal", "says"),
    [
        (
            game((4, [9, 0]), (1, [9, 2]), (9, [0, 0])),
            "In turn 2, positions should be [9, 1], but the engine",
        ),
        (game((5, [5, 0])), 'In turn 1, 5 is not possible: the die "die" offers 1, 2, 3 and 4'),
        (game(*OPENING, (3, [12, 1]), winner=2), "In turn 3, winner should be 1"),
        (game(*OPENING, (3, [12, 1]), (1, [12, 2])), "In turn 4, play goes on, but the game is over"),
        ({"players": 2, "turns": [{"player": 2, "inputs": [1]}]}, "player 2 plays, but it is player 1's"),
        ({"players": 2, "turns": [{"inputs": [1, 1]}]}, "the input 1 is one too many"),
        ({"players": 2, "turns": [{"inputs": []}]}, "the rules still need the die"),
        ({"players": 2, "turns": [{"inputs": [1], "endless": True}]}, "endless should be false"),
        (OVERSHOOT_STAYS, "overshoot = stay plays, which the engine's earlier play rules out"),
    ],
)
def test_the_first_illegal_turn_is_named(files, illegal, says):
    code, (row,) = rows("replay", *files(OVERSHOOT_WINS, illegal, game((7, [0, 0]))))
    assert (code, row["verdict"], row["log_line"]) == (1, "disagrees", 2)
    assert says in row["detail"]


def test_a_card_cannot_be_drawn_more_often_than_the_deck_holds_it(files):
    *_, log = files(game((20, [20, 0]), (20, [19, 20])))
    code, (row,) = rows("replay", "uncle-wiggily", log)
    assert code == 1
    assert "In turn 2, 20 is not possible" in row["detail"]


def test_a_log_with_no_finished_game_is_undecided(files):
    assert run("replay", *files(OVERSHOOT_STAYS)).exit_code == 3


@pytest.mark.parametrize("name", ["uncle-wiggily", "uglydolls"])
def test_our_own_traces_are_logs(files, name):
    traces = [random_trace(shipped_game(name), 2, seed, 150) for seed in range(2)]
    *_, log = files(*(trace_json(shipped_game(name), trace) for trace in traces))
    _, (row,) = rows("replay", name, log)
    assert (row["verdict"], row["turns"]) == ("agrees", sum(len(trace.turns) for trace in traces))


@pytest.mark.parametrize("inputs", [[2, "a", "stall", "silk"], [2, "a", "silk"], [2, "stall", "silk"]])
def test_a_move_may_be_logged_by_steps_by_forks_or_by_its_end(files, inputs):
    turn = {"inputs": inputs, "positions": ["stall", "gate"], "wares": [["silk"], []]}
    _, (row,) = rows("replay", *files({"players": 2, "turns": [turn]}, rules=MARKET))
    assert (row["verdict"], row["turns"], row["unread_keys"]) == ("agrees", 1, [])


def test_a_transcript_of_the_protocol_is_a_log(files):
    state = {"state": {"positions": [0, 0], "winner": None}}
    spoken = ({"new": {"players": 2}}, state, {"turn": {}}, {"need": "die"}, {"value": 4}, state)
    code, (row,) = rows("replay", *files(*spoken))
    assert (code, row["log_line"], row["expected"]["positions"]) == (1, 6, [9, 0])


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.replace("[4]", '["+4"]').replace("[3]", "[3.0]").replace("turns", "Turns").encode(),
        lambda text: json.dumps(list(map(json.loads, text.splitlines())), indent=2).encode(),
    ],
)
def test_a_log_as_people_save_it_gives_the_same_result(files, encode):
    clean = rows("replay", *files(EXACT, OVERSHOOT_WINS))
    assert rows("replay", *files(EXACT, OVERSHOOT_WINS, encode=encode)) == clean


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('{"players": 2, "turns": [{"inputs": [1', "this is not JSON"),
        ("{“players”: 2}", "curly quote"),
        ('{"players": 7, "turns": []}', "a player count of this game: 2 or 3"),
        ('{"players": 2}', "'turns' is missing"),
        ('{"players": 2, "turns": [{"inputs": [1], "postions": [5, 0]}]}', "did you mean 'positions'"),
        ('{"players": 2, "turns": [{"inputs": [1.5]}]}', "turn 1: 'inputs' holds [1.5]"),
        ("[" * 100 + "]" * 100, "nested"),
    ],
)
def test_a_bad_log_is_refused_with_its_line(files, line, says):
    done = run("replay", *files(EXACT, line))
    assert (done.exit_code, done.stdout) == (2, "")
    assert "log.jsonl:2:" in done.stderr
    assert says in done.stderr


def test_an_empty_log_is_refused(files):
    assert "the log holds no game" in run("replay", *files()).stderr
