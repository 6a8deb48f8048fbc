"""Resolves and types statements: one pass over a `do`, which may widen the types of its locals."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from ...game import Counter
from ..advice import for_idle_statement
from ..errors import CodeError
from ..syntax import if_arms, shown
from ..tree import (
    BREAK,
    CONTINUE,
    RETURN,
    Arm,
    At,
    Bind,
    Do,
    Expression,
    For,
    If,
    ListOf,
    Local,
    Number,
    Primitive,
    Read,
    Statement,
    Statements,
    While,
    Word,
)
from ..types import NEVER, NUMBER, ListType, indirect, join
from ..usage import branch_rule
from .conversions import Typed, mismatch, widen, zero
from .expressions import ME, Expressions
from .scope import Scope, Use
from .winners import several_qualify

Result = TypeVar("Result")


def names_assigned(statements: Sequence[ast.stmt], *, updates: bool = True) -> list[str]:
    """A comprehension's name is its own. Without `updates`, `n += 1` does not count."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    kinds = ast.comprehension if updates else ast.comprehension | ast.AugAssign
    left_out = {node.target for node in nodes if isinstance(node, kinds)}
    stored = (node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    return list(dict.fromkeys(node.id for node in stored if node not in left_out))


class StatementChecker:
    """`is_stale`: a local's type grew after code that depends on it was translated. Another pass is due."""

    def __init__(self, scope: Scope, result: Local | None, use: Use) -> None:
        self._scope, self._result, self._use = scope, result, use
        self._expressions, self._convert = Expressions(scope), scope.env.convert
        self._loops = 0
        self._touched: set[Local] = set()
        self.is_stale = False

    def block(self, nodes: Sequence[ast.stmt]) -> Statements:
        statements: list[Statement] = []
        for node in nodes:
            self._scope.line = self._scope.line_of(node)
            statements.append(At(self._scope.line))
            statements += self._attempt(lambda: list(self._statement(node)), lambda: self._excused(node))  # noqa: B023
        return tuple(statements)

    def bind(self, local: Local, value: Typed) -> Statement:
        before = local.type or NEVER
        if (both := join(before, indirect(value.type))) is None:
            raise mismatch(value, "a list" if isinstance(before, ListType) else "a single value")
        self.is_stale |= both != before and (local in self._touched or self._loops > 0)
        local.type = both
        self._touched.add(local)
        self._scope.not_yet_given.discard(local)
        return Bind(local, widen(value, both))

    def _attempt(self, translate: Callable[[], Result], otherwise: Callable[[], Result]) -> Result:
        """One mistake does not hide the next."""
        try:
            return translate()
        except CodeError as error:
            self._scope.report(error)
            return otherwise()

    def _excused(self, node: ast.stmt) -> list[Statement]:
        """A statement with a mistake still gives its locals a value, or one mistake would make many."""
        given = [self._scope.locals[name] for name in names_assigned([node]) if name in self._scope.locals]
        given += [self._result] if self._result and isinstance(node, ast.Return) else []
        self._scope.not_yet_given.difference_update(given)
        return [Bind(local, zero(local.type or NEVER)) for local in given]

    def _statement(self, node: ast.stmt) -> Iterator[Statement]:
        yield from self._corner(node)
        match node:
            case ast.Expr(value):
                yield self._effect(value)
            case ast.Assign(targets, value):
                yield from self._assignment(targets, value)
            case ast.AugAssign():
                yield from self._update(node)
            case ast.If():
                arms, otherwise = if_arms(node)
                yield If(tuple(map(self._arm, arms)), self._branch(otherwise))
            case ast.While():
                yield self._while(node)
            case ast.For():
                yield self._for(node)
            case ast.Return(value):
                yield from self._returned(value) if value else ()
                yield RETURN
            case ast.Break() | ast.Continue():
                if not self._loops:
                    message = f"'{shown(node)}' stands outside any loop"
                    raise CodeError("code-syntax", message, "use 'return' to stop")
                yield BREAK if isinstance(node, ast.Break) else CONTINUE

    def _corner(self, node: ast.stmt) -> Iterator[Statement]:
        """The statement itself is typed next, and any remark is made then."""
        if (found := several_qualify(node)) and not self._scope.env.names.find("win", "action"):
            remarks = dict(self._scope.remarks)
            with suppress(CodeError):  # a name may be that of one player
                yield Do(Primitive("corner", (self._expressions.condition(found[1]),), found[0]))
            self._scope.remarks = remarks

    def _effect(self, node: ast.expr) -> Statement:
        scope, acts_before = self._scope, self._scope.acts
        if isinstance(node, ast.Call):
            return Do(self._expressions.typed(node, use="ignored").code)
        try:
            if isinstance(node, ast.IfExp):
                arm = Arm(self._expressions.condition(node.test), self._discarded(node.body))
                effect: Statement = If((arm,), self._discarded(node.orelse))
            else:
                effect = Do(self._expressions.typed(node).code)
            if scope.acts == acts_before:
                raise CodeError(
                    "code-type", f"'{shown(node)}' does nothing", "call a verb, or assign the value"
                )
        except CodeError as error:
            game = scope.env.names.game
            verbs, variables = {*scope.env.prelude.public, *game.actions}, {*game.counters, *scope.locals}
            raise for_idle_statement(node, verbs, variables) or error from None
        return effect

    def _discarded(self, node: ast.expr) -> Statements:
        code = self._expressions.typed(node, use="ignored" if isinstance(node, ast.Call) else "kept").code
        return () if isinstance(code, Number | Word) else (Do(code),)

    def _returned(self, node: ast.expr) -> Statements:
        if self._result:
            return (
                self.bind(self._result, self._convert.storable(self._expressions.typed(node, use=self._use))),
            )
        remarks = self._scope.remarks
        self._scope.remarks = {}
        try:  # an action may give a value that this caller does not want
            return self._discarded(node)
        finally:
            kept = (remark for remark in self._scope.remarks if remark.error.code != "no-effect")
            self._scope.remarks = remarks | dict.fromkeys(kept)

    def _test(self, node: ast.expr) -> Expression:
        self._scope.line = self._scope.line_of(node)
        return self._attempt(lambda: self._expressions.condition(node), lambda: Number(0))

    def _arm(self, node: ast.If) -> Arm:
        return Arm(self._test(node.test), self._branch(node.body), self._scope.line_of(node))

    def _branch(self, nodes: list[ast.stmt]) -> Statements:
        rule = branch_rule(self._scope.path, self._scope.code, nodes)
        return (*(fired(rule, self._scope) if rule else ()), *self.block(nodes))

    def _enter_loop(self, node: ast.While | ast.For) -> None:
        later = (self._scope.locals.get(name) for name in names_assigned([node], updates=False))
        self._scope.not_yet_given.difference_update(later)
        self._loops += 1

    def _while(self, node: ast.While) -> Statement:
        self._enter_loop(node)
        loop = While(self._test(node.test), self.block(node.body))
        self._loops -= 1
        return loop

    def _for(self, node: ast.For) -> Statement:
        nothing = Typed(ListOf(()), ListType(NEVER), node.iter)
        source = self._attempt(lambda: self._expressions.members(node.iter), lambda: nothing)
        member = Local(ast.unparse(node.target), source.member)
        first = self._store(node.target, Typed(Read(member), source.member, node.iter))
        self._enter_loop(node)
        body = (*first, *self.block(node.body))
        self._loops -= 1
        return For(member, source.code, body, source is nothing or self._has_a_member(source.code))

    def _has_a_member(self, source: Expression) -> bool:
        match source:
            case ListOf(members):
                return bool(members)
            case Primitive("range", (Number(high),)):
                return high > 0
            case Primitive("range", (Number(low), Number(high))):
                return high > low
            case Primitive("spaces", about=group):
                return bool(getattr(group, "at", ()))
            case Primitive("others"):
                return min(self._scope.env.names.game.players) > 1
        return isinstance(source, Primitive) and source.name == "players"

    def _assignment(self, targets: list[ast.expr], node: ast.expr) -> Iterator[Statement]:
        target = targets[0]
        are_lists = isinstance(target, ast.Tuple | ast.List) and isinstance(node, ast.Tuple | ast.List)
        if (
            are_lists
            and len(targets) == 1
            and len(getattr(target, "elts", ())) == len(getattr(node, "elts", ()))
        ):
            held = [
                _held(self._convert.storable(self._expressions.typed(part)))
                for part in getattr(node, "elts", ())
            ]
            yield from (binding for binding, _ in held)
            for part, (_, value) in zip(getattr(target, "elts", ()), held, strict=True):
                yield from self._store(part, value)
            return
        is_local = isinstance(target, ast.Name) and target.id in self._scope.locals
        wants_single = not is_local and not isinstance(target, ast.Tuple | ast.List)
        value = self._expressions.single(node) if wants_single else self._expressions.typed(node)
        if len(targets) > 1:
            binding, value = _held(value)
            yield binding
        for target in targets:
            yield from self._store(target, value)

    def _store(self, target: ast.expr, value: Typed) -> Statements:
        if isinstance(target, ast.Tuple | ast.List):
            return self._unpacked(target, self._convert.members(value))
        if not isinstance(target, ast.Name) or not (local := self._scope.locals.get(target.id)):
            number = self._convert.number(value)
            counter, place = self._counter(target)
            return (Do(Primitive("set_counter", (number, *place), counter)),)
        found = self._scope.env.names.find(
            local.name, "basic", "items", "pieces", "kind", "source", "question"
        )
        self._check_not_a_parameter(local.name)
        if found and found[1] == local.name:
            fix = "move a piece with go_to()" if local.name == "here" else "give the local another name"
            raise CodeError("code-type", f"'{local.name}' cannot be assigned", fix)
        value = self._convert.storable(value)
        return (
            self.bind(local, Typed(Primitive("bounded", (value.code,), local.name), value.type, value.node)),
        )

    def _check_not_a_parameter(self, name: str) -> None:
        if self._scope.env.names.find(name, "parameter") == ("parameter", name):
            message = f"'{name}' is a parameter, which never changes in a game"
            raise CodeError("code-type", message, "make it a counter, or give the local another name")

    def _unpacked(self, target: ast.Tuple | ast.List, values: Typed) -> Statements:
        message = f"'{shown(values.node)}' does not give one value for each of '{shown(target)}'"
        if isinstance(values.node, ast.ListComp | ast.GeneratorExp) and any(
            c.ifs for c in values.node.generators
        ):
            raise CodeError("code-type", message, "assign each on a line of its own")
        sized = Primitive("sized", (values.code,), (len(target.elts), message))
        binding, held = _held(Typed(sized, values.type, values.node))
        statements = [binding]
        for place, part in enumerate(target.elts):
            member = Primitive("index", (held.code, Number(place)), (values.member, message))
            statements += self._store(part, Typed(member, values.member, values.node))
        return tuple(statements)

    def _counter(self, target: ast.expr) -> tuple[Counter, tuple[Expression, ...]]:
        """The counter that is assigned, with its owner and, for a `per` counter, the place of its kind."""
        kind = target.slice if isinstance(target, ast.Subscript) else None
        named = target.value if isinstance(target, ast.Subscript) else target
        name = named.attr if isinstance(named, ast.Attribute) else getattr(named, "id", "")
        is_local = isinstance(named, ast.Name) and name in self._scope.locals
        if is_local or not (found := self._scope.env.names.find(name, "counter")):
            self._expressions.typed(target)
            fix = "move a piece with go_to()" if name == "at" else "assign to one local or counter"
            raise CodeError("code-type", f"'{shown(target)}' cannot be assigned", fix)
        if self._scope.purpose != "do":
            raise CodeError(
                "code-effect", f"'{name}' cannot change inside a condition", "move this to a `do`"
            )
        counter = self._scope.env.names.game.counters[found[1]]
        if (money := self._scope.env.names.game.money) and counter.path == money.path:
            message = f"'{counter.name}' is money, which is only ever handed over"
            raise CodeError("code-type", message, "write pay(n), pay(n, to=p) or collect(n)")
        if bool(counter.keys) != (kind is not None):
            message = f"'{counter.name}' has {'one value a kind' if counter.keys else 'no kinds'}"
            raise CodeError("code-type", message, f"write {counter.name}{'[KIND]' if counter.keys else ''}")
        who = (
            self._convert.seat(self._expressions.single(named.value))
            if isinstance(named, ast.Attribute)
            else ME
        )
        place = (who, self._expressions.kind_of(counter, kind)) if kind else (who,)
        self._scope.acts += 1
        return counter, place

    def _update(self, node: ast.AugAssign) -> Iterator[Statement]:
        """As in Python, the target is found and read before the other side is evaluated."""
        expressions = self._expressions
        if isinstance(node.target, ast.Name) and node.target.id in self._scope.locals:
            self._check_not_a_parameter(node.target.id)
            new = expressions.arithmetic(
                node.op, expressions.number(node.target), expressions.single(node.value)
            )
            yield from self._store(node.target, Typed(new, NUMBER, node.value))
            return
        counter, place = self._counter(node.target)
        held = [_held(Typed(part, NUMBER, node.target)) for part in place]
        yield from (binding for binding, _ in held)
        place = tuple(value.code for _, value in held)
        new = expressions.arithmetic(
            node.op, Primitive("counter", place, counter), expressions.single(node.value)
        )
        yield Do(Primitive("set_counter", (new, *place), counter))


def fired(rule: str, scope: Scope) -> Statements:
    """A claim is no part of play, so what it calls does not count as having fired."""
    return () if scope.purpose == "claim" else (Do(Primitive("fire", about=rule)),)


def _held(value: Typed) -> tuple[Statement, Typed]:
    local = Local("value", value.type)
    return Bind(local, value.code), Typed(Read(local), value.type, value.node)
