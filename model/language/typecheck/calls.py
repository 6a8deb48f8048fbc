"""Types calls: of Python's functions, of the prelude's verbs, and of a game's actions."""

import ast
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...errors import suggest
from ...game import Action, Source
from ..errors import CodeError
from ..syntax import called_name, nodes_in, shown
from ..tree import Call, Conditional, Expression, ListOf, Number, Primitive, Word
from ..types import (
    NEVER,
    NOTHING,
    NUMBER,
    PIECE,
    SEAT,
    TRUTH,
    ListType,
    ScalarType,
    TableType,
    Type,
    indirect,
    join,
)
from . import doubts, pieces, strategies
from .conversions import Typed, each, let, mismatch, widen
from .names import AS_LIST, AS_SPACE, Preference
from .scope import Use

if TYPE_CHECKING:
    from .expressions import Expressions

BUILT_INS = ("any", "all", "sum", "min", "max", "abs", "len", "range")
_NEED_A_BOARD = ("move", "go_to", "swap")
_NEED_ONE_WAY = ("steps_to", "next_in", "target")
_SHAPE = "shape"  # a parameter that no game gives
_SOURCES = ("Die", "NumberedDie", "Deck", "Hand")
_PREFERENCES: dict[str, Preference] = {
    "Space": AS_SPACE,
    "Spaces": AS_LIST,
    "Way": AS_SPACE,
    "Kind": ("kind",),
    "Kinds": ("items", "kind"),
    "Players": (),
    "Pieces": AS_LIST,
    "Card": ("basic", "counter", "parameter", "face"),
}
# A verb's annotation says what it gives. `Face` and `Option` depend on its first argument.
_RESULTS: dict[str, Type] = {"": NOTHING, "Number": NUMBER, "Truth": TRUTH, "Player": SEAT, "Piece": PIECE}
_RESULTS |= {"Pieces": ListType(PIECE), "Players": ListType(SEAT)}


def call(node: ast.Call, checker: "Expressions", use: Use) -> tuple[Expression, Type]:
    name, scope, prelude = str(called_name(node)), checker.scope, checker.scope.env.prelude
    found = checker.names.find(name, "action")
    is_taken = name in BUILT_INS or (name in prelude.public and not prelude.marked(name, "format_2"))
    if found and (found[1] == name or not is_taken):
        return _action(checker.names.game.actions[found[1]], node, checker, use)
    if name not in BUILT_INS:
        _check_verb(name, node, checker)
    acts_before = scope.acts
    scope.acts += prelude.marked(name, "verb")
    result = _built_in(name, node, checker) if name in BUILT_INS else _verb(name, node, checker, use)
    doubts.about_call(node, scope)
    if use == "ignored" and scope.acts == acts_before:
        doubts.about_unused(node, scope)
    return result


def _built_in(name: str, node: ast.Call, checker: "Expressions") -> tuple[Expression, Type]:
    convert = checker.convert
    most = {"range": 2, "min": len(node.args), "max": len(node.args)}.get(name, 1)
    if node.keywords or not 1 <= len(node.args) <= most:
        raise CodeError("code-arguments", f"'{shown(node)}' has the wrong values", f"write {name}(VALUES)")
    if name == "abs":
        return Primitive(name, (checker.number(node.args[0]),)), NUMBER
    if name == "range":
        ends = tuple(map(checker.number, node.args))
        return Primitive(name, ends, (shown(node), checker.scope.line_of(node))), ListType(NUMBER)
    if len(node.args) > 1:
        return Primitive(name, (ListOf(tuple(map(checker.number, node.args))),)), NUMBER
    if name in ("any", "all") and isinstance(tests := node.args[0], ast.GeneratorExp | ast.ListComp):
        return Primitive(name, (checker.comprehension(tests, tests.generators, are_tests=True)[0],)), TRUTH
    members = checker.members(node.args[0])
    if name == "len":
        return Primitive(name, (members.code,)), NUMBER
    if name in ("any", "all"):
        return Primitive(name, (each(members, convert.truth_of_any),)), TRUTH
    site = None if name == "sum" else (shown(node), checker.scope.line_of(node))
    return Primitive(name, (each(members, convert.number),), site), NUMBER


