"""What a game's code mentions: its verbs, its words and its rules."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ..game import Code, Game
from .raised import questions_raised
from .syntax import called_name, claimed_conditions_of, conditions_of, folded, nodes_in, statements_of

_USUAL_MOST_MISSED_TURNS, _LONGEST_SKIP = 255, 10_000


@dataclass(frozen=True)
class Usage:
    verbs: frozenset[str]
    quoted: tuple[str, ...]
    used_as_values: frozenset[str]  # the quoted words that do not stand in comparisons alone
    questions: tuple[str, ...]
    moves_others: bool
    most_missed_turns: int


@lru_cache(maxsize=64)
def usage_of(game: Game) -> Usage:
    played = [node for _, code in statements_of(game) for node in nodes_in(code)]
    played += [node for code in conditions_of(game) for node in nodes_in(code, expression=True)]
    claimed = [node for code in claimed_conditions_of(game) for node in nodes_in(code, expression=True)]
    verbs = frozenset(filter(None, map(called_name, played)))
    quoted = {
        n: n.value for n in played + claimed if isinstance(n, ast.Constant) and isinstance(n.value, str)
    }
    compared = {
        word for node in played + claimed if isinstance(node, ast.Compare) for word in compared_words(node)
    }
    names = {folded(node.id) for node in played + claimed if isinstance(node, ast.Name)}
    return Usage(
        verbs=verbs,
        quoted=tuple(dict.fromkeys(quoted.values())),
        used_as_values=frozenset(word for node, word in quoted.items() if node not in compared),
        questions=questions_raised(game, verbs, names),
        moves_others=any(map(_moves_another, played)),
        most_missed_turns=_most_missed_turns(game, played),
    )


def compared_words(node: ast.Compare) -> list[ast.Constant]:
    sides = [part for side in (node.left, *node.comparators) for part in getattr(side, "elts", [side])]
    return [side for side in sides if isinstance(side, ast.Constant) and isinstance(side.value, str)]


def branch_rule(path: str, code: Code, block: list[ast.stmt]) -> str | None:
    """The key for one side of an `if`. An `elif` is not a rule itself, though its sides are."""
    if not block or (len(block) == 1 and isinstance(block[0], ast.If | ast.Pass)):
        return None
    return f"{path}:{code.line_of(block[0].lineno)}"


def rule_lines(game: Game) -> Iterator[tuple[str, dict[str, int]]]:
    """For each table with a rule: the keys of that rule and of its branches, with their lines."""
    if game.board and game.board.layout.jumps:
        yield "board", {"board.jumps": game.board.line}
    lines = {table.path: table.line for table in game.tables()}
    for path, code in statements_of(game):
        sides = (
            side for node in nodes_in(code) if isinstance(node, ast.If) for side in (node.body, node.orelse)
        )
        branches = {
            key: code.line_of(side[0].lineno) for side in sides if (key := branch_rule(path, code, side))
        }
        yield path, {path: lines[path], **branches}


def actions_of_strategies(game: Game) -> set[str]:
    """Those that a strategy calls, itself or through other actions."""
    named = {folded(name): action for name, action in game.actions.items()}
    rules = (code for strategy in game.strategies.values() for code in strategy.rules.values())
    waiting, found = [node for code in rules for node in nodes_in(code, expression=True)], set[str]()
    while waiting:
        action = named.get(folded(called_name(waiting.pop()) or ""))
        if action and action.name not in found:
            found.add(action.name)
            waiting += nodes_in(action.do)
    return found


def _most_missed_turns(game: Game, nodes: list[ast.AST]) -> int:
    """`skip(1000)` is how people knock a player out, so the limit makes room for two of the longest."""
    parts = (part for node in nodes if called_name(node) == "skip" for part in ast.walk(node))
    named = (game.params.get(part.id) if isinstance(part, ast.Name) else part for part in parts)
    numbers = (number for each in named if isinstance(number := getattr(each, "value", None), int))
    return max([_USUAL_MOST_MISSED_TURNS, *(2 * number for number in numbers if number <= _LONGEST_SKIP)])


def _moves_another(node: ast.AST) -> bool:
    name = called_name(node)
    if not isinstance(node, ast.Call) or name not in ("move", "go_to", "swap"):
        return False
    return name == "swap" or len(node.args) > 1 or any(keyword.arg == "who" for keyword in node.keywords)
