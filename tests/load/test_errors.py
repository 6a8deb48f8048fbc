"""Each mistake gives one error, with its code, its line, the value found and a fix."""

import pytest

from boardproof.model import BadInput, load_game, parse_game

SOUND = """\
format = 1
name = "Race"
players = [2, 4]
[board]
track = [0, 30]
jumps = { 12 = 21, 27 = 8 }
[dice.die]
faces = [1, 2, 3]
[decks.verses]
cards = { 1 = 5, -3 = 2 }
[items.gems]
kinds = ["red", "blue"]
supply = 2
[counters.score]
range = [0, 9]
[spaces.setback]
at = [
  6,
  23,
]
do = "move(-3)"
[turn]
do = '''
move(roll(die) + draw(verses))
if here == 6: take(red)
score = 1
'''
[rules]
overshoot = "stay"
"""
LAST = 'overshoot = "stay"'
GRAPH = 'start = "s"\npaths = [["s", 6, 8, 12, 21, 23, 27]]'


def problems(text):
    with pytest.raises(BadInput) as raised:
        parse_game(text, "game.toml")
    return raised.value.problems


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "shown"),
    [
        ("format = 1", "format = 3\nfuture = 1", "newer-format", 1, "format 3"),
        ('"Race"', "“Race”", "smart-quotes", 2, "“Race”"),
        ('"Race"', '"Race”', "smart-quotes", 2, "Race”"),
        ("'''\nmove", "‘‘‘\nmove", "smart-quotes", 23, "‘‘‘"),
        ('"Race"', '"Race', "syntax", 2, "no closing quote"),
        ('"Race"', '"C:\\games"', "syntax", 2, "backslash"),
        ('"Race"', "The Race", "needs-quotes", 2, "The"),
        ("players = [2, 4]\n", "", "missing-key", 1, "players"),
        ("[2, 4]", "[4, 2]", "bad-value", 3, "[2, 4]"),
        ("[2, 4]", '"2-4"', "wrong-type", 3, "2-4"),
        ("[2, 4]", "0", "bad-value", 3, "0 players"),
        ("[board]", "[bord]", "unknown-key", 4, "did you mean 'board'"),
        ("[board]", "[board", "syntax", 4, "']'"),
        ("[0, 30]", "[0, 30", "syntax", 5, "never closed"),
        ("[0, 30]", "[0 30]", "syntax", 5, "comma"),
        ("[0, 30]", "[0, 30]\ngoal = 29", "bad-value", 6, "29"),
        ("track = [0, 30]", "track: [0, 30]", "syntax", 5, "track:"),
        ("track = [0, 30]", GRAPH + '\ngoal = "ss"', "off-board", 7, "did you mean 's'"),
        ("track = [0, 30]", GRAPH.replace("6,", "6, 6,"), "bad-value", 6, "itself"),
        ("12 = 21", "12 = 31", "off-board", 6, "31"),
        ("12 = 21", "12 = 12", "jump-to-itself", 6, "12"),
        ("12 = 21", "12 = 21, 12 = 3", "duplicate-key", 6, "12"),
        ("12 = 21", '12 = 21, "+12" = 3', "two-effects", 6, "12"),
        ("roll(die)", "roll(dye)", "unknown-name", 24, "did you mean 'die'"),
        ("faces", "facs", "unknown-key", 8, "did you mean 'faces'"),
        ("[1, 2, 3]", "[]", "empty-die", 8, "die"),
        ("[1, 2, 3]", "[1, 2.5]", "wrong-type", 8, "2.5"),
        ("[1, 2, 3]", "[1, true]", "wrong-type", 8, "true"),
        ("{ 1 = 5, -3 = 2 }", "{ 1 = 0 }", "empty-deck", 10, "verses"),
        ("-3 = 2", "-3 = -2", "bad-value", 10, "-2"),
        ("supply = 2", "supply = { red = 1 }", "missing-key", 13, "blue"),
        ("supply = 2", "supply = 2\nSupply = 3", "duplicate-key", 14, "line 13"),
        ('"blue"', '"score"', "name-clash", 14, "line 12"),
        ("counters.score", "counters.here", "name-clash", 14, "here"),
        ("counters.score", "counters.my-score", "bad-name", 14, "my_score"),
        ("[0, 9]", "[0, 9]\nstart = 10", "bad-value", 16, "10"),
        ("[0, 9]", '[0, 9]\nper = "gem"', "unknown-name", 16, "did you mean 'gems'"),
        ("spaces.setback", "spaces.score", "name-clash", 16, "score"),
        ("[spaces.setback]", "[[spaces]]", "syntax", 16, "double brackets"),
        ("  23,", "  99,", "off-board", 19, "99"),
        ("  23,", "  27,", "two-effects", 19, "27"),
        ("  23,", "  23\n  24", "syntax", 20, "comma"),
        ("take(red)", "take(rde)", "unknown-name", 25, "red"),
        ("take(red)", "take(“red”)", "smart-quotes", 25, "“red”"),
        ("score = 1", "if here:\n    if here:\n        skip(1)\n\tskip(1)", "mixed-indent", 23, "tab"),
        ('"stay"', "stay", "needs-quotes", 29, 'write "stay"'),
        ('"stay"', '"sty"', "unknown-name", 29, "did you mean 'stay'"),
        ('"stay"', '"walk_on"', "bad-value", 29, "walk_on"),
        ('"stay"', "[]", "bad-value", 29, "no reading"),
        ("overshoot", "overshot", "unknown-key", 29, "did you mean 'overshoot'"),
        (LAST, "[turn]\ndo = 'pass'", "duplicate-key", 29, "line 22"),
        (LAST, "[board.jumps]\n1 = 2", "duplicate-key", 29, "line 6"),
        (LAST, "[board.track.x]", "duplicate-key", 29, "track"),
        (LAST, "[claims.turn_end]\nexpect = 'fails'", "missing-key", 29, "'turn_ends'"),
        (LAST, "[claims.turn_ends]\nalways = 'here > 0'", "name-clash", 30, "built-in"),
        (LAST, "[claims.turn_ends]\nexpect = 'hold'", "unknown-name", 30, "'holds'"),
        (LAST, "[questions.mine]\nask = 'Why?'", "missing-key", 29, "readings"),
    ],
)
def test_one_mistake_gives_one_error(old, new, code, line, shown):
    text = SOUND.replace(old, new, 1)
    (problem,) = problems(text)
    assert (problem.code, problem.file, problem.line) == (code, "game.toml", line)
    assert shown in f"{problem.message} {problem.fix}"
    assert problem.excerpt == text.split("\n")[line - 1].strip()


