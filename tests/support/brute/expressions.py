"""The action language's expressions, evaluated straight from Python's syntax tree."""

import ast
import operator
from typing import NamedTuple

from .rulebook import expression, statements
from .table import Place

ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_BUILT_IN = {"any": any, "all": all, "sum": sum, "min": min, "max": max, "abs": abs, "len": len}


class Effect(Exception):
    """A call that has yet to be played. Its statement is evaluated again once the result is known."""

    def __init__(self, call, arguments, keywords):
        self.call, self.arguments, self.keywords = call, arguments, keywords


def number(value):
    return 0 if isinstance(value, str) else int(value)


def single(value):
    """A group of one space serves as that space."""
    return value[0] if isinstance(value, tuple) and len(value) == 1 else value


def holds(table, text, seat):
    return bool(Scope(table, Place(seat), {}, {}).value(expression(text)))


class Scope(NamedTuple):
    table: object
    place: Place
    names: dict
    results: dict

    def value(self, node):
        return getattr(self, f"_{type(node).__name__.lower()}")(node)

    def counter_key(self, node):
        """Where in the state a counter such as `c`, `p.c` or `p.c[kind]` is kept. None for a local."""
        if isinstance(node, ast.Subscript):
            return (*self.counter_key(node.value), self.value(node.slice))
        name, owner = (
            (node.id, self.place.me) if isinstance(node, ast.Name) else (node.attr, self.value(node.value))
        )
        if name not in self.table.book.counters:
            return None
        return (
            (f"counter.{name}",)
            if self.table.book.counters[name].get("shared")
            else (f"counter.{name}", owner)
        )

    def _constant(self, node):
        return node.value

    def _list(self, node):
        return tuple(single(self.value(part)) for part in node.elts)

    def _name(self, node):
        table, book, me, name = self.table, self.table.book, self.place.me, node.id
        if name in self.names:
            return self.names[name]
        if name in book.counters:
            return table.state[self.counter_key(node)]
        if name in book.groups:
            return book.groups[name]
        if name in book.items:
            return tuple(book.items[name]["kinds"])
        if name in book.readings:
            return table.reading(name, self.place.rules)
        match name:
            case "me":
                return me
            case "players" | "others":
                return tuple(seat for seat in table.seats if name == "players" or seat != me)
            case "here":
                return table.state["at", me]
            case "steps" | "was_bumped":
                return table.scratch.get((name, me), 0)
            case "start" | "goal":
                return getattr(book, name)
            case "over":
                return table.status == "ended"
            case "winners":
                return table.winners
            case "next_player":
                return table.player
        return name

    def _attribute(self, node):
        key = ("at", self.value(node.value)) if node.attr == "at" else self.counter_key(node)
        return self.table.state[key]

    def _subscript(self, node):
        return self.table.state[self.counter_key(node)]

    def _unaryop(self, node):
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            return not operand
        return -number(operand) if isinstance(node.op, ast.USub) else number(operand)

    def _binop(self, node):
        return ARITHMETIC[type(node.op)](number(self.value(node.left)), number(self.value(node.right)))

    def _boolop(self, node):
        return (all if isinstance(node.op, ast.And) else any)(map(self.value, node.values))

    def _ifexp(self, node):
        return self.value(node.body if self.value(node.test) else node.orelse)

    def _compare(self, node):
        left = single(self.value(node.left))
        for comparison, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand)
            if isinstance(comparison, ast.In | ast.NotIn):
                true = (left in right) == isinstance(comparison, ast.In)
            elif isinstance(comparison, ast.Eq | ast.NotEq):
                true = (left == single(right)) == isinstance(comparison, ast.Eq)
            else:
                true = _ORDER[type(comparison)](number(left), number(single(right)))
            if not true:
                return False
            left = single(right)
        return True

    def _listcomp(self, node):
        scopes = [self]
        for loop in node.generators:
            scopes = [
                s._replace(names=s.names | {loop.target.id: v}) for s in scopes for v in s.value(loop.iter)
            ]
            scopes = [scope for scope in scopes if all(map(scope.value, loop.ifs))]
        return tuple(scope.value(node.elt) for scope in scopes)

    _generatorexp = _listcomp

    def _call(self, node):
        if node in self.results:
            return self.results[node]
        table, name = self.table, node.func.id
        arguments = [self.value(argument) for argument in node.args]
        keywords = {keyword.arg: self.value(keyword.value) for keyword in node.keywords}
        who = keywords.get("who", arguments[1] if len(arguments) == 2 else self.place.me)
        match name:
            case _ if name in _BUILT_IN:
                return _BUILT_IN[name](*arguments)
            case "range":
                return tuple(range(*arguments))
            case "has":
                return table.held(who, arguments[0]) > 0
            case "count":
                return sum(table.held(who, kind) for kind in arguments[0])
            case "supply":
                return table.supply(arguments[0])
            case "cards_left":
                return sum(table.pile(arguments[0]).values())
        action = table.book.actions.get(name)
        if action and isinstance(formula := statements(action["do"])[0], ast.Return):
            return self._replace(names=dict(zip(action.get("takes", []), arguments, strict=True))).value(
                formula.value
            )
        raise Effect(node, arguments, keywords)
