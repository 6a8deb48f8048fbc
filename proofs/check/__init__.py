"""Decides a game's claims: by search where the states fit, and by the solver where they do not."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from ...model.cache import kept
from ...model.game import Game
from ...model.language.usage import usage_of
from ..claims import Claim, claim_ids, claims_of
from ..jobs import Settings
from ..results import CheckResult

__all__ = ["check_jobs", "claim_ids", "corner_jobs"]


def check_jobs(
    game: Game,
    players: int,
    settings: Settings,
    claims: Sequence[str] = (),
    certify: bool = False,
    *,
    named: bool = True,
) -> list[Callable[[], CheckResult]]:
    """With no `claims`, all that the game makes, and its idle rules. They share their work, so it is one job.

    A built-in claim among `claims` is judged literally, under all readings, unless `named` is False.
    """
    chosen, settings = claims_of(game, players, claims, named), replace(settings, as_certified=certify)
    return [partial(_check, game, players, settings, chosen, not claims, certify)]


def corner_jobs(game: Game, players: int, settings: Settings) -> list[Callable[[], CheckResult]]:
    """For the corners alone."""
    may_have_some = usage_of(game).verbs & {"min", "max", "win"}
    return [partial(_corners, game, players, settings)] if may_have_some else []


def _corners(game: Game, players: int, settings: Settings) -> CheckResult:
    def found() -> CheckResult:
        from .steps import find_corners

        return find_corners(game, players, settings)

    return kept("corners", (game.digest, players, settings.key), found, cut_short=lambda: settings.expired)


def _check(
    game: Game, players: int, settings: Settings, claims: tuple[Claim, ...], on_rules: bool, certify: bool
) -> CheckResult:
    def decided() -> CheckResult:
        from .steps import decide  # the compiler and the solver load only where there is work to do

        return decide(game, players, settings, claims, on_rules, certify)

    key = (game.digest, players, settings.key, claims, on_rules, certify)
    return kept("check", key, decided, cut_short=lambda: settings.expired)
