"""Turns a typed value into what its place needs: a number, a condition, a seat, a space, a kind or a list."""

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

from ...board import Label
from ...errors import suggest
from ...game import Counter, Items, Parameter, SpaceGroup
from ..errors import CodeError
from ..syntax import shown
from ..tree import Comprehension, Conditional, Expression, Let, ListOf, Local, Number, Primitive, Read, Word
from ..types import (
    NEVER,
    NUMBER,
    TRUTH,
    ListType,
    ScalarType,
    TableType,
    Type,
    described,
    indirect,
    is_never,
    join_scalars,
)
from .names import Declarations

_MOST_WAYS_TO_LIST = 8


@dataclass(frozen=True)
class Typed:
    """An expression's translation, and the source that messages quote."""

    code: Expression
    type: Type
    node: ast.expr

    @property
    def scalar(self) -> ScalarType:
        assert isinstance(self.type, ScalarType)
        return self.type

    @property
    def member(self) -> ScalarType:
        assert isinstance(self.type, ListType)
        return self.type.member


class NoValue(CodeError):
    """About a value of which nothing is known, as after an earlier mistake."""


def mismatch(value: Typed, wanted: str) -> CodeError:
    message = f"'{shown(value.node)}' {described(value.type)}, but {wanted} is needed here"
    return (NoValue if is_never(value.type) else CodeError)("code-type", message, f"write {wanted}")


def zero(type: Type) -> Expression:
    """What a local is before it is assigned. A symbol has no zero, and its stand-in is never read."""
    if isinstance(type, ScalarType) and type.layout == "pair":
        return Primitive("number_as_pair", (Number(0),))
    if isinstance(type, ScalarType) and type.layout == "symbol":
        return Primitive("no_symbol")
    return ListOf(()) if isinstance(type, ListType) else Number(0)


def let(value: Typed, body: Callable[[Typed], Expression]) -> Expression:
    """Evaluates the value once, however often the body uses it."""
    if isinstance(value.code, Number | Word | Read):
        return body(value)
    local = Local("value", value.type)
    return Let(local, value.code, body(Typed(Read(local), value.type, value.node)))


def each(values: Typed, change: Callable[[Typed], Expression]) -> Expression:
    local = Local("member", values.member)
    member = Read(local)
    changed = change(Typed(member, values.member, values.node))
    return values.code if changed is member else Comprehension(local, values.code, None, ListOf((changed,)))


def widen(value: Typed, to: Type) -> Expression:
    """The same value, held as a wider type holds it."""
    if is_never(value.type):
        return value.code if is_never(to) else let(value, lambda _: zero(to))
    if isinstance(to, ListType):
        return each(value, lambda member: widen(member, to.member))
    if not isinstance(to, ScalarType) or value.scalar.layout == to.layout:
        return value.code
    if value.scalar.layout == "number":
        return Primitive("number_as_pair", (value.code,))
    if not value.scalar.words:
        number = Primitive("label", (value.code,))
        return number if to.layout == "number" else Primitive("number_as_pair", (number,))
    return Primitive("space_as_pair" if value.scalar.numbered else "word_as_pair", (value.code,))


def list_of(members: list[Typed], node: ast.expr) -> Typed:
    type = reduce(join_scalars, (member.scalar for member in members), NEVER)
    return Typed(ListOf(tuple(widen(member, type) for member in members)), ListType(type), node)


