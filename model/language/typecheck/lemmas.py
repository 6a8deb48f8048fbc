"""Lemmas that a game's own rules suggest. Like its hints, they are proved or dropped."""

import ast
from collections.abc import Iterator

from ...game import Code, Game
from ..syntax import called_name, nodes_in, statements_of
from ..tree import Function
from .functions import check_condition
from .scope import Environment
from .winners import PLAIN_CALLS

_ENDINGS = ("win", "win_by", "nobody_wins")


def suggested_lemmas(env: Environment) -> list[Function]:
    """One that reads a local, or makes no sense as a claim, is left out."""
    game = env.names.game
    codes = (Code(text, (game.turn.line,)) for text in (*_no_ending_is_due(game), *_within_tables(game)))
    return [each.function for code in codes if not (each := check_condition(env, code, "claim")).remarks]


def _no_ending_is_due(game: Game) -> Iterator[str]:
    for node in (node for _, code in statements_of(game) for node in nodes_in(code)):
        if isinstance(node, ast.If) and any(
            called_name(getattr(s, "value", s)) in _ENDINGS for s in node.body
        ):
            calls = (part for part in ast.walk(node.test) if isinstance(part, ast.Call))
            if all(called_name(call) in PLAIN_CALLS for call in calls):
                yield f"over or not ({ast.unparse(node.test)})"


def _within_tables(game: Game) -> Iterator[str]:
    """A table with a counter's keys may give its limit for each, as for the height of a column."""
    for counter in game.counters.values():
        for name, table in game.params.items():
            if isinstance(table.value, dict) and table.value.keys() == set(counter.keys):
                yield from (f"{counter.name}[{key!r}] <= {name}[{key!r}]" for key in counter.keys)
