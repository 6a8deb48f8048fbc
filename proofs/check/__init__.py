"""Decides a game's claims: by search where the states fit, and by the solver where they do not."""

from collections.abc import Callable, Sequence
from functools import partial

from ...model.game import Game
from ..jobs import Settings
from ..results import CheckResult
from .claims import Claim, claim_ids, claims_of

__all__ = ["check_jobs", "claim_ids"]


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
    chosen = claims_of(game, players, claims, named)
    return [partial(_check, game, players, settings, chosen, named and bool(claims), not claims, certify)]


def _check(
    game: Game,
    players: int,
    settings: Settings,
    claims: tuple[Claim, ...],
    named: bool,
    idle_rules: bool,
    certify: bool,
) -> CheckResult:
    from .inquiry import Inquiry  # the compiler and the solver load only where a job runs
    from .plan import decide
    from .rows import rows

    inquiry = Inquiry(game, players, settings, claims, named=named, idle_rules=idle_rules, certify=certify)
    decide(inquiry)
    return rows(inquiry)
