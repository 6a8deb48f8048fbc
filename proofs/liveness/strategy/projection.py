"""The part of the state by which a seat's distance from the end is guessed. Its values are *rows*."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....model.system import AT, TURN, Kind, System, Variable
from ....model.terms import Const, Load, Term, add, any_of, apply, eq, sub
from ...smt.columns import Column, States, column
from ..facts import Facts

_KINDS = ((Kind.AT, Kind.PIECES, Kind.HELD), (Kind.COUNTER,), (Kind.SUPPLY,), (Kind.READING,))


@dataclass(frozen=True)
class Digit:
    """`terms` and `slots` have one for each seat. A digit that is worked out from others has no slots."""

    terms: Sequence[Term]
    slots: Sequence[int]
    values: range


@dataclass(frozen=True)
class Projection:
    """All seats share one numbering, so a guess for one is a guess for all. The first digit is highest."""

    system: System
    digits: Sequence[Digit]

    @property
    def size(self) -> int:
        return math.prod(len(digit.values) for digit in self.digits)

    @cached_property
    def terms(self) -> list[Term]:
        """Each seat's row."""
        rows = []
        for seat in range(self.system.players):
            parts, weight = list[Term]([Const(0)]), 1
            for digit in reversed(self.digits):
                place = sub(digit.terms[seat], Const(digit.values.start))
                parts.append(place if weight == 1 else apply("mul", place, Const(weight)))
                weight *= len(digit.values)
            rows.append(add(*parts))
        return rows

    def rows(self, states: States, chosen: Column) -> Column:
        """By state and seat. `size` stands for no row, which only a state that breaks a lemma can come to."""
        rows = np.zeros((self.system.players, len(chosen)), np.int64)
        for digit in self.digits:
            places = (
                np.array([column(self.system, t, states, chosen) for t in digit.terms]) - digit.values.start
            )
            is_inside = (places >= 0) & (places < len(digit.values))
            rows = np.minimum(np.where(is_inside, rows * len(digit.values) + places, self.size), self.size)
        return rows.T

    def varied(self, state: Sequence[int], seat: int) -> States:
        """The state at this seat's turn, with each value of the seat's own digits."""
        digits = [digit for digit in self.digits if digit.slots]
        sizes = [len(digit.values) for digit in digits]
        states = np.repeat(self.as_states(state), math.prod(sizes), axis=1)
        for digit, places in zip(digits, np.indices(sizes), strict=True):
            states[digit.slots[seat - 1]] = places.ravel() + digit.values.start
        states[self.system.offsets[TURN]] = seat
        return states

    def mutants(self, state: Sequence[int], count: int, luck: np.random.Generator) -> States:
        """The state with a few digits drawn afresh, or a little changed. In most, every seat's first digit is
        first moved on by one amount, so that pieces meet as before in another part of the board."""
        states = np.repeat(self.as_states(state), count, axis=1)
        for place, digit in enumerate(self.digits):
            first, size = digit.values.start, len(digit.values)
            shifts = luck.integers(size, size=count) * (luck.random(count) < 0.75 * (place == 0))
            for slot in dict.fromkeys(digit.slots):
                changes = np.where(
                    luck.random(count) < 0.5, luck.integers(size, size=count), luck.integers(-2, 3, count)
                )
                changes *= luck.random(count) < 1 / (len(self.digits) + len(digit.slots) / 2)
                states[slot] = first + (states[slot] + shifts + changes - first) % size
        turns = states[self.system.offsets[TURN]]
        turns[: count // 4] = 1 + np.arange(count // 4) % self.system.players
        return states

    def as_states(self, state: Sequence[int]) -> States:
        widest = max(max(variable.high, -variable.low) for variable in self.system.variables.values())
        return np.array(state, np.min_scalar_type(-1 - widest))[:, None]

    def solitaire(self) -> States:
        """Seat 1 in each row, with all else as before the set-up."""
        states = self.varied(self.system.initial(), 1)
        if all(digit.slots for digit in self.digits):
            return states
        crowded, pieces = states.copy(), self.system.slots(AT)
        crowded[pieces] = states[pieces[0]]
        return np.concatenate([states, crowded], axis=1)


def projections(facts: Facts, most_rows: int) -> Iterator[Projection]:
    """A seat's piece and items; the counters too; the supply; the readings. And each with company or none."""
    system, digits, found = facts.system, list[Digit](), list[Projection]()
    for kinds in _KINDS:
        variables = sorted(system.of_kind(*kinds), key=lambda variable: kinds.index(variable.kind))
        more = digits_of(facts, variables)
        if (more or not found) and 0 < Projection(system, digits + more).size <= most_rows:
            found.append(Projection(system, digits := digits + more))
    yield from found
    if AT in system.variables and system.players > 1:
        yield from (
            Projection(system, [*each.digits, _company(system.variables[AT].cells)]) for each in found[:1]
        )


def digits_of(facts: Facts, variables: Sequence[Variable]) -> list[Digit]:
    system, digits = facts.system, []
    for variable in variables:
        parts = [variable.part_of(seat) for seat in range(system.players)]
        cells = zip(*(variable.cells[part] for part in parts), strict=True)
        slots = zip(*(system.slots(variable.name)[part] for part in parts), strict=True)
        digits += [Digit(*pair, _range_of(facts, pair[1])) for pair in zip(cells, slots, strict=True)]
    return [digit for digit in digits if len(digit.values) != 1]


def _range_of(facts: Facts, slots: Sequence[int]) -> range:
    values = [value for slot in slots for value in facts.values(slot, facts.domains.get(slot, 0))]
    return range(min(values), max(values) + 1) if values else range(0)


def _company(pieces: Sequence[Load]) -> Digit:
    """Whether another piece stands on the same space."""
    return Digit([any_of(eq(own, other) for other in pieces if other != own) for own in pieces], (), range(2))
