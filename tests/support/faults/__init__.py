"""Engines with one seeded fault each. A rare one needs pieces in a row, or a seldom state late in a game."""

from dataclasses import dataclass

from ..adapter import Adapter
from . import daniel_tiger, uglydolls, uncle_wiggily


@dataclass(frozen=True)
class Fault:
    game: str
    rules: type

    @property
    def name(self):
        return f"{self.game}/{self.rules.__name__}"

    @property
    def rare(self):
        return getattr(self.rules, "rare", False)

    @property
    def players(self):
        """The fewest players with whom it can show."""
        return getattr(self.rules, "needs_players", 2)

    def engine(self, **manner):
        return Adapter(self.game, getattr(self.rules, "reads", None), self.rules, **manner)


def _faults_in(module):
    game = module.__name__.rpartition(".")[2].replace("_", "-")
    classes = (value for value in vars(module).values() if isinstance(value, type))
    return [Fault(game, rules) for rules in classes if rules.__module__ == module.__name__]


FAULTS = {
    fault.name: fault for module in (uncle_wiggily, uglydolls, daniel_tiger) for fault in _faults_in(module)
}
