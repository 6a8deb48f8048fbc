"""One thread's share of a search: it works out the edges of some nodes, and writes nothing shared."""

from collections.abc import Mapping

import numpy as np

from .chooser import Chooser, narrow
from .kernels import Int8s, Int32s, Ints, Record, copy, ints, kernel
from .marks import BETWEEN, ENDED, NO_PICK
from .packing import pack, unpack
from .run import NativeRun, begin_turn, judge, resume, take
from .stateset import StateSet, expect, find_hashed, hash_of

ON_ARRIVAL = -1  # in place of an option, for a mark that a node's own state hits


class Lane(Record):
    """It has the nodes whose ranks run from `first` up to `end`. The counts of its run are never forgotten,
    so each mark is noticed once."""

    run: NativeRun
    chooser: Chooser
    known: StateSet
    judging: bool
    fixed_cells: Ints  # between turns, the first `fixed` of these are given `fixed_values`
    fixed_values: Ints
    fixed: int
    first: int
    end: int
    broken: bool
    # By node, from the first:
    picks: Int8s
    degrees: Ints
    # By edge:
    edges: int
    keys: Ints
    hashes: Ints
    reached: Int8s
    weights: Ints
    targets: Ints  # a state's number, or ABSENT if it was not known
    # By place in `run.hit`:
    noticed: int
    reported: int
    hit_ranks: Ints
    hit_options: Ints

    before: Ints
    options: Ints

    def __init__(
        self,
        run: NativeRun,
        chooser: Chooser,
        known: StateSet,
        fixed: Mapping[int, int],
        judging: bool,
        most_nodes: int,
    ) -> None:
        machine, most_edges = run.machine, most_nodes * run.machine.most_options
        self.run, self.chooser, self.known, self.judging = run, chooser, known, judging
        self.fixed_cells, self.fixed_values = np.array([list(fixed), list(fixed.values())], np.int64)
        self.fixed = len(fixed)
        self.picks, self.degrees = np.zeros(most_nodes, np.int8), ints(most_nodes)
        self.keys, self.reached = ints(most_edges * known.words), np.zeros(most_edges, np.int8)
        self.hashes, self.weights, self.targets = ints(most_edges), ints(most_edges), ints(most_edges)
        self.hit_ranks, self.hit_options = ints(machine.mark_count), ints(machine.mark_count)
        self.before, self.options = ints(machine.size), ints(machine.most_options)


@kernel
def open_node(run: NativeRun, chooser: Chooser, key: Ints) -> None:
    """Brings the run to the pick that a node's edges are the options of, if there is one."""
    unpack(run.machine.packing, key, run.state)
    if resume(run) == BETWEEN:
        begin_turn(run)
    narrow(chooser, run)


@kernel
def reach(lane: Lane) -> None:
    """Adds an edge to the run's state."""
    run, key = lane.run, lane.keys[lane.edges * lane.known.words :]
    if run.status == BETWEEN:
        for n in range(lane.fixed):
            run.state[lane.fixed_cells[n]] = lane.fixed_values[n]
    lane.broken |= not pack(run.machine.packing, run.state, key)
    lane.reached[lane.edges], lane.hashes[lane.edges] = run.status, hash_of(lane.known, key)
    expect(lane.known, lane.hashes[lane.edges])
    lane.edges += 1


@kernel
def _notice(lane: Lane, rank: int, option: int) -> None:
    while lane.noticed < lane.run.tally[0]:
        lane.hit_ranks[lane.noticed], lane.hit_options[lane.noticed] = rank, option
        lane.noticed += 1


@kernel
def _expand(lane: Lane, rank: int, key: Ints) -> None:
    run, size = lane.run, lane.run.machine.size
    open_node(run, lane.chooser, key)
    picking = run.pick != NO_PICK
    count = run.count if picking else 1
    lane.picks[rank - lane.first], lane.degrees[rank - lane.first] = run.pick, count
    for option in range(count):
        lane.options[option] = run.values[option]
        lane.weights[lane.edges + option] = run.weights[option] if picking else 1
    copy(run.state, lane.before, size)
    for option in range(count):
        if picking:
            if option:
                copy(lane.before, run.state, size)
            take(run, lane.options[option])
        _notice(lane, rank, option)
        reach(lane)


@kernel
def visit(lane: Lane, numbers: Int32s, statuses: Int8s, expanding: bool) -> int:
    """Judges the lane's nodes and, if `expanding`, gives them edges. `numbers` is by rank."""
    known, looked_up = lane.known, 0
    lane.edges = 0
    for rank in range(lane.first, lane.end):
        key, status, waiting = known.keys[numbers[rank] * known.words :], statuses[numbers[rank]], lane.edges
        lane.picks[rank - lane.first], lane.degrees[rank - lane.first] = NO_PICK, 0
        if lane.judging and status in (BETWEEN, ENDED):
            unpack(lane.run.machine.packing, key, lane.run.state)
            judge(lane.run)
            _notice(lane, rank, ON_ARRIVAL)
        if expanding and status <= BETWEEN:
            _expand(lane, rank, key)
        # Each edge is looked up one node late, by when its bucket is in the cache.
        while looked_up < (waiting if rank + 1 < lane.end else lane.edges):
            key = lane.keys[looked_up * known.words :]
            lane.targets[looked_up] = find_hashed(known, key, lane.hashes[looked_up])
            looked_up += 1
    return 0
