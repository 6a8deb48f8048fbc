"""Where a piece of code stands: its names, whose piece acts, and which local rules apply."""

from dataclasses import dataclass, field, replace

from ..game import Code, LocalRules
from ..terms import FALSE, Const, Load, Term, all_of, eq
from .values import NO_WORD, Collection, Member, Scalar, Value


@dataclass
class Local:
    """A name that is assigned while play runs. `known` is what it has been given so far.

    A name for lists keeps every list that it has been given, and `number` counts from 1 which one it holds.
    """

    number: Load | None
    word: Load | None
    known: Scalar | None = None
    lists: list[Collection] = field(default_factory=list)
    holds_the_last: bool = False
    sources: set[object] = field(default_factory=set)  # the code that may give it one more, even in a `while`
    is_read: bool = False

    def read(self, exact: bool) -> Scalar | Collection:
        self.is_read = True
        if not self.holds_the_last:
            self.sources.clear()
        if len(self.lists) == 1 or (self.lists and self.holds_the_last):
            return self.lists[-1]
        if self.lists:
            assert self.number
            return Collection(
                tuple(
                    Member(member.value, all_of([eq(self.number, Const(which)), member.present]))
                    for which, held in enumerate(self.lists, 1)
                    for member in held.members
                )
            )
        assert self.known
        return replace(
            self.known,
            number=self.number or FALSE,
            word=self.word or NO_WORD,
            exact=exact and self.known.exact,
        )


@dataclass(frozen=True)
class Exit:
    """Where `return` goes. `result` is None if nobody wants one."""

    label: int
    result: Local | None = None


@dataclass
class Scope:
    me: Term
    frame: int = 0
    names: dict[str, Value | Local] = field(default_factory=dict)
    reassigned: frozenset[str] = frozenset()
    # The game's code that is being compiled; None inside the prelude.
    code: Code | None = None
    path: str = "turn"
    line: int = 0
    actions: tuple[str, ...] = ()
    rules: LocalRules = field(default_factory=dict)
    place: str = "turn"
    in_a_space: bool = False
    in_passing: bool = False
    # `last`: the frame has nothing left to do once this function returns.
    last: bool = False
    exit: Exit | None = None
    end_of_do: int | None = None
    loop: tuple[int, int] | None = None  # where `continue` and `break` go
    in_while: bool = False
    may_act: bool = True  # False in `goal_needs`, `stop` and claims
    timeless: bool = False  # in claims and hints, which must be one term
    in_claim: bool = False

    @property
    def in_prelude(self) -> bool:
        return self.code is None

    def inner(self) -> "Scope":
        """For a function that is called from here."""
        return self.but(names={}, reassigned=frozenset(), code=None, exit=None, loop=None, in_while=False)

    def but(self, **changes: object) -> "Scope":
        """As `dataclasses.replace`, in a tenth of the time."""
        other = object.__new__(Scope)
        vars(other).update(vars(self), **changes)
        return other
