"""That the game can end, by playing on from each state of a set that all play comes to.

The set is a product of values for each cell, so most of its states are met in no game. That does no harm,
and it takes a byte a state. Play from one is random, and stops at the end or at a state that is known to end.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ...model.native import Machine
from ...model.native.bits import below
from ...model.native.kernels import Int8s, Ints, Record, copy, ints, kernel
from ...model.native.marks import BETWEEN, ENDED, INPUT
from ...model.native.run import NativeRun, begin_turn, take
from ..jobs import Settings
from .turns import OutOfReach

_PAUSES_A_TRY, _TRIES, _MOST_DOUBTFUL = 4_000, 10, 50
_STATES_AT_A_TIME, _PAUSES_A_STATE = 200_000, 60
_OUTSIDE = -1


class _Product(Record):
    """Cell `cells[n]` has `sizes[n]` values. They, and their places among them, start at `firsts[n]`."""

    run: NativeRun
    count: int
    cells: Ints
    lows: Ints
    spans: Ints
    sizes: Ints
    firsts: Ints
    values: Ints
    places: Ints
    blank: Ints  # a state between turns
    ends: Int8s
    passed: Ints
    luck: Ints
    doubtful: Ints
    doubts: int
    pauses: int


def doubtful_states(
    machine: Machine, domains: Mapping[int, Sequence[int]], settings: Settings
) -> list[dict[int, int]]:
    """Those from which no end was found. `domains` has the sorted values of each lasting cell and reading."""
    product, cells = _Product(), sorted(domains, key=lambda cell: len(domains[cell]))
    spans = [domains[cell][-1] - domains[cell][0] + 1 for cell in cells]
    product.run, product.count, product.cells = NativeRun(machine), len(cells), np.array(cells, np.int64)
    product.lows, product.sizes = np.array(
        [(domains[c][0], len(domains[c])) for c in cells], np.int64
    ).T.copy()
    product.spans, product.firsts = np.array(spans, np.int64), np.cumsum([0, *spans], dtype=np.int64)
    product.values, product.places = ints(sum(spans)), np.full(sum(spans), _OUTSIDE, np.int64)
    for cell, first in zip(cells, product.firsts, strict=False):
        product.values[first : first + len(domains[cell])] = domains[cell]
        product.places[first + np.array(domains[cell]) - domains[cell][0]] = range(len(domains[cell]))
    total = math.prod(map(len, domains.values()))
    product.blank = np.array(
        machine.layout.encode(machine.system.boundary, machine.system.initial()), np.int64
    )
    product.ends, product.passed = np.zeros(total, np.int8), ints(_PAUSES_A_TRY + 1)
    product.luck, product.doubtful = ints(1), ints(_MOST_DOUBTFUL)
    for end in range(total, 0, -_STATES_AT_A_TIME):  # high values first: they tend to be nearer the end
        budget = _PAUSES_A_STATE * (total + _STATES_AT_A_TIME * _TRIES)
        if not _sweep(product, max(0, end - _STATES_AT_A_TIME), end, budget) or settings.expired:
            raise OutOfReach
    found = []
    for number in product.doubtful[: product.doubts].tolist():
        _set_state(product, number)
        found.append({cell: int(product.run.state[cell]) for cell in domains})
    return found


@kernel
def _set_state(product: _Product, number: int) -> None:
    state, rest = product.run.state, number
    copy(product.blank, state, product.run.machine.size)
    for n in range(product.count - 1, -1, -1):
        state[product.cells[n]] = product.values[product.firsts[n] + rest % product.sizes[n]]
        rest = rest // product.sizes[n]


@kernel
def _number_of_state(product: _Product) -> int:
    number = 0
    for n in range(product.count):
        offset = product.run.state[product.cells[n]] - product.lows[n]
        if offset < 0 or offset >= product.spans[n] or product.places[product.firsts[n] + offset] == _OUTSIDE:
            return _OUTSIDE
        number = number * product.sizes[n] + product.places[product.firsts[n] + offset]
    return number


@kernel
def _plays_out(product: _Product, start: int) -> bool:
    run, status, passed, has_ended = product.run, BETWEEN, 0, False
    _set_state(product, start)
    for _ in range(_PAUSES_A_TRY):
        product.pauses += 1
        if status == INPUT:
            status = take(run, run.values[below(product.luck, 0, run.count)])
        elif status == BETWEEN:
            number = _number_of_state(product)
            if number != _OUTSIDE:
                has_ended = product.ends[number] != 0
                product.passed[passed] = number
                passed += 1
            status = ENDED if has_ended else begin_turn(run)
        else:
            break
    for n in range(passed if status == ENDED else 0):
        product.ends[product.passed[n]] = 1
    return status == ENDED


@kernel
def _sweep(product: _Product, first: int, end: int, most_pauses: int) -> bool:
    for number in range(end - 1, first - 1, -1):
        tries = 0
        while not product.ends[number] and tries < _TRIES and not _plays_out(product, number):
            tries += 1
        if product.pauses > most_pauses or (tries == _TRIES and product.doubts == _MOST_DOUBTFUL):
            return False
        if tries == _TRIES:
            product.doubtful[product.doubts] = number
            product.doubts += 1
    return True
