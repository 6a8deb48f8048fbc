"""Searches every state under every combination of readings that can make a difference."""

import math
from collections import deque

from ...model.game import Readings
from .inquiry import Inquiry

_STEPS_FOR_A_SEARCH = 1_500  # what it costs to set one up


class Sweep:
    """The defaults come first, and then ever more readings beyond them, so a witness needs the fewest.

    A question that a search never consulted cannot have changed it, so its readings are not tried there.
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._waiting: deque[Readings] = deque([{}])
        self._queued: set[frozenset[tuple[str, str]]] = set()
        self._searches = self._states = self._steps_expected = 0
        self._consulted: set[str] = set()
        self.turns_covered: int | None = 0  # under the defaults; None for all

    def go_on(self, work_a_search: int, work: int) -> None:
        """Stops at a search that does not fit, and as soon as the whole is not expected to."""
        inquiry, steps_left = self._inquiry, self._inquiry.steps_for(work)
        while self._waiting and inquiry.has_open_pairs and not inquiry.limit_met:
            if steps_left < 0 or self._steps_expected > 4 * inquiry.steps_for(work):
                return
            readings = self._waiting[0]
            found = inquiry.search(readings, work_a_search, to_the_end=True)
            if not readings:
                self.turns_covered = found.turns_covered
            if found.turns_covered is not None:
                return
            self._waiting.popleft()
            self._searches, self._states = self._searches + 1, self._states + found.states
            self._consulted |= found.consulted
            steps_left -= found.steps + _STEPS_FOR_A_SEARCH
            if not readings:
                combinations = math.prod(len(inquiry.readings[q]) for q in found.consulted)
                self._steps_expected = found.steps * combinations
            self._fork(readings, found.consulted)
        if not self._waiting and not inquiry.limit_met and inquiry.settings.exhaustive:
            self._conclude()

    def _fork(self, readings: Readings, consulted: set[str]) -> None:
        for question, allowed in self._inquiry.readings.items():
            for reading in allowed[1:] if question in consulted and question not in readings else ():
                following = {**readings, question: reading}
                if (key := frozenset(following.items())) not in self._queued:
                    self._queued.add(key)
                    self._waiting.append(following)

    def _conclude(self) -> None:
        inquiry = self._inquiry
        method = f"exhaustive search of {self._states:,} state{'s' * (self._states != 1)}"
        if self._searches > 1:
            method += f" in {self._searches:,} combinations of readings"
        for question in inquiry.readings:
            inquiry.arises.setdefault(question, question in self._consulted)
            for pair in inquiry.open_pairs(question):
                inquiry.rule_out(pair, method)
