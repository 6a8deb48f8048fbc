"""The corners that a game file settles without saying so, as questions for the rulebook."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...model.system import CornerKind
from ...model.trace import Trace
from ...proofs.results import Corner
from .phrases import grouped, player_counts

_TWO_WINNERS = "Who wins when several players qualify at once?"
_WORDS: Mapping[CornerKind, tuple[str, str]] = {
    "min": ("What is the least of nothing?", "takes it to be 0"),
    "max": ("What is the greatest of nothing?", "takes it to be 0"),
    "bound": ("What happens when a counter would pass its bound?", "holds it there"),
    "shared_win": (_TWO_WINNERS, "lets them share the win"),
    "first_winner": (_TWO_WINNERS, "gives the win to the one in the lowest seat"),
}


class CornerStory(NamedTuple):
    ask: str
    text: str
    trace: Trace


def corner_stories(corners: Sequence[Corner]) -> list[CornerStory]:
    stories = []
    for group in grouped(corners, lambda corner: (corner.line, corner.kind)):
        (ask, does), counts = _WORDS[group[0].kind], player_counts([corner.players for corner in group])
        text = f"Line {group[0].line} {does}. It comes up with {counts}."
        stories.append(CornerStory(ask, text, group[0].trace))
    return stories
