"""How an engine asks, where the protocol leaves it free.

Whether it asks for choices that have one option matters only where it lists no `options`: its question may
then mean a forced choice or the real one after it, and an answer that fits the one may be illegal for the
other.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .worlds import World

_TIMES_THAT_MAKE_A_HABIT = 15


@dataclass
class Habits:
    """In how many turns the engine has asked for, and has skipped, each kind of forced choice."""

    asked: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    guess_asks: bool = False  # stands in where there is no evidence, and changes when it has misled
    walks_by_steps: bool = False  # it has been seen to ask for one step, and not for a move's end

    def learn(self, worlds: Sequence[World]) -> None:
        """Counts what the worlds that explain a turn do not dispute."""
        for kind in dict.fromkeys(kind for world in worlds for kind in (*world.asked, *world.skipped)):
            having = [world for world in worlds if kind in world.asked or kind in world.skipped]
            self.asked[kind] += all(kind in world.asked for world in having)
            self.skipped[kind] += all(kind in world.skipped for world in having)

    def surprises(self, world: World) -> int:
        """How often this world's turn has the engine do what it mostly does not."""
        return sum(not self._asks(kind) for kind in world.asked) + sum(map(self._asks, world.skipped))

    def rule_out(self, world: World) -> bool:
        """Whether this world's turn has the engine break a habit that it has never broken."""
        many = _TIMES_THAT_MAKE_A_HABIT
        return any(not self.asked[kind] and self.skipped[kind] >= many for kind in world.asked) or any(
            not self.skipped[kind] and self.asked[kind] >= many for kind in world.skipped
        )

    def copy(self) -> "Habits":
        return replace(self, asked=self.asked.copy(), skipped=self.skipped.copy())

    def _asks(self, kind: str) -> bool:
        return self.asked[kind] > self.skipped[kind] or (self.guess_asks and not self.skipped[kind])
