"""Whether an engine asks for choices that have one option.

This matters only where it lists no `options`: its question may then mean a forced choice or the real one
after it, and an answer that fits the one may be illegal for the other.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from .worlds import World

_TIMES_THAT_MAKE_A_HABIT = 25


@dataclass
class Habits:
    """In how many turns the engine has asked for, and has skipped, each kind of forced choice."""

    asked: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)

    def learn(self, worlds: Sequence[World]) -> None:
        """Counts what holds in every world that explains a turn."""
        first, *others = worlds
        self.asked.update(k for k in dict.fromkeys(first.asked) if all(k in w.asked for w in others))
        self.skipped.update(k for k in dict.fromkeys(first.skipped) if all(k in w.skipped for w in others))

    def surprises(self, world: World) -> int:
        """How often this world's turn has the engine do what it mostly does not."""
        asks = sum(self.asked[kind] <= self.skipped[kind] for kind in world.asked)
        return asks + sum(self.asked[kind] > self.skipped[kind] for kind in world.skipped)

    def rule_out(self, world: World) -> bool:
        """Whether this world's turn has the engine break a habit that it has never broken."""
        many = _TIMES_THAT_MAKE_A_HABIT
        return any(not self.asked[kind] and self.skipped[kind] >= many for kind in world.asked) or any(
            not self.skipped[kind] and self.asked[kind] >= many for kind in world.skipped
        )

    def copy(self) -> "Habits":
        return Habits(self.asked.copy(), self.skipped.copy())
