"""Generated games with a rule left out. `benchmarks/questions.py` runs hundreds more."""

import pytest

from support.questions import agreement, solver_agreement


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 6, 7, 8, 9])
def test_status_and_shortest_length_are_those_of_brute_force(seed):
    outcomes = agreement(seed)
    assert outcomes
    assert {q: o for q, o in outcomes.items() if not o.startswith(("harmless", "matters, shortest"))} == {}


def test_z3_proves_readings_alike_only_where_no_game_parts_them():
    outcomes = {outcome for seed in (1, 4) for outcome in solver_agreement(seed).values()}
    assert {"parts, and is not proved", "proved never to arise"} <= outcomes
    assert not any(outcome.startswith("wrong") for outcome in outcomes)
