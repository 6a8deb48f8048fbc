"""Reads the prelude, in which the verbs are written, into the core language.

Its files, in `verbs/`, are parsed and never run. A function is copied into each place that calls it, except
for a @routine, which is shared and may call itself: as the last thing done, such a call is a jump, and
otherwise it opens a new frame. A parameter's annotation converts and checks a game's value; past that,
spaces, kinds and pieces are plain numbers. What a `return` gives is worked out only if it is wanted, so it
must have no effect. `lowering/` supplies the names and the functions that the files do not define. `hint`
offers the solver a lemma, which it must prove.
"""

import ast
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from .syntax import called_name, if_arms
from .tree import (
    BREAK,
    CONTINUE,
    RETURN,
    Arm,
    Bind,
    Call,
    Comprehension,
    Conditional,
    Connective,
    Do,
    Emit,
    Expression,
    For,
    Function,
    If,
    ListOf,
    Local,
    Number,
    Offer,
    Primitive,
    Read,
    Statement,
    Statements,
    While,
    Word,
)

# The variables without an index that the prelude assigns to. Any other name that it assigns is a local.
_GLOBALS = (
    *("turn", "upcoming", "is_a_turn", "is_next_named", "is_reversed", "in_the_bank"),
    *("moved", "counted", "captures", "was_pushed", "could_not_move"),
    *("last_player", "turns_again", "opener"),
)
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Mod: "remainder",
    ast.Eq: "equal",
    ast.In: "is_among",
    ast.Lt: "less",
    ast.LtE: "at_most",
    ast.Gt: "more",
    ast.GtE: "at_least",
}
_OPPOSITES: dict[type, type] = {ast.NotEq: ast.Eq, ast.NotIn: ast.In}


@dataclass(frozen=True)
class VerbParameter:
    """`sort` names the conversion that a game's value goes through."""

    sort: str
    default: Expression | None


@dataclass(frozen=True, eq=False)
class Prelude:
    definitions: dict[str, ast.FunctionDef]
    words: tuple[str, ...]
    _functions: dict[tuple[str, bool], Function] = field(default_factory=dict)

    def marked(self, name: str, mark: str) -> bool:
        """Marks are `verb` (a game may call it), `query` (a verb without effects) and `routine`.

        `format_2` marks a verb that format 1 does not have, and `needs_pieces` and `needs_money` one that
        needs such a table. With pieces, a function marked `in_place_of("verb")` stands for that verb.
        """
        return (name, mark) in self._marks

    def for_pieces(self, verb: str) -> str:
        return next((name for name, mark in self._marks if mark == f"in_place_of({verb!r})"), verb)

    @cached_property
    def _marks(self) -> frozenset[tuple[str, str]]:
        marks = ((name, mark) for name, node in self.definitions.items() for mark in node.decorator_list)
        return frozenset((name, ast.unparse(mark)) for name, mark in marks)

    @cached_property
    def public(self) -> list[str]:
        return [name for name in self.definitions if self.marked(name, "verb") or self.marked(name, "query")]

    def parameters(self, name: str) -> dict[str, VerbParameter]:
        arguments = self.definitions[name].args
        defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults
        translator = _Translator(self)
        return {
            each.arg: VerbParameter(
                getattr(each.annotation, "id", ""), translator.value(default) if default else None
            )
            for each, default in zip(arguments.args, defaults, strict=True)
        }

    def function(self, name: str, wants_result: bool) -> Function:
        """What a `return` gives has no effect, so a function whose result is not wanted leaves it out."""
        if (name, wants_result) not in self._functions:
            translated = _Translator(self).function(self.definitions[name], wants_result)
            self._functions[name, wants_result] = translated
        return self._functions[name, wants_result]


@cache
def prelude_text() -> str:
    topics = sorted(Path(__file__).with_name("verbs").glob("*.rules"))
    return "\n\n".join(topic.read_text(encoding="utf-8") for topic in topics)


@cache
def read_prelude(text: str) -> Prelude:
    module = ast.parse(text)
    constants = [node.value for node in ast.walk(module) if isinstance(node, ast.Constant)]
    return Prelude(
        {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)},
        tuple(dict.fromkeys(value for value in constants if isinstance(value, str))),
    )


