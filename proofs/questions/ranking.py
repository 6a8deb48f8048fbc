"""Puts the most important questions first."""

from collections.abc import Sequence

from ..results import STATUSES, QuestionResult, Share


def ranked(results: Sequence[QuestionResult]) -> list[QuestionResult]:
    """By status; then those that need no other reading; then by how often the winner changes, how far a
    seat's chance and the length move, how often it comes up, and how soon. Ties keep their order."""
    return sorted(results, key=_rank)


def _rank(result: QuestionResult) -> tuple[float, ...]:
    shifts = result.weight.shifts if result.weight else ()
    return (
        STATUSES.index(result.status),
        bool(result.only_if),
        -_greatest([shift.other_winner for shift in shifts]),
        -_greatest([seat for shift in shifts for seat in shift.win]),
        -_greatest([shift.turns for shift in shifts]),
        -result.weight.arises.value if result.weight else 0,
        len(result.witness.traces[0].turns) if result.witness else 0,
    )


def _greatest(figures: list[Share]) -> float:
    return max((abs(figure.value) for figure in figures if figure.beyond_noise), default=0)
