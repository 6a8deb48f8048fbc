"""What an expression stands for while it is being compiled."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from ..board import Label
from ..terms import FALSE, TRUE, Const, Op, Term, all_of, any_of, eq, ite, negate

Nature = Literal["number", "truth", "player", "word"]
NO_WORD = Const(-1)


@dataclass(frozen=True)
class Scalar:
    """A number or a word. A die may show either, so there is a term for each: a word's number is 0.

    `natures` and `words` say what it can be. No nature means that a mistake was already reported.
    They are only a guide, for messages, unless `exact`.
    """

    number: Term = FALSE
    word: Term = NO_WORD
    natures: frozenset[Nature] = frozenset({"number"})
    words: frozenset[Label] = frozenset()
    exact: bool = True

    @property
    def is_word(self) -> bool:
        return self.natures == {"word"}

    @property
    def is_seat(self) -> bool:
        """Certainly one of the players."""
        return self.exact and self.natures == {"player"}

    @property
    def label(self) -> Label | None:
        """The constant that it is, if it is one."""
        if self.word == NO_WORD:
            return self.number.value if isinstance(self.number, Const) else None
        return next(iter(self.words)) if isinstance(self.word, Const) and len(self.words) == 1 else None

    def joined(self, other: "Scalar") -> "Scalar":
        return replace(
            self,
            natures=self.natures | other.natures,
            words=self.words | other.words,
            exact=self.exact and other.exact,
        )


@dataclass(frozen=True)
class Member:
    value: "Value"
    present: Term = TRUE


@dataclass(frozen=True)
class Collection:
    members: tuple[Member, ...]


@dataclass(frozen=True)
class Array:
    """A variable. `firsts` has the value that stands for index 0 of each dimension."""

    name: str
    firsts: tuple[int, ...] = ()
    nature: Nature = "number"


@dataclass(frozen=True, eq=False)
class Thing:
    """A table of the game file, such as a deck. The prelude may read its `fields`."""

    name: str
    table: object
    fields: Mapping[str, "Value"] = field(default_factory=dict)


@dataclass(frozen=True)
class Nothing:
    """What a verb without a result gives."""


Value = Scalar | Collection | Array | Thing | Nothing
UNKNOWN = Scalar(natures=frozenset(), exact=False)


def number(term: Term | int) -> Scalar:
    return Scalar(Const(term) if isinstance(term, int) else term)


def truth(term: Term | bool) -> Scalar:
    return Scalar(Const(int(term)) if isinstance(term, bool) else term, natures=frozenset({"truth"}))


def player(term: Term | int) -> Scalar:
    return Scalar(Const(term) if isinstance(term, int) else term, natures=frozenset({"player"}))


def word(term: Term, words: frozenset[Label]) -> Scalar:
    return Scalar(word=term, natures=frozenset({"word"}), words=words)


def collection(values: "list[Value] | list[Scalar] | list[Thing]") -> Collection:
    return Collection(tuple(Member(value) for value in values))


def is_true(value: Scalar | Collection) -> Term:
    if isinstance(value, Collection):
        return any_of(member.present for member in value.members)
    if value.exact and value.natures == {"truth"}:
        return value.number
    return any_of([negate(eq(value.number, FALSE)), negate(eq(value.word, NO_WORD))])


def equal(a: Scalar, b: Scalar) -> Term:
    if a.exact and b.exact and (a.is_word or b.is_word) and not a.words & b.words:
        return FALSE
    if a.word is b.word:
        return eq(a.number, b.number)
    return all_of([eq(a.number, b.number), _same_word(a.word, b.word)])


def either(condition: Term, a: Scalar, b: Scalar) -> Scalar:
    both = a.joined(b)
    if both.exact and both.natures == {"truth"}:
        if b.number == FALSE:
            return truth(all_of([condition, a.number]))
        if a.number == TRUE:
            return truth(any_of([condition, b.number]))
    return replace(both, number=ite(condition, a.number, b.number), word=ite(condition, a.word, b.word))


def _same_word(a: Term, b: Term) -> Term:
    """Looks inside a choice of constants, so that a test of a reading stays a test of its variable."""
    if isinstance(a, Const):
        a, b = b, a
    if isinstance(b, Const) and isinstance(a, Op) and a.operator == "ite":
        condition, yes, no = a.arguments
        return any_of(
            [all_of([condition, _same_word(yes, b)]), all_of([negate(condition), _same_word(no, b)])]
        )
    return eq(a, b)
