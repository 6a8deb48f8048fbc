"""An engine and a game, on which games are played and failures are tried again."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...model.game import Game
from ...proofs.jobs import Settings
from ..engines.protocol import Broke, Engine, OutOfTime
from ..referee.combinations import Combinations
from ..referee.habits import Habits
from ..referee.referee import Referee
from ..referee.worlds import every_combination
from .match import Onlooker, Pilot, Played, Script, play

_INPUTS_A_START_IS_WORTH = 150


@dataclass
class Bench:
    """`work` counts the inputs played, so that budgets do not depend on the machine."""

    game: Game
    engine: Engine
    settings: Settings
    habits: Habits = field(default_factory=Habits)
    work: int = 0
    history: list[Script] = field(default_factory=list)  # the games since the last restart
    failures: list[Script] = field(default_factory=list)  # shortened, for the numbers of players so far

    def __post_init__(self) -> None:
        self.every = every_combination(self.game)

    def play(self, players: int, allowed: Combinations, pilot: Pilot, *, learn: bool = True) -> Played:
        if self.settings.expired:
            raise OutOfTime
        referee = Referee(self.game, players, allowed, self.habits if learn else self.habits.copy())
        played = play(self.engine, referee, pilot)
        self.work += 1 + max(played.script.size)
        self.work += _INPUTS_A_START_IS_WORTH * isinstance(played.failure, Broke)
        self.history.append(played.script)
        return played

    def restart(self) -> None:
        self.engine.stop()
        self.history = []
        self.work += _INPUTS_A_START_IS_WORTH

    def perform(
        self, scripts: Sequence[Script], *, restart: bool, onlooker: Onlooker | None = None
    ) -> list[Played]:
        """Plays the games in order, with every reading open at first, as far as the first that fails."""
        if restart:
            self.restart()
        games: list[Played] = []
        for script in scripts:
            allowed = games[-1].allowed if games else self.every
            games.append(self.play(script.players, allowed, Pilot(script.turns, onlooker), learn=False))
            if games[-1].failure:
                break
        return games
