"""Compiles calls of verbs and actions, by copying their bodies into place."""

import ast
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import cache, cached_property, partial

from ..errors import suggest
from ..game import Action, Code, Source
from ..terms import TRUE, Term
from .expressions import calls_in, loosened
from .scope import Exit, Scope
from .statements import Statements
from .syntax import DEEPEST_NESTING, CodeError, called_name, nodes_in, parse, parse_expression, shown
from .values import (
    UNKNOWN,
    Collection,
    Member,
    Nothing,
    Scalar,
    Thing,
    Value,
    collection,
    number,
    player,
    truth,
)

BUILT_INS = ("any", "all", "sum", "min", "max", "abs", "len", "range")
_NEED_A_BOARD = ("move", "go_to", "swap")
Sequel = Callable[[Scope], Value]


class Calls(Statements):
    def built_in(self, name: str, node: ast.Call, scope: Scope) -> Value:
        raise NotImplementedError

    def intrinsic(self, name: str, node: ast.Call, scope: Scope) -> Value:
        raise NotImplementedError

    def routine(
        self, function: ast.FunctionDef, arguments: dict[str, Value], scope: Scope, last: bool
    ) -> None:
        raise NotImplementedError

    def call(self, node: ast.Call, scope: Scope, *, last: bool = False, wanted: bool = True) -> Value:
        name = called_name(node) or ""
        if not scope.in_prelude and (found := self._action_named(name)):
            return self._call_action(found, node, scope, last, wanted)
        if name in BUILT_INS:
            return self.built_in(name, node, scope)
        if scope.in_prelude and name not in self.prelude.functions:
            return self.intrinsic(name, node, scope.but(last=last) if name == "run" else scope)
        if not scope.in_prelude:
            if self.find(name, "counter") and len(node.args) == 1:
                raise CodeError("code-type", f"'{name}' is a counter", f"write {name}[{shown(node.args[0])}]")
            self._check_verb(name, scope)
        function = self.prelude.functions[name]
        arguments = self._arguments(function, node, scope)
        with nullcontext() if scope.in_prelude else self.foreseeing(name, scope):
            return self._enter(function, arguments, scope, last, wanted)

    def call_prelude(self, name: str, scope: Scope, *arguments: Value) -> Value:
        function = self.prelude.functions[name]
        bound = dict(zip((parameter.arg for parameter in function.args.args), arguments, strict=True))
        return self._enter(function, bound, scope, last=False, wanted=False)

    def has_effects(self, node: ast.AST, scope: Scope) -> bool:
        return not scope.in_prelude and any(map(self._acts, calls_in(node)))

    def run(self, code: Code, path: str, scope: Scope, result: bool = False) -> Value:
        """Compiles a `do` in a scope that was made for it."""
        end = self.flow.label()
        local = self.new_local("result") if result else None
        if local:
            self.write(local, UNKNOWN)
        scope = scope.but(code=code, path=path, exit=Exit(end, local), end_of_do=end, line=code.line_of(1))
        if scope.may_act:
            self.event("rule", path)
        try:
            self.body(parse(code.text), scope)
        except CodeError as error:
            self.report(error, scope)
        self.flow.place(end)
        return local.read(exact=False) if local else Nothing()

    def condition(self, code: Code, scope: Scope, node: ast.expr | None = None) -> Term:
        """Compiles one of the game's expressions, or the part `node` of it."""
        scope = scope.inner().but(code=code, may_act=False, line=code.line_of(1), actions=())
        try:
            return self.as_condition(node or parse_expression(code.text), scope)
        except CodeError as error:
            self.report(error, scope)
            return truth(True).number

    @cached_property
    def _acting_actions(self) -> set[str]:
        """The actions that change the state, directly or through others."""
        nodes = {name: nodes_in(action.do) for name, action in self.game.actions.items()}
        acting = {name for name in nodes if any(map(self._changes_state, nodes[name]))}
        callees = {
            name: {self._action_named(called_name(node) or "") for node in nodes[name]} for name in nodes
        }
        while more := {n for n in nodes.keys() - acting if any(a and a.name in acting for a in callees[n])}:
            acting |= more
        return acting

    def _changes_state(self, node: ast.AST) -> bool:
        if isinstance(getattr(node, "ctx", None), ast.Store):
            return not isinstance(node, ast.Name) or bool(self.find(node.id, "counter"))
        return self.prelude.marked(called_name(node) or "", "verb")

    def _acts(self, name: str) -> bool:
        action = self._action_named(name)
        return action.name in self._acting_actions if action else self.prelude.marked(name, "verb")

    def _action_named(self, name: str) -> Action | None:
        found = self.find(name, "action")
        is_ours = name in BUILT_INS or name in self.prelude.public
        return self.game.actions[found[1]] if found and (found[1] == name or not is_ours) else None

    def _check_verb(self, name: str, scope: Scope) -> None:
        if name not in self.prelude.public:
            known = [*self.game.actions, *self.prelude.public, *BUILT_INS]
            raise CodeError("unknown-name", f"'{name}' is no verb or action", suggest(name, known))
        if not scope.may_act and self.prelude.marked(name, "verb"):
            raise CodeError("code-effect", f"{name}() cannot be used inside a condition", "move it to a `do`")
        if name in _NEED_A_BOARD:
            self.board(name)

    def _enter(
        self, function: ast.FunctionDef, arguments: dict[str, Value], scope: Scope, last: bool, wanted: bool
    ) -> Value:
        if self.prelude.marked(function.name, "routine"):
            self.routine(function, arguments, scope, last)
            return Nothing()
        inner = scope.inner().but(last=last)
        *body, final = function.body
        if not body and isinstance(final, ast.Return) and final.value:
            inner.names = {**arguments}
            return self.expression(final.value, inner)
        inner.names = {
            n: self.keep(value, n, scope, across_assignments=False) for n, value in arguments.items()
        }
        if isinstance(me := inner.names.get("me"), Scalar):
            inner.me = me.number
        returns = _returns_of(function)
        if wanted and returns == [final] and returns[0].value:
            inner.exit = Exit(self.flow.label())
            self.body(body, inner)
            return self.expression(returns[0].value, inner)
        inner.exit = Exit(self.flow.label(), self.new_local(function.name) if wanted and returns else None)
        self.body(function.body, inner)
        self.flow.place(inner.exit.label)
        return inner.exit.result.read(exact=True) if inner.exit.result else Nothing()

    def _arguments(self, function: ast.FunctionDef, node: ast.Call, scope: Scope) -> dict[str, Value]:
        parameters = {parameter.arg: parameter for parameter in function.args.args}
        defaults = dict(zip(reversed(parameters), reversed(function.args.defaults), strict=False))
        given = _match_arguments(function.name, list(parameters), set(defaults), node)
        names, nodes = list(given), list(given.values())

        def lower(place: int) -> Value:
            if scope.in_prelude:
                return self.expression(nodes[place], scope)
            return self._convert(getattr(parameters[names[place]].annotation, "id", ""), nodes[place], scope)

        bound = dict(zip(names, self.in_order(nodes, lower, scope), strict=True))
        bound |= {
            name: self.expression(defaults[name], scope.inner()) for name in defaults.keys() - given.keys()
        }
        wants_list = {name for name, p in parameters.items() if getattr(p.annotation, "id", "") == "Players"}
        return {
            name: collection([bound[name]])
            if name in wants_list and isinstance(bound[name], Scalar)
            else bound[name]
            for name in parameters
        }

    def _convert(self, annotation: str, node: ast.expr, scope: Scope) -> Value:
        converters: dict[str, Callable[[], Value]] = {
            "Number": lambda: self._amount(node, scope),
            "Truth": lambda: truth(self.as_condition(node, scope)),
            "Player": lambda: player(self.seat(self.as_scalar(node, scope), node, scope)),
            "Players": lambda: self._each(
                node, scope, "", lambda value: player(self.seat(value, node, scope))
            ),
            "Space": lambda: number(self.as_space(node, scope)),
            "Way": lambda: self.as_way(node, scope),
            "Kind": lambda: number(self.as_kind(node, scope)),
            "Kinds": lambda: self._each(
                node, scope, "items,kind", lambda v: number(self.kind(v, node, scope))
            ),
            "Options": lambda: self.as_collection(node, scope),
            "Text": lambda: self._text(node, scope),
        }
        return converters.get(annotation, lambda: self._source(annotation, node, scope))()

    def _amount(self, node: ast.expr, scope: Scope) -> Scalar:
        value = self.as_scalar(node, scope)
        if value.is_seat:
            raise self.mismatch(node, value, "a number")
        return number(self.numeric(value, node))

    def _text(self, node: ast.expr, scope: Scope) -> Scalar:
        if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
            raise self.mismatch(node, self.expression(node, scope), "a quoted word")
        return self.world.word(node.value)

    def _each(
        self, node: ast.expr, scope: Scope, prefer: str, convert: Callable[[Scalar], Scalar]
    ) -> Collection:
        value = self.expression(node, scope, prefer)
        members = (Member(value),) if isinstance(value, Scalar) else self.members(value, node).members
        return Collection(
            tuple(
                Member(self.guarded(m.present, lambda: convert(self.scalar(m.value, node))), m.present)  # noqa: B023
                for m in members
            )
        )

    def _source(self, annotation: str, node: ast.expr, scope: Scope) -> Thing:
        value = self.expression(node, scope, "source")
        sources = self.world.decks if annotation == "Deck" else self.world.dice
        if not isinstance(value, Thing) or sources.get(value.name) is not value:
            error = self.mismatch(node, value, "a deck" if annotation == "Deck" else "a die")
            if isinstance(value, Thing) and isinstance(value.table, Source):
                error.fix = "roll() a die, and draw() from a deck"
            raise error
        assert isinstance(value.table, Source)
        if annotation == "NumberedDie" and not any(isinstance(face.label, int) for face in value.table.faces):
            raise self.mismatch(node, value, "a die with numbers")
        return value

    def _call_action(self, action: Action, node: ast.Call, scope: Scope, last: bool, wanted: bool) -> Value:
        if action.name in scope.actions:
            chain = " calls ".join((*scope.actions[scope.actions.index(action.name) :], action.name))
            raise CodeError("code-recursion", f"an action may not call itself: {chain}", "use a while loop")
        if len(scope.actions) >= DEEPEST_NESTING:
            message = f"actions call each other beyond the limit of {DEEPEST_NESTING} deep"
            raise CodeError("limit-nesting", message, "merge some of them")
        given = _match_arguments(action.name, action.takes, set(), node)
        nodes = list(given.values())
        values = self.in_order(nodes, lambda place: self.expression(nodes[place], scope), scope)
        if not any(isinstance(part, ast.Return) and part.value for part in nodes_in(action.do)) and wanted:
            raise self.mismatch(node, Nothing(), "a value")
        return self.inline_action(action, dict(zip(given, values, strict=True)), scope, last, wanted)

    def inline_action(
        self, action: Action, given: dict[str, Value], scope: Scope, last: bool, wanted: bool
    ) -> Value:
        self.inlined.add(action.name)
        inner = scope.inner().but(code=action.do, actions=(*scope.actions, action.name), last=last)
        inner.names = {name: loosened(value, inner) for name, value in given.items()}
        if scope.timeless:
            try:
                return self._as_one_term(parse(action.do.text), inner, lambda _: number(0), None)
            except CodeError as error:
                self.report(error, inner)
                return UNKNOWN
        inner.names = {
            name: self.keep(loosened(value, inner), name, scope, across_assignments=False)
            for name, value in given.items()
        }
        return self.run(action.do, action.path, inner, result=wanted)

    def _as_one_term(
        self, statements: Sequence[ast.stmt], scope: Scope, then: Sequel, loop: tuple[Sequel, Sequel] | None
    ) -> Value:
        """The result of an action that a claim calls. `loop` has what follows `continue` and `break`."""
        if not statements:
            return then(scope)
        node = statements[0]

        def rest(scope: Scope) -> Value:
            return self._as_one_term(statements[1:], scope, then, loop)

        def given(name: str, value: Value, scope: Scope) -> Scope:
            return scope.but(names={**scope.names, name: loosened(value, scope)})

        match node:
            case ast.Return(value):
                return loosened(self.expression(value, scope), scope) if value else number(0)
            case ast.If(test, body, otherwise):
                yes, no = (partial(self._as_one_term, side, scope, rest, loop) for side in (body, otherwise))
                return self.select(self.as_condition(test, scope), yes, no, scope)
            case ast.For(ast.Name(name), among, body):

                def rounds(members: tuple[Member, ...], scope: Scope) -> Value:
                    if not members:
                        return rest(scope)
                    later, inner = partial(rounds, members[1:]), given(name, members[0].value, scope)
                    this = partial(self._as_one_term, body, inner, later, (later, rest))
                    if members[0].present == TRUE:
                        return this()
                    return self.select(members[0].present, this, partial(later, scope), scope)

                return rounds(self.as_collection(among, scope).members, scope)
            case ast.Break() | ast.Continue() if loop:
                return loop[isinstance(node, ast.Break)](scope)
            case ast.Assign([ast.Name(name)], value) if not self.find(name, "counter"):
                return rest(given(name, self.expression(value, scope), scope))
            case ast.AugAssign(ast.Name(name) as target, operator, value) if not self.find(name, "counter"):
                sides = self.as_number(target, scope), self.as_number(value, scope)
                return rest(given(name, self.arithmetic(operator, *sides, scope), scope))
            case ast.Pass():
                return rest(scope)
        message = f"'{shown(node)}' cannot be used by a claim"
        fix = "keep to if, for, return and assignments to locals"
        raise CodeError("code-effect", message, fix, node.lineno)


@cache
def _returns_of(function: ast.FunctionDef) -> list[ast.Return]:
    return [node for node in ast.walk(function) if isinstance(node, ast.Return) and node.value]


def _match_arguments(
    name: str, parameters: Sequence[str], optional: set[str], node: ast.Call
) -> dict[str, ast.expr]:
    usage = f"write {name}({', '.join(f'{p}=…' if p in optional else p for p in parameters)})"
    if len(node.args) > len(parameters):
        raise CodeError("code-arguments", f"'{shown(node)}' has too many values", usage)
    given = dict(zip(parameters, node.args, strict=False))
    for keyword in node.keywords:
        if keyword.arg is None or keyword.arg not in parameters or keyword.arg in given:
            problem = "twice" if keyword.arg in given else f"though {name}() does not take it"
            raise CodeError("code-arguments", f"'{keyword.arg}' is given {problem}", usage)
        given[keyword.arg] = keyword.value
    if missing := [
        parameter for parameter in parameters if parameter not in given and parameter not in optional
    ]:
        raise CodeError("code-arguments", f"'{shown(node)}' lacks '{missing[0]}'", usage)
    return given
