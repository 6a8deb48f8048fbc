"""Odds from seeded games. Batches give whole numbers, which add up to the same however they are split."""

import math
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from ...model.board import Label
from ...model.build import build
from ...model.game import Game
from ...model.kernels import Ints
from ...model.native import Effort, Sampler, machine_for
from ...model.native.status import ENDED, ENDLESS, HALTED, LIMIT, STUCK
from ...model.native.threads import shares
from ..jobs import Runner, Settings
from ..players.census import turn_cap
from ..players.seating import Seating
from ..results import Interval, OddsResult
from ..workers import Workers

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations
_MOST_JOBS, _MOST_GAMES_AT_A_TIME = 64, 20_000

# Work is counted in turns of random play.
_WORK_AT_A_TIME, _WORK_A_JOB, _WORK_WORTH_COMPILING = 2_000_000, 20_000_000, 4_000_000


@dataclass
class _GameCounts:
    statuses: Counter[int] = field(default_factory=Counter)
    winners: Counter[int] = field(default_factory=Counter)  # this and the rest are of the games that end
    lengths: Counter[int] = field(default_factory=Counter)
    landings: Counter[Label] = field(default_factory=Counter)

    def add(self, other: "_GameCounts") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))


@dataclass(frozen=True)
class SamplingPlan:
    """`work` is that of one game."""

    game: Game
    players: int
    seating: Seating
    games: int
    work: float

    @property
    def effort(self) -> Effort:
        return "full" if self.games * self.work > _WORK_WORTH_COMPILING else "quick"


def sampled_odds(plan: SamplingPlan, settings: Settings, runner: Runner) -> OddsResult:
    tally = _played(plan, settings, runner)
    statuses, seats = tally.statuses, range(plan.players)
    games, ended = statuses.total(), statuses[ENDED]
    wins = [sum(times for winners, times in tally.winners.items() if winners >> seat & 1) for seat in seats]
    nobody, endless, halted = tally.winners[0], statuses[ENDLESS], statuses[HALTED] + statuses[STUCK]
    turns, turns_interval = _mean(tally.lengths)
    return OddsResult(
        players=plan.players,
        method="sampled",
        play=plan.seating.play,
        win=tuple(won / games for won in wins),
        nobody=nobody / games,
        endless=endless / games,
        halted=halted / games,
        turns=turns,
        lengths=tuple(tally.lengths[n] / games for n in range(1 + max(tally.lengths, default=-1))),
        visits={space: times / ended for space, times in tally.landings.items()} if ended else {},
        games=games,
        unfinished=(games - ended - endless - halted) / games,
        turn_cap=turn_cap(plan.game, plan.players),
        win_intervals=tuple(wilson(won, games) for won in wins),
        nobody_interval=wilson(nobody, games),
        endless_interval=wilson(endless, games),
        turns_interval=turns_interval,
        past_a_limit=statuses[LIMIT] / games,
    )


def _played(plan: SamplingPlan, settings: Settings, runner: Runner) -> _GameCounts:
    """Threads start sooner than processes would, and a solved game's table is too large to send."""
    title, tally = f"Playing {plan.games:,} games", _GameCounts()
    if plan.seating.solved or runner.executor is None or isinstance(runner.executor, Workers):
        return _play_batch(plan, range(plan.games), settings, partial(runner.progress, title))
    count = max(1, min(_MOST_JOBS, plan.games, int(plan.games * plan.work) // _WORK_A_JOB))
    jobs = [partial(_play_batch, plan, games, settings) for games in shares(range(plan.games), count)]
    for batch in runner.run(title, jobs):
        tally.add(batch)
    return tally


def _play_batch(
    plan: SamplingPlan, games: range, settings: Settings, progress: Callable[[int, int], None] | None = None
) -> _GameCounts:
    """At the deadline it stops, but never before game 0 has been played."""
    machine = machine_for(build(plan.game, plan.players), plan.effort)
    policy, cap = plan.seating.policy(machine), turn_cap(plan.game, plan.players)
    at_a_time = max(1, min(_MOST_GAMES_AT_A_TIME, int(_WORK_AT_A_TIME / plan.work)))
    firsts, tally = deque(games[::at_a_time]), _GameCounts()

    def play(sampler: Sampler) -> _GameCounts:
        own = _GameCounts()
        with suppress(IndexError):
            while not (first := firsts.popleft()) or not settings.expired:
                if progress:
                    progress(first, len(games))
                played = sampler.play(range(first, min(first + at_a_time, games.stop)))
                ended = played.status == ENDED
                winners, turns = played.winners[ended], played.turns[ended]
                own.add(_GameCounts(_counted(played.status), _counted(winners), _counted(turns)))
        own.landings.update({mark.about: n for mark, n in sampler.totals.items() if mark.kind == "land"})
        return own

    policies = [policy, *(policy.another() for _ in range(min(settings.threads, len(firsts)) - 1))]
    samplers = [Sampler(machine, seed=settings.seed, policy=each, turn_cap=cap) for each in policies]
    with ThreadPoolExecutor(len(samplers)) as pool:
        try:
            for own in pool.map(play, samplers):
                tally.add(own)
        finally:
            firsts.clear()  # so that the threads end with a job that is stopped
    return tally


def _counted(values: Ints) -> Counter[int]:
    return Counter({value: times for value, times in enumerate(np.bincount(values).tolist()) if times})


def wilson(hits: int, games: int) -> Interval:
    """Wilson's interval, which stays honest for shares near 0 and 1."""
    middle = (hits + _Z * _Z / 2) / (games + _Z * _Z)
    reach = _Z * math.sqrt(hits * (games - hits) / games + _Z * _Z / 4) / (games + _Z * _Z)
    return (middle - reach if hits else 0.0), (middle + reach if hits < games else 1.0)


def _mean(lengths: Counter[int]) -> tuple[float | None, Interval | None]:
    games, total = lengths.total(), sum(turns * times for turns, times in lengths.items())
    if games < 2:
        return (total / games if games else None), None
    spread = games * sum(turns * turns * times for turns, times in lengths.items()) - total * total
    reach = _Z * math.sqrt(spread / (games - 1)) / games
    return total / games, (max(0.0, total / games - reach), total / games + reach)
