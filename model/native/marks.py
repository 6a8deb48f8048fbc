"""The things that machine code counts as it plays."""

from typing import Literal, NamedTuple, get_args

from ..board import Label
from ..interpret import Status
from ..system import AT, Event, System

# A run's status, as a number. The code returns SPINNING when it has used up its fuel in a loop.
STATUSES: tuple[Status, ...] = get_args(Status)
INPUT, BETWEEN, ENDED, ENDLESS, STUCK, HALTED, LIMIT = (
    STATUSES.index(name) for name in ("input", "between", "ended", "endless", "stuck", "halted", "limit")
)
SPINNING = len(STATUSES)

# The kind of the pick that a run waits at.
NO_PICK, DIE, DECK, CHOICE = range(4)
PICKS = {"die": DIE, "deck": DECK, "choice": CHOICE}


class Mark(NamedTuple):
    """| kind | about | hit when |
    |---|---|---|
    | `status` | `ended`, `endless`, `stuck`, `halted` or `limit` | play pauses so |
    | `question` | its id | it is consulted |
    | `rule`, `land`, `spare_steps` | a key of `System.rules`; a space; nothing | the event happens |
    | `holds` | a claim's id | all its clauses are true, between turns or at the end |
    | `fails`, `premise` | a claim's id | clause number `clause` is false there; its premise is true there |
    """

    kind: Literal["status", "question", "rule", "land", "spare_steps", "holds", "fails", "premise"]
    about: Label = ""
    clause: int = 0


def marks_of(system: System) -> tuple[Mark, ...]:
    """The statuses come first, each under its own number, then the questions, then the spaces."""
    marks = [Mark("status", status) for status in STATUSES]
    marks += [Mark("question", question) for question in system.readings]
    if at := system.variables.get(AT):
        marks += [Mark("land", at.sort.label(space)) for space in range(at.low, at.high + 1)]
    named = (step.about for step in system.steps if isinstance(step, Event) and step.kind == "rule")
    marks += [Mark("rule", rule) for rule in dict.fromkeys([*system.rules, *named])]
    marks.append(Mark("spare_steps"))
    for claim, clauses in system.claims.items():
        marks.append(Mark("holds", claim))
        marks += [Mark("fails", claim, n) for n in range(len(clauses))]
        marks += [Mark("premise", claim, n) for n, clause in enumerate(clauses) if clause.premise is not None]
    return tuple(marks)
