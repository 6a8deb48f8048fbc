"""Routes and pieces: what docs/pieces.md says, the errors, and what can be proved without listing states."""

import json
from pathlib import Path

import pytest

from boardproof.model import BadInput, load_game, parse_game, replay
from boardproof.model.interpret import arrivals
from boardproof.model.language.lowering.piece_tables import _sorting_network
from boardproof.model.trace import start
from boardproof.reports.traces import parse_trace, trace_file
from boardproof.reports.wording.narrate import narrate
from support.verdicts import rows

EXAMPLES = Path(__file__).parents[2] / "examples"
RING = """[board.routes]
red = ["ry", "1..7", "r1..r3", "rh"]
blue = ["by", "5..8", "1..3", "b1..b3", "bh"]
"""


def game(red=(), blue=(), turn="move(roll(die))", pawn="", rules="", more="", board=RING):
    placed = f"placed = {json.dumps([list(red), list(blue)])}"
    return parse_game(
        f"format = 2\nplayers = 2\n{board}[dice.die]\nfaces = [1, 2, 3, 6, -2]\n"
        f"[pieces.pawn]\neach = 3\n{placed}\n{pawn}\n[turn]\ndo = '''{turn}'''\n[rules]\n{rules}\n{more}"
    )


def settled(open_game):
    """It compiles in a fraction of the time."""
    return open_game.settle(open_game.defaults)


def offered(roll, *parts, **named):
    """The spaces of the pieces that seat 1 may move."""
    run = start(settled(game(*parts, **named)), 2)
    run.begin_turn()
    run.give(roll)
    forced = [
        each.details["value"] for each in run.happenings if (each.kind, each.about) == ("forced", "piece")
    ]
    return set(run.need.options if run.need else forced)


def after(inputs, *parts, **named):
    return replay(settled(game(*parts, **named)), 2, {}, inputs, 1).last.pieces["pawn"]


@pytest.mark.parametrize(
    ("roll", "red", "blue", "settings", "expected"),
    [
        (1, [1, 2], [], {}, {2}),
        (1, [1, 2], [], {"rules": 'own_piece = "share"'}, {"ry", 1, 2}),
        (1, [2], [3], {"rules": 'occupied = "block"'}, {"ry"}),
        (3, [2], [], {"pawn": "enter = [6]"}, {2}),
        (6, [2], [], {"pawn": "enter = [6]", "rules": 'must_enter = "yes"'}, {"ry"}),
        (6, [2], [1], {"pawn": "enter = [6]", "rules": 'enter_onto = "block"'}, {2}),
        (2, [1, 4], [6], {"rules": 'occupied = "send_home"\nmust_capture = "yes"'}, {4}),
        (
            2,
            [1, 4],
            [6],
            {"rules": 'occupied = "send_home"\nmust_capture = "yes"', "turn": "move(roll(die), bumps=False)"},
            {"ry", 1, 4},
        ),
        (2, [4], [], {"rules": 'must_move = "no"'}, {"ry", 4, "pass"}),
        (3, [3, 4], [6, 6], {"rules": 'blockade = "no_landing"', "pawn": "enter = [6]"}, {4}),
        (3, [3, 4], [6, 6], {"rules": 'blockade = "no_passing"', "pawn": "enter = [6]"}, set()),
        (2, [1, 2, 2], [], {"rules": 'blockade = "bars_owner"\nown_piece = "share"'}, {2}),
        (2, [7, "r1", "rh"], [], {"rules": 'lane_jump = "no"'}, {"r1"}),
        (3, ["r2", "rh", "rh"], [], {}, set()),
        (1, ["r1", "r2", "rh"], [], {"pawn": "goal_spaces = 3"}, {"r2"}),
        (2, [1, 2], [], {"pawn": 'only_if = "target(piece, steps) != 3"'}, {2}),
    ],
)
def test_which_pieces_may_move(roll, red, blue, settings, expected):
    assert offered(roll, red, blue, **settings) == expected


