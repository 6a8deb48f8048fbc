"""The order of the breadth-first search. `explore.py` is the way in.

States get *numbers* as they are found, and *ranks* as they are expanded. States inside a turn are
expanded before the next ones between turns, so a state is first found by a game of the fewest turns.
Nodes are taken in batches. Lanes may work out a batch's edges side by side, but these are admitted in the
order of the ranks, so the graph is the same for any number of lanes.
"""

import numpy as np

from .kernels import Int8s, Int32s, Ints, Record, call, copy, kernel
from .lane import ON_ARRIVAL, Lane, reach, visit
from .marks import BETWEEN, INPUT
from .run import resume
from .stateset import ABSENT, StateSet, add_hashed, expect

NO_EDGE, NOT_HIT = -1, -2
FINISHED, PAUSED, BATCH_WAITS = range(3)
_EDGES_AHEAD = 16


class Search(Record):
    """The batch is the nodes whose ranks run from `visited` up to `ranked`."""

    lane: Lane
    visit: int  # the kernel's address
    known: StateSet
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
    most_in_a_batch: int
    ranked: int
    visited: int
    expanded: int
    full: bool
    broken: bool
    inside: int  # the next numbers to look at for a state inside a turn, and for any other
    outside: int

    def __init__(self, lane: Lane, most_edges: int) -> None:
        self.lane, self.visit, self.known = lane, visit.address, lane.known
        room, self.most_edges, self.most_in_a_batch = lane.known.capacity, most_edges, len(lane.picks)
        self.statuses, self.picks = np.zeros(room, np.int8), np.zeros(room, np.int8)
        self.depths, self.parents, self.numbers = (np.zeros(room, np.int32) for _ in range(3))
        self.offsets = np.zeros(room + 1, np.int32)
        self.targets, self.weights = np.zeros(most_edges, np.int32), np.zeros(most_edges, np.int32)
        self.first_hits = np.full(lane.run.machine.mark_count, NOT_HIT, np.int64)


@kernel
def _number_of(search: Search, lane: Lane, place: int, depth: int, edge: int) -> int:
    """Of the state that one of a lane's edges leads to. A new state gets the next number."""
    new = search.known.count
    number = add_hashed(search.known, lane.keys[place * search.known.words :], lane.hashes[place])
    if number == new:
        search.statuses[new], search.depths[new], search.parents[new] = lane.reached[place], depth, edge
    return number


@kernel
def admit(search: Search, lane: Lane) -> None:
    """Takes over what a lane has found. Lanes must come in the order of their ranks."""
    place = 0
    for rank in range(lane.first, lane.end):
        number = search.numbers[rank]
        depth = search.depths[number] + (search.statuses[number] == BETWEEN)
        for _ in range(lane.degrees[rank - lane.first]):
            ahead = min(place + _EDGES_AHEAD, lane.edges - 1)
            if lane.targets[ahead] == ABSENT:
                expect(search.known, lane.hashes[ahead])
            target = lane.targets[place]
            if target == ABSENT:
                target = _number_of(search, lane, place, depth, search.edges)
            search.targets[search.edges], search.weights[search.edges] = target, lane.weights[place]
            search.edges += 1
            place += 1
        search.picks[rank], search.offsets[rank + 1] = lane.picks[rank - lane.first], search.edges
    for n in range(lane.reported, lane.noticed):
        rank, option = lane.hit_ranks[n], lane.hit_options[n]
        edge = search.parents[search.numbers[rank]] if option == ON_ARRIVAL else search.offsets[rank] + option
        if search.first_hits[lane.run.hit[n]] == NOT_HIT:
            search.first_hits[lane.run.hit[n]] = edge
    lane.reported, search.visited = lane.noticed, lane.end
    search.broken |= lane.broken
    if not search.full:
        search.expanded = lane.end


@kernel
def _plant(search: Search, root: Ints) -> None:
    lane, run = search.lane, search.lane.run
    copy(root, run.state, run.machine.size)
    resume(run)
    for n in range(lane.noticed, run.tally[0]):
        search.first_hits[run.hit[n]] = NO_EDGE
    lane.noticed, lane.reported, lane.edges = run.tally[0], run.tally[0], 0
    reach(lane)
    _number_of(search, lane, 0, 0, NO_EDGE)


@kernel
def _rank_a_batch(search: Search) -> None:
    """Of the states inside a turn or, with none left, of the others that have the least depth."""
    known, statuses = search.known, search.statuses
    room = min(known.capacity - known.count, search.most_edges - search.edges)
    most_expanded = room // search.lane.run.machine.most_options
    while search.inside < known.count and statuses[search.inside] != INPUT:
        search.inside += 1
    is_inside = search.inside < known.count
    number, depth = search.inside if is_inside else search.outside, -1
    while number < known.count and search.ranked - search.visited < search.most_in_a_batch:
        if (statuses[number] == INPUT) == is_inside:
            if depth >= 0 and search.depths[number] != depth:
                break
            most_expanded -= statuses[number] <= BETWEEN
            if most_expanded < 0 and not search.full:
                if depth >= 0:
                    break
                search.full = True
            search.numbers[search.ranked], depth = number, search.depths[number]
            search.ranked += 1
        number += 1
    if is_inside:
        search.inside = number
    else:
        search.outside = number


@kernel
def go_on(search: Search, roots: Ints, root_count: int, until_rank: int, worth_sharing: int) -> int:
    """Adds the roots, and visits batches until one is large enough to share. With no room, it only judges."""
    lane = search.lane
    for root in range(root_count):
        _plant(search, roots[root * lane.run.machine.size :])
    while search.ranked < until_rank:
        _rank_a_batch(search)
        if search.ranked == search.visited:
            return FINISHED
        if search.ranked - search.visited >= worth_sharing:
            return BATCH_WAITS
        lane.first, lane.end = search.visited, search.ranked
        call(search.visit, lane, search.numbers, search.statuses, not search.full)
        admit(search, lane)
    return PAUSED
