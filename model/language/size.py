"""How far loops and calls unfold, counted without unfolding them, so that a huge game is refused at once."""

import ast
from contextlib import suppress

from ..game import Code, Game
from .syntax import DEEPEST_NESTING, CodeError, called_name, parse


class Sizes:
    """It counts low: a verb is one part, and a list that is hard to measure has one member."""

    def __init__(self, game: Game) -> None:
        self._actions, self._of_action, self._depth = game.actions, dict[str, int](), 0
        self._lengths = {name: len(group.at) for name, group in game.spaces.items()}
        self._lengths |= {name: len(items.kinds) for name, items in game.items.items()}
        self._lengths |= {"players": max(game.players), "others": max(game.players) - 1}

    def of(self, code: Code) -> int:
        with suppress(CodeError):
            return sum(map(self._of_node, parse(code.text)))
        return 0

    def _of_node(self, node: ast.AST) -> int:
        if not isinstance(node, ast.stmt | ast.expr | ast.keyword):
            return 0
        rounds = self._length(node.iter) if isinstance(node, ast.For) else 1
        for clause in node.generators if isinstance(node, ast.ListComp | ast.GeneratorExp) else ():
            rounds *= self._length(clause.iter)
        return 1 + rounds * sum(map(self._of_node, ast.iter_child_nodes(node))) + self._of_call(node)

    def _of_call(self, node: ast.AST) -> int:
        name = called_name(node) or ""
        if name in self._actions and name not in self._of_action and self._depth < DEEPEST_NESTING:
            self._of_action[name] = 0  # an action that calls itself is reported elsewhere
            self._depth += 1
            self._of_action[name] = self.of(self._actions[name].do)
            self._depth -= 1
        return self._of_action.get(name, 0)

    def _length(self, node: ast.expr) -> int:
        match node:
            case ast.Name(name):
                return self._lengths.get(name, 1)
            case ast.List(members) | ast.Tuple(members):
                return len(members)
            case ast.Call(ast.Name("range"), [ast.Constant(int(high))]):
                return high
            case ast.Call(ast.Name("range"), [ast.Constant(int(low)), ast.Constant(int(high))]):
                return max(high - low, 0)
        return 1
