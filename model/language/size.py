"""How far loops and calls unfold, counted without unfolding them, so that a huge game is refused at once."""

import ast
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from ..game import Code, Game
from .syntax import DEEPEST_NESTING, CodeError, called_name, parse

PARTS = ""


class Sizes:
    """It counts low: a list that is hard to measure has one member. Sizes are by what is counted: the parts
    of the game's own code under `PARTS`, and the calls of anything but an action under its name."""

    def __init__(self, game: Game) -> None:
        self._actions, self._of_action, self._depth = game.actions, dict[str, Counter[str]](), 0
        self._lengths = {name: len(group.at) for name, group in game.spaces.items()}
        self._lengths |= {name: len(items.kinds) for name, items in game.items.items()}
        self._lengths |= {"players": max(game.players), "others": max(game.players) - 1}

    def of(self, code: Code) -> Counter[str]:
        size = Counter[str]()
        with suppress(CodeError):
            for statement in parse(code.text):
                self._add(size, statement, 1)
        return size

    def _add(self, size: Counter[str], node: ast.AST, times: int) -> None:
        size[PARTS] += times
        for name, count in self._of_call(called_name(node)).items():
            size[name] += times * count
        rounds = self._length(node.iter) if isinstance(node, ast.For) else 1
        for clause in node.generators if isinstance(node, ast.ListComp | ast.GeneratorExp) else ():
            rounds *= self._length(clause.iter)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt | ast.expr | ast.keyword):
                self._add(size, child, times * (1 if child is getattr(node, "iter", None) else rounds))

    def _of_call(self, name: str | None) -> Mapping[str, int]:
        if name is None or name not in self._actions:
            return {name: 1} if name else {}
        if name not in self._of_action and self._depth < DEEPEST_NESTING:
            self._of_action[name] = Counter()  # an action that calls itself is reported elsewhere
            self._depth += 1
            self._of_action[name] = self.of(self._actions[name].do)
            self._depth -= 1
        return self._of_action.get(name, {})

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
