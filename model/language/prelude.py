"""Reads the prelude, in which the verbs are written."""

import ast
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Prelude:
    functions: dict[str, ast.FunctionDef]
    words: tuple[str, ...]

    def marked(self, name: str, mark: str) -> bool:
        """Marks are `verb` (a game may call it), `query` (a verb without effects) and `routine`."""
        return (name, mark) in self._marks

    @cached_property
    def _marks(self) -> frozenset[tuple[str, str]]:
        return frozenset(
            (name, ast.unparse(mark)) for name, node in self.functions.items() for mark in node.decorator_list
        )

    @cached_property
    def public(self) -> list[str]:
        return [name for name in self.functions if self.marked(name, "verb") or self.marked(name, "query")]


@cache
def prelude_text() -> str:
    return Path(__file__).with_name("prelude.rules").read_text(encoding="utf-8")


@cache
def read_prelude(text: str) -> Prelude:
    module = ast.parse(text)
    constants = [node.value for node in ast.walk(module) if isinstance(node, ast.Constant)]
    return Prelude(
        {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)},
        tuple(dict.fromkeys(value for value in constants if isinstance(value, str))),
    )
