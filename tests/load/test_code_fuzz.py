"""Any code of the right grammar, however ill-typed, is refused with a located error or else plays."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from boardproof.model import BadInput, parse_game
from boardproof.model.trace import start

BOARDS = [
    "board = { track = [0, 6], jumps = { 1 = 4 } }\nspaces.wells.at = [2, 3]\nspaces.mill.at = [5]",
    "board = { start = 's', goal = 'g', paths = [['s', 2, 'mill', 'g'], [2, 'g']] }\nspaces.wells.at = 2",
    "board = { start = 1, goal = 9, paths = [[1, 2, 0, 9]] }\nspaces.wells.at = [2, 9]\nspaces.mill.at = 0",
    "",
]
TABLES = """
players = 2
dice.die.faces = [0, 2, "red"]
decks.deck.cards = { -1 = 1, gust = { do = "x = 1" } }
items.gems = { kinds = ["red", "blue"], supply = 1, hold = 1 }
counters.x = { range = [-3, 3] }
counters.seen = { range = [0, 2], per = "gems", shared = true }
questions.pace.readings = { slow = "No.", fast = "Yes." }
"""
# Each capital stands for one of its forms: number, player, kind, space, condition, list and statement.
FORMS = {
    "N": "0|1|2|-1|x|a|here|steps|me.x|seen[K]|roll(die)|draw(deck)|len(L)|sum(L)|max(L)|L[N]|count(gems,P)|"
    "supply(K)|P.at|P.x|(N+N)|(N*N)|(N//N)|(N%N)|choose(L)|act(N)|abs(N)|(N if C else N)",
    "P": "me|me|2|b|choose(others)|highest(die)|choose(L)",
    "K": "red|blue|'red'|b|choose(gems)|roll(die)",
    "S": "2|here|start|goal|mill|P.at|choose(wells)|N",
    "C": "N < N|N == N|has(K,P)|(not C)|(C and C)|(C or C)|N in L|pace == 'fast'|L == []|any(C for b in L)|L",
    "L": "players|others|gems|wells|some|[]|[N,N]|[K]|[P]|[b for b in L if C]|(L if C else L)",
    "T": "a = N|x = N|P.x += N|b = P|b = K|some = L|a, x = L|seen[K] = N|move(N,P)|move(N,way=S)|go_to(S)|"
    "swap(P)|take(K,P)|put_back(K)|give(K,P,P)|skip(N)|next_turn(P)|win(L)|end_turn()|return N|break",
}
GRAMMAR = {symbol: forms.split("|") for symbol, forms in FORMS.items()}


def expand(symbol, luck, depth=0):
    forms = GRAMMAR[luck.choice("NPKSCL") if symbol != "T" and luck.random() < 0.03 else symbol]
    form = luck.choice([form for form in forms if depth < 2 or form.islower() or form.isdigit()] or ["1"])
    return "".join(expand(mark, luck, depth + 1) if mark in GRAMMAR else mark for mark in form)


def block(luck, indent=""):
    lines = []
    for _ in range(luck.randint(1, 2)):
        if len(indent) < 2 and luck.random() < 0.4:
            condition, members = expand("C", luck), expand("L", luck)
            head = luck.choice([f"if {condition}:", f"while {condition}:", f"for b in {members}:"])
            lines += [indent + head, *block(luck, indent + " ")]
        else:
            lines.append(indent + expand("T", luck))
    return lines


def game_text(luck):
    locals_ = ["a = 1", "b = me", "some = [1, 2]"]
    turn = "\n".join([*locals_, *block(luck)])
    action = "\n".join([*locals_, *(block(luck) if luck.random() < 0.2 else ()), "return n"])
    claim = "all(C for a in [1] for b in players)".replace(
        "C", expand("C", luck) if luck.random() < 0.2 else "1"
    )
    return (
        f'{TABLES}{luck.choice(BOARDS)}\nturn.do = """{turn}"""\nclaims.mine.always = "{claim}"\n'
        f'actions.act = {{ takes = ["n"], do = """{action}""" }}'
    )


def loads_and_plays(luck):
    text = game_text(luck)
    try:
        run = start(parse_game(text), 2)
    except BadInput as error:
        assert all(problem.line and "is ," not in problem.message for problem in error.problems), text
        return False
    for _ in range(30):
        if run.need:
            run.give(luck.choice(list(run.need.options)))
        elif run.status == "between":
            assert all(run.evaluate(clause.term) in (0, 1) for clause in run.system.claims["mine"])
            run.begin_turn()
    assert run.status != "stuck", text
    return True


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.randoms(use_true_random=False))
def test_any_code(luck):
    loads_and_plays(luck)


def test_the_generated_code_is_sometimes_sound_and_sometimes_not():
    assert {loads_and_plays(random.Random(seed)) for seed in range(20)} == {True, False}
