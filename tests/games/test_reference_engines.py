"""The interpreter plays each shipped game as an engine written from its rulebook does."""

import ast
import random
from pathlib import Path

import pytest

import support.brute
import support.reference
from support.match import Match, declared_readings
from support.reference import ENGINES

every_game = pytest.mark.parametrize("name", ENGINES)
every_count = pytest.mark.parametrize("players", [2, 3, 4])


@every_game
@every_count
def test_whole_games_agree_under_the_defaults(name, players):
    endings = [Match(name, players, seed=seed).play(2000).run.status for seed in range(3)]
    assert endings == ["ended"] * 3


@every_game
@every_count
def test_games_agree_under_random_readings(name, players):
    matches = [Match(name, players, declared_readings(name, random.Random(seed)), seed) for seed in range(6)]
    assert sum(len(match.play(80).inputs) for match in matches) > 200


@every_game
@every_count
def test_late_positions_agree_under_random_readings(name, players):
    matches = [Match(name, players, declared_readings(name, random.Random(seed)), seed) for seed in range(50)]
    assert {match.scatter().play(10).run.status for match in matches} >= {"between", "ended"}


@pytest.mark.parametrize("package", [support.reference, support.brute])
def test_the_independent_engines_import_nothing_of_boardproof(package):
    for path in Path(package.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not any(word in ast.unparse(node) for word in ("boardproof", "support", "from ..")), (
                    path
                )
