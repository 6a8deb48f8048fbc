"""The manner in which one game is played. Hypothesis draws one for each game."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis import strategies as st

from .aims import Aim


@dataclass(frozen=True)
class Style:
    """A steered game seeks new situations. Between them it follows its aim for `rounds` rounds, and refuses
    to win. Then it heads for the end. With no aim, the game is plain random play.
    """

    aim: Aim | None
    rounds: int = 0
    luck: int = 0  # seeds every pick that nothing else decides


def styles(aims: Sequence[Aim]) -> st.SearchStrategy[Style]:
    manners = [(aim, rounds) for rounds in (20, 10, 40) for aim in aims]
    lucks = st.binary(min_size=8, max_size=8).map(int.from_bytes)
    return st.builds(lambda manner, luck: Style(*manner, luck), st.sampled_from(manners), lucks)


class _Enough(BaseException):
    """Leaves Hypothesis at once. It would take an `Exception` for a failure, and play it again."""


def drive(strategy: st.SearchStrategy[Style], seed: int, play: Callable[[Style], bool]) -> None:
    """Has Hypothesis call `play` until it returns False."""
    errors: list[BaseException] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=10**9,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def one_game(style: Style) -> None:
        try:
            if play(style):
                return
        except BaseException as error:
            errors.append(error)
        raise _Enough

    # Hypothesis keeps caches even with no database, and would put them in the user's folder.
    home = getattr(configuration, "__hypothesis_home_directory", None)
    with tempfile.TemporaryDirectory(prefix="boardproof-") as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            one_game()
        except _Enough:
            pass
        finally:
            configuration.set_hypothesis_home_dir(home)
    if errors:
        raise errors[0]