def _check_verb(name: str, node: ast.Call, checker: "Expressions") -> None:
    prelude = checker.scope.env.prelude
    if checker.names.find(name, "counter") and len(node.args) == 1:
        raise CodeError("code-type", f"'{name}' is a counter", f"write {name}[{shown(node.args[0])}]")
    if name not in prelude.public:
        known = [*checker.names.game.actions, *prelude.public, *BUILT_INS]
        raise CodeError("unknown-name", f"'{name}' is no verb or action", suggest(name, known))
    if checker.scope.purpose != "do" and prelude.marked(name, "verb"):
        raise CodeError("code-effect", f"{name}() cannot be used inside a condition", "move it to a `do`")
    if prelude.marked(name, "format_2") and checker.names.game.format < 2:
        raise CodeError(
            "needs-format", f"{name}() came with format 2", "write format = 2 at the top of the file"
        )
    if prelude.marked(name, "needs_pieces") and not checker.names.game.pieces:
        raise CodeError("code-type", f"{name}() is for a game with pieces", "add a [pieces.NAME] table")
    if name == "movable" and checker.scope.purpose == "condition":
        message = "movable() asks this very condition, so it cannot be part of it"
        raise CodeError("code-recursion", message, "test target(piece, steps), or other pieces' .at")
    if prelude.marked(name, "needs_money") and not checker.names.game.money:
        raise CodeError("code-type", f"{name}() is for a game with money", "add a [money.NAME] table")
    if name in (*_NEED_A_BOARD, *_NEED_ONE_WAY):
        checker.names.need_board(name)
    needs_one_way = name in _NEED_ONE_WAY or (name == "movable" and checker.scope.purpose != "do")
    if needs_one_way and (board := checker.names.board) and board.has_forks:
        message = f"{name}() needs a track, a loop or routes, where there is only one way onward"
        fix = (
            "test a piece's .at" if checker.names.game.pieces else "head for a space with move(n, way=SPACE)"
        )
        raise CodeError("code-type", message, fix)


def _verb(name: str, node: ast.Call, checker: "Expressions", use: Use) -> tuple[Expression, Type]:
    prelude = checker.scope.env.prelude
    verb, name = name, prelude.for_pieces(name) if checker.names.game.pieces else name
    parameters = prelude.parameters(name)
    defaults = {key: parameter.default for key, parameter in parameters.items() if parameter.default}
    given = _matched(verb, [key for key in parameters if key != _SHAPE], set(defaults), node)
    for key, argument in given.items():
        if parameters[key].sort in _SOURCES and isinstance(argument, ast.IfExp) and len(given) == 1:
            return _either_source(name, argument, checker, use)
    sorts = {key: parameters[key].sort for key in given}
    values, are_held = {}, False
    for key, argument in given.items():
        acts_before = checker.scope.acts
        values[key] = _argument(sorts[key], argument, checker)
        are_held |= len(values) > 1 and checker.scope.acts > acts_before
    if sorts.get("card") == "Card":
        doubts.about_card(values["card"], values["deck"], checker.scope)
    if _SHAPE in parameters:
        defaults[_SHAPE] = _shape(verb, values, checker)
    if name == "choose" and "piece" in values["options"].member.sorts:
        name, sorts["options"] = "choose_a_piece", "Pieces"
    gives = getattr(prelude.definitions[name].returns, "id", "")
    results = _RESULTS | {"Space": checker.names.space_type}
    type = results[gives] if gives in results else _yielded(values[next(iter(parameters))], checker)
    type = ListType(type) if gives == "Cards" and isinstance(type, ScalarType) else type
    choice = strategies.choice_made_by(verb, values, checker.names.game)

    def called(held: dict[str, Typed]) -> Expression:
        """As in Python, all the arguments are evaluated before the verb finds fault with one."""
        if (key := next((key for key in values if key not in held), None)) and (are_held or choice):
            return let(values[key], lambda value: called(held | {key: value}))
        arguments = {key: _converted(sorts[key], value, checker) for key, value in (values | held).items()}
        arguments |= {key: default for key, default in defaults.items() if key not in given}
        call = Call(name, arguments, wants_result=use != "ignored" and type != NOTHING)
        return strategies.advised(call, choice, verb == "move", checker.scope) if choice else call

    return called({}), type


def _shape(verb: str, values: dict[str, Typed], checker: "Expressions") -> Number:
    """Tells the prelude how `piece` was given: 0 not at all, 1 as a piece, 2 as a list."""
    if "piece" in values:
        return Number(1 if isinstance(values["piece"].type, ScalarType) else 2)
    if verb != "move" and not checker.names.game.has_one_piece_each:
        pieces.need_an_acting_piece(f"{verb}() without piece=", checker.scope)
        if "who" in values:
            message = f"{verb}() cannot tell which piece of that player is meant"
            raise CodeError("code-arguments", message, "name it with piece=, in place of who")
    return Number(0)


def _either_source(name: str, choice: ast.IfExp, checker: "Expressions", use: Use) -> tuple[Expression, Type]:
    """`roll(a if c else b)` is `roll(a) if c else roll(b)`: a die is no value at run time."""
    test = checker.condition(choice.test)
    calls = [
        ast.copy_location(ast.Call(ast.Name(name), [side], []), side) for side in (choice.body, choice.orelse)
    ]
    yes, no = (checker.typed(side, use="kept") for side in calls)
    type = join(yes.type, no.type) or NEVER
    return Conditional(test, widen(yes, type), widen(no, type)), type


