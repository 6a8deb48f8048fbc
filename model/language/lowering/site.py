"""Where a piece of code stands while it is lowered, and the table of primitives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...game import LocalRules
from ...system import MARKS, Cause, CornerKind, Detail, Event, Fault, Sort
from ...terms import FALSE, Term
from ..tree import Local
from ..typecheck.strategies import Advice
from .board_tables import BoardTables
from .cfg import CfgBuilder
from .storage import Storage
from .symbols import Symbols
from .values import Value

if TYPE_CHECKING:
    from .code import Lowering

Handler = TypeVar("Handler", bound=Callable[..., Value | None])

# A handler is given the site and the operands' values, and `about` by keyword if there is one.
PRIMITIVES: dict[str, Callable[..., Value | None]] = {}
ACTING_PRIMITIVES: set[str] = set()


def primitive(name: str = "", *, acts: bool = False) -> Callable[[Handler], Handler]:
    """`acts`: it can change a variable that another term reads."""

    def register(handler: Handler) -> Handler:
        PRIMITIVES[name or handler.__name__] = handler
        ACTING_PRIMITIVES.update([name or handler.__name__] * acts)
        return handler

    return register


class Thought(NamedTuple):
    """A move that is being judged: what `piece`, `here` and `steps` are to its conditions."""

    piece: Term
    space: Term
    steps: Term


@dataclass
class Site:
    """One activation of a function. What comes before `is_last` is inherited by its callees."""

    lowering: "Lowering"
    cfg: CfgBuilder
    symbols: Symbols
    me: Term
    frame: int = 0
    line: int = 0
    rules: LocalRules = field(default_factory=dict)
    place: str = "turn"
    in_a_space: bool = False
    in_a_card: bool = False  # or a face
    in_passing: bool = False
    is_play: bool = True  # False in claims and hints
    end_of_do: int | None = None
    advice: tuple[tuple[Advice, ...], dict[str, Value]] = field(default_factory=lambda: ((), {}))
    thought: Thought | None = None
    is_frame_free: bool = False  # no piece waits in this frame, so another may take it over

    is_last: bool = False  # the frame has nothing left to do once this function returns
    exit: int = 0
    returns: int = 0  # how many have been lowered
    loop: tuple[int, int] = (0, 0)  # where `continue` and `break` go
    known: dict[Local, Value] = field(default_factory=dict)
    stored: frozenset[Local] = frozenset()
    storage: dict[Local, Storage] = field(default_factory=dict)

    def but(self, **changes: object) -> "Site":
        """As `dataclasses.replace`, in a tenth of the time."""
        other = object.__new__(Site)
        vars(other).update(vars(self), **changes)
        return other

    @property
    def board(self) -> BoardTables:
        assert self.symbols.board
        return self.symbols.board

    def require(self, condition: Term, otherwise: str, cause: Cause = Cause.BAD_VALUE) -> None:
        self.cfg.require(condition, Fault(cause, otherwise, self.line))

    def wants(self, event: str) -> bool:
        return self.lowering.events or event in MARKS

    def event(self, kind: str, about: str = "", /, **values: Term) -> None:
        """Without events, a mark keeps only its space."""
        if self.wants(kind):
            kept = (name for name in values if self.lowering.events or name == "space")
            details = tuple(Detail(name, values[name], self.sort_of(name)) for name in kept)
            self.cfg.emit(lambda following: Event(kind, about, details, following))

    def corner(self, kind: CornerKind, line: int, is_met: Term) -> None:
        if self.is_play and is_met != FALSE:
            self.symbols.corners[key := f"{kind}:{line}"] = (kind, line)
            with self.cfg.only_if(is_met):
                self.event("corner", key)

    def sort_of(self, detail: str) -> Sort:
        if detail in ("origin", "space"):
            return self.board.sort
        if detail == "table":
            return Sort("word", tuple(self.symbols.game.pieces))
        return {"who": self.symbols.seats, "other": self.symbols.seats, "kind": self.symbols.kinds}.get(
            detail, Sort()
        )
