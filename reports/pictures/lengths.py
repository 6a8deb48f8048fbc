"""A histogram of game lengths."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...proofs.results import OddsResult
from ..wording.odds import length_quantile

WIDTH, HEIGHT = 300, 170
LEFT, RIGHT, TOP, BOTTOM = 34, 288, 20, 132
_MOST_BARS = 40


@dataclass(frozen=True)
class Histogram:
    """`bars` is an SVG path. Each tick is a coordinate with its text."""

    bars: str
    turns_a_bar: int
    across: tuple[tuple[int, str], ...]
    up: tuple[tuple[int, str], ...]
    mean_x: int | None


def histograms(odds: Sequence[OddsResult]) -> list[Histogram | None]:
    """One for each player count, all on the same scales. None where no game ends."""
    longest = max((length_quantile(result, 0.99) or len(result.lengths) for result in odds), default=0)
    tick = _round_step(max(longest, 1) / 5)
    end = math.ceil(tick * math.ceil(max(longest + 1, 2) / tick))
    size = math.ceil(_round_step(end / _MOST_BARS))
    bins = [[math.fsum(result.lengths[n : n + size]) for n in range(0, end, size)] for result in odds]
    tallest = round(max((share for shares in bins for share in shares), default=0), 9) or 1
    rise = _round_step(100 * tallest / 4) / 100
    top = rise * math.ceil(round(tallest / rise, 6))

    def x(turns: float) -> float:
        return LEFT + (RIGHT - LEFT) * turns / end

    def y(share: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * round(share, 9) / top

    centre = 0.5 if size == 1 else 0  # a bar of one length stands over its number
    across = tuple((round(x(n + centre)), f"{n:,}") for n in range(0, end + (size > 1), math.ceil(tick)))
    up = tuple((round(y(rise * n)), f"{100 * rise * n:g}%") for n in range(round(top / rise) + 1))
    plots: list[Histogram | None] = []
    for result, shares in zip(odds, bins, strict=True):
        bars = "".join(
            f"M{x(n * size) + 0.5:.1f} {BOTTOM}V{y(share):.1f}"
            f"H{x(min(end, n * size + size)) - 0.5:.1f}V{BOTTOM}"
            for n, share in enumerate(shares)
            if share > 1e-6
        )
        mean = round(x(result.turns + 0.5)) if result.turns is not None and result.turns < end else None
        plots.append(Histogram(bars, size, across, up, mean) if bars else None)
    return plots


def _round_step(least: float) -> float:
    """The first of …, 0.1, 0.2, 0.5, 1, 2, 5, 10, … that is at least this."""
    steps = (float(f"{digit}e{power}") for power in range(-4, 12) for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)
