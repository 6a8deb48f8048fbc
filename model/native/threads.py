"""Runs kernels side by side. They leave Python's global lock, so threads are enough."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import pairwise


def shares(whole: range, count: int) -> list[range]:
    """In order, and as even as can be."""
    cuts = [whole.start + len(whole) * n // count for n in range(count + 1)]
    return [range(first, end) for first, end in pairwise(cuts)]


def side_by_side(pool: Executor, calls: Sequence[Callable[[], object]]) -> None:
    """The first runs in this thread."""
    others = [pool.submit(call) for call in calls[1:]]
    calls[0]()
    for other in others:
        other.result()
