"""`can_finish` by a ranking function and a strategy: found for sound games, and for no broken one.

No search runs in most of these, so nothing but the obligations stands between a broken rule and "proved".
"""

import json
from dataclasses import replace
from itertools import product

import pytest

from boardproof.model.build import build
from boardproof.model.load import load_game, parse_game
from boardproof.model.native import Path
from boardproof.model.terms import Const, Load
from boardproof.proofs.certificates import certificate_files, recheck
from boardproof.proofs.certificates.index import joined, scripts
from boardproof.proofs.jobs import Runner, Settings
from boardproof.proofs.liveness.by_ranks import prove_termination
from boardproof.proofs.liveness.dead_end import dead_end
from boardproof.proofs.liveness.strategy.by_progress import by_counters
from boardproof.proofs.liveness.strategy.obligations import Descent
from boardproof.proofs.liveness.strategy.rank import Rank
from boardproof.proofs.liveness.strategy.search import find_strategy
from boardproof.proofs.liveness.symmetry import likely_renaming
from boardproof.proofs.smt.prover import Prover, Round
from boardproof.proofs.smt.targets import Ends
from support.verdicts import checked, rows

DIE = "[dice.die]\nfaces = [1, 2, 3]\n"


def game(turn="move(roll(die))", *tables, players=2, goal=12, jumps="", dice=DIE, **rules):
    settled = "".join(f"{question} = '{reading}'\n" for question, reading in rules.items())
    board = f"[board]\ntrack = [0, {goal}]\njumps = {{ {jumps} }}\n"
    return parse_game(
        f"name = 'Test'\nplayers = {players}\n{board}{dice}[turn]\ndo = '''\n{turn}\n'''\n"
        f"{''.join(tables)}[rules]\n{settled}"
    )


def prover_of(game):
    return Prover(build(game, game.players[0], game.declared_open), Settings())


def strategy_of(game, prover=None):
    return find_strategy(prover or prover_of(game), Settings(effort=0.3))


@pytest.mark.parametrize("occupied", ["share", "bump", "send_home", "return"])
def test_dice(occupied):
    assert strategy_of(game(occupied=occupied))
    assert not strategy_of(game(occupied=occupied, jumps="9 = 1, 10 = 1, 11 = 1"))


def test_a_pit_that_a_lone_player_can_walk_past_bars_the_proof():
    assert not strategy_of(game("if here != 5:\n    move(roll(die))"))


def test_players_who_must_let_each_other_out():
    pits = "if here not in [4, 8] or any(p.at == here for p in others):\n    move(roll(die))"
    assert len(strategy_of(game(pits, players=3)).distances) == 3
    assert not strategy_of(game(pits, players=2))


def test_the_others_need_not_make_way():
    steps, single = "move(roll(die) if me == 1 else 5 - here)", "[dice.die]\nfaces = [1]\n"
    assert not strategy_of(game(steps, dice=single, occupied="return"))


@pytest.mark.parametrize(
    ("otherwise", "holds"),
    [
        ("skip(300)", True),
        ("skip(1, who=1)", False),
        ("skip(300, who=1)\n    skip(9)", False),
        ("next_turn()", False),
    ],
)
def test_a_turn_that_never_comes_counts_for_nothing(otherwise, holds):
    assert bool(strategy_of(game(f"if me == 1:\n    move(roll(die))\nelse:\n    {otherwise}"))) == holds


def test_no_card_can_be_counted_on():
    def drawing(cards):
        return game("move(draw(deck))", f"[decks.deck]\ncards = {{ {cards} }}\n", dice="", overshoot="win")

    assert strategy_of(drawing("1 = 2, 3 = 1"))
    assert not strategy_of(drawing("1 = 1, -1 = 1"))


@pytest.mark.parametrize(("length", "holds"), [(2, True), (0, False)])
def test_every_reading_needs_a_way_on(length, holds):
    question = "[questions.q]\nreadings.a = 'A.'\nreadings.b = 'B.'\n"
    turn = f"move({length} if q == 'b' and here == 7 else roll(die))"
    assert bool(strategy_of(game(turn, question))) == holds


