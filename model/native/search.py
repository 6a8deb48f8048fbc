"""The kernels of the breadth-first search. `explore.py` is the way in.

States get *numbers* as they are found, and *ranks* as they are expanded. States inside a turn are
expanded before the next state between turns, so a state is first found by a game of the fewest turns.
"""

import numpy as np

from .chooser import Chooser, narrow
from .kernels import Int8s, Int32s, Ints, Record, ints, kernel
from .marks import BETWEEN, ENDED, INPUT, NO_PICK
from .packing import pack, unpack
from .run import NativeRun, begin_turn, copy, judge, resume, take
from .stateset import ABSENT, StateSet, add_hashed, expect, hash_of

NO_EDGE, NOT_HIT = -1, -2


class Search(Record):
    run: NativeRun
    chooser: Chooser
    known: StateSet
    judging: bool
    fixed_cells: Ints  # between turns, the first `fixed` of these are given `fixed_values`
    fixed_values: Ints
    fixed: int
    # By number:
    statuses: Int8s
    depths: Int32s
    parents: Int32s  # the edge by which it was found
    # By rank:
    numbers: Int32s
    picks: Int8s
    offsets: Int32s
    # By edge:
    targets: Int32s
    weights: Int32s
    first_hits: Ints  # by mark, an edge
    edges: int
    most_edges: int
    ranked: int
    expanded: int
    full: bool
    broken: bool
    inside: int  # the next numbers to look at for a state inside a turn, and for any other
    outside: int
    noticed: int
    before: Ints
    options: Ints
    keys: Ints
    hashes: Ints
    reached: Ints

    def __init__(self, run: NativeRun, chooser: Chooser, known: StateSet, most_edges: int) -> None:
        machine, room, width = run.machine, known.capacity, run.machine.most_options
        self.run, self.chooser, self.known, self.most_edges = run, chooser, known, most_edges
        self.fixed_cells = self.fixed_values = ints(0)
        self.statuses, self.picks = np.zeros(room, np.int8), np.zeros(room, np.int8)
        self.depths, self.parents, self.numbers = (np.zeros(room, np.int32) for _ in range(3))
        self.offsets = np.zeros(room + 1, np.int32)
        self.targets, self.weights = np.zeros(most_edges, np.int32), np.zeros(most_edges, np.int32)
        self.first_hits = np.full(machine.mark_count, NOT_HIT, np.int64)
        self.before, self.keys = ints(machine.size), ints(width * known.words)
        self.options, self.hashes, self.reached = ints(width), ints(width), ints(width)


@kernel
def open_node(run: NativeRun, chooser: Chooser, key: Ints) -> None:
    """Brings the run to the pick that a node's edges are the options of, if there is one."""
    unpack(run.machine.packing, key, run.state)
    if resume(run) == BETWEEN:
        begin_turn(run)
    narrow(chooser, run)


@kernel
def _notice(search: Search, edge: int) -> None:
    """The counts are never forgotten, so the marks not yet noticed have been hit for the first time."""
    while search.noticed < search.run.tally[0]:
        search.first_hits[search.run.hit[search.noticed]] = edge
        search.noticed += 1


@kernel
def _reach(search: Search, option: int) -> None:
    """Holds the run's state back, so that its bucket is in the cache when `_admit` comes to it."""
    run, key = search.run, search.keys[option * search.known.words :]
    if run.status == BETWEEN:
        for n in range(search.fixed):
            run.state[search.fixed_cells[n]] = search.fixed_values[n]
    if not pack(run.machine.packing, run.state, key):
        search.broken = True
    search.reached[option], search.hashes[option] = run.status, hash_of(search.known, key)
    expect(search.known, search.hashes[option])


@kernel
def _admit(search: Search, option: int, depth: int, edge: int) -> int:
    new = search.known.count
    number = add_hashed(search.known, search.keys[option * search.known.words :], search.hashes[option])
    if number == new:
        search.statuses[new], search.depths[new], search.parents[new] = search.reached[option], depth, edge
    return number


@kernel
def _expand(search: Search, number: int) -> None:
    run, size = search.run, search.run.machine.size
    open_node(run, search.chooser, search.known.keys[number * search.known.words :])
    search.picks[search.ranked] = run.pick
    picking = run.pick != NO_PICK
    count = run.count if picking else 1
    for option in range(count):
        search.options[option] = run.values[option]
        search.weights[search.edges + option] = run.weights[option] if picking else 1
    copy(run.state, search.before, size)
    for option in range(count):
        if picking:
            if option:
                copy(search.before, run.state, size)
            take(run, search.options[option])
        _notice(search, search.edges + option)
        _reach(search, option)
    depth = search.depths[number] + (search.statuses[number] == BETWEEN)
    for option in range(count):
        search.targets[search.edges] = _admit(search, option, depth, search.edges)
        search.edges += 1


@kernel
def _next(search: Search) -> int:
    while search.inside < search.known.count:
        search.inside += 1
        if search.statuses[search.inside - 1] == INPUT:
            return search.inside - 1
    while search.outside < search.known.count:
        search.outside += 1
        if search.statuses[search.outside - 1] != INPUT:
            return search.outside - 1
    return ABSENT


@kernel
def go_on(search: Search, roots: Ints, root_count: int, most: int) -> bool:
    """Adds the roots and ranks up to `most` states. False when none is left. With no room, it only judges."""
    run, known, machine = search.run, search.known, search.run.machine
    for root in range(root_count):
        copy(roots[root * machine.size :], run.state, machine.size)
        resume(run)
        _notice(search, NO_EDGE)
        _reach(search, 0)
        _admit(search, 0, 0, NO_EDGE)
    for _ in range(most):
        number = _next(search)
        if number == ABSENT:
            return False
        status = search.statuses[number]
        if search.judging and status in (BETWEEN, ENDED):
            unpack(machine.packing, known.keys[number * known.words :], run.state)
            judge(run)
            _notice(search, search.parents[number])
        room = min(known.capacity - known.count, search.most_edges - search.edges)
        if status <= BETWEEN and room < machine.most_options:
            search.full = True
        if not search.full:
            search.expanded += 1
            if status <= BETWEEN:
                _expand(search, number)
        search.numbers[search.ranked] = number
        search.ranked += 1
        search.offsets[search.ranked] = search.edges
    return True
