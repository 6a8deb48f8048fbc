"""Hands the jobs of all games and player counts to one runner, and sorts their results back."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...model.build import build
from ...model.cache import kept
from ...model.cache.keys import meaning_of, without_claims
from ...model.game import Game
from ...model.system import Pick
from ...proofs.jobs import OUT_OF_TIME, UNDER_WAY, Runner, Settings, cores
from ...proofs.results import CheckResult, ClaimResult, Corner, IdleRule, Play, QuestionResult
from ...proofs.workers import Job, Unfinished, announce, as_part, give_back_memory
from ...reports.wording.odds import CountOdds
from ...reports.wording.phrases import grouped
from .output import warn
from .session import Chosen


@dataclass(frozen=True)
class Plan:
    """The `jobs` for a game and a player count; and what stands in, given why, if they give nothing."""

    jobs: Callable[[Game, int], Sequence[Job]]
    unknown: Callable[[Game, int, str], object]


Results = list[dict[str, list[Any]]]  # for each game, each plan's results by rising player count


def run_plans(runner: Runner, title: str, chosen: Sequence[Chosen], plans: Mapping[str, Plan]) -> Results:
    return deque(follow_plans(runner, title, chosen, plans), maxlen=1)[0]()


def follow_plans(
    runner: Runner, title: str, chosen: Sequence[Chosen], plans: Mapping[str, Plan], *, live: bool = False
) -> Iterator[Callable[[], Results]]:
    """A way to the results so far: at the start, and whenever they change. The largest jobs start first."""
    runner.progress(title, 0, 1)
    pairs = [(number, players) for number, each in enumerate(chosen) for players in each.players]
    batches = [
        [
            (number, players, name, job)
            for name, plan in plans.items()
            for job in plan.jobs(chosen[number].game, players)
        ]
        for number, players in sorted(pairs, key=lambda pair: -pair[1] * _bulk(chosen[pair[0]].game))
    ]
    # The jobs of one game and count compile much the same, so they stay together unless cores would idle.
    whole = 0 if len(batches) <= 2 * cores() else len(batches) - cores()
    batches[whole:] = [[each] for batch in batches[whole:] for each in batch]
    outcomes: list[list[Any] | Unfinished] = [Unfinished(UNDER_WAY)] * len(batches)

    def so_far() -> Results:
        rows: list[tuple[tuple[int, int, str, Job], Any]] = []
        for batch, outcome in zip(batches, list(outcomes), strict=True):
            done, why = (
                (outcome.so_far or [], outcome.why) if isinstance(outcome, Unfinished) else (outcome, "")
            )
            rest = (
                plans[name].unknown(chosen[n].game, count, why) for n, count, name, _ in batch[len(done) :]
            )
            rows += zip(batch, [*done, *rest], strict=True)
        results: Results = [{name: [] for name in plans} for _ in chosen]
        for (number, _, name, _), result in sorted(rows, key=lambda row: row[0][:2]):
            results[number][name].append(result)
        return results

    yield so_far
    jobs = [partial(_in_turn, [job for *_, job in batch]) for batch in batches]
    for index, outcome in runner.follow(title, jobs, live=live):
        outcomes[index] = outcome
        yield so_far
    for why in sorted({each.why for each in outcomes if isinstance(each, Unfinished)} - {OUT_OF_TIME}):
        warn(f"Some results are unknown: {why}.")


def _in_turn(jobs: Sequence[Job]) -> list[Any]:
    done: list[Any] = []
    for job in jobs:
        if done:
            announce(done.copy)
        with as_part(lambda so_far: [*done, so_far]):
            give_back_memory()
            done.append(job())
    return done


def merged_claims(results: Sequence[CheckResult]) -> tuple[ClaimResult, ...]:
    by_claim = grouped((claim for result in results for claim in result.claims), lambda claim: claim.id)
    return tuple(claim for group in by_claim for claim in group)


def merged_idle_rules(results: Sequence[CheckResult]) -> tuple[IdleRule, ...]:
    idle = {rule for result in results for rule in result.idle_rules}
    return tuple(sorted(idle, key=lambda rule: (rule.line, rule.rule, rule.players, rule.method)))


def merged_corners(results: Sequence[CheckResult]) -> tuple[Corner, ...]:
    corners = (corner for result in results for corner in result.corners)
    return tuple(sorted(corners, key=lambda corner: (corner.line, corner.kind, corner.players)))


def merged_questions(results: Sequence[Sequence[QuestionResult]]) -> tuple[QuestionResult, ...]:
    """The most important question first, and each by rising player count."""
    from ...proofs.questions import ranked

    by_question = grouped(ranked([each for result in results for each in result]), lambda each: each.id)
    return tuple(each for group in by_question for each in sorted(group, key=lambda each: each.players))


def odds_plan(
    settings: Settings, games: int | None, play: Play | None = None, runner: Runner | None = None
) -> Plan:
    """With no `play`, it is the best player that comes cheap. `runner` shares out the batches of a sample."""
    return Plan(
        lambda game, players: [partial(_odds, game, players, settings, games, play, runner)],
        lambda game, players, why: CountOdds(players, None, why=why),
    )


def _odds(
    game: Game, players: int, settings: Settings, games: int | None, play: Play | None, runner: Runner | None
) -> CountOdds:
    from ...proofs.odds import odds

    key = (meaning_of(without_claims(game)), players)
    choices = kept("has choices", key, partial(_has_choices, game, players), cut_short=lambda: False)
    found = odds(game, players, settings, runner or Runner(), play, games)
    return CountOdds(players, found, choices)


def _has_choices(game: Game, players: int) -> bool:
    picks = (step for step in build(game, players).steps if isinstance(step, Pick))
    return any(pick.kind == "choice" and len(pick.options) > 1 for pick in picks)


def _bulk(game: Game) -> int:
    return 1 + len(game.declared_open) + len(game.decks) + 5 * len(game.items)