def test_errors_of_syntax_structure_and_language_come_in_one_run():
    text = SOUND
    for old, new in [
        ('"Race"', "“Race”"),
        ("12 = 21", "12 = 99"),
        ("[1, 2, 3]", "[]"),
        ("supply", "suply"),
        ("[0, 9]", "[0 9]"),
        ("move(-3)", "mvoe(-3)"),
        ("take(red)", "take(green)"),
        ('"stay"', '"sty"'),
    ]:
        text = text.replace(old, new, 1)
    assert [problem.line for problem in problems(text)] == [2, 6, 8, 13, 15, 21, 25, 29]


def test_a_broken_declaration_does_not_hide_an_unrelated_name():
    text = SOUND.replace("[0, 30]", "[30]").replace("score = 1", "skip(scoer)")
    assert [(problem.code, problem.line) for problem in problems(text)] == [
        ("wrong-type", 5),
        ("unknown-name", 26),
    ]


@pytest.mark.parametrize(
    ("old", "new", "code", "limit"),
    [
        ("format = 1", "#" * 2**20, "limit-file", "1 MB"),
        ("[0, 30]", "[0, 10000]", "limit-spaces", "10,000"),
        ("track = [0, 30]", f"start = 0\npaths = [{list(range(10_001))}]", "limit-spaces", "10,000"),
        ("[2, 4]", "[2, 9]", "limit-players", "8"),
        ("1 = 5", "1 = 999", "limit-cards", "1,000"),
        ("[0, 9]", "[0, 1000001]", "limit-number", "1,000,000"),
        ("[0, 9]", f"[-{'9' * 5000}, 9]", "limit-number", "1,000,000"),
        ("1 = 5", "2000000 = 5", "limit-number", "1,000,000"),
        ("score = 1", "score = 2000000", "limit-number", "1,000,000"),
        ("[0, 9]", "[" * 100_000, "limit-nesting", "30"),
        ("[0, 9]", "{a=" * 50_000, "limit-nesting", "30"),
        ("range", "a." * 50_000 + "a", "limit-nesting", "30"),
        ("[1, 2, 3]", str([1] * 100_000), "limit-entries", "70,000"),
        ("score = 1", "score = 1\n" * 20_000, "limit-code", "60,000"),
        ("score = 1", f"score = sum(1 {'for p in players ' * 25})", "limit-code", "600,000"),
        ("score = 1", "for a in range(100):\n  for b in range(100):\n    move(a)", "limit-code", "600,000"),
        ("score = 1", "score = " + "-(" * 50_000 + "1" + ")" * 50_000, "limit-nesting", "30"),
    ],
    ids=lambda value: value[:16],
)
def test_a_file_past_a_limit_is_refused_with_the_limit_named(old, new, code, limit):
    (problem,) = problems(SOUND.replace(old, new, 1))
    assert problem.code == code
    assert limit in problem.message
    assert len(str(problem)) < 800