@pytest.mark.parametrize(
    ("inputs", "red", "blue", "settings", "expected"),
    [
        ([6], [], [1, 1], {"pawn": "enter = [6]", "rules": 'occupied = "send_home"'}, (1, "by")),
        ([1, 2], [2], [3], {"rules": 'occupied = "bump"'}, (3, 2)),
        ([3, "r2"], ["r2"], [], {"rules": 'overshoot = "bounce"'}, ("r3", "by")),
        ([-2], [1], [], {}, ("ry", "by")),
        ([-2], [1], [], {"rules": 'before_start = "wrap"'}, (7, "by")),
        ([-2], [2], [8], {"rules": 'before_start = "wrap"\noccupied = "send_home"'}, (8, "by")),
        (
            [3, 1],
            [1],
            [],
            {"rules": 'occupied = "share"', "more": "[spaces.gate]\nat = 2\nstop = true"},
            (2, "by"),
        ),
        (
            [1],
            [1],
            [],
            {"rules": 'occupied = "share"', "more": '[spaces.on]\nat = 2\ndo = "move(3, piece=piece)"'},
            (5, "by"),
        ),
    ],
)
def test_where_the_foremost_pieces_end(inputs, red, blue, settings, expected):
    assert tuple(row[-1] for row in after(inputs, red, blue, **settings)) == expected


def test_the_last_piece_home_wins_and_shared_ones_win_for_all():
    assert replay(game(["r3", "rh", "rh"]), 2, {}, [1]).winners == (1,)
    team = parse_game(
        'format = 2\nplayers = 3\nboard.track = [0, 1]\npieces.owl.shared = 2\nturn.do = "move(1)"'
    )
    assert replay(team, 3, {}, [], 2).winners == (1, 2, 3)


def test_one_piece_each_keeps_positions():
    turn = replay(parse_game(f'format = 2\nplayers = 2\n{RING}[turn]\ndo = "move(2)"'), 2, {}, [], 2).last
    assert (turn.positions, turn.pieces) == ((2, 6), {})


def test_block_needs_no_table_of_pieces():
    text = 'format = 2\nplayers = 2\nboard.track = [0, 5]\nturn.do = "move(1)"\nrules.occupied = "block"'
    assert replay(parse_game(text), 2, {}, [], 2).last.positions == (1, 0)


def test_a_capture_is_told_and_saved():
    played = game([1], [3], rules='occupied = "send_home"')
    trace = replay(played, 2, {}, [2, 1], 1)
    told = "Player 1 rolls 2, moves the pawn from 1 to 3 and sends Player 2's pawn from 3 back to by."
    assert narrate(played, trace.last) == told
    saved = json.loads(trace_file(played, trace))
    assert saved["turns"][0]["pieces"] == {"pawn": [["ry", "ry", 3], ["by", "by", "by"]]}
    saved["turns"][0]["pieces"]["pawn"][0].reverse()
    assert parse_trace(json.dumps(saved), played).inputs == (2, 1)
    saved["turns"][0]["pieces"]["pawn"][0][0] = 4
    with pytest.raises(BadInput):
        parse_trace(json.dumps(saved), played)


@pytest.mark.parametrize("size", range(1, 11))
def test_the_network_sorts(size):
    """It sorts all numbers if it sorts all rows of 0 and 1."""
    for bits in range(1 << size):
        row = [bits >> place & 1 for place in range(size)]
        for low, high in _sorting_network(size):
            row[low], row[high] = sorted((row[low], row[high]))
        assert row == sorted(row)


@pytest.mark.parametrize(
    ("settings", "code", "words"),
    [
        ({"turn": "if me.at == 3: skip(1)"}, "code-type", "several pieces"),
        ({"turn": "move(pawn[0] + 1)"}, "code-type", "is a piece"),
        ({"turn": "if pawn[0] == 1: skip(1)"}, "code-type", "cannot be compared"),
        ({"turn": "move(1, piece=3)"}, "code-type", "a piece is needed"),
        ({"turn": "go_to(3, who=2)"}, "code-arguments", "which piece"),
        ({"turn": "skip(pawn[0].progres)"}, "unknown-name", "a piece has no"),
        ({"more": '[claims.c]\nalways = "here != 3"'}, "code-type", "between turns none is"),
        ({"pawn": 'only_if = "movable(1)"'}, "code-recursion", "this very condition"),
        ({"red": ["b1"]}, "off-board", "not on the route"),
        ({"red": [1, 2, 3, 4]}, "bad-value", "lists 4 spaces"),
        ({"pawn": "shared = 2"}, "bad-value", "both 'each' and 'shared'"),
        ({"pawn": "goal_spaces = 20"}, "bad-value", "no room"),
        ({"rules": 'occupied = "swap"'}, "bad-value", "another player's start"),
        ({"board": '[board.routes]\nred = ["a", "b", "a"]\nblue = ["c", "d"]\n'}, "bad-value", "twice"),
        ({"board": '[board.routes]\nred = ["a", "b"]\n'}, "bad-value", "2 players need"),
    ],
)
def test_a_mistake_is_named(settings, code, words):
    with pytest.raises(BadInput) as caught:
        game(**settings)
    assert any(each.code == code and words in each.message for each in caught.value.problems)


