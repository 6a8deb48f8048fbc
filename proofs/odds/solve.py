"""The chain's linear equations. However a solution was found, its residual says how good it is."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...model.native.kernels import Floats, kernel
from ..jobs import Settings
from .chain import Chain, add_imbalance, pull, push

# A term of a residual is rounded three times, and the sum once, each by at most 2**-53 of its size.
_ROUNDING = 5 * 2.0**-53
_MOST_EDGE_VISITS, _MOST_SWEEPS, _SWEEPS_A_ROUND = 12_000_000_000, 20_000, 300
_MOST_NODES_TO_FACTOR = 30_000


@dataclass(frozen=True)
class Solution:
    """`residual` bounds the equations' error: its sum when solved forwards, its largest entry backwards."""

    values: Floats
    residual: float


def dot(one: Floats, other: Floats) -> float:
    """Not by BLAS, whose last digits depend on the number of cores."""
    return float(np.einsum("i,i", one, other))


def solve(chain: Chain, given: Floats, forwards: bool, tolerance: float, settings: Settings) -> Solution:
    """Forwards, the mean visits to each node when `given` mass starts there. Backwards, the mean sum of
    the `given` gains from each node on. It stops at the tolerance, or when it gets no nearer."""
    best, imbalance = _judge(chain, given, np.zeros(chain.size), forwards, imbalance=given)
    rounds = min(_MOST_SWEEPS, _MOST_EDGE_VISITS // (1 + len(chain.targets))) // _SWEEPS_A_ROUND
    correct, failures = _by_iteration, 0
    for _ in range(max(1, rounds)):
        if best.residual <= tolerance or failures == 2 or settings.expired:
            break
        values = best.values + correct(chain, imbalance, forwards, tolerance / best.residual / 4, settings)
        found, left = _judge(chain, given, values, forwards)
        failures += not found.residual < best.residual / 2
        if found.residual < best.residual:
            best, imbalance = found, left
        if failures and best.residual > 1000 * tolerance and chain.size <= _MOST_NODES_TO_FACTOR:
            failures -= correct is _by_iteration
            correct = _by_factoring
        elif failures:
            break
    return best


def most_steps(chain: Chain, settings: Settings) -> float:
    """A bound, from any node, on the mean number of nodes visited. It turns a residual into an error."""
    ones, steps = np.ones(chain.size), np.zeros(chain.size)
    for _ in range(8):  # enough for most games, and cheaper than solving
        pull(chain, steps, ones, 1.0)
    found, _ = _judge(chain, ones, steps, forwards=False)
    if found.residual > 0.9:
        found = solve(chain, ones, False, 0.5, settings)
    # If t - Pt >= 1 - r everywhere, then t / (1 - r) is no less than the true solution.
    return float(found.values.max()) / (1 - found.residual) if found.residual < 1 else math.inf


def _judge(
    chain: Chain, given: Floats, values: Floats, forwards: bool, imbalance: Floats | None = None
) -> tuple[Solution, Floats]:
    if imbalance is None:
        sums = np.zeros((chain.size, 2))
        sums[:, 0] = given
        add_imbalance(chain, values, sums, forwards)
        imbalance = sums[:, 0] + sums[:, 1]
    norm = np.sum if forwards else np.max
    residual = float(norm(np.abs(imbalance)) * (1 + 1e-9) + _ROUNDING * norm(np.abs(values)))
    return Solution(values, residual), imbalance


def _by_iteration(
    chain: Chain, given: Floats, forwards: bool, reduction: float, settings: Settings
) -> Floats:
    spare = np.zeros(chain.size)
    if forwards:
        mass = _bicgstab(lambda vector: push(chain, vector, spare), given, reduction, settings)
        push(chain, mass, spare)
        return spare
    pull(chain, spare, given, 1.0)
    return _bicgstab(lambda vector: pull(chain, vector, vector, 0.0), spare, reduction, settings)


def _bicgstab(sweep: Callable[[Floats], None], given: Floats, reduction: float, settings: Settings) -> Floats:
    """Van der Vorst's method for x - sweep(x) = given. SciPy's would allocate at each step, and use BLAS."""
    size = len(given)
    found, left, direction = np.zeros(size), given.copy(), given.copy()
    image, second_image = np.empty(size), np.empty(size)
    shadow = np.random.default_rng(0).random(size)  # `given` is often one node, which soon breaks down
    overlap, enough = dot(shadow, left), max(reduction, 1e-15) * _combine(size, left, 1.0, left, 0.0)
    for _ in range(_SWEEPS_A_ROUND // 2):
        image[:] = direction
        sweep(image)
        _combine(size, image, -1.0, direction, 1.0)
        if not overlap or not (slope := dot(shadow, image)):
            break
        step = overlap / slope
        _combine(size, found, 1.0, direction, step)
        if not _combine(size, left, 1.0, image, -step) > enough:
            break
        second_image[:] = left
        sweep(second_image)
        _combine(size, second_image, -1.0, left, 1.0)
        second_step = dot(second_image, left) / (dot(second_image, second_image) or math.inf)
        _combine(size, found, 1.0, left, second_step)
        if (
            not _combine(size, left, 1.0, second_image, -second_step) > enough
            or not second_step
            or settings.expired
        ):
            break
        before, overlap = overlap, dot(shadow, left)
        _combine(size, direction, 1.0, image, -second_step)
        _combine(size, direction, overlap / before * step / second_step, left, 1.0)
    return found


@kernel
def _combine(size: int, target: Floats, keep: float, other: Floats, times: float) -> float:
    """Sets `target` to a weighted sum of the two, and gives the sum of its entries' sizes."""
    total = 0.0
    for n in range(size):
        target[n] = keep * target[n] + times * other[n]
        total += abs(target[n])
    return total


def _by_factoring(
    chain: Chain, given: Floats, forwards: bool, reduction: float, settings: Settings
) -> Floats:
    """For small chains that mix slowly, such as a long walk to and fro."""
    from scipy import sparse  # slow to import, and seldom needed
    from scipy.sparse.linalg import splu

    chances = chain.weights * np.repeat(chain.shares, np.diff(chain.offsets))
    steps = sparse.csr_array(
        (chances, chain.targets, chain.offsets), shape=(chain.size, chain.size), copy=True
    )
    equations = sparse.eye_array(chain.size) - (steps.T if forwards else steps)
    return splu(sparse.csc_array(equations)).solve(given)
