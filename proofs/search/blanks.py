"""Searches with some readings left blank. A game found so is legal however they are filled in."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...model.game import Readings
from ...model.native import Graph, Machine
from ...model.native.explore import explore_roughly
from ...model.optimise.shape import retarget
from ...model.system import AT, SKIPS, TURN, WON, Branch, Consult, Fault, Step, System, reading_variable
from ...model.terms import Const, Load, eq

BLANK = ""


def with_blanks(system: System) -> System:
    """Each open question gets one more reading, under which play stops where the question arises."""
    if not system.readings:
        return system
    places = np.cumsum([0] + [1 + isinstance(step, Consult) for step in system.steps]).tolist()
    steps: list[Step] = []
    live: list[frozenset[str]] = []
    for number, step in enumerate(system.steps):
        if isinstance(step, Consult):
            is_blank = eq(Load(reading_variable(step.question)), Const(len(system.readings[step.question])))
            steps += [replace(step, next=places[number] + 1), Branch(is_blank, places[-1], places[step.next])]
        else:
            steps.append(retarget(step, places.__getitem__))
        live += [system.live[number]] * (len(steps) - len(live))
    variables = {n: replace(v, high=v.high + (v.role == "reading")) for n, v in system.variables.items()}
    return replace(
        system,
        variables=variables,
        steps=(*steps, Fault("limit", "a question with no reading arises")),
        live=(*live, frozenset()),
        boundary=places[system.boundary],
        end=places[system.end],
        readings={question: (*readings, BLANK) for question, readings in system.readings.items()},
    )


def rough_graphs(machine: Machine, readings: Readings, most_states: int, threads: int) -> Iterator[Graph]:
    """A search for each seat, which tells states apart only by that seat's things. Its games are real."""
    system = machine.system
    for kinds in ((AT, SKIPS, "held."), (AT, SKIPS, "held.", "counter.")):
        variables = [variable for variable in machine.layout.lasting if variable.name.startswith(kinds)]
        if not any(variable.name.startswith(kinds[-1]) for variable in variables) and len(kinds) > 3:
            return
        for seat in range(system.players):
            kept = [*machine.cells(TURN), *machine.cells(WON)]
            for variable in variables:
                cells, width = machine.cells(variable.name), variable.size // system.players
                is_own = bool(variable.axes) and variable.axes[0].name == "player" and variable.name != SKIPS
                kept += cells[seat * width : (seat + 1) * width] if is_own else cells
            ignored = np.setdiff1d(np.arange(1, machine.layout.first_scratch), kept)
            yield explore_roughly(
                machine,
                machine.initial(readings)[None],
                ignored,
                {},
                most_states,
                claims=True,
                threads=threads,
            )
