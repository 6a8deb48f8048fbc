"""Where the pieces went in a turn, read from its happenings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...model.board import Board, Label, Way
from ...model.game import Game
from ...model.interpret import Happening
from ...model.routes import itineraries
from ...model.trace import Trace, Turn

_LEAPS_OF_THE_MOVER = frozenset({"jump", "go_to", "go_back"})
_LEAPS_OF_ANOTHER = frozenset({"bump", "send_home", "displace"})


@dataclass(frozen=True)
class Leg:
    """A `tried` leg is a refused move, as far as it got. `steps` is what a move was meant to take."""

    who: int
    spaces: tuple[Label, ...]
    kind: Literal["walked", "tried", "leapt"]
    steps: int = 0


def standing_before(game: Game, trace: Trace, number: int) -> tuple[Label, ...]:
    """Each seat's space before a turn, where 0 is the set-up."""
    if number:
        return (trace.setup, *trace.turns)[number - 1].positions
    return (game.board.layout.start,) * trace.players if game.board and not game.pieces else ()


def legs(board: Board, turn: Turn, before: Sequence[Label], players: int) -> list[Leg]:
    """`before` has each seat's space, if it has one piece. An endless turn is followed once round."""
    found: list[Leg] = []
    for leg in _Tracker(board, before, players).follow(turn.happenings):
        if len(leg.spaces) > 1:
            found.append(leg)
            if turn.endless and leg in found[:-1]:
                break
    return found


class _Tracker:
    def __init__(self, board: Board, before: Sequence[Label], players: int) -> None:
        self._players = players
        self._board, self._at = board, dict(enumerate(before, 1))
        self._ways: dict[int, list[Label]] = {}  # of each move that is under way, without its origin
        self._has_turned = False

    def follow(self, happenings: Sequence[Happening]) -> Iterator[Leg]:
        for happening in happenings:
            kind, details = happening.kind, happening.details
            who = int(details.get("other" if kind in _LEAPS_OF_ANOTHER else "who", 0))
            if "table" in details and "origin" in details:  # such an event says which piece it is about
                yield from self._of_a_piece(who, happening)
            elif kind in ("choice", "forced") and (happening.about, details["sort"]) == ("way", "space"):
                self._ways.setdefault(who, []).append(details["value"])
            elif kind == "sent_round":  # it is drawn as the leap that it was told as
                self._ways.pop(who, None)
            elif kind in ("bounce", "turn_round"):
                self._has_turned = True
                if (ways := self._ways.get(who)) and who in self._at:  # the step back is no pick
                    ways.append([self._at[who], *ways][-2])
            elif kind in ("move", "refused"):
                yield self._move(who, happening)
            elif kind == "swap":
                other = int(details["other"])
                yield from (*self._broken_off(who), *self._broken_off(other))
                mine, theirs = self._at[who], self._at[other]
                yield from (self._leap(who, mine, theirs), self._leap(other, theirs, mine))
            elif kind in _LEAPS_OF_THE_MOVER | _LEAPS_OF_ANOTHER:
                yield from self._broken_off(who)
                yield self._leap(who, details["origin"], details["space"])
        for who in list(self._ways):
            yield from self._broken_off(who)

    def _of_a_piece(self, who: int, happening: Happening) -> Iterator[Leg]:
        details = happening.details
        origin, space = details["origin"], details["space"]
        if happening.kind == "move":
            ways, has_turned, self._has_turned = self._ways.pop(who, []), self._has_turned, False
            steps = int(details["steps"])
            spaces = (origin, *ways) if ways else self._along_the_route(who, origin, space, steps, has_turned)
            yield Leg(who, spaces, "walked", steps) if spaces[-1] == space else self._leap(who, origin, space)
        else:
            yield self._leap(who, origin, space)
        if happening.kind == "swap":
            yield self._leap(int(details["other"]), space, origin)
        if who in self._at:
            self._at[who] = space

    def _along_the_route(
        self, who: int, origin: Label, space: Label, steps: int, turned: bool
    ) -> tuple[Label, ...]:
        """It may be shorter than its steps: a piece that enters takes one, and some spaces stop a move."""
        board, itinerary = self._board, itineraries(self._board, self._players)[who]
        spaces = [origin]
        way: Way = "onward" if steps > 0 else "back"
        for corner in (itinerary.spaces[-1], space) if turned else (space,):
            while len(spaces) <= abs(steps) and (
                spaces[-1] != corner or (board.is_loop and len(spaces) == 1)
            ):
                ahead = [each for each in board.exits(spaces[-1], way) if each in itinerary.places]
                if not ahead:
                    break
                # Where a lane leaves the ring or a yard joins it, a piece goes on by the later place.
                later = max(ahead, key=itinerary.places.__getitem__)
                spaces.append(corner if corner in ahead and len(spaces) == abs(steps) else later)
            way = "back"
        return tuple(spaces)

    def _leap(self, who: int, origin: Label, space: Label) -> Leg:
        if who in self._at:
            self._at[who] = space
        return Leg(who, tuple(dict.fromkeys((origin, space))), "leapt")

    def _broken_off(self, who: int) -> Iterator[Leg]:
        if (ways := self._ways.pop(who, None)) and who in self._at:
            yield Leg(who, (self._at[who], *ways), "walked")
            self._at[who] = ways[-1]

    def _move(self, who: int, happening: Happening) -> Leg:
        steps, origin = int(happening.details["steps"]), self._at[who]
        ways, has_turned, self._has_turned = self._ways.pop(who, []), self._has_turned, False
        space = happening.details.get("space")
        spaces = (origin, *ways) if ways else self._counted_off(origin, space, steps, has_turned)
        if space is None:
            return Leg(who, spaces, "tried", steps)
        self._at[who] = space
        return Leg(who, spaces, "walked", steps) if spaces[-1] == space else self._leap(who, origin, space)

    def _counted_off(self, origin: Label, space: Label | None, steps: int, turned: bool) -> tuple[Label, ...]:
        """A move on a track takes no picks. With no `space`, it was refused at the end of the track."""
        if not self._board.is_track:
            return (origin,)
        first, last = int(self._board.spaces[0]), int(self._board.spaces[-1])
        far = max(first, min(last, int(origin) + steps))
        corners = [far] if space is None else [far, int(space)] if turned else [int(space)]
        spaces = [int(origin)]
        for corner in corners:
            step = 1 if corner > spaces[-1] else -1
            spaces += range(spaces[-1] + step, corner + step, step)
        return tuple(spaces)
