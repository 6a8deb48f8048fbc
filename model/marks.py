"""The events that proofs and odds ask about, numbered, so that a reader can count them and know no more."""

from .board import Label
from .system import AT, Event, System
from .terms import Const, Term, sub


class Marks:
    """`every` lists each kind of event in `system.MARKS` with each thing that it can be about."""

    def __init__(self, system: System) -> None:
        at, self._first = system.variables.get(AT), system.spaces.first
        count = at.high + 1 - at.low if at else system.space_count  # any board may be larger than this one
        spaces = [system.spaces.label(self._first + place) for place in range(count)]
        named = (step.about for step in system.steps if isinstance(step, Event) and step.kind == "rule")
        self.every: tuple[tuple[str, Label], ...] = (
            *(("land", space) for space in spaces),
            *(("rule", rule) for rule in dict.fromkeys([*system.rules, *named])),
            ("spare_steps", ""),
            *(("corner", key) for key in system.corners),
        )
        self._numbers = {mark: number for number, mark in enumerate(self.every)}

    def number_of(self, event: Event) -> Term | None:
        """Its place in `every`, if it has one."""
        if event.kind == "land":
            space = next(detail.value for detail in event.details if detail.name == "space")
            return sub(space, Const(self._first))
        number = self._numbers.get((event.kind, "" if event.kind == "spare_steps" else event.about))
        return None if number is None else Const(number)
