"""Claims about states, as clauses that a counterexample can name."""

import ast
from itertools import combinations

from ..game import ClaimTable, Code
from ..system import AT, TURN, Clause
from ..terms import FALSE, Const, Load, Term, add, any_of, eq, negate
from .intrinsics import Intrinsics
from .scope import Scope
from .syntax import CodeError, called_name, parse_expression
from .values import Array, Collection, Scalar
from .world import World

# `no_shared_spaces`, but for the spaces and readings under which sharing is the rule.
UNLESS_SHARING_IS_THE_RULE = "no_shared_spaces, where it applies"


def state_claims(compiler: Intrinsics) -> dict[str, tuple[Clause, ...]]:
    """An `always` claim holds where all its clauses do. A `reachable` claim has one clause."""
    claims = {"items_conserved": _conservation(compiler.world)}
    if compiler.world.map:
        claims["no_shared_spaces"] = _apart(compiler.world, literally=True)
        claims[UNLESS_SHARING_IS_THE_RULE] = _apart(compiler.world, literally=False)
    for claim in compiler.game.claims.values():
        if code := claim.always or claim.reachable:
            claims[claim.id] = _own(compiler, claim, code)
    return claims


def for_each_seat(compiler: Intrinsics, code: Code, node: ast.expr | None = None) -> list[Term]:
    """One term if the code does not speak of `me`, and otherwise one a seat."""
    seats = range(1, compiler.world.players + 1)
    terms = [
        compiler.condition(code, Scope(Const(seat), timeless=True, in_claim=True), node) for seat in seats
    ]
    return terms[:1] if len(set(terms)) == 1 else terms


def _own(compiler: Intrinsics, claim: ClaimTable, code: Code) -> tuple[Clause, ...]:
    try:
        whole = parse_expression(code.text)
    except CodeError:
        return (Clause(code.text, compiler.condition(code, Scope(Const(1)))),)
    if claim.reachable:
        return (Clause(ast.unparse(whole), any_of(for_each_seat(compiler, code))),)
    clauses = []
    for part in whole.values if isinstance(whole, ast.BoolOp) and isinstance(whole.op, ast.And) else [whole]:
        terms, premise = for_each_seat(compiler, code, part), _premise(part)
        occurs = (
            any_of(for_each_seat(compiler, code, ast.fix_missing_locations(premise))) if premise else None
        )
        for seat, term in enumerate(terms, 1):
            text = ast.unparse(part) + (f", for player {seat}" if len(terms) > 1 else "")
            clauses.append(Clause(text, term, occurs, ast.unparse(premise) if premise else ""))
    return tuple(clauses)


def _premise(node: ast.expr) -> ast.expr | None:
    """What must occur for a clause to say anything: `P` in `not P or Q`, or a member for `all` to test."""
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
        parts = [_opposite(part) for part in node.values[:-1]]
        return parts[0] if len(parts) == 1 else ast.BoolOp(ast.And(), parts)
    if isinstance(node, ast.IfExp) and getattr(node.orelse, "value", None) is True:
        return node.test
    if isinstance(node, ast.Call) and called_name(node) == "all" and len(node.args) == 1:
        members = node.args[0]
        if isinstance(members, ast.GeneratorExp | ast.ListComp):
            occurs = ast.GeneratorExp(_premise(members.elt) or ast.Constant(True), members.generators)
            return ast.Call(ast.Name("any", ast.Load()), [occurs], [])
    return None


def _opposite(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return node.operand
    pairs = [(ast.Eq, ast.NotEq), (ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.In, ast.NotIn)]
    opposites: dict[type, type[ast.cmpop]] = {**dict(pairs), **{b: a for a, b in pairs}}
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        return ast.Compare(node.left, [opposites[type(node.ops[0])]()], node.comparators)
    return ast.UnaryOp(ast.Not(), node)


def _apart(world: World, literally: bool) -> tuple[Clause, ...]:
    assert world.map
    clauses = []
    for p, q in combinations(range(world.players), 2):
        mine, theirs = Load(AT, (Const(p),)), Load(AT, (Const(q),))
        excused = eq(mine, world.map.start) if literally else world.may_be_shared(mine)
        term = any_of([eq(Load(TURN), FALSE), negate(eq(mine, theirs)), excused])
        clauses.append(Clause(f"players {p + 1} and {q + 1} are on different spaces", term))
    return tuple(clauses)


def _conservation(world: World) -> tuple[Clause, ...]:
    clauses = []
    for name, items in world.game.items.items():
        is_free = f"mix.{name}" in world.variables
        for place, (kind, count) in enumerate(zip(items.kinds, items.supply, strict=True)):
            total = Load(f"mix.{name}", (Const(place),)) if is_free else Const(count)
            held = [Load(f"held.{name}", (Const(seat), Const(place))) for seat in range(world.players)]
            everywhere = add(Load(f"supply.{name}", (Const(place),)), *held)
            clauses.append(Clause(f"there are {count} of {kind} in all", eq(everywhere, total)))
    for name, deck in world.game.decks.items():
        totals = world.decks[name].fields["total"]
        for place, card in enumerate(deck.faces):
            everywhere = add(*(Load(f"{part}.{name}", (Const(place),)) for part in ("pile", "discards")))
            text = f"{name} has {card.count} of the card {card.label} in all"
            clauses.append(Clause(text, eq(everywhere, _entry(totals, place))))
    return tuple(clauses)


def _entry(totals: object, place: int) -> Term:
    if isinstance(totals, Array):
        return Load(totals.name, (Const(place),))
    assert isinstance(totals, Collection)
    total = totals.members[place].value
    assert isinstance(total, Scalar)
    return total.number
