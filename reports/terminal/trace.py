"""A trace as numbered lines, and the lines that several commands share."""

from collections.abc import Iterable

from ...model.game import Game
from ...model.trace import Trace, Turn
from ..wording.changes import changed
from ..wording.narrate import ending, narrate
from ..wording.text import counted, one_line


def trace_lines(game: Game, trace: Trace, most: int | None = 12, *, stop: int | None = None) -> list[str]:
    """The set-up and the first `stop` turns. With more than `most` of them, some are left out."""
    turns = (trace.setup, *trace.turns[:stop])

    def lines(first: int, last: int) -> list[str]:
        told = (turn_line(game, n, turns[n - 1] if n else None, turns[n]) for n in range(first, last))
        return list(filter(None, told))

    end = [ending(trace)] if stop is None and ending(trace) else []
    if most is None or len(turns) <= most + 2:
        return [*lines(0, len(turns)), *end]
    told, reached = list[str](), 0
    for first, last in _stretches(len(turns), most, trace.loop_from if stop is None else None):
        if first > reached:
            told.append(f"     ... {counted(first - reached, 'turn')} left out ...")
        told += lines(first, last)
        reached = last
    return [*told, *end]


def _stretches(count: int, most: int, loop_from: int | None) -> list[tuple[int, int]]:
    """The opening and the close; and the turns that lead into a loop, as play goes wrong there."""
    third = most // 3
    head, close = 1 + third, count - most + third
    if loop_from is None or not head <= loop_from < close:
        return [(0, head), (close, count)]
    entry = max(head, loop_from + 1 - third)
    return [(0, head), (entry, entry + third), (close + third, count)]


def turn_line(game: Game, number: int, before: Turn | None, turn: Turn) -> str:
    """With no turn `before`, this is the set-up, whose line is empty if nothing happens in it."""
    text = narrate(game, turn)
    if before is None:
        return text and f"Set-up: {text}"
    changes = "; ".join(map(str, changed(before.state, turn.state)))
    return f"{number:3}. {text}{changes and f'  [{changes}]'}"


def indented(lines: Iterable[str], depth: int) -> list[str]:
    return [" " * depth + line for line in lines if line]


def assumed_lines(game: Game) -> list[str]:
    facts = [f"  {path}: {one_line(table.assumed)}" for path, table in game.assumptions.items()]
    return ["", "Assumed, and not given by the rulebook:", *facts] if facts else []