class _Translator:
    """One function's translation. The prelude is ours, so nothing here reports a mistake."""

    def __init__(self, prelude: Prelude) -> None:
        self._prelude, self._locals = prelude, dict[str, Local]()
        self._result: Local | None = None

    def function(self, node: ast.FunctionDef, wants_result: bool) -> Function:
        parameters = {each.arg: self._local(each.arg) for each in node.args.args}
        returns = [part for part in ast.walk(node) if isinstance(part, ast.Return) and part.value]
        if wants_result and returns == node.body[-1:] and (value := returns[0].value):
            return Function(node.name, parameters, self._block(node.body[:-1]), self.value(value))
        self._result = Local(node.name) if wants_result and returns else None
        return Function(
            node.name, parameters, self._block(node.body), Read(self._result) if self._result else None
        )

    def _local(self, name: str) -> Local:
        return self._locals.setdefault(name, Local(name))

    def _block(self, nodes: list[ast.stmt]) -> Statements:
        return tuple(statement for node in nodes for statement in self._statements(node))

    def _statements(self, node: ast.stmt) -> list[Statement]:
        match node:
            case ast.Assign([target], value):
                return [self._assignment(target, self.value(value))]
            case ast.AugAssign(target, operator, value):
                return [self._assignment(target, self.value(ast.BinOp(target, operator, value)))]
            case ast.Expr(ast.Call(ast.Name("hint"), [lemma])):
                return [Offer(self._condition(lemma))]
            case ast.Expr(ast.Call(ast.Name("event"), [ast.Constant(str(kind)), *about], keywords)):
                details = {str(keyword.arg): self.value(keyword.value) for keyword in keywords}
                return [Emit(kind, self.value(about[0]) if about else None, details)]
            case ast.Expr(ast.Call() as call):
                return [Do(self._call(call, wants_result=False))]
            case ast.If():
                arms, otherwise = if_arms(node)
                translated = tuple(Arm(self._condition(arm.test), self._block(arm.body)) for arm in arms)
                return [If(translated, self._block(otherwise))]
            case ast.While(test, body):
                return [While(self._condition(test), self._block(body))]
            case ast.For(ast.Name(name), among, body):
                source = self._members(among)
                return [For(self._local(name), source, self._block(body))]
            case ast.Return(returned) if returned and self._result:
                return [Bind(self._result, self.value(returned)), RETURN]
        jumps: dict[type, list[Statement]] = {
            ast.Return: [RETURN],
            ast.Break: [BREAK],
            ast.Continue: [CONTINUE],
        }
        return [] if isinstance(node, ast.Pass) else jumps[type(node)]

    def _assignment(self, target: ast.expr, value: Expression) -> Statement:
        if isinstance(target, ast.Name) and target.id not in _GLOBALS:
            return Bind(self._local(target.id), value)
        return Do(Primitive("store", (value, self.value(target))))

    def _condition(self, node: ast.expr) -> Expression:
        is_one = isinstance(node, ast.BoolOp | ast.Compare | ast.UnaryOp)
        return self.value(node) if is_one or self._is_true(node) else Primitive("truth", (self.value(node),))

    def _is_true(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Constant) and node.value is True

    def _members(self, node: ast.expr) -> Expression:
        return Primitive("members", (self.value(node),))

    def value(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(int(number)):
                return Number(int(number))
            case ast.Constant(str(word)):
                return Word(word)
            case ast.Name(name):
                return Read(self._locals[name]) if name in self._locals else Primitive("global", about=name)
            case ast.Attribute(owner, name):
                return Primitive("field", (self.value(owner),), name)
            case ast.Subscript(owner, index):
                return Primitive("cell", tuple(map(self.value, [owner, *getattr(index, "elts", [index])])))
            case ast.UnaryOp(ast.Not(), operand):
                return Primitive("not", (self._condition(operand),))
            case ast.UnaryOp(ast.USub(), operand):
                return Primitive("subtract", (Number(0), self.value(operand)))
            case ast.BinOp(left, operator, right):
                return Primitive(_OPERATORS[type(operator)], (self.value(left), self.value(right)))
            case ast.BoolOp(connective, operands):
                return Connective(isinstance(connective, ast.And), tuple(map(self._condition, operands)))
            case ast.Compare(left, operators, others):
                return Connective(True, tuple(map(self._comparison, operators, [left, *others], others)))
            case ast.IfExp(test, yes, no):
                return Conditional(self._condition(test), self.value(yes), self.value(no))
            case ast.List(members):
                return ListOf(tuple(map(self.value, members)))
            case ast.ListComp(member, clauses) | ast.GeneratorExp(member, clauses):
                return self._comprehension(member, clauses)
        assert isinstance(node, ast.Call)
        return self._call(node, wants_result=True)

    def _comparison(self, operator: ast.cmpop, left: ast.expr, right: ast.expr) -> Expression:
        if opposite := _OPPOSITES.get(type(operator)):
            return Primitive("not", (self._comparison(opposite(), left, right),))
        return Primitive(_OPERATORS[type(operator)], (self.value(left), self.value(right)))

    def _comprehension(self, member: ast.expr, clauses: list[ast.comprehension]) -> Expression:
        if not clauses:
            return ListOf((self.value(member),))
        clause, outer = clauses[0], self._locals
        source, local = self._members(clause.iter), Local(ast.unparse(clause.target))
        self._locals = {**outer, local.name: local}
        test = Connective(True, tuple(map(self._condition, clause.ifs))) if clause.ifs else None
        body = self._comprehension(member, clauses[1:])
        self._locals = outer
        return Comprehension(local, source, test, body)

    def _call(self, node: ast.Call, wants_result: bool) -> Expression:
        name, operands = str(called_name(node)), tuple(map(self.value, node.args))
        keywords = {str(keyword.arg): self.value(keyword.value) for keyword in node.keywords}
        if name in ("min", "max") and len(operands) > 1:
            return Primitive(name, (ListOf(operands),))
        if name not in self._prelude.definitions:  # a keyword is only there to be read
            return Primitive(name, (*operands, *keywords.values()))
        parameters = self._prelude.parameters(name)
        given = dict(zip(parameters, operands, strict=False)) | keywords
        defaults = {
            key: each.default for key, each in parameters.items() if key not in given and each.default
        }
        return Call(name, given | defaults, wants_result)