COLUMNS = """format = 2
players = 2
params.height = { 1 = 9, 2 = 12, 3 = 9 }
dice.die.faces = [1, 2, 3]
counters.square = { per = [1, 3], range = [0, 40] }
turn.do = '''
n = roll(die)
if all(p.square[n] < height[n] for p in players): square[n] += 1
if sum(square[k] == height[k] for k in height) >= NEEDED: win()
'''
"""
TOLLS = """format = 2
players = 2
board.loop = [0, 7]
dice.die.faces = [1, 2]
money.cash = { start = 20, total = 60 }
spaces.go = { at = 0, passing = true, do = "collect(2)" }
spaces.toll = { at = [3, 6], do = "if not pay(1 + (here == 3) * EXTRA): win_by(cash)" }
turn.do = "move(roll(die))"
rules.occupied = "share"
"""


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        (COLUMNS.replace("NEEDED", "2"), True),
        (COLUMNS.replace("NEEDED", "3"), False),  # each can close a column that the other needs
        (TOLLS.replace("EXTRA", "1"), True),
        (TOLLS.replace("EXTRA", "0"), False),  # a lap pays for both tolls
    ],
)
def test_a_counter_that_rises_or_can_be_drained_is_a_measure(text, holds):
    prover = prover_of(parse_game(text))
    prover.strengthen(Round.STOCKS)
    assert bool(by_counters(prover, Settings(effort=0.3))) == holds


def test_a_halt_is_no_end():
    counter = "[counters.x]\nrange = [0, 3]\n"
    assert not strategy_of(game("x += roll(die)", counter))


def test_symmetry_is_proved_and_not_assumed():
    def is_symmetric(turn):
        prover = prover_of(game(turn, players=3, occupied="bump"))
        prover.strengthen(Round.BASIC)
        trial = replace(found, distances=(Const(0),) * 3, renaming=likely_renaming(prover.system))
        reduction = Descent(prover.encoding, prover.layers, trial).reduction
        return all(prover.session.refutes(each.formulas) for each in reduction.of_play())

    found = strategy_of(game())
    assert is_symmetric("move(roll(die))")
    assert not is_symmetric("move(roll(die) if me != 3 else 0)")
    assert not is_symmetric("move(roll(die))\nif any(p == 2 and p.at == 4 for p in others):\n    move(1)")


def test_to_give_way_is_to_make_the_rank_fall():
    prover = prover_of(game("skip(1)\nmove(roll(die))", players=3))
    encoding, formulas, boundary = prover.encoding, prover.encoding.formulas, prover.system.boundary
    rank, after = Rank(encoding, prover.system.variables["at"].cells, {}), encoding.any_state(boundary)
    for seat, short in product((1, 2, 3), (0, 1)):
        before = {**encoding.state_at(boundary), "turn": (seat,)}
        waits, gives_way = formulas.negate(rank.leads(seat, before)), rank.gives_way(seat, before, after)
        rises = formulas.negate(rank.falls(boundary, before, boundary + short, after))
        assert prover.session.refutes([waits, formulas.negate(rank.trails(seat, before))])
        assert prover.session.refutes([waits, gives_way, rises])
        assert not prover.session.refutes([waits, gives_way])


def test_turns_end_by_symmetry_unless_enough_pieces_can_bump_in_a_ring():
    def proof(jumps):
        return prove_termination(prover_of(game(players=5, jumps=jumps, occupied="bump")), Ends("turn_ends"))

    assert any(getattr(reason, "renaming", None) for reason in proof("3 = 9").argument.reasons)
    assert not proof("3 = 7")


def test_a_rank_may_not_read_missed_turns():
    prover = prover_of(game("skip(1)\nmove(roll(die))"))
    forged = replace(strategy_of(None, prover), distances=(Load("skips", (Const(0),)),))
    with pytest.raises(ValueError, match="may not read missed turns"):
        Descent(prover.encoding, prover.layers, forged)


GEMS = "[items.gems]\nkinds = ['red', 'blue']\nsupply = {}\n"
MINES = "[spaces.red_mine]\nat = [9]\ndo = 'take(red)'\n[spaces.blue_mine]\nat = [20]\ndo = 'take(blue)'\n"


def mining(supply):
    turn = "if count(gems) == 2:\n    win()\ngo_to((here + roll(die)) % 60)"
    return game(turn, GEMS.format(supply), MINES, players=4, goal=60, duplicate="refuse")


