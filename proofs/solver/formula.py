"""Formulas over integers that know their ranges. Equal formulas are one object."""

from collections.abc import Iterable, Sequence

from ...model.optimise.intervals import EITHER, Interval, hull, result_of
from ...model.terms import MEANING, Operator


class Node:
    """`operator` is one of a term's, or `unknown`, `narrow` or `bit`. An `unknown` has a `name`."""

    __slots__ = ("arguments", "has_constant_leaves", "high", "low", "name", "operator")

    def __init__(
        self, operator: str, arguments: "tuple[Formula, ...]", between: Interval, name: str = ""
    ) -> None:
        self.operator, self.arguments, self.name = operator, arguments, name
        self.low, self.high = between
        self.has_constant_leaves: bool = operator == "ite" and all(
            isinstance(side, int) or side.has_constant_leaves for side in arguments[1:]
        )


Formula = int | Node


def range_of(formula: Formula) -> Interval:
    return (formula, formula) if isinstance(formula, int) else (formula.low, formula.high)


class Formulas:
    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Formula] = {}

    def __len__(self) -> int:
        return len(self._nodes)

    def unknown(self, name: str, low: int, high: int) -> Formula:
        return low if low == high else Node("unknown", (), (low, high), name)

    def apply(self, operator: Operator, parts: Sequence[Formula]) -> Formula:
        if operator == "and":
            return self.all_of(parts)
        if operator == "or":
            return self.any_of(parts)
        if operator == "not":
            return self.negate(parts[0])
        if operator == "ite":
            return self.ite(*parts)
        if operator == "eq":
            return self.eq(*parts)
        if all(isinstance(part, int) for part in parts):
            return MEANING[operator](*parts)
        if operator == "add":
            constant = sum(part for part in parts if isinstance(part, int))
            parts = [part for part in parts if not isinstance(part, int)] + [constant] * bool(constant)
            return parts[0] if len(parts) == 1 else self._node(operator, tuple(parts))
        if operator in ("min", "max"):
            result = parts[0]
            for part in parts[1:]:
                a, b = (result, part) if operator == "min" else (part, result)
                chosen = self.ite(self.lt(a, b), result, part)
                result = self.narrow(chosen, *result_of(operator, [range_of(result), range_of(part)]))
            return result
        return 0 if operator in ("sub", "lt") and parts[0] is parts[1] else self._node(operator, tuple(parts))

    def lt(self, a: Formula, b: Formula) -> Formula:
        return self.apply("lt", (a, b))

    def eq(self, a: Formula, b: Formula) -> Formula:
        if isinstance(a, int):
            a, b = b, a
        if isinstance(a, int) or a is b:
            return int(a == b)
        if not isinstance(b, int):
            return self._node("eq", (a, b))
        if not a.low <= b <= a.high:
            return 0
        if (a.low, a.high) == EITHER:
            return a if b else self.negate(a)
        if a.operator == "add" and len(a.arguments) == 2 and isinstance(offset := a.arguments[1], int):
            return self.eq(a.arguments[0], b - offset)
        if not a.has_constant_leaves:
            return self._node("eq", (a, b))
        if (key := ("eq", (a, b))) not in self._nodes:
            condition, yes, no = a.arguments
            self._nodes[key] = self.ite(condition, self.eq(yes, b), self.eq(no, b))
        return self._nodes[key]

    def negate(self, a: Formula) -> Formula:
        if isinstance(a, int):
            return 1 - a
        return a.arguments[0] if a.operator == "not" else self._node("not", (a,), EITHER)

    def all_of(self, parts: Iterable[Formula]) -> Formula:
        return self._connect("and", parts, 1)

    def any_of(self, parts: Iterable[Formula]) -> Formula:
        return self._connect("or", parts, 0)

    def ite(self, condition: Formula, yes: Formula, no: Formula) -> Formula:
        if isinstance(condition, int):
            return yes if condition else no
        if yes == no:
            return yes
        between = hull(range_of(yes), range_of(no))
        if between == EITHER and isinstance(yes, int):
            return self.any_of((condition, no)) if yes else self.all_of((self.negate(condition), no))
        if between == EITHER and isinstance(no, int):
            return self.any_of((self.negate(condition), yes)) if no else self.all_of((condition, yes))
        return self._node("ite", (condition, yes, no), between)

    def narrow(self, a: Formula, low: int, high: int) -> Formula:
        """`a`, where it is known to be in that range. Elsewhere the result is of no meaning."""
        was = range_of(a)
        between = max(low, was[0]), min(high, was[1])
        if between == was:
            return a
        if between[0] >= between[1]:
            return min(between[0], high)
        return self._node("narrow", (a, *between), between)

    def entry(self, table: Sequence[int], index: Formula) -> Formula:
        """A decision tree on the index's bits. An index outside the table gives its first entry."""
        if isinstance(index, int):
            return table[index] if 0 <= index < len(table) else table[0]
        key = ("entry", id(table), index)

        def tree(first: int, bits: int) -> Formula:
            entries = set(table[max(first, index.low) : min(first + (1 << bits), index.high + 1)])
            if len(entries) < 2:
                return entries.pop() if entries else table[0]
            below, above = tree(first, bits - 1), tree(first + (1 << bits - 1), bits - 1)
            return self.ite(self._node("bit", (index, bits - 1), EITHER), above, below)

        if key not in self._nodes:
            inside = self.all_of((self.lt(-1, index), self.lt(index, len(table))))
            self._nodes[key] = self.ite(inside, tree(0, max(index.high, 0).bit_length()), table[0])
        return self._nodes[key]

    def _connect(self, operator: str, parts: Iterable[Formula], neutral: int) -> Formula:
        distinct = dict.fromkeys(parts)
        if 1 - neutral in distinct:
            return 1 - neutral
        distinct.pop(neutral, None)
        if len(distinct) < 2:
            return next(iter(distinct), neutral)
        return self._node(operator, tuple(distinct), EITHER)

    def _node(
        self, operator: str, arguments: tuple[Formula, ...], between: Interval | None = None
    ) -> Formula:
        key = (operator, arguments)
        if (node := self._nodes.get(key)) is None:
            between = between or result_of(operator, [range_of(part) for part in arguments])  # type: ignore[arg-type]
            node = self._nodes[key] = (
                between[0] if between[0] == between[1] else Node(operator, arguments, between)
            )
        return node
