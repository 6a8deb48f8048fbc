"""Compiles a game to a transition system."""

from functools import lru_cache

from .errors import BadInput, Problem
from .game import Game
from .language import prelude
from .language.lower import lower, problems_in
from .language.usage import usage_of
from .optimise import optimise
from .system import System


def build(
    game: Game,
    players: int,
    open: frozenset[str] = frozenset(),
    *,
    events: bool = False,
    any_board: bool = False,
) -> System:
    """Questions outside `open` are fixed at their defaults. Without `events`, only the marks remain.

    An `any_board` system leaves the board, the faces and each deck's mix free. It is for the solver alone.
    """
    left_open = frozenset(open) & game.unsettled & set(questions_used(game))
    return _build(game, players, left_open, events, any_board, prelude.prelude_text())


def questions_used(game: Game) -> tuple[str, ...]:
    """The game's own questions, and the standard ones whose verbs it uses; settled or not."""
    return usage_of(game).questions


def code_problems(game: Game) -> list[Problem]:
    return problems_in(game, prelude.read_prelude(prelude.prelude_text()))


@lru_cache(maxsize=64)
def _build(
    game: Game, players: int, open: frozenset[str], events: bool, any_board: bool, verbs: str
) -> System:
    try:
        return optimise(
            lower(game, players, open, prelude.read_prelude(verbs), events=events, any_board=any_board)
        )
    except OverflowError:
        message = "some arithmetic could go beyond the limit of 62 bits"
        fix = "multiply fewer large numbers, or narrow the counters' ranges"
        raise BadInput(game.problem("limit-number", message, fix, game.turn.line)) from None
