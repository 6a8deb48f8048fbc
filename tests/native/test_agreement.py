"""Machine code agrees with the interpreter, pause for pause."""

import random
from collections import Counter

import pytest

from boardproof.model import load_game, parse_game, shipped_names
from boardproof.model.build import build
from boardproof.model.interpret import Run
from boardproof.model.native import Monitor, machine_for
from boardproof.model.native.run import NativeRun, begin_turn, forget, judge, resume, take
from boardproof.model.native.status import STATUSES
from support.generate import generate
from support.systems import random_system


def marks_in(happenings):
    return Counter(
        Monitor(
            h.kind, h.details["space"] if h.kind == "land" else "" if h.kind == "spare_steps" else h.about
        )
        for h in happenings
        if h.kind in ("question", "rule", "land", "spare_steps", "corner")
    )


def claim_marks(run):
    monitors = set()
    for claim, clauses in run.system.claims.items():
        if all(run.evaluate(clause.term) for clause in clauses):
            monitors.add(Monitor("holds", claim))
        for n, clause in enumerate(clauses):
            if not run.evaluate(clause.term):
                monitors.add(Monitor("fails", claim, n))
            if clause.premise is not None and run.evaluate(clause.premise):
                monitors.add(Monitor("premise", claim, n))
    return monitors


def play_side_by_side(machine, rng, pauses):
    """Plays one random game in both, compares them at each pause, and gives the last status."""
    readings = {question: rng.choice(words) for question, words in machine.system.readings.items()}
    run, native = Run(machine.system, readings), NativeRun(machine, readings)
    machine.compile_claims()
    resume(native)
    for _ in range(pauses):
        assert STATUSES[native.status] == run.status
        counted = {monitor: count for monitor, count in native.hits.items() if monitor.kind != "status"}
        if run.status == "endless":  # each goes round the cycle for as long as it needs
            assert counted.keys() == marks_in(run.happenings).keys()
        else:
            assert counted == marks_in(run.happenings)
        if run.status not in ("endless", "stuck"):
            assert native.key() == run.key()
        assert native.need == run.need
        forget(native)
        if run.status in ("between", "ended"):
            judge(native)
            assert native.hits.keys() == claim_marks(run)
            forget(native)
        run.happenings.clear()
        if run.need:
            option = rng.choices(range(native.count), list(run.need.options.values()))[0]
            run.give(native.label(option))
            take(native, native.values[option])
        elif run.status == "between":
            run.begin_turn()
            begin_turn(native)
        else:
            break
    return run.status


@pytest.mark.parametrize(("effort", "systems"), [("quick", 50), ("full", 20)])
def test_on_random_systems(effort, systems):
    rng = random.Random(1)
    machines = (machine_for(random_system(seed), effort) for seed in range(systems))
    endings = {play_side_by_side(machine, rng, 30) for machine in machines for _ in range(4)}
    assert endings >= {"ended", "endless", "stuck", "halted", "input"}


@pytest.mark.parametrize("seed", range(30))
def test_on_generated_games(seed):
    sample, rng = generate(seed, 300), random.Random(seed)
    game = parse_game(sample.text)
    machine = machine_for(build(game, sample.players, game.unsettled), "quick" if seed % 3 else "full")
    for _ in range(5):
        assert play_side_by_side(machine, rng, 60) != "limit"


@pytest.mark.parametrize("name", shipped_names())
def test_on_the_shipped_games(name):
    game, rng = load_game(name), random.Random(0)
    machine = machine_for(build(game, 2), "full")
    assert "ended" in {play_side_by_side(machine, rng, 1000) for _ in range(4)}
