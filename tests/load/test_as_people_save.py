"""However a file was saved or typed, it gives the clean file's game."""

import codecs
import re
import unicodedata

import pytest

from boardproof.model import load_game, parse_game

CLEAN = '''\
format = 1
name = "Über den Fluß 渡河"
players = [2, 4]
[board]
track = [0, 30]
jumps = { 12 = 21, 27 = 8 }
[dice."würfel"]
faces = [1, 2, 3]
[decks.cards]
cards = { 2 = 4, -3 = 2 }
[counters."очки"]
range = [0, 1000]
shared = true
[spaces.setback]
at = [6, 23]
do = """
if очки < 3:
    очки += 1
move(draw(cards))
"""
[turn]
do = "move(roll(würfel))"
[rules]
overshoot = "stay"
before_start = ["stop", "stay"]
[claims.can_finish]
expect = "holds"
'''
SAVED = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "notepad's unicode": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
}
TYPED = {
    "tabs": CLEAN.replace("    ", "\t").replace(" = ", "\t=\t"),
    "indented": re.sub(r"(?m)^", "  ", CLEAN),
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "in a Markdown fence": f"```toml\n{CLEAN}```\n",
    "no last newline": CLEAN.rstrip(),
    "no-break spaces": CLEAN.replace(" = ", "\xa0=\xa0").replace("    ", "\xa0" * 4),
    "bare keys in any script": CLEAN.replace('"würfel"', "würfel").replace('"очки"', "очки"),
    "plus signs": CLEAN.replace("[1, 2, 3]", '["+1", +2, "3"]').replace("{ 2 = 4", '{ "+2" = "4"'),
    "leading zeros": CLEAN.replace("[6, 23]", "[06, 23]").replace("12 = 21", "012 = 21"),
    "minus sign": CLEAN.replace("-3", "−3"),
    "underscores": CLEAN.replace("1000", "1_000"),
    "upper-case keys": re.sub(r"(?m)^\[?[a-z_]+(?= =|[].])", lambda key: key[0].upper(), CLEAN),
    "one heading in another case": CLEAN.replace("[spaces.setback]\nat =", "[SPACES.setback]\nat =").replace(
        'do = """', '[spaces.Setback]\ndo = """'
    ),
    "title-case values": re.sub(r'"(stay|stop|holds)"|true|can_finish', lambda word: word[0].title(), CLEAN),
    "trailing commas": CLEAN.replace("8 }", "8, }").replace("23]", "23,]"),
    "dotted keys": CLEAN.replace("jumps = { 12 = 21, 27 = 8 }", "jumps.12 = 21\njumps.27 = 8"),
    "a long inline table": CLEAN.replace("{ 12 = 21, 27 = 8 }", "{\n  12 = 21, # up\n  27 = 8,\n}"),
}


def meaning(game):
    return re.sub(r"\bline=\d+|\blines=\([\d, ]*\)", "", repr(game))


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_it_is_saved(way, tmp_path):
    path = tmp_path / "game.toml"
    path.write_bytes(SAVED[way])
    assert load_game(path) == parse_game(CLEAN)


@pytest.mark.parametrize("way", TYPED)
def test_a_file_as_it_is_typed(way):
    assert TYPED[way] != CLEAN
    assert meaning(parse_game(TYPED[way])) == meaning(parse_game(CLEAN))
