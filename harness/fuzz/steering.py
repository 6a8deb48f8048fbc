"""Picks each turn's inputs by trying them on the rules first."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from ...model.board import Label
from ...model.interpret import Run
from ..referee.referee import Referee
from ..referee.tally import Tally
from ..referee.worlds import state_of
from .lookahead import Option, begun, options
from .match import Pilot
from .situations import Coverage, situations
from .styles import Style
from .terrain import Terrain

MOST_TURNS = 1500
_MOST_STEERED_TURNS = 200
_OPTIONS_A_TURN = 14
_TURNS_AT_A_FOCUS = 12


@dataclass
class Chart:
    """What the games with one number of players have come across."""

    terrain: Terrain
    tally: Tally
    coverage: Coverage = field(default_factory=Coverage)
    # How often a question's readings were compared in a kind of turn, and how often they parted there.
    compared: Counter[Hashable] = field(default_factory=Counter)
    parted: Counter[Hashable] = field(default_factory=Counter)
    steered_turns: int = 0


class Steersman(Pilot):
    def __init__(self, style: Style, chart: Chart, seed: str) -> None:
        super().__init__(onlooker=chart.tally.add_turn)
        self._style, self._chart, self._terrain = style, chart, chart.terrain
        self._luck = Random(f"{seed} {style.luck}")
        self._before: Run | None = None
        self._focus, self._focused_at = style.focus, 0
        self._visited: set[tuple[int, Label]] = set()

    def plan(self, referee: Referee) -> Sequence[Label] | None:
        if referee.turns >= MOST_TURNS:
            return None
        run = self._before = referee.worlds[0].run
        in_set_up = not referee.heard
        if not self._style.steered or referee.turns >= _MOST_STEERED_TURNS or (in_set_up and not run.need):
            return ()
        self._chart.steered_turns += 1
        self._shift_focus(run, referee.turns)
        found = options(run, self._luck, _OPTIONS_A_TURN)
        best = max(found, key=lambda option: self._worth(referee, run, option), default=None)
        return best.inputs if best else ()

    def improvise(self, options: Mapping[Label, int]) -> Label:
        return self._luck.choices(list(options), list(options.values()))[0]

    def saw(self, referee: Referee) -> None:
        super().saw(referee)
        if self._style.steered and self._before:
            after = referee.worlds[0].run
            self._chart.coverage.add(situations(self._terrain, self._before, after))
            self._visited.update(enumerate(after.positions, 1))

    def _worth(self, referee: Referee, run: Run, option: Option) -> float:
        style, after = self._style, option.after
        worth = self._chart.coverage.novelty(situations(self._terrain, run, after))
        worth += self._telling(referee, run, option) + 0.05 * self._luck.random()
        dawdling = referee.turns < style.dawdle
        if after.status == "ended":
            return worth + (-2 if dawdling else 10)
        if not run.player:
            return worth
        held = self._terrain.holdings(after, run.player)
        counters = sum(self._terrain.counters(after, run.player))
        worth += (style.greed if dawdling else 1) * (0.6 * sum(map(bool, held)) + 0.1 * sum(held))
        worth += style.greed * counters
        if self._terrain.board:
            worth += self._position(after, run.player, dawdling)
        return worth

    def _position(self, after: Run, seat: int, dawdling: bool) -> float:
        terrain, here = self._terrain, after.positions[seat - 1]
        worth = 0.0
        if self._style.crowd and dawdling:
            worth += terrain.crowding(after.positions) + 0.3 * terrain.is_beside_landmark(here)
        if self._style.hurry or not dawdling:
            return worth - 0.05 * self._steps_to_go(after, seat)
        return worth - (0 if self._focus is None else 0.04 * terrain.steps(here, self._focus))

    def _steps_to_go(self, run: Run, seat: int) -> int:
        """To the goal or, for a player who lacks items, to the nearest landmark not yet visited."""
        terrain, here = self._terrain, run.positions[seat - 1]
        assert terrain.board
        if not terrain.is_full(run, seat):
            fresh = (space for space in terrain.landmarks if (seat, space) not in self._visited)
            return len(terrain.board.spaces) + min((terrain.steps(here, s) for s in fresh), default=0)
        return 0 if terrain.board.goal is None else terrain.steps(here, terrain.board.goal)

    def _shift_focus(self, run: Run, turn: int) -> None:
        terrain = self._terrain
        if self._focus is None or not terrain.board:
            return
        if all(terrain.gap(here, self._focus) > 6 for here in run.positions) and turn < 3 * _TURNS_AT_A_FOCUS:
            self._focused_at = turn
        if turn - self._focused_at >= _TURNS_AT_A_FOCUS:
            self._focus, self._focused_at = self._luck.choice(terrain.landmarks), turn

    def _telling(self, referee: Referee, run: Run, option: Option) -> float:
        """The worth of a turn in which readings that are both still possible would part."""
        chart, allowed, worth = self._chart, referee.worlds[0].readings, 0.0
        happenings = option.after.happenings
        asked = {h.about: h.details["reading"] for h in happenings if h.kind == "question"}
        story = tuple(dict.fromkeys((h.kind, h.about) for h in happenings))
        for question, taken in asked.items():
            for reading in allowed.readings(question):
                key = (question, reading, story)
                if (
                    reading == taken
                    or chart.compared[key] > 2 * (chart.parted[key] + 1)
                    or chart.parted[key] > 5
                ):
                    continue
                chart.compared[key] += 1
                if _parts(run.fork({question: reading}), option):
                    chart.parted[key] += 1
                    worth += 2
        return worth


def _parts(run: Run, option: Option) -> bool:
    """Whether this run takes the option's inputs another way. An endless turn would tell nothing."""
    run = begun(run)
    for value in option.inputs:
        if not run.need or value not in run.need.options:
            return run.status != "endless"
        run.give(value)
    return run.status != "endless" and state_of(run) != state_of(option.after)
