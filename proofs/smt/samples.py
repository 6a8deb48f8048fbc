"""States seen in play, which weed out false lemmas before the solver is asked.

They only ever drop guesses. So a sample that is too small, or played on a made-up board, costs no soundness.
"""

import random
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count

import numpy as np

from ...model.interpret import Run
from ...model.system import System, Variable, with_terms
from ...model.terms import Const, Free, Load, Term, add, apply, rebuild
from .columns import Column, States, column

_TURNS, _TURNS_A_GAME, _GAMES, _INPUTS_A_TURN, _STATES_A_STEP = 500, 120, 40, 200, 100
_MOST_STEPS = 150_000
_NOISE, _VALUES_OF_A_FREE_TERM = "noise", 9


class Samples:
    """A row of slots for each state seen at one of the steps. Each game draws its own readings."""

    def __init__(self, system: System, steps: Iterable[int]) -> None:
        self._system = system
        seen: dict[int, list[list[int]]] = {step: [] for step in steps}
        with suppress(StopIteration):
            _play(_on_small_boards(system) if system.is_any_board else system, seen)
        width = len(system.initial())
        rows = [row[:width] for of_one_step in seen.values() for row in of_one_step]
        self._rows = np.asfortranarray(np.array(rows, np.int64).reshape(len(rows), width))
        self._steps = np.repeat(list(seen), [len(of_one_step) for of_one_step in seen.values()])
        for name, variable in system.variables.items():
            if variable.role == "scratch":
                is_dead = ~np.isin(self._steps, [step for step in seen if name in system.live[step]])
                self._rows[is_dead, system.slots(name).start : system.slots(name).stop] = 0
        self._broken: dict[Term, frozenset[int]] = {}

    def values(self, term: Term, step: int | None = None) -> Column:
        return column(
            self._system, term, self._rows.T, np.flatnonzero((self._steps == step) | (step is None))
        )

    def states(self, step: int) -> States:
        return np.compress(self._steps == step, self._rows.T, axis=1)

    def breaks(self, term: Term, step: int) -> bool:
        if term not in self._broken:
            self._broken[term] = frozenset(np.unique(self._steps[self.values(term) == 0]).tolist())
        return step in self._broken[term]


def _on_small_boards(system: System) -> System:
    """Each free value comes from one more slot, of noise. It is kept near 0, so that pieces meet."""

    def noisy(term: Term) -> Term:
        if not isinstance(term, Free):
            return rebuild(term, noisy)
        low = max(term.low, min(-2, term.high))
        digits = apply("div", Load(_NOISE), Const(1 + 10 ** (term.serial % 7)))
        return add(Const(low), apply("mod", digits, Const(min(term.high - low + 1, _VALUES_OF_A_FREE_TERM))))

    noise = Variable(_NOISE, "state", 0, 2**30, (0,))
    steps = tuple(with_terms(step, noisy) for step in system.steps)
    return replace(system, steps=steps, variables={**system.variables, _NOISE: noise})


def _play(system: System, seen: dict[int, list[list[int]]]) -> None:
    """Raises StopIteration once it has taken too many steps."""
    visits, steps = dict.fromkeys(seen, 0), count()

    def watch(step: int, values: list[int]) -> None:
        if next(steps) > _MOST_STEPS:
            raise StopIteration
        if _NOISE in system.variables:
            values[-1] = luck.getrandbits(30)
        if step in seen:
            visits[step] += 1
            if visits[step] <= _STATES_A_STEP:
                seen[step].append(values.copy())
            elif (place := luck.randrange(visits[step])) < _STATES_A_STEP:
                seen[step][place] = values.copy()

    luck, turns_left = random.Random(0), _TURNS
    for _ in range(_GAMES):
        run = Run(system, {question: luck.choice(each) for question, each in system.readings.items()}, watch)
        for _ in range(min(_TURNS_A_GAME, turns_left)):
            for _ in range(_INPUTS_A_TURN):
                if not run.need:
                    break
                run.give(luck.choice(list(run.need.options)))
            if run.status != "between":
                break
            run.begin_turn()
            turns_left -= 1
        if turns_left <= 0:
            return
