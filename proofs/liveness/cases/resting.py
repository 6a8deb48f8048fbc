"""The spaces on which a piece can stand between turns. Each that is left out spares many states.

Soundness: they are guessed from sampled play, and proved by induction: no case of the set-up, or of a turn
that begins within the guess, leads out of it. A `lost` case or an opaque piece bars the proof.
"""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from ....model.native import Sampler, machine_for
from ....model.native.status import BETWEEN
from ....model.system import AT, System
from ..facts import Facts
from .graph import CaseGraph, OutOfReach, TurnCase
from .partial_evaluation import Symbol, Value

Masks = Mapping[int, int]  # for each slot, the values that it can hold

_GAMES, _PAUSES, _MOST_GUESSES = 200, (1, 3, 10, 20, 50, 100, 200), 3


def sampled_spaces(system: System) -> list[int]:
    machine = machine_for(system)
    states = np.concatenate([Sampler(machine).states_after(range(_GAMES), turns) for turns in _PAUSES])
    between = states[machine.statuses[states[:, 0]] == BETWEEN]
    return list(np.unique(between[:, machine.cells(AT)]).tolist())


def resting_spaces(facts: Facts, guess: list[int], turns_within: Callable[[Masks], CaseGraph]) -> Masks:
    """The facts' domains, with fewer spaces for each piece. Raises OutOfReach if none are proved."""
    pieces, spaces = facts.system.slots(AT), set(guess)
    for _ in range(_MOST_GUESSES):
        masks = {slot: facts.domains[slot] & sum(facts.mask(slot, s) for s in spaces) for slot in pieces}
        if not all(masks.values()):
            break
        ends = _ends_of_turns(turns_within(domains := {**facts.domains, **masks}))
        reached = {space for case in ends for slot in pieces for space in spaces_of(facts, case.values[slot])}
        if reached <= spaces:
            return domains
        spaces |= reached
    raise OutOfReach


def _ends_of_turns(turns: CaseGraph) -> Iterator[TurnCase]:
    for case in turns.every_case():
        if case.kind == "lost":
            raise OutOfReach
        if case.kind == "between":
            yield case


def spaces_of(facts: Facts, value: Value) -> list[int]:
    if value is None:
        raise OutOfReach
    return facts.values(value.slot, value.mask) if isinstance(value, Symbol) else [value]
