"""A first, free-hand placement of a graph, in which distances on paper follow distances in steps.

This is stress layout by stochastic gradient descent. It uses only arithmetic that IEEE 754 fixes to the
last bit, so that a board is drawn the same on every machine; networkx's layouts go through BLAS.
"""

import math
import random
from collections.abc import Sequence

import networkx as nx

Point = tuple[float, float]

_ROUNDS = 24
_COOLING = 0.7


def sketch(size: int, edges: Sequence[tuple[int, int]], luck: random.Random) -> list[Point]:
    """A point for each of the nodes 0 to size - 1, spread widest from left to right."""
    graph: nx.Graph[int] = nx.Graph(edges)
    graph.add_nodes_from(range(size))
    steps = dict(nx.all_pairs_shortest_path_length(graph))
    far = 1 + max(max(row.values()) for row in steps.values())
    pairs = [(a, b, steps[a].get(b, far / 2 + 1)) for a in range(size) for b in range(a)]
    xs, ys = [luck.random() for _ in range(size)], [luck.random() for _ in range(size)]
    heat = float(far * far)
    for _ in range(_ROUNDS):
        luck.shuffle(pairs)
        for a, b, wanted in pairs:
            dx, dy = xs[a] - xs[b], ys[a] - ys[b]
            apart = math.sqrt(dx * dx + dy * dy) or 1.0
            pull = min(1.0, heat / (wanted * wanted)) * (apart - wanted) / (2 * apart)
            xs[a], ys[a] = xs[a] - pull * dx, ys[a] - pull * dy
            xs[b], ys[b] = xs[b] + pull * dx, ys[b] + pull * dy
        heat *= _COOLING
    return _laid_flat(xs, ys)


def _laid_flat(xs: list[float], ys: list[float]) -> list[Point]:
    mid_x, mid_y = math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)
    points = [(x - mid_x, y - mid_y) for x, y in zip(xs, ys, strict=True)]
    across, down = 1.0, 0.0
    for _ in range(20):  # power iteration finds the longest axis
        along = [(x * across + y * down, x, y) for x, y in points]
        u, v = math.fsum(t * x for t, x, _ in along), math.fsum(t * y for t, _, y in along)
        if norm := math.sqrt(u * u + v * v):
            across, down = u / norm, v / norm
    return [(x * across + y * down, y * across - x * down) for x, y in points]
