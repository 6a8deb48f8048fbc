"""Missed turns, which the rules let pile up without bound, and the system only up to a limit."""

from dataclasses import replace

from ...model.optimise.shape import skip_to
from ...model.system import SKIPS, TOO_MANY_MISSES, TURN, Assign, Branch, Event, Fault, Step, System
from ...model.terms import FALSE, TRUE, Const, Load, add, eq, ite, lt, sub


def with_any_misses(system: System) -> System:
    """The count stays at the limit, where play would have stopped. So the limit stands for all beyond it.

    The rules ask only whether a count is 0, and take off 1 in a block. A lemma that does not tell the limit
    from the number before it therefore holds for any count. Lemmas compare counts with small numbers only.
    """

    def played_on(step: Step) -> Step:
        if isinstance(step, Branch) and getattr(system.steps[step.then], "says", "") == TOO_MANY_MISSES:
            return skip_to(step.otherwise)
        return step

    return replace(system, steps=tuple(map(played_on, system.steps))) if SKIPS in system.variables else system


def miss_loop(system: System) -> int | None:
    """The loop that closes a turn, if all that it does is take one miss from each seat that it passes."""
    turn = Load(TURN)
    count, following = (
        Load(SKIPS, (sub(turn, TRUE),)),
        ite(eq(turn, Const(system.players)), TRUE, add(turn, TRUE)),
    )
    for head in system.loop_heads:
        test, body = system.steps[head], []
        if isinstance(test, Branch) and (test.condition, test.otherwise) == (
            lt(FALSE, count),
            system.boundary,
        ):
            number = test.then
            while number > head and (passed := _passed(system, number)) is not None:
                body += (
                    [(step.target, step.value)] if isinstance(step := system.steps[number], Assign) else []
                )
                number = passed
            if number == head and body == [(count, sub(count, TRUE)), (turn, following)]:
                return head
    return None


def _passed(system: System, number: int) -> int | None:
    step = system.steps[number]
    if isinstance(step, Branch):
        return step.otherwise if isinstance(system.steps[step.then], Fault) else None
    return step.next if isinstance(step, Assign | Event) else None
