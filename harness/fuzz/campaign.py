"""Fuzzes an engine with each number of players. What one number shows of its readings holds for the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ...proofs.results import EngineResult
from ..engines.protocol import Broke, OutOfTime
from ..referee.blame import blame_breakdown, blame_mismatch, game_so_far
from ..referee.combinations import Combinations
from ..referee.habits import Habits
from ..referee.tally import Tally
from .bench import Bench
from .match import Played, Script
from .shortcuts import SHORT
from .shrink import INPUTS, Case, shrink
from .steering import Chart, Steersman
from .styles import Style, drive
from .terrain import Terrain

Progress = Callable[[str, int, int], None]

TURNS = 1500
_TRIES_A_TURN = 8  # what steering may spend; a steered turn takes 6 to 50
_LEAST_GAMES = 8
_LONGEST_GAME = 1500
_OVERTIME = 4  # times the budget, for as long as no game has finished


@dataclass(frozen=True)
class Effort:
    """For each number of players. `games`, if given, counts instead of `turns`."""

    turns: int = TURNS
    games: int | None = None
    steer: bool = True
    shrinking: int = INPUTS


@dataclass(frozen=True)
class Outcome:
    result: EngineResult
    scripts: tuple[Script, ...] = ()  # the games that repeat a failure
    habits: Habits = field(default_factory=Habits)


def fuzz(
    bench: Bench,
    counts: Sequence[int],
    effort: Effort,
    progress: Progress = lambda *_: None,
    *,
    until_failure: bool = False,
) -> list[Outcome]:
    terrain, allowed = Terrain(bench.game), bench.every
    telling: list[Script] = []
    campaigns = []
    for players in counts:
        campaign = _Campaign(bench, Chart(terrain, Tally(bench.game, players)), effort, allowed, telling)
        campaign.run(progress)
        campaigns.append(campaign)
        if not campaign.failure:
            allowed, telling = campaign.allowed, campaign.telling
        elif until_failure:
            break
        elif campaign.failure.scripts[-1].size[0] > SHORT:  # the next is most often the same late fault
            effort = replace(effort, shrinking=min(effort.shrinking, INPUTS // 4))
    return [campaign.failure or campaign.agreement(allowed) for campaign in campaigns]


def repeat(bench: Bench, scripts: Sequence[Script], habits: Habits) -> Outcome:
    """Plays saved games again, and nothing else."""
    tally, bench.habits = Tally(bench.game, scripts[-1].players), habits
    try:
        games = bench.perform(scripts, restart=False, onlooker=tally.add_turn)
    except OutOfTime:
        return Outcome(replace(tally.agreement(bench.every), stopped=True))
    for played in games:
        tally.add_game(played.referee, failed=bool(played.failure), unjudged=played.unjudged)
    if games[-1].failure:
        return _failure(bench, tally, games[-1].allowed, Case(tuple(games)))
    return Outcome(replace(tally.agreement(games[-1].allowed), repeated=True))


class _Campaign:
    """The games with one number of players."""

    def __init__(
        self, bench: Bench, chart: Chart, effort: Effort, allowed: Combinations, telling: Sequence[Script]
    ) -> None:
        self._bench, self._chart, self._tally, self._effort = bench, chart, chart.tally, effort
        self.allowed, self.telling = allowed, list(telling)
        self.failure: Outcome | None = None
        self._failed: Played | None = None
        self._stopped = self._steered_astray = False

    def run(self, progress: Progress) -> None:
        title, total = f"Playing with {self._tally.players}", self._effort.games or self._effort.turns
        progress(title, 0, total)

        def one_game(style: Style) -> bool:
            going_on = self._play(style) and not self._is_done()
            progress(title, min(self._tally.games if self._effort.games else self._tally.turns, total), total)
            return going_on

        try:
            drive(self._bench.game, self._tally.players, self._bench.settings.seed, one_game)
        except OutOfTime:
            self._stopped = True
        if self._failed:
            progress("Shortening the game that fails", 0, 1)
            self.failure = _failure(self._bench, self._tally, self._failed.allowed, self._case(self._failed))
            self._bench.failures.append(self.failure.scripts[-1])
            self._bench.restart()

    def agreement(self, allowed: Combinations) -> Outcome:
        return Outcome(replace(self._tally.agreement(allowed), stopped=self._stopped))

    def _play(self, style: Style) -> bool:
        tally, spent = self._tally, self._chart.tried
        may_spend = _TRIES_A_TURN * max(tally.turns, min(self._effort.turns, TURNS))
        if not self._effort.steer or spent > may_spend or self._steered_astray:
            style = Style(None, luck=style.luck)
        longest = min(_OVERTIME * self._effort.turns, _LONGEST_GAME)
        pilot = Steersman(style, self._chart, f"{self._bench.settings.seed} {tally.games}", longest)
        played = self._bench.play(tally.players, self.allowed, pilot)
        tally.add_game(played.referee, failed=bool(played.failure), unjudged=played.unjudged)
        self._steered_astray = played.unjudged and bool(style.aim)  # and would do so again at once
        if played.failure:
            self._failed = played
            return False
        if played.allowed != self.allowed:
            self.allowed = played.allowed
            self.telling.append(played.script)
        return True

    def _is_done(self) -> bool:
        tally, effort = self._tally, self._effort
        if effort.games is not None:
            return tally.games >= effort.games
        spent = tally.turns + tally.games + 20 * tally.unjudged
        enough = tally.finished and tally.games >= min(_LEAST_GAMES, effort.turns // 250)
        return spent >= effort.turns * (1 if enough else _OVERTIME)

    def _case(self, failed: Played) -> Case:
        try:
            self._bench.engine.expect_silence()
        except Broke as broke:  # what looked like a wrong reply was a line out of turn
            return Case((replace(failed, failure=broke, last_words=self._bench.engine.stop()),))
        if not self._effort.shrinking:
            return Case((failed,))
        return shrink(self._bench, self._chart.terrain, failed, self.telling, self._effort.shrinking)


def _failure(bench: Bench, tally: Tally, allowed: Combinations, case: Case) -> Outcome:
    *earlier, last = case.games
    if isinstance(last.failure, Broke):
        result = tally.disagreement(allowed, blame_breakdown(last.referee, str(last.failure)))
        result = replace(result, verdict="broke", last_words=last.last_words)
    else:
        result = tally.disagreement(allowed, blame_mismatch(last.referee))
    if not case.repeats:
        doubt = (
            "This did not happen again in a fresh engine: does the engine have dice or a clock of its own?"
        )
        result = replace(result, detail=f"{result.detail} {doubt}")
    traces = tuple(game_so_far(played.referee) for played in earlier if played.referee.worlds)
    return Outcome(replace(result, earlier=traces), tuple(case.scripts), bench.habits.copy())
