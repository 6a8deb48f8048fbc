"""Mean landings on each space. The graph keeps no events, so each edge is played once more."""

import numpy as np

from ...model.board import Label
from ...model.native import Chooser, Graph
from ...model.native.kernels import Floats, Ints, Record, ints, kernel
from ...model.native.marks import NO_PICK
from ...model.native.run import NativeRun, copy, forget, take
from ...model.native.search import open_node
from .chain import Chain


class _Count(Record):
    run: NativeRun
    chooser: Chooser
    keys: Ints
    before: Ints
    options: Ints
    means: Floats  # by mark

    def __init__(self, graph: Graph) -> None:
        self.run, self.chooser, self.keys = graph.run_at(0), graph.chooser, graph.keys
        self.before, self.options = ints(graph.machine.size), ints(graph.machine.most_options)
        self.means = np.zeros(graph.machine.mark_count)


def landings(graph: Graph, chain: Chain, visits: Floats, ends: Floats) -> dict[Label, float]:
    """In the games that end. `visits` is the mean visits to each node, and `ends` its chance of an end."""
    spaces = {number: mark.about for number, mark in enumerate(graph.machine.marks) if mark.kind == "land"}
    if not spaces:
        return {}
    count = _Count(graph)
    _count_all(count, chain, visits, ends)
    return {
        space: float(count.means[number] / ends[0]) + graph.marks_at_start.get(graph.machine.marks[number], 0)
        for number, space in spaces.items()
    }


@kernel
def _credit(count: _Count, weight: float) -> None:
    run = count.run
    for n in range(run.tally[0]):
        count.means[run.hit[n]] += weight * run.counts[run.hit[n]]
    forget(run)


@kernel
def _count_all(count: _Count, chain: Chain, visits: Floats, ends: Floats) -> None:
    run, size = count.run, count.run.machine.size
    forget(run)
    for node in range(chain.size):
        if chain.shares[node] != 0.0:
            open_node(run, count.chooser, count.keys[node * run.machine.packing.words :])
            _credit(count, visits[node] * ends[node])
            options, share = 0 if run.pick == NO_PICK else run.count, visits[node] * chain.shares[node]
            copy(run.state, count.before, size)
            copy(run.values, count.options, options)
            for option in range(options):
                edge = chain.offsets[node] + option
                copy(count.before, run.state, size)
                take(run, count.options[option])
                _credit(count, share * chain.weights[edge] * ends[chain.targets[edge]])
