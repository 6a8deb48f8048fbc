"""States seen in play, which weed out false lemmas before the solver is asked."""

import random
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ...model.interpret import Run
from ...model.system import System, terms_of
from ...model.terms import Const, Free, Load, Lookup, Operator, Term, subterms

Column = NDArray[np.int64]
_TURNS, _TURNS_A_GAME, _GAMES, _INPUTS_A_TURN, _STATES_A_CUT = 500, 120, 40, 200, 1500


class Samples:
    """For each cut and for the end, a row of slots for each state seen there."""

    def __init__(self, system: System) -> None:
        self._system = system
        seen: dict[int, list[list[int]]] = {
            cut: [] for cut in (system.boundary, system.end, *system.loop_heads)
        }
        parts = (part for step in system.steps for term in terms_of(step) for part in subterms(term))
        if not any(isinstance(part, Free) for part in parts):
            _play(system, seen)
        width = len(system.initial())
        self._rows = {
            cut: np.array(rows, dtype=np.int64).reshape(len(rows), width) for cut, rows in seen.items()
        }
        for cut, rows in self._rows.items():
            for name, variable in system.variables.items():
                if variable.role == "scratch" and name not in system.live[cut]:
                    rows[:, system.slots(name)] = 0

    def values(self, term: Term, cut: int) -> Column:
        rows = self._rows[cut]
        if isinstance(term, Const | Free):
            return np.full(len(rows), term.value if isinstance(term, Const) else term.low, dtype=np.int64)
        if isinstance(term, Lookup):
            table, index = np.array(self._system.tables[term.table]), self.values(term.index, cut)
            return table[np.where((index >= 0) & (index < len(table)), index, 0)].astype(np.int64)
        if isinstance(term, Load):
            shape = self._system.variables[term.variable].shape
            cell = (
                np.ravel_multi_index([self.values(i, cut) for i in term.index], shape, "clip") if shape else 0
            )
            return rows[np.arange(len(rows)), self._system.offsets[term.variable] + cell]
        return _apply(term.operator, [self.values(part, cut) for part in term.arguments]).astype(np.int64)


def _apply(operator: Operator, parts: list[Column]) -> NDArray[np.generic]:
    if operator == "not":
        return 1 - parts[0]
    if operator == "ite":
        return np.where(parts[0], parts[1], parts[2])
    if operator in ("div", "mod"):
        divide = np.floor_divide if operator == "div" else np.mod
        return np.where(parts[1], divide(parts[0], np.where(parts[1], parts[1], 1)), 0)
    functions = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "eq": np.equal, "lt": np.less}
    extremes = {"min": np.minimum, "and": np.minimum, "max": np.maximum, "or": np.maximum}
    return reduce({**functions, **extremes}[operator], parts)


def _play(system: System, seen: dict[int, list[list[int]]]) -> None:
    def watch(step: int, values: list[int]) -> None:
        if step in seen and len(seen[step]) < _STATES_A_CUT:
            seen[step].append(values.copy())

    luck, turns_left = random.Random(0), _TURNS
    for _ in range(_GAMES):
        run = Run(system, {question: luck.choice(readings) for question, readings in system.readings.items()})
        run.watcher = watch
        for _ in range(min(_TURNS_A_GAME, turns_left)):
            for _ in range(_INPUTS_A_TURN):
                if run.need:
                    run.give(luck.choice(list(run.need.options)))
            if run.status != "between":
                break
            run.begin_turn()
            turns_left -= 1
        if turns_left <= 0:
            return