class Converter:
    def __init__(self, names: Declarations) -> None:
        self._names = names

    def written(self, label: Label, node: ast.expr) -> Typed:
        if isinstance(label, str):
            return Typed(Word(label), self._names.type_of_words([label]), node)
        return Typed(Number(int(label)), TRUTH if isinstance(label, bool) else NUMBER, node)

    def listed(self, labels: Iterable[Label], node: ast.expr) -> Typed:
        return list_of([self.written(label, node) for label in labels], node)

    def single(self, value: Typed) -> Typed:
        """A group of one space serves as that space."""
        table = value.type.table if isinstance(value.type, TableType) else None
        if isinstance(table, SpaceGroup) and len(table.at) == 1:
            self._names.need_board(table.name)
            return Typed(Primitive("only_space", about=table), self._names.type_of_members(table), value.node)
        if isinstance(table, Counter):
            raise CodeError("code-type", f"'{table.name}' has one value a kind", f"write {table.name}[KIND]")
        if isinstance(table, Parameter):
            raise CodeError("code-type", f"'{table.name}' has one value a key", f"write {table.name}[KEY]")
        if not isinstance(value.type, ScalarType):
            raise mismatch(value, "a single value")
        return value

    def members(self, value: Typed) -> Typed:
        table = value.type.table if isinstance(value.type, TableType) else None
        if isinstance(table, SpaceGroup):
            self._names.need_board(table.name)
            spaces = ListType(self._names.type_of_members(table))
            return Typed(Primitive("spaces", about=table), spaces, value.node)
        if isinstance(table, Items):
            kinds = ListType(self._names.type_of_words(table.kinds))
            return Typed(ListOf(tuple(map(Word, table.kinds))), kinds, value.node)
        if isinstance(table, Parameter):
            assert isinstance(table.value, dict)
            keys = self.listed(table.value, value.node)
            return Typed(keys.code, indirect(keys.type), value.node)
        if is_never(value.type):
            return Typed(widen(value, ListType(NEVER)), ListType(NEVER), value.node)
        if not isinstance(value.type, ListType):
            raise mismatch(value, "players, items, a [spaces.NAME] or a list")
        return value

    def storable(self, value: Typed) -> Typed:
        """What a local or a result can hold: a single value or a list, and no table."""
        table = value.type.table if isinstance(value.type, TableType) else None
        is_many = isinstance(table, Items) or (isinstance(table, SpaceGroup) and len(table.at) != 1)
        return self.members(value) if is_many or isinstance(value.type, ListType) else self.single(value)

    def number(self, value: Typed) -> Expression:
        """A word counts as 0, where the value could also have been a number."""
        type = (value := self.single(value)).scalar
        may_count = type.numbered and len(self._names.numbered) == len(self._names.spaces)
        if "piece" in type.sorts or (type.words and not type.sorts and not may_count):
            raise mismatch(value, "a number")
        number = widen(value, wider := join_scalars(type, NUMBER))
        return number if wider.layout == "number" else Primitive("number_of", (number,))

    def truth(self, value: Typed) -> Expression:
        if isinstance(value.type, TableType) and isinstance(value.type.table, Items | SpaceGroup):
            value = self.members(value)
        if isinstance(value.type, ListType):
            return Primitive("truth", (value.code,))
        type = value.type
        if not isinstance(type, ScalarType) or (type.words and not type.sorts and not type.is_indirect):
            raise mismatch(value, "a condition")
        return self.truth_of_any(value)

    def truth_of_any(self, value: Typed) -> Expression:
        """As in Python, a word is true."""
        if value.scalar.is_only("truth"):
            return value.code
        if isinstance(value.code, Number):
            return Number(int(value.code.value != 0))
        return Primitive("truth", (widen(value, join_scalars(value.scalar, NUMBER)),))

    def seat(self, value: Typed) -> Expression:
        type = (value := self.single(value)).scalar
        if not type.is_never and not type.sorts & {"seat", "number"} and not type.numbered:
            raise mismatch(value, "a player")
        if type.is_only("seat"):
            return value.code
        return Primitive("checked_seat", (self.number(value),), f"{shown(value.node)} is no player")

    def piece(self, value: Typed) -> Expression:
        """Where each player has one, a player stands for theirs."""
        type = (value := self.single(value)).scalar
        if self._names.game.has_one_piece_each and "piece" not in type.sorts:
            return Primitive("only_piece_of", (self.seat(value),))
        if not type.is_only("piece"):
            raise mismatch(value, "a piece")
        if isinstance(value.code, Primitive) and value.code.name == "acting_piece":  # it has its own check
            return value.code
        return Primitive("checked_piece", (value.code,), f"{shown(value.node)} is no piece")

    def card(self, value: Typed) -> Expression:
        if "piece" in (value := self.single(value)).scalar.sorts:
            raise mismatch(value, "a card")
        return widen(value, join_scalars(value.scalar, ScalarType(NUMBER.sorts, frozenset({""}))))

    def symbol(self, value: Typed) -> Expression:
        """The word that a value is, or -1."""
        if value.scalar.layout == "number":
            return let(value, lambda _: Primitive("no_symbol"))
        return value.code if value.scalar.layout == "symbol" else Primitive("symbol_of", (value.code,))

    def place_among(self, value: Typed, kinds: tuple[str, ...], what: str) -> Expression:
        type, text = (value := self.single(value)).scalar, shown(value.node)
        is_left_to_play = type.is_never or (type.is_indirect and type.layout != "number")
        if type.words.isdisjoint(kinds) and not is_left_to_play:
            raise CodeError("code-type", f"'{text}' is no {what}", suggest(text, kinds))
        return Primitive("place_among", (self.symbol(value),), (kinds, f"{text} is no {what}"))

    def kind(self, value: Typed) -> Expression:
        return self.place_among(value, self._names.kinds, "kind of item")

    def space(self, value: Typed) -> Expression:
        """The number that the prelude knows the space by. `put` checks those of a track."""
        names, type = self._names, (value := self.single(value)).scalar
        names.need_board(shown(value.node))
        if "piece" in type.sorts or (names.is_track and "seat" in type.sorts and not type.is_indirect):
            raise mismatch(value, "a space")
        if (label := self.constant(value)) is not None and label not in names.spaces:
            raise self.off_board(label)
        if names.is_track:
            return self.number(value)
        if type.layout == "number" and not type.is_never and not (names.numbered and "number" in type.sorts):
            raise mismatch(value, "a space")
        return Primitive("checked_space", (self.graph_space(value),), f"{shown(value.node)} is no space")

    def graph_space(self, value: Typed) -> Expression:
        """The symbol of a value, where a number means the space with that label."""
        if isinstance(value.code, Number) and value.code.value in self._names.numbered:
            return Word(self._names.numbered[value.code.value])
        if value.scalar.layout == "symbol" or not self._names.numbered:
            return self.symbol(value)
        return Primitive("labelled", (value.code,))

    def way(self, value: Typed) -> Expression:
        """The space to head for, or ONWARD_WAY. A few are spelt out, so that few distances are tabled."""
        type, onward = (value := self.single(value)).scalar, Primitive("global", about="ONWARD_WAY")
        if isinstance(value.code, Word) and value.code.label == "onward":
            return onward
        targets = sorted((type.words | type.numbered) & self._names.spaces, key=str)
        are_few = type.layout == "symbol" and 0 < len(targets) <= _MOST_WAYS_TO_LIST

        def heading(way: Typed) -> Expression:
            space = self.space(way)
            space = Primitive("one_of", (space,), tuple(targets)) if are_few else space
            is_onward = Primitive("equal", (self.symbol(way), Word("onward")))
            return Conditional(is_onward, onward, space) if "onward" in type.words else space

        return let(value, heading)

    def constant(self, value: Typed) -> Label | None:
        """The label that a value is, if it is written out."""
        if isinstance(value.code, Number):
            return self._names.numbered.get(value.code.value, value.code.value)
        return value.code.label if isinstance(value.code, Word) else None

    def off_board(self, label: Label) -> CodeError:
        board = self._names.board
        assert board
        fix = (
            f"use a space from {board.start} to {board.goal}"
            if board.is_track
            else suggest(str(label), board.spaces)
        )
        return CodeError("off-board", f"{label!r} is not a space of the board", fix)

    def equal(self, a: Typed, b: Typed) -> Expression:
        a, b = self._beside(a, b.scalar), self._beside(b, a.scalar)
        both = join_scalars(a.scalar, b.scalar)
        return Primitive("equal", (widen(a, both), widen(b, both)))

    def is_among(self, value: Typed, container: Typed) -> Expression:
        if isinstance(container.type, TableType) and isinstance(group := container.type.table, SpaceGroup):
            self._names.need_board(group.name)
            if not self._names.is_track:
                return Primitive("in_group", (self.graph_space(value),), group)
            return Primitive("in_group", (widen(value, join_scalars(value.scalar, NUMBER)),), group)
        container = self.members(container)
        if isinstance(container.code, ListOf) and value.scalar.layout == "symbol":
            labels = [self.constant(Typed(member, NUMBER, value.node)) for member in container.code.members]
            if self._names.spaces.issuperset(labels) and not self._names.is_track:
                spaces = tuple(Word(label) for label in labels if label is not None)
                return Primitive("is_among", (value.code, ListOf(spaces)))
        value = self._beside(value, container.member)
        both = join_scalars(value.scalar, container.member)
        return Primitive("is_among", (widen(value, both), widen(container, ListType(both))))

    def _beside(self, value: Typed, other: ScalarType) -> Typed:
        """Beside a graph's space, a written number is the space with that label, and needs no look-up."""
        if (
            other.layout == "symbol"
            and isinstance(value.code, Number)
            and value.code.value in self._names.numbered
        ):
            label = self._names.numbered[value.code.value]
            return Typed(Word(label), self._names.type_of_words([label]), value.node)
        return value
