"""Tiny games for the tests of the reports and the command line."""

from functools import cache

from boardproof.model.load import parse_game

LADDERS = """
format = 1
name = "Ladders"
players = [2, 3]
[board]
track = [0, 12]
jumps = { 4 = 9, 11 = 2 }
[dice.die]
faces = [1, 2, 3, 4]
[spaces.mud]
at = [6]
do = "move(-3)"
assumed = "The box shows no mud."
[turn]
do = "move(roll(die))"
[rules]
occupied = "bump"
overshoot = ["stay", "win", "bounce"]
"""

TOWN = """
format = 1
name = "Town"
players = 2
[board]
assumed = "There is no picture of the board."
start = "home"
goal = "park"
goal_needs = "count(fruit) == 1"
paths = [["home", "a", "corner_shop", "b", "park"], ["a", "c", "d", "b"]]
[dice.spinner]
faces = [1, 2, 3]
[items.fruit]
kinds = ["pear", "plum"]
supply = 1
hold = 1
[spaces.shop]
at = ["corner_shop"]
stop = true
do = 'take(choose(fruit, name="fruit"))'
[turn]
do = "move(roll(spinner))"
"""

TALLY = """
format = 1
name = "Tally"
players = 2
[dice.coin]
faces = [0, 1]
[counters.score]
range = [0, 3]
start = 0
[setup]
do = "next_turn(highest(coin))"
[turn]
do = '''
score += roll(coin)
if score >= (2 if target == "low" else 3): win()
'''
[questions.target]
ask = "What score wins?"
readings.low = "Two points win."
readings.high = "Three points win."
"""

WHIRLPOOL = """
format = 1
name = "Whirlpool"
players = 1
[board]
track = [0, 5]
jumps = { 1 = 3, 3 = 1 }
[dice.die]
faces = [1, 2]
[turn]
do = "move(roll(die))"
"""


@cache
def small(text):
    return parse_game(text, "small.toml")


def race(goal, luck, do=None, **rules):
    """A bare track for 1 to 4 players. `luck` is the faces of a die, or the cards of a deck, named `it`."""
    table, verb = ("decks", "draw") if luck.startswith("cards") else ("dice", "roll")
    head = f'format = 1\nname = "Race"\nplayers = [1, 4]\n[board]\ntrack = [0, {goal}]\n'
    turn = f"[turn]\ndo = '''\n{do or f'move({verb}(it))'}\n'''\n"
    return small(f"{head}[{table}.it]\n{luck}\n{turn}").settle(rules)