def test_a_file_at_the_limits_loads():
    text = SOUND.replace("[0, 30]", "[1, 10000]").replace("[2, 4]", "8").replace("1 = 5", "1 = 998")
    game = parse_game(text.replace("[0, 9]", "[-1000000, 1000000]").ljust(2**20, "#"))
    assert (len(game.board.layout.spaces), game.players) == (10_000, (8,))


def test_the_nearest_of_thousands_of_names_is_suggested():
    spaces = [f"room{n}_door" for n in range(9000)]
    (problem,) = problems(
        f"players = 1\nturn.do = 'move(1)'\n[board]\npaths = {spaces}\nstart = 'room777_dor'"
    )
    assert problem.fix == "did you mean 'room777_door'?"


def test_a_flood_of_errors_is_cut_short():
    found = problems("key = what\n" * 5000)
    assert (len(found), found[-1].code) == (101, "too-many-errors")


@pytest.mark.parametrize(
    ("content", "code", "line"),
    [
        (SOUND.replace("setback", "rückwärts").encode("cp1252"), "bad-encoding", 16),
        (SOUND.encode("utf-16")[:-1], "bad-encoding", 29),
        (b"PK\x03\x04word/document.xml", "not-text", 1),
        (SOUND.encode() + b"\0", "not-text", 30),
    ],
    ids=["cp1252", "cut short", "docx", "zero byte"],
)
def test_bytes_that_are_no_text(content, code, line):
    assert [(problem.code, problem.line) for problem in problems(content)] == [(code, line)]


def test_an_error_cannot_steer_the_terminal():
    (problem,) = problems(SOUND.replace("supply = 2", 'supply = 2\n"\\u001b[2J" = 1 # \x1b[2J'))
    assert "\x1b" not in str(problem)
    assert "\\x1b[2J" in problem.message


def test_a_path_that_is_no_game_file(tmp_path):
    (tmp_path / "race.toml").write_text(SOUND)
    for path, code, fix in [
        (tmp_path / "rase.toml", "no-file", "race.toml"),
        (tmp_path, "unreadable-file", "a file in it"),
        ("uncle-wiggly", "no-file", "uncle-wiggily"),
        ("x" * 5000, "unreadable-file", "check the path"),
    ]:
        with pytest.raises(BadInput) as raised:
            load_game(path)
        (problem,) = raised.value.problems
        assert problem.code == code
        assert fix in problem.fix
