"""The manner in which one game is played. Hypothesis draws one for each game."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, configuration
from hypothesis import strategies as st

from ...model.board import Label
from .terrain import Terrain


@dataclass(frozen=True)
class Style:
    """A steered game seeks new situations, and between them does what the other fields say."""

    luck: int  # seeds every pick that nothing else decides
    steered: bool = False
    crowd: bool = False  # keep the pieces in a row
    focus: Label | None = None  # gather at this space, and then at one landmark after another
    greed: int = 0  # 1 gathers items and raises counters; -1 does the opposite
    dawdle: int = 0  # refuse to win for this many turns; from then on, head for the end
    hurry: bool = False  # head for the goal from the first turn, and dawdle there


def styles(terrain: Terrain) -> st.SearchStrategy[Style]:
    """Each list begins with what finds most, because Hypothesis begins with the first of each."""
    return st.builds(
        Style,
        luck=st.binary(min_size=8, max_size=8).map(int.from_bytes),
        steered=st.just(True),
        crowd=st.sampled_from([True, True, False]),
        focus=st.sampled_from([None, *terrain.landmarks]),
        greed=st.sampled_from([1, 1, -1, 0]),
        dawdle=st.sampled_from([50, 20, 100, 0]),
        hurry=st.sampled_from([False, True]),
    )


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
