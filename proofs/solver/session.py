"""The one place that talks to Z3. Work is budgeted in Z3's resource units, not in seconds."""

import re
import time
from collections.abc import Iterable, Sequence
from typing import Literal

import z3

from ...model.errors import InternalError
from ..jobs import Settings
from .formula import Formula, Node, range_of
from .smtlib import Writer, width_of

Answer = Literal["sat", "unsat", "unknown"]
QUERY_BUDGET = 60_000_000
_VALUE = re.compile(r"\(\s*\w+\s+(true|false|#b[01]+|#x[0-9a-f]+)\)")


class Z3:
    """A fresh context, spoken to in SMT-LIB."""

    def __init__(self, settings: Settings, budget: int = QUERY_BUDGET) -> None:
        self._context, self._settings = z3.Context(), settings
        self.send(f"(set-option :rlimit {budget})")

    def send(self, text: str) -> str:
        try:
            return str(z3.Z3_eval_smtlib2_string(self._context.ref(), text))
        except z3.Z3Exception as error:
            if any(reason in str(error) for reason in ("resource limit", "canceled", "timeout")):
                return "unknown"
            raise InternalError(f"Z3 refused a query: {str(error)[:300]}") from None

    def answer(self, text: str) -> Answer:
        if self._settings.expired:
            return "unknown"
        if self._settings.deadline is not None:
            left = min(self._settings.deadline - time.time(), 1e6)
            self.send(f"(set-option :timeout {max(1, int(left * 1000))})")
        reply = self.send(text).strip()
        return "sat" if reply == "sat" else "unsat" if reply == "unsat" else "unknown"


class Session:
    """Many questions about the same formulas, so that Z3 keeps what it has learnt."""

    def __init__(self, settings: Settings, budget: int = QUERY_BUDGET) -> None:
        self._z3, self._writer = Z3(settings, budget), Writer()
        self._z3.send("(set-option :produce-models true)(set-logic QF_BV)")
        self._switches: dict[Node, str] = {}

    def check(self, formulas: Iterable[Formula], watching: Sequence[Formula] = ()) -> Answer:
        """Whether the formulas can all hold. After `sat`, `values` can read what is in `watching`."""
        listed = dict.fromkeys(formulas)
        if 0 in listed:
            return "unsat"
        nodes = [node for node in listed if isinstance(node, Node)]
        self._writer.define([*nodes, *watching])
        text = self._writer.take_text()
        for node in nodes:
            if node not in self._switches:
                switch = self._switches[node] = f"on{len(self._switches)}"
                text += f"(declare-const {switch} Bool)(assert (=> {switch} {self._writer.truth(node)}))\n"
        self._z3.send(text)
        return self._z3.answer(f"(check-sat-assuming ({' '.join(self._switches[node] for node in nodes)}))")

    def values(self, formulas: Sequence[Formula]) -> list[int]:
        nodes = list(dict.fromkeys(node for node in formulas if isinstance(node, Node)))
        names = " ".join(self._writer.names[node] for node in nodes)
        texts = _VALUE.findall(self._z3.send(f"(get-value ({names}))")) if nodes else []
        if len(texts) != len(nodes):
            raise InternalError("Z3 gave an incomplete model")
        found = {node: _number(text, node) for node, text in zip(nodes, texts, strict=True)}
        return [formula if isinstance(formula, int) else found[formula] for formula in formulas]


def _number(text: str, node: Node) -> int:
    if not text.startswith("#"):
        return int(text == "true")
    value, width = int(f"0{text[1:]}", 0), width_of(range_of(node))
    return value - (1 << width) if node.low < 0 and value >> width - 1 else value
