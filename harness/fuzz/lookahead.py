"""Ways in which the rules could play the next turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ...model.board import Label
from ...model.interpret import Run

_MOST_INPUTS = 60


@dataclass(frozen=True, slots=True)
class Option:
    inputs: tuple[Label, ...]
    after: Run


def options(run: Run, luck: Random, most: int) -> Iterator[Option]:
    """Up to `most` different ways through the set-up or the next turn, leaving out those that do not end.

    Each first input gets its chance before any gets a second. Later inputs are picked at random.
    """
    root = begun(run)
    if root.need is None:
        if _is_over(root):
            yield Option((), root)
        return
    firsts = _shuffled(root, (), luck)
    later: list[tuple[Run, tuple[Label, ...]]] = []
    for _ in range(most):
        if not firsts and not later:
            return
        current, inputs = firsts.pop() if firsts else later.pop(luck.randrange(len(later)))
        while True:
            current = current.fork()
            current.give(inputs[-1])
            if not current.need or len(inputs) >= _MOST_INPUTS:
                break
            (_, inputs), *others = _shuffled(current, inputs, luck)
            later += others
        if _is_over(current):
            yield Option(inputs, current)


def begun(run: Run) -> Run:
    """A copy of the run, at its first pause in the next turn."""
    run = run.fork()
    if run.status == "between":
        run.begin_turn()
    return run


def _shuffled(run: Run, inputs: tuple[Label, ...], luck: Random) -> list[tuple[Run, tuple[Label, ...]]]:
    assert run.need
    ways = [(run, (*inputs, value)) for value in run.need.options]
    luck.shuffle(ways)
    return ways


def _is_over(run: Run) -> bool:
    return run.status in ("between", "ended")
