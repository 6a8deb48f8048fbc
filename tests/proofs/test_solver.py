"""Each kind of proof goes through for a sound game, and fails for the same game with one rule broken.

No search runs here, so nothing but the proof itself stands between a broken rule and "proved".
"""

import pytest

from boardproof.model.build import build
from boardproof.model.load import parse_game
from boardproof.proofs.claims import claims_of
from boardproof.proofs.jobs import Settings
from boardproof.proofs.liveness.by_ranks import prove_termination
from boardproof.proofs.liveness.cases import CaseAnalysis
from boardproof.proofs.liveness.cases.every_state import doubtful_states
from boardproof.proofs.liveness.cases.graph import CaseGraph
from boardproof.proofs.liveness.cases.resting import resting_spaces, sampled_spaces
from boardproof.proofs.liveness.facts import Facts
from boardproof.proofs.smt.prover import Prover
from boardproof.proofs.smt.targets import Ends, target_against

DIE = "[dice.die]\nfaces = [1, 2, 3]\n"
MOVE = '[turn]\ndo = "move(roll(die))"\n'
BUMP = '[rules]\noccupied = "bump"\n'


def game(*tables, goal=20, jumps=""):
    head = (
        f'format = 1\nname = "Test"\nplayers = [1, 3]\n[board]\ntrack = [0, {goal}]\njumps = {{ {jumps} }}\n'
    )
    return parse_game(head + "".join(tables))


def space(at, do, name="special"):
    return f"[spaces.{name}]\nat = {at}\ndo = '''\n{do}\n'''\n"


def turn(do):
    return f"[turn]\ndo = '''\n{do}\n'''\n"


def counter(high):
    return f"[counters.score]\nrange = [0, {high}]\nstart = 0\n"


def always(text):
    return f'[claims.own]\nalways = "{text}"\n'


def deck(cards):
    return f"[decks.deck]\ncards = {{ {cards} }}\n"


def is_proved(game, claim, players=2, **how):
    system = build(game, players, game.declared_open, **how)
    (aim,) = claims_of(game, players, [claim], named=True)[0].aims
    target = target_against(aim, system)
    prove = prove_termination if isinstance(target, Ends) else Prover.prove
    return prove(Prover(system, Settings()), target) is not None


def cases(game, players):
    system = build(game, players, game.declared_open)
    return CaseAnalysis(system, Prover(system, Settings()), Settings())


def spin_until(face):
    return turn(f"while roll(die) != {face}:\n    pass\nmove(1)")


SAFETY = {
    "no_shared_spaces": (game(DIE, MOVE, BUMP), game(DIE, MOVE, BUMP, space([17], "move(-3, bumps=False)"))),
    "exact_finish": (game(DIE, MOVE), game(DIE, MOVE, '[rules]\novershoot = ["stay", "win"]\n')),
    "in_range": (
        game(DIE, MOVE, counter(255), space([5], "score = min(score + 1, 255)\ngo_to(0)")),
        game(DIE, MOVE, counter(255), space([5], "score += 1\ngo_to(0)")),
    ),
    "own": (
        game(
            DIE,
            MOVE,
            counter(900),
            space([5], "score = min(score + 2, 900)\ngo_to(0)"),
            always("score != 801"),
        ),
        game(
            DIE,
            MOVE,
            counter(900),
            space([5], "score = min(score + 3, 900)\ngo_to(0)"),
            always("score != 801"),
        ),
    ),
    "every_game_ends": (
        game(DIE, MOVE, '[rules]\novershoot = "win"\n'),
        game(DIE, MOVE, '[rules]\novershoot = "win"\n', jumps="19 = 2"),
    ),
}
TURNS = {
    "a rank": (
        game(DIE, MOVE, space([4, 7], "move(-3)")),
        game(DIE, MOVE, space([7], "move(-3)"), jumps="4 = 7"),
    ),
    "a way out by luck": (game(DIE, spin_until(3)), game(DIE, spin_until(4))),
    "a rank that a ladder raises": (
        game(DIE, MOVE, BUMP, jumps="5 = 15"),
        game(DIE, MOVE, BUMP, jumps="5 = 7, 6 = 4, 3 = 7"),
    ),
}


