"""From a game file to a transition system that runs.

The names below are the public API. Each is imported on first use, so that `--help` stays quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .errors import BadInput, Problem
    from .game import Game
    from .load import load_game, parse_game, shipped_names
    from .trace import IllegalTrace, Trace, replay

__all__ = [
    "BadInput",
    "Game",
    "IllegalTrace",
    "Problem",
    "Trace",
    "load_game",
    "parse_game",
    "replay",
    "shipped_names",
]

_HOMES = {
    "errors": ("BadInput", "Problem"),
    "game": ("Game",),
    "load": ("load_game", "parse_game", "shipped_names"),
    "trace": ("IllegalTrace", "Trace", "replay"),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
