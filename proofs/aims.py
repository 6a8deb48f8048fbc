"""What a search looks for. Every claim comes down to aims that some game meets, or that none does."""

from dataclasses import dataclass
from typing import Literal

from ..model.board import Label
from ..model.game import Readings

AimKind = Literal[
    "holds",
    "fails",
    "premise",
    "rule",
    "land",
    "spare_steps",
    "corner",
    "status",
    "endless_turn",
    "no_finish",
    "endless_game",
]


@dataclass(frozen=True)
class Aim:
    """Up to `status` the kinds are those of a native `Mark`, except that `fails` means any clause.

    `no_finish` is a state from which the end cannot be reached. An aim does not count under its
    `excuse`, which is a question and one of its readings.
    """

    kind: AimKind
    about: Label = ""
    clause: int = 0
    excuse: tuple[str, str] | None = None

    @property
    def is_ever_shown(self) -> bool:
        """For the others it is enough that there is a game. A long board has thousands of them."""
        return self.kind not in ("land", "rule", "premise")

    def is_excused(self, readings: Readings) -> bool:
        """`readings` need hold only those beyond the defaults, since no default is an excuse."""
        return self.excuse is not None and self.excuse in readings.items()


ENDLESS_TURN, NO_FINISH, ENDLESS_GAME = Aim("endless_turn"), Aim("no_finish"), Aim("endless_game")
STUCK, HALTED, OUR_LIMIT = Aim("status", "stuck"), Aim("status", "halted"), Aim("status", "limit")
