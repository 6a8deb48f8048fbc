"""Formulas over integers that know their ranges. Equal formulas are one object."""

from collections.abc import Callable, Iterable, Sequence

from ...model.optimise.intervals import EITHER, Interval, hull, result_of
from ...model.terms import MEANING, Operator

_MOST_LINEAR_ENTRIES = 64  # Z3 reads a larger table faster in bits


class Node:
    """`operator` is one of a term's, or `unknown`, `narrow` or `bit`. An `unknown` has a `name`.

    `support` has a bit for each unknown that the node depends on. It `is_linear` if sums, comparisons and
    small tables are all the arithmetic in it.
    """

    __slots__ = (
        "arguments",
        "has_constant_leaves",
        "high",
        "is_linear",
        "low",
        "name",
        "operator",
        "support",
    )

    def __init__(
        self, operator: str, arguments: "tuple[Formula, ...]", between: Interval, name: str = ""
    ) -> None:
        self.operator, self.arguments, self.name = operator, arguments, name
        self.low, self.high = between
        is_scaled = operator == "mul" and any(isinstance(part, int) for part in arguments)
        self.support, self.is_linear = 0, is_scaled or operator not in ("mul", "div", "mod")
        for part in arguments:
            if not isinstance(part, int):
                self.support |= part.support
                self.is_linear &= part.is_linear
        if operator == "bit":
            self.is_linear &= range_of(arguments[0])[1] - range_of(arguments[0])[0] < _MOST_LINEAR_ENTRIES
        self.has_constant_leaves: bool = operator == "ite" and all(
            isinstance(side, int) or side.has_constant_leaves for side in arguments[1:]
        )


Formula = int | Node


def range_of(formula: Formula) -> Interval:
    return (formula, formula) if isinstance(formula, int) else (formula.low, formula.high)


def support_of(formulas: Iterable[Formula]) -> int:
    support = 0
    for formula in formulas:
        if not isinstance(formula, int):
            support |= formula.support
    return support


def cone_of_influence(goals: Iterable[Formula], facts: Iterable[Formula]) -> list[Formula]:
    """The facts that share an unknown with the goals, directly or through other facts.

    Leaving out a fact can only turn `unsat` into `sat`, so it may lose a proof and never makes one.
    """
    listed, support = list(dict.fromkeys(facts)), support_of(goals)
    while True:
        known = support
        for fact in listed:
            if isinstance(fact, Node) and fact.support & support:
                support |= fact.support
        if known == support:
            return [
                fact for fact in listed if (fact.support & support if isinstance(fact, Node) else not fact)
            ]


