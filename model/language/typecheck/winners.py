"""Finds the statements that settle, without saying so, who wins when several players qualify at once."""

import ast

from ...system import CornerKind
from ..syntax import called_name

_SEATS = ("players", "others", "still_in()")
PLAIN_CALLS = ("has", "count", "len", "sum", "any", "all", "abs", "still_in", "cards_held")


def several_qualify(statement: ast.stmt) -> tuple[CornerKind, ast.expr] | None:
    """With a test, which changes nothing and cannot fail, of whether they do."""
    kind: CornerKind = "shared_win"
    qualifying = _winner(statement)
    match statement:
        case ast.For(ast.Name(seat) as target, among, [ast.If(test, [body], [])]):
            if getattr(_winner(body), "id", "") == seat and ast.unparse(among) in _SEATS:
                clause = ast.comprehension(target, among, [test], 0)
                kind, qualifying = "first_winner", ast.ListComp(ast.Name(seat, ast.Load()), [clause])
    if not isinstance(qualifying, ast.ListComp | ast.Name) or ast.unparse(qualifying) in _SEATS:
        return None
    count = ast.Call(ast.Name("len", ast.Load()), [qualifying], [])
    test = ast.copy_location(ast.Compare(count, [ast.Gt()], [ast.Constant(1)]), statement)
    return (kind, ast.fix_missing_locations(test)) if all(map(_is_safe, ast.walk(test))) else None


def _winner(statement: ast.stmt) -> ast.expr | None:
    match statement:
        case ast.Expr(ast.Call(_, [who]) as call) if called_name(call) == "win":
            return who
    return None


def _is_safe(node: ast.AST) -> bool:
    is_partial = isinstance(node, ast.Subscript | ast.FloorDiv | ast.Mod)
    return called_name(node) in PLAIN_CALLS if isinstance(node, ast.Call) else not is_partial
