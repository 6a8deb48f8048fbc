"""Constructs that have a meaning, but hardly the one that their writer had in mind."""

import ast

from ...errors import suggest
from ...game import Source
from ..syntax import called_name, shown
from ..tree import Number, Primitive, Read, Word
from ..types import TableType
from .conversions import Typed
from .scope import Scope

_FIXED = ("start", "goal", "players", "me")


def is_fixed(value: Typed) -> bool:
    """Whether its truth is the same in every game. `True` and `False` are taken as meant."""
    if isinstance(value.node, ast.List | ast.Tuple):
        return True
    if isinstance(value.type, TableType):
        return not isinstance(value.code, Read)
    if isinstance(value.code, Number):
        return not value.scalar.is_only("truth")
    return isinstance(value.code, Word) or (isinstance(value.code, Primitive) and value.code.name in _FIXED)


def about_connective(node: ast.BoolOp, operands: list[Typed], is_tested: bool, scope: Scope) -> None:
    """`n or 1` gives a default, so the last operand may be fixed where a value is wanted."""
    comparison = next((part for part in node.values if isinstance(part, ast.Compare)), None)
    for operand in operands if is_tested or comparison else operands[:-1]:
        if is_fixed(operand):
            word = "and" if isinstance(node.op, ast.And) else "or"
            message = (
                f"in '{shown(node)}', '{shown(operand.node)}' is a condition of its own, which never varies"
            )
            fix = _as_membership(node, operands) or f"write a whole comparison on each side of '{word}'"
            scope.doubt(node, "fixed-condition", message, fix)
            return


def _as_membership(node: ast.BoolOp, operands: list[Typed]) -> str | None:
    match node.values[0]:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as operator], [first]) if all(
            map(is_fixed, operands[1:])
        ):
            if any(isinstance(part, ast.List | ast.Tuple) for part in node.values):
                return None
            among = ast.In() if isinstance(operator, ast.Eq) else ast.NotIn()
            return f"write {ast.unparse(ast.Compare(left, [among], [ast.List([first, *node.values[1:]])]))}"
    return None


def about_test(value: Typed, scope: Scope) -> None:
    is_flag = isinstance(value.code, Number) and value.code.value in (0, 1)
    if is_fixed(value) and not is_flag:
        message = f"'{shown(value.node)}' is used as a condition, and never varies"
        scope.doubt(
            value.node, "fixed-condition", message, "compare it with something, or write True or False"
        )


def about_equality(a: Typed, b: Typed, scope: Scope) -> None:
    """A piece's space against one that is not on the board, or `me` against a seat that nobody has."""
    names = scope.env.names
    for varying, fixed in ((a, b), (b, a)):
        label = scope.env.convert.constant(fixed)
        if label is None or not isinstance(varying.code, Primitive):
            continue
        if varying.code.name == "at" and label not in names.spaces:
            error = scope.env.convert.off_board(label)
            scope.doubt(fixed.node, "never-equal", f"{error.message}, so no piece is ever there", error.fix)
        if varying.code.name == "me" and label not in range(1, max(names.game.players) + 1):
            fix = f"use a seat from 1 to {max(names.game.players)}"
            scope.doubt(fixed.node, "never-equal", f"no player is ever number {label}", fix)


def about_divisor(divisor: Typed, scope: Scope) -> None:
    if isinstance(divisor.code, Number) and divisor.code.value == 0:
        scope.doubt(
            divisor.node, "always-halts", "this divides by 0, which halts play", "divide by another number"
        )


def about_index(node: ast.Subscript, index: Typed, scope: Scope) -> None:
    if isinstance(index.code, Number) and index.code.value < 0:
        message = f"'{shown(node)}' halts play: an index does not count from the end"
        from_end = f"{ast.unparse(node.value)}[len({ast.unparse(node.value)}) - {-index.code.value}]"
        scope.doubt(node, "always-halts", message, f"write {from_end}")


def about_call(node: ast.Call, scope: Scope) -> None:
    """Of a verb, or of a function from Python."""
    name = called_name(node)
    values = [*node.args, *(keyword.value for keyword in node.keywords if keyword.arg in ("n", "options"))]
    numbers = [_written_number(value) for value in values]
    match name, numbers:
        case "skip", [int(turns), *_] if turns < 0:
            fix = f"write skip({-turns}) to miss turns, or next_turn() for an extra one"
            scope.doubt(node, "no-effect", f"'{shown(node)}' does nothing: the number is below 0", fix)
        case ("deal", [_, int(cards), *_]) if cards < 0:
            fix = "write discard(…) to give up a card"
            scope.doubt(node, "no-effect", f"'{shown(node)}' does nothing: the number is below 0", fix)
        case ("range", [int(low), int(high)]) if high < low:
            scope.doubt(node, "no-effect", f"'{shown(node)}' has no numbers", f"write range({high}, {low})")
        case ("min" | "max" | "choose", [_]) if isinstance(values[0], ast.List) and not values[0].elts:
            scope.doubt(node, "no-effect", f"'{shown(node)}' has nothing to pick from", "list the values")


def about_card(card: Typed, deck: Typed, scope: Scope) -> None:
    label, source = scope.env.convert.constant(card), getattr(deck.type, "table", None)
    if (
        label is not None
        and isinstance(source, Source)
        and label not in (cards := [c.label for c in source.faces])
    ):
        message = f"the deck '{source.name}' has no card {shown(card.node)}, so nobody ever holds it"
        scope.doubt(card.node, "never-equal", message, suggest(str(label), list(map(str, cards))))


def about_unused(node: ast.Call, scope: Scope) -> None:
    message = f"'{shown(node)}' does nothing: it only gives a value, which is not used"
    scope.doubt(node, "no-effect", message, "test the value with 'if', or assign it")


def _written_number(node: ast.expr) -> int | None:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return -number
    return None
