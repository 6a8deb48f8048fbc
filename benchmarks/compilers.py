"""Why llvmlite and not Numba: one system, compiled both ways, plays the same number of random games.

    python benchmarks/compilers.py GAME PLAYERS GAMES     (needs numba, which pins its own llvmlite)

Numba gets the steps as one Python function, with scratch numbers as locals. It counts no marks and watches
for no endless turn, so it has less to do than our code.
"""

import sys
import time

import numpy as np

from boardproof.model import load_game
from boardproof.model.build import build
from boardproof.model.system import Assign, Boundary, Branch, End, Fault, Pick
from boardproof.model.terms import Const, Load, Lookup

INFIX = {
    "add": "+",
    "sub": "-",
    "mul": "*",
    "div": "//",
    "mod": "%",
    "eq": "==",
    "lt": "<",
    "and": "&",
    "or": "|",
}


class Writer:
    def __init__(self, system):
        self.system = system
        numbers = (v.name for v in system.variables.values() if v.role == "scratch" and not v.shape)
        self.locals = {name: f"v{n}" for n, name in enumerate(numbers)}
        self.tables = {name: f"table{n}" for n, name in enumerate(system.tables)}

    def term(self, term):
        if isinstance(term, Const):
            return str(term.value)
        if isinstance(term, Lookup):
            return f"{self.tables[term.table]}[{self.term(term.index)}]"
        if isinstance(term, Load):
            place = "0"
            for index, extent in zip(term.index, self.system.variables[term.variable].shape, strict=True):
                place = f"({place}) * {extent} + {self.term(index)}"
            return self.locals.get(term.variable) or f"state[{self.system.offsets[term.variable]} + {place}]"
        parts = [self.term(argument) for argument in term.arguments]
        if term.operator in INFIX:
            return f"({f' {INFIX[term.operator]} '.join(parts)})"
        if term.operator == "ite":
            return "({1} if {0} else {2})".format(*parts)
        return f"({parts[0]} == 0)" if term.operator == "not" else f"{term.operator}({', '.join(parts)})"

    def step(self, step):
        if isinstance(step, Branch):
            yield f"at = {step.then} if {self.term(step.condition)} else {step.otherwise}"
            return
        if isinstance(step, End | Fault):
            yield "break"
            return
        if isinstance(step, Assign):
            yield f"{self.term(step.target)} = {self.term(step.value)}"
        elif isinstance(step, Boundary):
            yield "turns += 1"
            for name, variable in self.system.variables.items():
                if variable.role == "scratch" and name in self.system.live[step.next]:
                    slots = self.system.slots(name)
                    yield f"{self.locals.get(name) or f'state[{slots.start}:{slots.stop}]'} = 0"
        elif isinstance(step, Pick):
            yield "total, place = 0, 0"
            for n, option in enumerate(step.options):
                yield f"total += {self.term(option.weight)}; end{n} = total"
                yield f"values[{n}] = {self.term(option.value)}"
            yield "seed = seed * 6364136223846793005 + 1442695040888963407"
            yield "drawn = (seed >> 33 & 0x7FFFFFFF) * total >> 31"
            yield from (f"place += drawn >= end{n}" for n in range(len(step.options) - 1))
            yield f"{self.term(Load(step.target))} = values[place]"
        yield f"at = {step.next}"

    def source(self):
        """A step that only the step before leads to needs no test of its own."""
        steps = self.system.steps
        entered = {0, *(to for s in steps if isinstance(s, Branch) for to in (s.then, s.otherwise))}
        entered |= {s.next for n, s in enumerate(steps) if getattr(s, "next", n + 1) != n + 1}
        lines = ["def play(initial, games, values):", " turns, seed = 0, 1", " for _ in range(games):"]
        lines += [
            "  state = initial.copy()",
            f"  {' = '.join(['at', *self.locals.values()])} = 0",
            "  while True:",
        ]
        for number, step in enumerate(steps):
            lines += [f"   if at == {number}:"] * (number in entered)
            lines += [f"    {line}" for line in self.step(step)]
        return "\n".join([*lines, " return turns"])


def with_numba(system):
    import numba

    sys.setrecursionlimit(100_000)  # its passes recurse along the steps
    writer = Writer(system)
    names = {name: np.array(system.tables[table]) for table, name in writer.tables.items()}
    exec(writer.source(), names)
    play, initial = numba.njit(names["play"]), np.array(system.initial())
    return lambda games: play(initial, games, np.zeros(1000, np.int64))


def with_llvmlite(system):
    from boardproof.model.native import Sampler, machine_for

    sampler = Sampler(machine_for(system, "full"))
    return lambda games: int(sampler.play(range(games)).turns.sum())


def main(game, players, games):
    system = build(load_game(game), players)
    for compile_ in (with_llvmlite, with_numba):
        began = time.process_time()
        play = compile_(system)
        play(1)
        ready = time.process_time()
        turns = play(games)
        each = (time.process_time() - ready) / turns * 1e9
        print(f"{compile_.__name__}: ready in {ready - began:.2f} s", end=", ")
        print(f"{each:.0f} ns a turn, {turns / games:.1f} turns a game")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
