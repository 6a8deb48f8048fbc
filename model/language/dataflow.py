"""Which assignments reach which reads, within one function of the core language."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from .tree import (
    BREAK,
    CONTINUE,
    Bind,
    Call,
    Comprehension,
    Do,
    For,
    Function,
    If,
    Jump,
    Let,
    Local,
    Number,
    Part,
    Read,
    Statement,
    Statements,
    While,
    walk,
)

_NEVER_RETURN = ("win", "nobody_wins", "end_turn")
Assigned = frozenset[Local] | None  # None where play cannot get to


@lru_cache(maxsize=16_384)
def assigned_in(statement: Statement) -> frozenset[Local]:
    return frozenset(part.local for part in walk(statement) if isinstance(part, Bind | For))


def reads_in(part: Part) -> list[Read]:
    """Of the function's own locals, and not of those that an expression binds."""
    parts = list(walk(part))
    inner = {each.local for each in parts if isinstance(each, Let | Comprehension)}
    return [each for each in parts if isinstance(each, Read) and each.local not in inner]


@dataclass
class DefiniteAssignment:
    """Finds the reads that some path reaches with no assignment. It may name too many, never too few."""

    unset: list[Read] = field(default_factory=list)
    at_returns: list[Assigned] = field(default_factory=list)
    _loops: list[dict[Jump, list[Assigned]]] = field(default_factory=list)

    def through(self, statements: Statements, assigned: Assigned) -> Assigned:
        """What is certainly assigned at the end, given what is at the start."""
        for statement in statements:
            if assigned is not None:
                assigned = self._after(statement, assigned)
        return assigned

    def _read(self, part: Part, assigned: frozenset[Local]) -> None:
        self.unset += [read for read in reads_in(part) if read.local not in assigned]

    def _after(self, statement: Statement, assigned: frozenset[Local]) -> Assigned:
        match statement:
            case If(arms, otherwise):
                for arm in arms:
                    self._read(arm.test, assigned)
                return common(self.through(body, assigned) for body in (*(a.body for a in arms), otherwise))
            case While(test, body):
                self._read(test, assigned)
                breaks, _ = self._loop(body, assigned)
                return common(breaks) if isinstance(test, Number) and test.value else assigned
            case For(local, source, body, runs_at_least_once):
                self._read(source, assigned)
                breaks, round_ends = self._loop(body, assigned | {local})
                return common([*breaks, *round_ends]) if runs_at_least_once else assigned
            case Jump():
                leaving = self._loops[-1][statement] if statement in (BREAK, CONTINUE) else self.at_returns
                leaving.append(assigned)
                return None
        self._read(statement, assigned)
        if isinstance(statement, Do) and isinstance(statement.effect, Call) and _ends_turn(statement.effect):
            return None
        return assigned | {statement.local} if isinstance(statement, Bind) else assigned

    def _loop(self, body: Statements, assigned: frozenset[Local]) -> tuple[list[Assigned], list[Assigned]]:
        self._loops.append({BREAK: [], CONTINUE: []})
        end = self.through(body, assigned)
        jumps = self._loops.pop()
        return jumps[BREAK], [*jumps[CONTINUE], end]


def common(paths: Iterable[Assigned]) -> Assigned:
    reached = [assigned for assigned in paths if assigned is not None]
    return reached[0].intersection(*reached[1:]) if reached else None


def _ends_turn(call: Call) -> bool:
    return call.callee in _NEVER_RETURN if isinstance(call.callee, str) else _never_returns(call.callee)


@lru_cache(maxsize=1024)
def _never_returns(action: Function) -> bool:
    flow = DefiniteAssignment()
    return common([flow.through(action.body, frozenset()), *flow.at_returns]) is None and not may_be_left(
        action
    )


def may_be_left(function: Function) -> bool:
    """A choice with no option leaves the `do`, and so may a tie."""
    return any(
        isinstance(part, Call) and part.callee in ("choose", "highest") for part in walk(*function.body)
    )


@lru_cache(maxsize=4096)
def stored_locals(function: Function) -> frozenset[Local]:
    """The locals that need a variable. Each read of any other has one assignment, which dominates it."""
    stored: set[Local] = set()

    def read(part: Part, sole: set[Local]) -> None:
        stored.update(each.local for each in reads_in(part) if each.local not in sole)

    def through(statements: Statements, sole: set[Local]) -> None:
        for statement in statements:
            if isinstance(statement, If):
                for arm in statement.arms:
                    read(arm.test, sole)
                for body in (*(arm.body for arm in statement.arms), statement.otherwise):
                    through(body, set(sole))
                sole -= assigned_in(statement)
            elif isinstance(statement, While):
                sole -= assigned_in(statement)
                read(statement.test, sole)
                through(statement.body, set(sole))
            elif isinstance(statement, For):
                read(statement.source, sole)
                sole -= assigned_in(statement)
                through(statement.body, sole | {statement.local})
            else:
                read(statement, sole)
                sole.update((statement.local,) if isinstance(statement, Bind) else ())

    sole = set(function.parameters.values())
    through(function.body, sole)
    if function.result:
        has_return = any(
            part not in (BREAK, CONTINUE) for part in walk(*function.body) if isinstance(part, Jump)
        )
        read(function.result, set() if has_return or may_be_left(function) else sole)
    return frozenset(stored)
