"""Checks the type checker's output: each operation is given values that are held as it expects.

It infers layouts from the tree alone, so a missing conversion stops the build and cannot reach a proof.
"""

from collections.abc import Iterable

from ..errors import InternalError
from ..game import Source
from .dataflow import DefiniteAssignment, common, reads_in
from .prelude import Prelude
from .tree import (
    Bind,
    Call,
    Comprehension,
    Conditional,
    Connective,
    Do,
    Expression,
    For,
    Function,
    If,
    Let,
    ListOf,
    Local,
    Number,
    Primitive,
    Read,
    While,
    Word,
    walk,
    with_callees,
)
from .types import ListType, ScalarType, Type

# N, S and P are the layouts number, symbol and pair. `[N` is a list of numbers, and `[` one that is always
# empty. `?` is any one layout, the same throughout. `@` is a space: a number on a track, a symbol on a graph.
_SIGNATURES = {
    "add subtract multiply divide remainder less at_most more at_least": "N N -> N",
    "not abs checked_seat": "N -> N",
    "me steps was_bumped over next_player source fire": "-> N",
    "players others winners": "-> [N",
    "start goal only_space": "-> @",
    "spaces": "-> [@",
    "at": "N -> @",
    "answer no_symbol": "-> S",
    "equal": "? ? -> N",
    "is_among": "? [? -> N",
    "index": "[? N -> ?",
    "sized options": "[? -> [?",
    "bounded": "? -> ?",
    "truth in_group": "? -> N",
    "len": "[? -> N",
    "any all sum min max": "[N -> N",
    "range": "N N -> [N",
    "counter set_counter": "N N N -> N",
    "corner": "N -> N",
    "number_as_pair": "N -> P",
    "word_as_pair space_as_pair": "S -> P",
    "number_of": "P -> N",
    "symbol_of": "P -> S",
    "label place_among checked_space": "S -> N",
    "one_of place_of_number": "N -> N",
    "labelled": "? -> S",
    "global acting_piece captures": "-> N",
    "pieces_of": "N -> [N",
    "space_of only_space_of start_of goal_of": "N -> @",
    "owner_of progress_of checked_piece only_piece_of": "N -> N",
    "acting_space": "-> @",
}
_SIGNATURE = {name: signature for names, signature in _SIGNATURES.items() for name in names.split()}
_VARIADIC = ("range", "counter", "set_counter")
_PARAMETERS = {
    "Players": "[N",
    "Kinds": "[N",
    "Spaces": "[N",
    "Pieces": "[N",
    "Scores": "[N",
    "Card": "P",
    "Options": "[?",
    "Text": "S",
}


def verify_rules(functions: Iterable[Function], prelude: Prelude, *, is_track: bool) -> None:
    for function in with_callees(*functions):
        _Verifier(function, prelude, is_track).verify()


def _layout(type: Type | None) -> str:
    if isinstance(type, ListType):
        return "[" + _layout(type.member)
    return type.layout[0].upper() if isinstance(type, ScalarType) else "N"


class _Verifier:
    def __init__(self, function: Function, prelude: Prelude, is_track: bool) -> None:
        self._function, self._prelude, self._space = function, prelude, "N" if is_track else "S"

    def verify(self) -> None:
        function, flow = self._function, DefiniteAssignment()
        at_exit = common(
            [flow.through(function.body, frozenset(function.parameters.values())), *flow.at_returns]
        )
        if function.result and at_exit is not None:
            flow.unset += [read for read in reads_in(function.result) if read.local not in at_exit]
        self._expect(not flow.unset, "a local is read before it is assigned")
        for statement in walk(*function.body):
            match statement:
                case Bind(local, value):
                    self._fit(value, _layout(local.type))
                case Do(effect):
                    self._of(effect)
                case If(arms):
                    for arm in arms:
                        self._fit(arm.test, "N")
                case While(test):
                    self._fit(test, "N")
                case For(local, source):
                    self._fit(source, "[" + _layout(local.type))
        if function.result:
            self._of(function.result)

    def _expect(self, holds: bool, otherwise: str) -> None:
        if not holds:
            raise InternalError(f"the typed form of [{self._function.name}] is unsound: {otherwise}")

    def _fit(self, expression: Expression, wanted: str) -> None:
        self._agreed(self._of(expression), wanted)

    def _agreed(self, a: str, b: str) -> str:
        self._expect(a == b or ("[" in (a, b) and a[0] == b[0]), f"a value held as {a} is used as {b}")
        return max(a, b, key=len)

    def _of(self, expression: Expression) -> str:
        match expression:
            case Number():
                return "N"
            case Word():
                return "S"
            case Read(Local(type=type)):
                return _layout(type)
            case Primitive("advise"):
                return "N"
            case Primitive(name, operands):
                *takes, _, gives = _SIGNATURE[name].replace("@", self._space).split()
                self._expect(
                    len(operands) == len(takes) or name in _VARIADIC, f"{name} has the wrong operands"
                )
                gives = self._applied(zip(operands, takes, strict=False), gives)
                return (
                    _layout(expression.about[0])
                    if name == "index" and isinstance(expression.about, tuple)
                    else gives
                )
            case Connective(_, operands):
                return self._applied(((operand, "N") for operand in operands), "N")
            case Conditional(test, yes, no):
                self._fit(test, "N")
                return self._agreed(self._of(yes), self._of(no))
            case Let(local, value, body):
                self._fit(value, _layout(local.type))
                return self._of(body)
            case ListOf(members):
                return self._applied(((member, "?") for member in members), "[?")
            case Comprehension(local, source, test, body):
                self._fit(source, "[" + _layout(local.type))
                self._fit(test or Number(1), "N")
                return self._agreed(self._of(body), "[")
        return self._of_call(expression)

    def _applied(self, operands: Iterable[tuple[Expression, str]], gives: str) -> str:
        unknown = ""
        for operand, wanted in operands:
            found = self._of(operand)
            if "?" in wanted and not unknown:
                unknown = found.removeprefix("[") if wanted == "[?" else found
            self._agreed(found, wanted.replace("?", unknown))
        return gives.replace("?", unknown)

    def _of_call(self, call: Call) -> str:
        if isinstance(callee := call.callee, Function):
            for name, argument in call.arguments.items():
                self._fit(argument, _layout(callee.parameters[name].type))
            return _layout(callee.result_type)
        parameters = self._prelude.parameters(callee)
        self._applied(
            ((value, _PARAMETERS.get(parameters[name].sort, "N")) for name, value in call.arguments.items()),
            "",
        )
        first = call.arguments.get(next(iter(parameters), ""))
        about = first.about if isinstance(first, Primitive) else None
        if callee in ("roll", "draw") and isinstance(about, Source):
            are_words = {isinstance(face.label, str) for face in about.faces} | (
                {False} if callee == "draw" else set()
            )
            return "P" if len(are_words) == 2 else "S" if True in are_words else "N"
        if callee == "hand" and isinstance(about, Source):
            return "[P" if any(isinstance(face.label, str) for face in about.faces) else "[N"
        if (gives := getattr(self._prelude.definitions[callee].returns, "id", "")) == "Space":
            return self._space
        if gives in ("Pieces", "Players"):
            return "[N"
        return _layout(about) if callee == "choose" and isinstance(about, ScalarType) else "N"