def test_format_1_keeps_its_own_names_and_is_told_of_the_new():
    old = "players = 2\nboard.track = [0, 5]\ncounters.pieces.range = [0, 1]\n"
    old += 'turn.do = "piece = 1; move(piece)"\n'
    own = '[questions.blockade]\nreadings = { a = "A.", b = "B." }'
    assert parse_game(old + own).questions["blockade"].readings == ("a", "b")
    for new in ("pieces.pawn.each = 2", 'rules.occupied = "block"', "money.cash.total = 5"):
        with pytest.raises(BadInput, match="format = 2"):
            parse_game(old + new)


SMALL_RACE = {"pawn": "enter = [1, 6]", "rules": 'occupied = "send_home"', "turn": "move(abs(roll(die)))"}


def test_the_solver_keeps_pieces_apart_and_shows_that_the_race_can_end():
    found = rows(game(**SMALL_RACE), 2, "no_shared_spaces", "can_finish", certify=True, exhaustive=False)
    assert [(row.verdict, row.certificate) for row in found.values()] == [("proved", True)] * 2


@pytest.mark.parametrize(("bumps", "verdict"), [(True, "proved"), (False, "refuted")])
def test_pieces_that_meet_until_a_space_has_acted_are_apart_between_turns(bumps, verdict):
    slide = f"[spaces.slide]\nat = [2]\ndo = 'move(1, piece=piece, bumps={bumps})'"
    sliding = settled(game(**SMALL_RACE, more=slide))
    assert rows(sliding, 2, "no_shared_spaces", exhaustive=False)["no_shared_spaces"].verdict == verdict


def test_a_race_that_can_lock_is_not_proved_to_end():
    """Neither can ever roll the 1 that the last space needs."""
    locked = game(**SMALL_RACE | {"turn": "move(max(2, roll(die)))"})
    assert rows(locked, 2, "can_finish", exhaustive=False)["can_finish"].verdict != "proved"
    assert rows(locked, 2, "can_finish")["can_finish"].verdict == "refuted"


def test_a_jump_can_put_pieces_together():
    jumping = game(**SMALL_RACE, board="[board]\njumps = { 2 = 6 }\n" + RING)
    assert rows(jumping, 2, "no_shared_spaces", exhaustive=False)["no_shared_spaces"].verdict == "refuted"


def test_a_shared_piece_that_is_chosen_is_not_called_a_players():
    text = """format = 2
    players = 2
    board.track = [0, 9]
    pieces.pawn.each = 1
    pieces.ghost.shared = 1
    turn.do = "move(1, piece=choose([x for x in pieces_at(0) if x.owner in [0, me]], name='piece'))"
    """
    haunted = parse_game(text)
    told = narrate(haunted, replay(haunted, 2, {}, [0], 1).last)
    assert told == "Player 1 chooses the shared piece and moves the ghost from 0 to 1."


def test_a_seat_that_cannot_win_is_named():
    text = 'format = 2\nplayers = 2\nboard.track = [0, 2]\npieces.pawn.each = 2\nturn.do = "move(2)"'
    row = rows(parse_game(text), 2, "every_seat_can_win")["every_seat_can_win"]
    assert (row.verdict, row.detail, row.trace) == ("refuted", "no game ends so that player 2 wins", None)


def test_ur_has_as_many_positions_as_is_published():
    """248 with one stone each, from the side of the player to throw. In 31 of them a stone is home."""
    run = start(settled(load_game(EXAMPLES / "ur.toml", params={"stones": 1})), 2)
    between = {each.run.key() for each in arrivals(run, across_turns=True) if each.run.status == "between"}
    assert len(between) == 2 * (248 - 31)
