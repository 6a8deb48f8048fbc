"""What Z3 makes of the encoding is what the interpreter does, step for step."""

import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardproof.model.build import build
from boardproof.model.interpret import Run
from boardproof.model.load import load_game, parse_game, shipped_names
from boardproof.model.system import Pick
from boardproof.model.terms import MEANING
from boardproof.proofs.jobs import Settings
from boardproof.proofs.smt.encode import Encoding
from boardproof.proofs.smt.formula import Formulas
from boardproof.proofs.smt.session import Session
from support.generate import generate


def played_steps(system, rng, inputs):
    """Each step that a random game arrives at, with the slots there."""
    steps, run = [], Run(system, {question: rng.choice(of) for question, of in system.readings.items()})
    run.watcher = lambda step, values: steps.append((step, values.copy())) if len(steps) < 3000 else None
    for _ in range(inputs):
        if run.need:
            run.give(rng.choice(list(run.need.options)))
        elif run.status == "between":
            run.begin_turn()
    return steps


def expect_the_same_blocks(system, fine, rng, most):
    encoding, session = Encoding(system, fine), Session(Settings())
    steps = played_steps(system, rng, 60)
    cuts = [n for n, (step, _) in enumerate(steps) if step in (*encoding.cuts, system.end)]
    blocks = list(pairwise(cuts))
    for first, last in rng.sample(blocks, min(most, len(blocks))):
        (cut, before), (to, after) = steps[first], steps[last]
        block, formulas = encoding.block(cut), encoding.formulas

        def same(cells, values, formulas=formulas):
            pairs = (pair for name in cells for pair in zip(cells[name], system.slots(name), strict=True))
            return formulas.all_of(formulas.eq(cell, values[slot]) for cell, slot in pairs)

        given_ = [same(block.before, before)]
        for (step, _), (_, values) in zip(steps[first:last], steps[first + 1 : last + 1], strict=True):
            if isinstance(pick := system.steps[step], Pick):
                given_.append(formulas.eq(block.offers[step].taken, values[system.offsets[pick.target]]))
        arrives = formulas.all_of((block.arrivals[to].reached, same(block.arrivals[to].cells, after)))
        assert session.check([*given_, arrives]) == "sat"
        assert session.check([*given_, formulas.negate(arrives)]) == "unsat"
    return len(blocks)


@pytest.mark.parametrize("fine", [False, True])
def test_on_generated_games(fine):
    compared = 0
    for seed in range(14):
        sample = generate(seed, 600)
        game = parse_game(sample.text)
        system = build(game, sample.players, game.declared_open)
        compared += expect_the_same_blocks(system, fine, random.Random(seed), 6)
    assert compared > 100


@pytest.mark.parametrize("name", shipped_names())
def test_on_the_rulebooks(name):
    game = load_game(name)
    assert expect_the_same_blocks(build(game, 3, game.declared_open), True, random.Random(0), 20) > 20


@st.composite
def ranged_numbers(draw):
    ends = sorted(
        draw(st.lists(st.sampled_from([-5000, -129, -8, -1, 0, 1, 7, 8, 255, 256]), min_size=2, max_size=2))
    )
    return draw(st.sampled_from(ends) | st.integers(*ends)), *ends


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["add", "sub", "mul", "div", "mod", "min", "max", "eq", "lt"]),
    ranged_numbers(),
    ranged_numbers(),
)
def test_no_arithmetic_wraps(operator, a, b):
    formulas = Formulas()
    x, y = formulas.unknown("x", *a[1:]), formulas.unknown("y", *b[1:])
    result, session = formulas.apply(operator, [x, y]), Session(Settings())
    assert session.check([formulas.eq(x, a[0]), formulas.eq(y, b[0])], [result]) == "sat"
    assert session.values([result]) == [MEANING[operator](a[0], b[0])]


def test_a_query_that_runs_out_of_resources_is_unknown_and_not_unsat():
    formulas = Formulas()
    x, y = (formulas.unknown(name, 2, 2**15) for name in "xy")
    prime = formulas.eq(formulas.apply("mul", [x, y]), 1_000_000_007)
    assert Session(Settings(effort=0.0001)).check([prime]) == "unknown"


def test_a_slice_follows_from_its_condition_and_keeps_the_tests_of_its_own_unknowns():
    formulas, session = Formulas(), Session(Settings())
    card, place = (formulas.unknown(name, 0, 9) for name in ("card", "place"))
    low, far = formulas.lt(card, 5), formulas.lt(6, place)
    both = formulas.all_of((low, far))
    for condition, expected in [(both, low), (formulas.any_of((low, far)), 1), (formulas.negate(both), 1)]:
        sliced = formulas.sliced(condition, card.support)
        assert sliced == expected
        assert session.refutes([condition, formulas.negate(sliced)])