def test_too_few_items_to_go_round_are_refuted_by_a_real_game():
    scarce = rows(mining(1), 4, "can_finish", effort=0.02)["can_finish"]
    assert (scarce.verdict, scarce.certificate) == ("refuted", None)
    assert "Z3" in scarce.method
    held = [key[1] for key, count in scarce.trace.last.state.items() if key[0] == "held.gems" and count]
    assert len(set(held)) == 2


@pytest.mark.parametrize(("theft", "is_doomed"), [("pass", True), ("give(red, 2, 1)", False)])
def test_a_game_is_doomed_only_if_no_rule_can_undo_it(theft, is_doomed):
    """Seat 1 takes the blue gem and seat 2 the red, and then each has one more turn."""
    turn = "if count(gems) == 2:\n    win()\ntake(blue if me == 1 else red)\nif roll(die) == 3:\n    " + theft
    found = dead_end(build(game(turn, GEMS.format(1)), 2), Path((1, 1, 1, 1), 4), Settings())
    assert found == (Path((1, 1), 2) if is_doomed else None)


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    path = tmp_path_factory.mktemp("strategy") / "game.toml"
    path.write_text(game("if roll(die) == 3:\n    skip(1)\nmove(roll(die))", jumps="4 = 8").text)
    result = checked(own := load_game(path), 2, "can_finish", certify=True)
    assert result.claims[0].certificate
    return own, str(path), result.certificates


def complaints(certified, folder, change):
    """Of `recheck`, once the strategy is changed and the scripts are written to match."""
    own, location, proofs = certified
    index = json.loads(certificate_files(own, location, proofs)["index.json"])
    change(index["builds"][0]["proofs"][0])
    (folder / "index.json").write_text(json.dumps(index))
    try:
        for script in scripts(own, index["builds"]):
            (folder / script.name).write_text(joined(script.parts()))
    except ValueError:
        pass
    (result,) = recheck(folder, None, Runner(), Settings())
    return " | ".join(each.detail for each in result.files if each.standing != "valid")


def flatten(proof):
    (name,) = {term[1] for term in proof["strategy"]["distances"]}
    proof["strategy"]["tables"][name][2:] = [1] * 11


def test_cvc5_confirms_a_strategy(certified, tmp_path):
    assert complaints(certified, tmp_path, lambda proof: None) == ""


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (flatten, "it is false that in seat 1's turn, if it leads"),
        (lambda proof: proof["strategy"]["plans"].pop(), "it is false that in seat 2's turn"),
        (lambda proof: [plan.update(wishes=[]) for plan in proof["strategy"]["plans"]], "it is false that"),
        (lambda proof: proof["strategy"].update(rests=[]), "it is false that"),
        (lambda proof: proof["strategy"].update(rests=[10**6]), "no cut"),
        (lambda proof: proof["strategy"].update(distances=[]), "too few distances"),
        (lambda proof: proof["strategy"]["plans"][0].update(blocks=200), "no number of blocks"),
        (lambda proof: proof.update(reasons=[]), "a loop has no rank"),
        (lambda proof: proof.update(strategy=None), "does not fit|no rank|it is false"),
        (lambda proof: proof.pop("strategy"), "ranks alone do not show"),
    ],
)
def test_a_forged_rank_or_strategy_fails(certified, tmp_path, change, says):
    found = complaints(certified, tmp_path, change)
    assert any(part in found for part in says.split("|")), found


def test_check_says_which_proofs_have_a_certificate():
    drawing = game("move(draw(deck))", "[decks.deck]\ncards = { 1 = 3, 2 = 3, -1 = 1 }\n", dice="")
    searched, solved = (rows(drawing, 2, exhaustive=exhaustive) for exhaustive in (True, False))
    assert (searched["in_range"].certificate, solved["in_range"].certificate) == (False, True)
    assert (solved["can_finish"].verdict, solved["can_finish"].certificate) == ("proved", False)
    assert searched["spaces_reachable"].certificate is None
    result = checked(drawing, 2, certify=True)
    assert {row.id for row in result.claims if row.certificate} == {
        name for name, _ in result.certificates if name
    }
