"""Reads the prelude, in which the verbs are written."""

import ast
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True, eq=False)
class Prelude:
    functions: dict[str, ast.FunctionDef]
    words: tuple[str, ...]

    def marked(self, name: str, mark: str) -> bool:
        """Marks are `verb` (a game may call it), `query` (a verb without effects) and `routine`."""
        decorators = self.functions[name].decorator_list if name in self.functions else []
        return any(isinstance(decorator, ast.Name) and decorator.id == mark for decorator in decorators)

    @property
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
