"""Every state that play can reach, as far as a budget allows, in the order of the turns needed."""

from collections.abc import Callable, Mapping

import numpy as np

from ..errors import InternalError
from ..game import Readings
from ..interpret import Run
from .chooser import Chooser
from .graph import Graph
from .kernels import Ints
from .machine import Machine
from .run import NativeRun
from .search import Search, go_on
from .stateset import StateSet

# At the budget's end, a graph and its making take this much for nodes, and as much again for edges.
_BYTES = 320_000_000
_BYTES_A_NODE, _BYTES_AN_EDGE = 56, 8  # and twice the key
_STATES_AT_A_TIME = 50_000


def explore(
    machine: Machine,
    readings: Readings | None = None,
    *,
    most_states: int = 1_000_000,
    start: Run | None = None,
    claims: bool = False,
    chooser: Chooser | None = None,
    give_up: Callable[[], bool] = lambda: False,
) -> Graph:
    """From the set-up, or from `start` under that run's readings. `claims` judges them at every node.

    With a `chooser`, only the options that it leaves are followed. `give_up` is asked now and then.
    """
    run = NativeRun(machine, readings)
    if start is not None:
        run.copy_from(start)
    if claims:
        machine.compile_claims()
    search = _search(run, chooser or Chooser(), most_states)
    search.judging = claims
    return _finish(search, run.state.copy()[None], give_up)


def explore_roughly(
    machine: Machine,
    roots: Ints,
    ignored: Ints,
    fixed: Mapping[int, int],
    most_states: int,
    claims: bool = False,
) -> Graph:
    """A relaxation, which proves nothing. Of states that differ only in the `ignored` cells, the first
    stands for all; and between turns the `fixed` cells get these values. The roots share their readings."""
    search = _search(NativeRun(machine), Chooser(), most_states)
    search.known.mask = machine.packing.mask_without(ignored.tolist())
    search.fixed_cells, search.fixed_values = np.array([list(fixed), list(fixed.values())], np.int64)
    search.fixed, search.judging = len(fixed), claims
    if claims:
        machine.compile_claims()
    return _finish(search, roots, lambda: False)


def _search(run: NativeRun, chooser: Chooser, most_states: int) -> Search:
    words, width = run.machine.packing.words, run.machine.most_options
    nodes = min(most_states, _BYTES // (_BYTES_A_NODE + 16 * words)) + width
    return Search(run, chooser, StateSet(words, nodes), min(nodes * width, _BYTES // _BYTES_AN_EDGE))


def _finish(search: Search, roots: Ints, give_up: Callable[[], bool]) -> Graph:
    going, marks_at_start = go_on(search, roots, len(roots), 0), search.run.marks
    while going:
        search.full = search.full or give_up()
        going = go_on(search, roots, 0, _STATES_AT_A_TIME)
    if search.broken:
        raise InternalError("machine code reached a value outside its variable's range")
    return Graph(search, marks_at_start)
