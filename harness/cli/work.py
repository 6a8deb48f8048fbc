"""Hands the jobs of all games and player counts to one runner, and sorts their results back."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Any

from ...model.build import build
from ...model.game import Game
from ...model.system import Pick
from ...proofs.jobs import Runner, Settings, cores
from ...proofs.results import CheckResult, ClaimResult, IdleRule, OddsResult, QuestionResult
from ...reports.wording.phrases import grouped
from .session import Chosen

Job = Callable[[], Any]
Plan = Callable[[Game, int], Sequence[Job]]

_SMALL_BOARD = 40


def run_plans(
    runner: Runner, title: str, chosen: Sequence[Chosen], plans: Mapping[str, Plan]
) -> list[dict[str, list[Any]]]:
    """For each game, each plan's results by rising player count. The largest jobs start first."""
    runner.progress(title, 0, 1)
    pairs = [(number, players) for number, each in enumerate(chosen) for players in each.players]
    batches = [
        [
            (number, players, name, job)
            for name, plan in plans.items()
            for job in plan(chosen[number].game, players)
        ]
        for number, players in sorted(pairs, key=lambda pair: -pair[1] * _bulk(chosen[pair[0]].game))
    ]
    # The jobs of one game and count compile much the same, so they stay together unless cores would idle.
    whole = 0 if len(batches) <= 2 * cores() else len(batches) - cores()
    batches[whole:] = [[each] for batch in batches[whole:] for each in batch]
    done = runner.run(title, [partial(_in_turn, [job for *_, job in batch]) for batch in batches])
    found = zip(chain.from_iterable(batches), chain.from_iterable(done), strict=True)
    results: list[dict[str, list[Any]]] = [{name: [] for name in plans} for _ in chosen]
    for (number, _, name, _), result in sorted(found, key=lambda pair: pair[0][:2]):
        results[number][name].append(result)
    return results


def _in_turn(jobs: Sequence[Job]) -> list[Any]:
    return [job() for job in jobs]


def is_small(chosen: Sequence[Chosen]) -> bool:
    """Whether the work is likely to take only a few seconds."""
    game = chosen[0].game
    spaces = len(game.board.layout.spaces) if game.board else 0
    return len(chosen) == 1 and spaces <= _SMALL_BOARD and not game.items


def merged_claims(results: Sequence[CheckResult]) -> tuple[ClaimResult, ...]:
    by_claim = grouped((claim for result in results for claim in result.claims), lambda claim: claim.id)
    return tuple(claim for group in by_claim for claim in group)


def merged_idle_rules(results: Sequence[CheckResult]) -> tuple[IdleRule, ...]:
    idle = {rule for result in results for rule in result.idle_rules}
    return tuple(sorted(idle, key=lambda rule: (rule.line, rule.rule, rule.players, rule.method)))


def merged_questions(results: Sequence[Sequence[QuestionResult]]) -> tuple[QuestionResult, ...]:
    """The most important question first, and each by rising player count."""
    from ...proofs.questions import ranked

    by_question = grouped(ranked([each for result in results for each in result]), lambda each: each.id)
    return tuple(each for group in by_question for each in sorted(group, key=lambda each: each.players))


def report_odds(game: Game, players: int, settings: Settings, games: int | None) -> Sequence[Job]:
    return [partial(_purposeful_odds, game, players, settings, games)]


def has_choices(game: Game, players: Sequence[int]) -> bool:
    steps = (step for count in players for step in build(game, count).steps)
    return any(isinstance(step, Pick) and step.kind == "choice" for step in steps)


def _purposeful_odds(game: Game, players: int, settings: Settings, games: int | None) -> OddsResult:
    from ...proofs.odds import odds

    return odds(
        game, players, settings, play="greedy" if has_choices(game, [players]) else "random", games=games
    )


def _bulk(game: Game) -> int:
    return 1 + len(game.declared_open) + len(game.decks) + 5 * len(game.items)