class Formulas:
    def __init__(self) -> None:
        self._nodes: dict[tuple[object, ...], Formula] = {}
        self._changes: dict[Node, tuple[Formula, Formula]] = {}
        self._switches: set[Node] = set()
        self._unknowns = 0

    def __len__(self) -> int:
        return len(self._nodes)

    def unknown(self, name: str, low: int, high: int) -> Formula:
        if low == high:
            return low
        node = Node("unknown", (), (low, high), name)
        node.support, self._unknowns = 1 << self._unknowns, self._unknowns + 1
        return node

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
            return self._sum(parts)
        if operator == "mul" and len(parts) == 2 and all(isinstance(part, Node) for part in parts):
            for factor, other in (parts, parts[::-1]):
                if isinstance(factor, Node) and factor.has_constant_leaves:  # so that it stays linear
                    return self._times(factor, other)
        if operator == "min" and len(parts) == 2 and isinstance(counted := parts[0], Node):
            base, change = self._as_change(counted)
            if (
                change == 1 and range_of(base)[1] == parts[1]
            ):  # a count that sticks at its top is still a change
                return self.narrow(self.ite(self.eq(base, parts[1]), base, counted), *range_of(base))
        if operator in ("min", "max"):
            result = parts[0]
            for part in parts[1:]:
                a, b = (result, part) if operator == "min" else (part, result)
                chosen = self.ite(self.lt(a, b), result, part)
                result = self.narrow(chosen, *result_of(operator, [range_of(result), range_of(part)]))
            return result
        return 0 if operator in ("sub", "lt") and parts[0] is parts[1] else self._node(operator, tuple(parts))

    def _times(self, factor: Formula, other: Formula) -> Formula:
        if isinstance(factor, int):
            return self.apply("mul", (other, factor))
        return self._through(factor, ("mul", other), lambda side: self._times(side, other))

    def lt(self, a: Formula, b: Formula) -> Formula:
        return self.apply("lt", (a, b))

    def eq(self, a: Formula, b: Formula) -> Formula:
        if isinstance(a, int):
            a, b = b, a
        if isinstance(a, int) or a is b:
            return int(a == b)
        if a in self._switches or b in self._switches:
            a, b = (a, b) if a in self._switches else (b, a)
            return self._through(a, ("eq", b), lambda side: self.eq(side, b))
        if not isinstance(b, int):
            return self._node("eq", (a, b))
        if not a.low <= b <= a.high:
            return 0
        if (a.low, a.high) == EITHER:
            return a if b else self.negate(a)
        if a.operator == "add" and len(a.arguments) == 2 and isinstance(offset := a.arguments[1], int):
            return self.eq(a.arguments[0], b - offset)
        if a.operator == "add" and b == a.low:
            return self.all_of(self.eq(part, range_of(part)[0]) for part in a.arguments)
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

    def sliced(self, condition: Formula, support: int) -> Formula:
        """A condition that follows from this one, and has only these unknowns: other tests count as met."""
        found: dict[Formula, Formula] = {}
        stack = [condition]
        while stack:
            part = stack[-1]
            if isinstance(part, int) or not part.support & ~support:
                found[part] = part
            elif part.operator not in ("and", "or"):
                found[part] = 1
            elif missing := [each for each in part.arguments if each not in found]:
                stack += missing
                continue
            else:
                connect = self.all_of if part.operator == "and" else self.any_of
                found[part] = connect(found[each] for each in part.arguments)
            stack.pop()
        return found[condition]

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

    def switch(self, condition: Formula, yes: Formula, no: Formula) -> Formula:
        """An `ite` that tables and comparisons are taken inside. It is for the wires of a sorting network:
        what holds of all that goes in then holds of what comes out, with no arithmetic."""
        if isinstance(plain := self.ite(condition, yes, no), int) or plain.arguments != (condition, yes, no):
            return plain
        if (key := ("switch", plain)) not in self._nodes:
            self._nodes[key] = node = Node("ite", plain.arguments, range_of(plain))
            self._switches.add(node)
        return self._nodes[key]

    def _through(self, switch: Formula, about: object, change: Callable[[Formula], Formula]) -> Formula:
        assert isinstance(switch, Node)
        if (key := ("through", switch, about)) not in self._nodes:
            condition, yes, no = switch.arguments
            sides = change(yes), change(no)
            is_truth = hull(*map(range_of, sides)) == EITHER
            is_plain = is_truth or switch not in self._switches
            self._nodes[key] = (self.ite if is_plain else self.switch)(condition, *sides)
        return self._nodes[key]

    def _unsorted(self, parts: Sequence[Formula]) -> Sequence[Formula]:
        """For a sum: both wires out of a comparator add up to the two that go in."""
        wires = {p.arguments: n for n, p in enumerate(parts) if isinstance(p, Node) and p in self._switches}
        for (condition, yes, no), place in wires.items():
            if (twin := wires.get((condition, no, yes))) is not None:
                earlier = list(parts)
                earlier[place], earlier[twin] = no, yes
                return self._unsorted(earlier)
        return parts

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
        if index.high < 0:
            return table[0]
        if index in self._switches or index.has_constant_leaves:
            return self._through(index, tuple(table), lambda side: self.entry(table, side))
        key = ("entry", tuple(table), index)

        def tree(first: int, bits: int) -> Formula:
            entries = set(table[max(first, index.low) : min(first + (1 << bits), index.high + 1)])
            if len(entries) < 2:
                return entries.pop() if entries else table[0]
            below, above = tree(first, bits - 1), tree(first + (1 << bits - 1), bits - 1)
            return self.ite(self._node("bit", (index, bits - 1), EITHER), above, below)

        if key not in self._nodes:
            inside = self.all_of((self.lt(-1, index), self.lt(index, len(table))))
            self._nodes[key] = self.ite(inside, tree(0, index.high.bit_length()), table[0])
        return self._nodes[key]

    def _sum(self, parts: Sequence[Formula]) -> Formula:
        """Z3 finds adders hard, so a sum is built from those that other formulas are likely to share:
        a row's sum before the row is picked, and the old sum before the small changes to it."""
        parts = self._unsorted(parts)
        nodes = [part for part in parts if isinstance(part, Node)]
        if len(nodes) == 1 and nodes[0] in self._switches:
            offset = sum(part for part in parts if isinstance(part, int))
            return self._through(nodes[0], offset, lambda side: self.apply("add", (side, offset)))
        if len(nodes) < 2:
            return self._plain_sum(parts)
        bases, changes = zip(*map(self._as_change, parts), strict=True)
        if any(change != 0 for part, change in zip(parts, changes, strict=True) if isinstance(part, Node)):
            total = self._plain_sum([self._sum(bases), self._plain_sum(changes)])
            return self.narrow(total, *result_of("add", [range_of(part) for part in parts]))
        picked = [node for node in nodes if node.operator == "ite"]
        if len(picked) > 1 and all(node.arguments[0] is picked[0].arguments[0] for node in picked):
            if (key := ("row", *parts)) not in self._nodes:
                yes, no = (
                    [p.arguments[side] if isinstance(p, Node) and p in picked else p for p in parts]
                    for side in (1, 2)
                )
                self._nodes[key] = self.ite(picked[0].arguments[0], self._sum(yes), self._sum(no))
            return self._nodes[key]
        return self._plain_sum(parts)

    def _plain_sum(self, parts: Sequence[Formula]) -> Formula:
        constant = sum(part for part in parts if isinstance(part, int))
        terms = [part for part in parts if not isinstance(part, int)] + [constant] * bool(constant)
        return self._node("add", tuple(terms)) if len(terms) > 1 else next(iter(terms), 0)

    def _as_change(self, a: Formula) -> tuple[Formula, Formula]:
        """An older value, and what has been added to it."""
        if isinstance(a, int):
            return 0, a
        if a not in self._changes:
            found: tuple[Formula, Formula] = a, 0
            if a.operator == "narrow" and (inner := self._as_change(a.arguments[0]))[1] != 0:
                found = inner
            elif a.operator == "add" and len(a.arguments) == 2 and isinstance(a.arguments[1], int):
                base, change = self._as_change(a.arguments[0])
                found = base, self._plain_sum([change, a.arguments[1]])
            elif a.operator == "ite":
                (base, yes), (other, no) = map(self._as_change, a.arguments[1:])
                found = (base, self.ite(a.arguments[0], yes, no)) if base is other and base != 0 else found
            self._changes[a] = found
        return self._changes[a]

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