def _argument(sort: str, node: ast.expr, checker: "Expressions") -> Typed:
    if sort == "Truth":
        return Typed(checker.condition(node), TRUTH, node)
    if sort == "Options":
        return checker.members(node)
    if sort == "Scores":
        return _scores(node, checker)
    if sort == "Text":
        return Typed(_text(node, checker), ScalarType(words=frozenset({""})), node)
    if sort in (*_SOURCES, "Players", "Kinds", "Spaces", "Pieces"):
        return checker.typed(node, _PREFERENCES.get(sort, ("source",)))
    return checker.single(node, _PREFERENCES.get(sort, ()))


def _converted(sort: str, value: Typed, checker: "Expressions") -> Expression:
    """The value as the prelude wants it."""
    convert = checker.convert
    converters: dict[str, Callable[[Typed], Expression]] = {
        **dict.fromkeys(_SOURCES, lambda value: Primitive("source", about=_source(sort, value, checker))),
        "Number": lambda value: _amount(value, checker),
        "Player": convert.seat,
        "Players": lambda value: _one_or_more(value, convert.seat, checker),
        "Space": convert.space,
        "Spaces": lambda value: _one_or_more(value, convert.space, checker),
        "Piece": convert.piece,
        "Pieces": lambda value: _one_or_more(value, convert.piece, checker),
        "Card": convert.card,
        "Scores": lambda value: each(value, convert.number),
        "Way": convert.way,
        "Kind": convert.kind,
        "Kinds": lambda value: _one_or_more(value, convert.kind, checker),
        "Options": lambda value: Primitive("options", (value.code,), value.member),
    }
    return converters[sort](value) if sort in converters else value.code


def _yielded(value: Typed, checker: "Expressions") -> Type:
    """By a die, a deck or a list of options."""
    if isinstance(value.type, TableType) and isinstance(value.type.table, Source):
        return checker.names.type_of_faces(value.type.table)
    return value.type.member if isinstance(value.type, ListType) else NEVER


def _amount(value: Typed, checker: "Expressions") -> Expression:
    if value.scalar.is_only("seat") and not value.scalar.is_indirect:
        raise mismatch(value, "a number")
    return checker.convert.number(value)


def _scores(node: ast.expr, checker: "Expressions") -> Typed:
    """One number for each seat, in order."""
    match node:
        case ast.Name(name) if name not in checker.scope.locals and checker.names.find(name, "counter"):
            for_each_seat = ast.parse(f"[p.{name} for p in players]", mode="eval").body
            return checker.members(ast.increment_lineno(for_each_seat, node.lineno - 1))
        case ast.ListComp(_, [ast.comprehension(_, ast.Name("players"), [])]):
            return checker.members(node)
    fix = "name a counter, or write one score for each player: [p.coins + p.gems for p in players]"
    raise CodeError("code-type", f"'{shown(node)}' is no score for each player", fix)


def _text(node: ast.expr, checker: "Expressions") -> Expression:
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        raise mismatch(checker.typed(node), "a quoted word")
    return Word(node.value)


def _one_or_more(value: Typed, convert: Callable[[Typed], Expression], checker: "Expressions") -> Expression:
    if isinstance(value.type, ScalarType):
        return ListOf((convert(value),))
    return each(checker.convert.members(value), convert)


def _source(sort: str, value: Typed, checker: "Expressions") -> Source:
    table = value.type.table if isinstance(value.type, TableType) else None
    is_deck = sort in ("Deck", "Hand")
    sources = checker.names.game.decks if is_deck else checker.names.game.dice
    if not isinstance(table, Source) or sources.get(table.name) is not table:
        error = mismatch(value, "a deck" if is_deck else "a die")
        error.fix = "roll() a die, and draw() from a deck" if isinstance(table, Source) else error.fix
        raise error
    if sort == "Hand" and not table.has_hands:
        fix = f"add hand = 3 to [{table.path}], or keep = true to one of its cards"
        raise CodeError("code-type", f"nobody holds cards of '{table.name}'", fix)
    if sort == "NumberedDie" and not any(isinstance(face.label, int) for face in table.faces):
        raise mismatch(value, "a die with numbers")
    return table


def _action(action: Action, node: ast.Call, checker: "Expressions", use: Use) -> tuple[Expression, Type]:
    scope = checker.scope
    given = {
        key: checker.typed(value) for key, value in _matched(action.name, action.takes, set(), node).items()
    }
    for value in given.values():
        if value.type == NOTHING:
            raise mismatch(value, "a value")
    if use != "ignored" and not any(
        isinstance(part, ast.Return) and part.value for part in nodes_in(action.do)
    ):
        raise mismatch(Typed(ListOf(()), NOTHING, node), "a value")
    checked = scope.env.instantiate(
        action, {key: indirect(given[key].type) for key in action.takes}, scope.purpose, use
    )
    scope.remarks |= dict.fromkeys(checked.remarks)
    scope.acts += checked.acts
    arguments = {key: value.code for key, value in given.items()}
    return Call(checked.function, arguments, wants_result=use != "ignored"), indirect(checked.type)


def _matched(name: str, parameters: Sequence[str], optional: set[str], node: ast.Call) -> dict[str, ast.expr]:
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
