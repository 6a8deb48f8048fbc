"""Linear formulas as SMT-LIB integers, on which Z3 is several times as quick as on bits where sums abound.

Soundness: each operator is exact. A `narrow` is its argument, which is all that it promises.
"""

from ...model.optimise.intervals import Interval
from .formula import Formula, Node, range_of
from .smtlib import Writer, is_boolean

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "eq": "=", "lt": "<"}


class IntegerWriter(Writer):
    """Only for formulas that are `is_linear`."""

    def truth(self, formula: Formula) -> str:
        if isinstance(formula, int) or is_boolean(formula):
            return super().truth(formula)
        return f"(distinct {self.names[formula]} 0)"

    def _number(self, formula: Formula) -> str:
        if isinstance(formula, int):
            return str(formula) if formula >= 0 else f"(- {-formula})"
        return f"(ite {self.names[formula]} 1 0)" if is_boolean(formula) else self.names[formula]

    def _sort(self, node: Node) -> str:
        return "Int"

    def _within(self, node: Node) -> str | None:
        return None if is_boolean(node) else self._between(node, range_of(node))

    def _between(self, formula: Formula, ends: Interval) -> str:
        return f"(<= {self._number(ends[0])} {self._number(formula)} {self._number(ends[1])})"

    def _body(self, node: Node) -> str:
        operator, parts = node.operator, node.arguments
        if operator in ("and", "or", "not") or (operator == "ite" and is_boolean(node)):
            return f"({operator} {' '.join(map(self.truth, parts))})"
        if operator == "ite":
            return f"(ite {self.truth(parts[0])} {self._number(parts[1])} {self._number(parts[2])})"
        if operator == "narrow":
            return self._number(parts[0])
        if operator == "bit":
            assert isinstance(parts[1], int)
            (low, high), run = range_of(parts[0]), 1 << parts[1]
            firsts = range(low - low % (2 * run) + run, high + 1, 2 * run)
            return f"(or false {' '.join(self._between(parts[0], (n, n + run - 1)) for n in firsts)})"
        return f"({_SYMBOLS[operator]} {' '.join(map(self._number, parts))})"
