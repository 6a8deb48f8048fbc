"""Which open questions matter, and how much."""

from collections.abc import Callable
from functools import partial

from ...model.game import Game
from ..jobs import Settings
from ..results import QuestionResult
from .plan import examine
from .ranking import ranked

__all__ = ["examine", "question_jobs", "ranked"]


def question_jobs(
    game: Game, players: int, settings: Settings, weigh: bool = True
) -> list[Callable[[], tuple[QuestionResult, ...]]]:
    """One job, since all questions share their searches, their compiled code and their invariant."""
    return [partial(examine, game, players, settings, weigh)]
