"""The interpreter and the brute-force machine agree in every state of generated games."""

import random
import tomllib

import pytest

from boardproof.model.load import parse_game
from support import brute
from support.compare import explore_beside_brute_force
from support.generate import generate

SEEDS = range(60)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_interpreter_agrees_with_brute_force(seed):
    sample, rng = generate(seed, 300), random.Random(seed)
    game = parse_game(sample.text)
    assert explore_beside_brute_force(game, sample.book, sample.players, {})
    for _ in range(2):
        try:
            explore_beside_brute_force(
                game, sample.book, sample.players, sample.random_readings(rng), most=150
            )
        except brute.TooBig:
            continue


@pytest.mark.parametrize("seed", SEEDS[:20])
def test_the_text_and_the_data_are_one_game(seed):
    sample = generate(seed, 300)
    assert tomllib.loads(sample.text) == sample.data
    assert {
        name: asked.readings for name, asked in parse_game(sample.text).questions.items()
    } == sample.book.readings


def test_the_generated_games_break_every_claim_that_a_game_can_break():
    samples = [generate(seed, 300) for seed in range(120)]
    seen = {item for sample in samples for item in brute.verdicts(sample.book, sample.players).items()}
    claims = {claim for claim, _ in seen}
    assert claims == {claim for claim, verdict in seen if verdict == "proved"}
    assert claims - {claim for claim, verdict in seen if verdict == "refuted"} == {
        "never_stuck",
        "items_conserved",
    }
