"""Sets of combinations of readings. There are millions of combinations, so a set is a decision diagram."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ...model.game import Readings

_Operator = Literal["and", "or", "without"]
_EMPTY, _FULL = 0, 1


class _Diagram:
    """Each level asks one question, and a node has a child for each reading. Equal sets are one node."""

    def __init__(self, questions: Mapping[str, Sequence[str]]) -> None:
        self.questions = {question: tuple(readings) for question, readings in questions.items()}
        self.children: list[tuple[int, ...]] = [(), ()]
        self._nodes: dict[tuple[int, ...], int] = {}
        self._applied: dict[tuple[_Operator, int, int], int] = {}
        self._literals: dict[tuple[str, str], int] = {}
        self._plainest: dict[int, tuple[int, tuple[int, ...]]] = {_FULL: (0, ())}

    def product(self, fixed: Readings) -> int:
        node = _FULL
        for question, readings in reversed(self.questions.items()):
            node = self._node(tuple(node if fixed.get(question, r) == r else _EMPTY for r in readings))
        return node

    def literal(self, question: str, reading: str) -> int:
        if (question, reading) not in self._literals:
            self._literals[question, reading] = self.product({question: reading})
        return self._literals[question, reading]

    def apply(self, operator: _Operator, a: int, b: int) -> int:
        if a == b:
            return _EMPTY if operator == "without" else a
        if _EMPTY in (a, b):
            return {"and": _EMPTY, "or": a or b, "without": a}[operator]
        if (key := (operator, a, b)) not in self._applied:
            pairs = zip(self.children[a], self.children[b], strict=True)
            self._applied[key] = self._node(tuple([self.apply(operator, x, y) for x, y in pairs]))
        return self._applied[key]

    def plainest(self, node: int) -> tuple[int, tuple[int, ...]]:
        """The fewest departures from the defaults, and the path that has them."""
        if node not in self._plainest:
            below = [(i, self.plainest(child)) for i, child in enumerate(self.children[node]) if child]
            self._plainest[node] = min((cost + (i > 0), (i, *path)) for i, (cost, path) in below)
        return self._plainest[node]

    def _node(self, children: tuple[int, ...]) -> int:
        if not any(children):
            return _EMPTY
        if children not in self._nodes:
            self._nodes[children] = len(self.children)
            self.children.append(children)
        return self._nodes[children]


@dataclass(frozen=True, slots=True)
class Combinations:
    """Only sets that stem from one call of `every` can be combined."""

    _diagram: _Diagram
    _node: int

    @classmethod
    def every(cls, questions: Mapping[str, Sequence[str]]) -> "Combinations":
        diagram = _Diagram(questions)
        return cls(diagram, diagram.product({}))

    def __bool__(self) -> bool:
        return self._node != _EMPTY

    def __and__(self, other: "Combinations") -> "Combinations":
        return self._with("and", other._node)

    def __or__(self, other: "Combinations") -> "Combinations":
        return self._with("or", other._node)

    def __sub__(self, other: "Combinations") -> "Combinations":
        return self._with("without", other._node)

    def where(self, question: str, reading: str) -> "Combinations":
        return self._with("and", self._diagram.literal(question, reading))

    def matching(self, readings: Readings) -> "Combinations":
        return self._with("and", self._diagram.product(readings))

    def readings(self, question: str) -> tuple[str, ...]:
        """Those that some combination in the set has."""
        return tuple(r for r in self._diagram.questions[question] if self.where(question, r))

    def plainest(self) -> dict[str, str]:
        """The combination nearest to the defaults. The set must not be empty."""
        path = self._diagram.plainest(self._node)[1]
        return {
            q: readings[i] for (q, readings), i in zip(self._diagram.questions.items(), path, strict=True)
        }

    def _with(self, operator: _Operator, node: int) -> "Combinations":
        return Combinations(self._diagram, self._diagram.apply(operator, self._node, node))