@pytest.mark.parametrize("claim", SAFETY)
def test_induction(claim):
    sound, broken = SAFETY[claim]
    assert (is_proved(sound, claim), is_proved(broken, claim)) == (True, False)


@pytest.mark.parametrize("bumps", [True, False])
def test_induction_excuses_a_landing_piece_only_until_its_space_has_acted(bumps):
    """The turn has so many ways to move that its block is split into cases."""
    sliding = parse_game(f"""format = 2
players = 2
board.track = [0, 12]
pieces.pawn.each = 2
decks.cards.cards = {{ 1 = 2, 2 = 1, 3 = 1, 4 = 1, 5 = 1 }}
spaces.slide = {{ at = [2], do = "move(1, piece=piece, bumps={bumps})" }}
rules = {{ occupied = "send_home", own_piece = "block" }}
turn.do = '''
card = draw(cards)
if card == 1: move(1)
elif card == 2: move(2)
elif card == 3: move(3)
elif card == 4: move(-1)
else: move(5)
'''
""")
    system = build(sliding, 2, ())
    encoding = Prover(system, Settings()).encodings.fine
    assert max(len(encoding.cases(cut)) for cut in encoding.cuts) > system.players + 1
    assert is_proved(sliding, "no_shared_spaces") == bumps


@pytest.mark.parametrize("kind", TURNS)
def test_turns_end_by_ranks_and_by_cases(kind):
    sound, broken = TURNS[kind]
    assert (is_proved(sound, "turn_ends", 3), is_proved(broken, "turn_ends", 3)) == (True, False)
    assert (bool(cases(sound, 3).turn_ends()), cases(broken, 3).turn_ends()) == (True, None)


def test_a_proof_on_any_board_does_not_lean_on_the_real_one():
    lucky = game(DIE, MOVE, always("here != 9"), jumps="9 = 12")
    assert (is_proved(lucky, "own"), is_proved(lucky, "own", any_board=True)) == (True, False)
    assert is_proved(game(DIE, MOVE, BUMP), "no_shared_spaces", any_board=True)


def test_nothing_is_proved_of_a_game_that_can_nest_beyond_our_limit():
    nesting = space([2], "if roll(die) == 1:\n    go_to(2)\n    score = 0")
    assert not is_proved(game(DIE, MOVE, counter(1), nesting), "never_stuck")


def test_missed_turns_may_pile_up_without_spoiling_or_faking_a_proof():
    piling = turn("skip(2, who=2)\nmove(roll(die))")
    assert is_proved(game(DIE, piling), "exact_finish")
    assert not is_proved(game(DIE, piling, always("all(p.at < 19 for p in players)")), "own")


def test_a_strategy_with_a_deck_does_not_treat_it_as_a_die():
    draws = turn("move(draw(deck))")
    assert cases(game(deck("1 = 2, -1 = 1"), draws, goal=3), 1).finishes_with_the_real_deck()
    assert not cases(game(deck("1 = 1, -1 = 1"), draws, goal=3), 1).finishes_with_the_real_deck()
    assert not cases(
        game(deck("1 = 2, -1 = 1"), draws, '[rules]\nempty_deck = "nothing"\n', goal=3), 1
    ).finishes_with_the_real_deck()


@pytest.mark.parametrize("hogging", ["skip(1, who=1)", "next_turn()"])
def test_no_case_analysis_counts_on_a_turn_that_never_comes(hogging):
    def analysis(otherwise):
        draws = turn(f"card = draw(deck)\nif me == 1:\n    move(card)\nelse:\n    {otherwise}")
        return cases(game(deck("1 = 2, 2 = 1"), draws, goal=5), 2)

    assert analysis("pass").finishes_with_the_real_deck()
    assert not analysis(hogging).finishes_with_the_real_deck()
    assert not analysis(hogging).finishes_from_every_state()


