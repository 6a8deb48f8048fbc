"""The fuzzer names an engine's readings, and holds it to one combination of them."""

import itertools
import random

import pytest

from boardproof.harness.referee.combinations import Combinations
from boardproof.reports.terminal.engines import engine_lines
from support.adapter import Adapter
from support.fuzzing import fuzz_counts, fuzzed
from support.match import shipped_game
from support.small_games import small
from support.strangers import RACE, Race, race


@pytest.mark.parametrize("reading", ["stay", "win", "bounce"])
def test_an_open_question_gets_the_engines_reading(reading):
    result = fuzzed(small(RACE), race(overshoot=reading))
    assert (result.verdict, result.readings["overshoot"]) == ("agrees", (reading,))
    text = "\n".join(engine_lines(small(RACE), [result]))
    assert f"overshoot = {reading}" in text
    assert ("NOT the default" in text) == (reading != "stay")
    assert "before_start" in result.unexercised_questions


def test_no_reading_is_advised_that_the_same_game_contradicts():
    class Fickle(Race):
        def handle(self, message):
            if "new" in message:
                self.overshoot = "stay"
            return super().handle(message)

        def move(self, roll):
            went_over = self.at[self.seat] + roll > 20
            super().move(roll)
            self.overshoot = "win" if went_over else self.overshoot

    result = fuzzed(small(RACE).settle({"overshoot": "stay"}), Fickle)
    blame = "overshoot = win plays, which the game file rules out, and so does the engine's earlier play."
    assert blame in result.detail
    assert "To allow it" not in result.detail


def test_a_settled_question_refuses_another_reading():
    result = fuzzed(small(RACE).settle({"overshoot": "stay"}), race(overshoot="win"))
    assert result.verdict == "disagrees"
    assert "That is how overshoot = win plays, which the game file rules out." in result.detail
    assert 'To allow it, write overshoot = "win" under [rules]' in result.detail
    assert (result.expected["winner"], result.got["winner"]) == (None, result.trace.last.player)
    assert len(result.trace.turns) <= 5


def test_each_reading_of_a_rulebook_is_told_apart():
    readings = {
        "backward": "rest",
        "before_start": "stay",
        "bump_again": "no",
        "hole_after_bump": "rest",
        "occupied_when": "every_landing",
    }
    results = fuzz_counts(
        shipped_game("uncle-wiggily"), lambda: Adapter("uncle-wiggily", readings), [3], turns=2000
    )
    assert results[0].readings == {q: (r,) for q, r in readings.items()} | {"chain": ("act", "rest")}


class Fickle(Race):
    """Each of its games is right under some reading, but no one reading explains two."""

    games = 0

    def handle(self, message):
        self.games += "new" in message
        self.overshoot = ("win", "stay")[self.games % 2]
        return super().handle(message)


def test_one_combination_must_explain_every_game():
    result = fuzzed(small(RACE), Fickle, shrinking=500)
    assert result.verdict == "disagrees"
    assert "which the engine's earlier play rules out" in result.detail
    assert len(result.earlier) == 1


def test_one_combination_must_explain_every_player_count():
    by_count = race(overshoot=property(lambda self: "win" if len(self.at) == 3 else "stay"))
    results = fuzz_counts(small(RACE), by_count, [2, 3], turns=200, shrinking=500)
    assert [result.verdict for result in results] == ["agrees", "disagrees"]
    assert results[1].earlier[0].players == 2


def test_a_fault_that_does_not_repeat_is_said_not_to():
    moves = itertools.count()
    once = race(move=lambda self, roll: Race.move(self, roll + (next(moves) == 0)))
    assert "did not happen again in a fresh engine" in fuzzed(small(RACE), once).detail


def test_sets_of_combinations_behave_as_plain_sets():
    questions = {"a": "xy", "b": "xyz", "c": "xy"}
    plain = set(itertools.product(*questions.values()))
    every, luck = Combinations.every(questions), random.Random(0)
    pool = [
        (every.where(question, reading), {each for each in plain if each[index] == reading})
        for index, (question, readings) in enumerate(questions.items())
        for reading in readings
    ]
    for _ in range(200):
        (one, first), (other, second) = luck.sample(pool, 2)
        ours, due = luck.choice(
            [(one & other, first & second), (one | other, first | second), (one - other, first - second)]
        )
        assert {each for each in plain if ours.matching(dict(zip(questions, each, strict=True)))} == due
        if due:
            assert list(ours.plainest().values()).count("x") == max(each.count("x") for each in due)
            pool.append((ours, due))