def test_no_case_analysis_chooses_the_cards_of_a_second_deck():
    second = "[decks.fate]\ncards = { 0 = 1, 9 = 1 }\n"
    draws = turn("move(draw(deck))\nmove(-draw(fate))")
    analysis = cases(game(deck("1 = 2"), second, draws, goal=5), 1)
    assert not (analysis.finishes_with_the_real_deck() or analysis.finishes_from_every_state())


def test_no_case_analysis_takes_a_limit_of_ours_for_the_end_of_a_turn():
    nesting = space([2], "if roll(die) == 1:\n    go_to(2)\n    score = 0")
    assert not cases(game(DIE, MOVE, counter(1), nesting), 1).turn_ends()


@pytest.mark.parametrize("missed", [(), (0,), (7,), (5, 6, 7)])
def test_the_spaces_that_pieces_stand_on_are_proved_and_not_taken_from_the_sample(missed):
    system = build(game(DIE, MOVE, BUMP, goal=9, jumps="2 = 4, 8 = 1"), 2)
    facts, true = Facts(Prover(system, Settings())), [0, 1, 3, 4, 5, 6, 7]
    assert sampled_spaces(system) == true

    guess = [space for space in true if space not in missed]
    found = resting_spaces(facts, guess, lambda domains: CaseGraph(system, domains, (), None, Settings()))
    assert [facts.values(slot, found[slot]) for slot in system.slots("at")] == [true, true]


@pytest.mark.parametrize(("back", "avoided"), [(2, [1, 3, 5, 7]), (1, [1, 3])])
def test_no_space_is_said_to_be_avoided_that_a_rare_rule_reaches(monkeypatch, back, avoided):
    monkeypatch.setattr("boardproof.proofs.liveness.cases.sampled_spaces", lambda system: [0, 2, 4, 6])
    analysis = cases(game(DIE, turn("move(2 * roll(die))"), space([6], f"move(-{back})"), goal=8), 2)
    assert [n for n in range(1, 9) if analysis.never_lands_on(n)] == avoided


def test_a_pit_that_no_sample_meets_still_bars_the_proof(monkeypatch):
    def pit(after):
        return game(DIE, turn(f"move(roll(die) if here != 5 else {after})"), goal=9)

    monkeypatch.setattr(
        "boardproof.proofs.liveness.cases.sampled_spaces", lambda system: [0, 1, 2, 3, 4, 6, 7, 8]
    )
    assert cases(pit(1), 1).finishes_from_every_state()
    assert not cases(pit(0), 1).finishes_from_every_state()


def doubtful(game, threads=1):
    """The space and the readings of each state from which a lone player is not seen to end the game."""
    system = build(game, 1, game.declared_open)
    at, readings = system.offsets["at"], [system.offsets[f"rule.{name}"] for name in system.readings]
    domains = {system.offsets["turn"]: [1], system.offsets["won"]: [0], at: range(system.space_count - 1)}
    found = doubtful_states(system, domains | dict.fromkeys(readings, (0, 1)), Settings(threads=threads))
    return [(state[at], *map(state.get, readings)) for state in found]


def test_playing_out_every_state_finds_the_one_that_cannot_end():
    assert doubtful(game(DIE, MOVE, goal=8)) == []
    assert doubtful(game(DIE, MOVE, goal=8, jumps="1 = 0, 2 = 0, 3 = 0")) == [(0,)]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("order", [("free", "held"), ("held", "free")])
def test_playing_out_every_state_finds_the_reading_under_which_one_cannot_end(order, threads):
    question = "[questions.pit]\n" + "".join(f'readings.{name} = "{name}"\n' for name in order)
    pit = turn("if here != 70 or pit == 'free':\n    move(roll(die))")
    assert doubtful(game(DIE, pit, question, goal=200), threads) == [(70, order.index("held"))]
