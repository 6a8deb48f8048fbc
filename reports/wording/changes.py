"""How two states of a game differ, in plain words."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ...model.board import Label
from ...model.system import AT, TURN, WON, Kind
from ...model.trace import Snapshot, Trace
from .text import words

# A reader takes these for granted from turn to turn: the next seat, and cards and items changing piles.
_ROUTINE = (TURN, WON, "pile", "discards", "supply", Kind.HISTORY, Kind.FINISHED)
_STANDINGS = {WON: "has won", Kind.OUT: "is out", Kind.FINISHED: "has finished"}


@dataclass(frozen=True)
class Change:
    what: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.what}: {self.before} -> {self.after}"


def changes(trace: Trace, index: int) -> list[Change]:
    """What `trace.turns[index]` changed."""
    before = trace.turns[index - 1] if index else trace.setup
    return changed(before.state, trace.turns[index].state)


def changed(before: Snapshot, after: Snapshot) -> list[Change]:
    before, after = _grouped(before), _grouped(after)
    keys = (key for key in _differing(before, after) if _family(key) not in _ROUTINE)
    return [Change(_subject(key), _value(key, before[key]), _value(key, after[key])) for key in keys]


def standing(state: Snapshot) -> list[str]:
    """Where the pieces are, and all that is held or counted."""
    return [
        f"{_subject(key)}: {_value(key, value)}"
        for key, value in _grouped(state).items()
        if _family(key) in (AT, Kind.PIECES) or (value and _family(key) not in _ROUTINE)
    ]


def differences(one: Snapshot, other: Snapshot, or_routine: bool = True) -> list[Change]:
    """How two states differ. Routine things are named only where nothing else differs."""
    one, other = _grouped(one), _grouped(other)
    keys = _differing(one, other)
    telling = [key for key in keys if _family(key) == WON or _family(key) not in _ROUTINE]
    return [
        Change(
            _subject(key) + "'s space" * (_family(key) == AT), _value(key, one[key]), _value(key, other[key])
        )
        for key in telling or keys * or_routine
    ]


def _grouped(state: Snapshot) -> Snapshot:
    """Like pieces have no names, so each player's are one entry: the list of their spaces."""
    grouped, spaces = {}, defaultdict[tuple[Label, ...], Counter[Label]](Counter)
    for key, value in state.items():
        if _family(key) == Kind.PIECES:
            spaces[key := key[:-1]][value] += 1
            value = ", ".join(f"{space} (x{n})" if n > 1 else str(space) for space, n in spaces[key].items())
        grouped[key] = value
    return grouped


def _differing(one: Snapshot, other: Snapshot) -> list[tuple[Label, ...]]:
    return [
        key for key, value in other.items() if one.get(key, value) != value and _family(key) != Kind.HISTORY
    ]


def _family(key: tuple[Label, ...]) -> str:
    return str(key[0]).partition(".")[0]


def _subject(key: tuple[Label, ...]) -> str:
    family, name = _family(key), words(str(key[0]).split(".", 1)[-1])
    if family in ("pile", "discards"):
        return f"cards '{words(key[-1])}' in the {name} {'deck' if family == 'pile' else 'discards'}"
    if family == "supply":
        return f"{words(key[-1])} in the supply"
    if family == TURN:
        return "next to play"
    if family == Kind.HAND:
        return f"Player {key[1]}'s cards '{words(key[-1])}'"
    if family == Kind.REVERSED:
        return "play runs backward"
    seats = [f"Player {index}" for index in key[1:] if isinstance(index, int)]
    kinds = [words(index) for index in key[1:] if isinstance(index, str)]
    if family == AT:
        return seats[0]
    if family in _STANDINGS:
        return f"{seats[0]} {_STANDINGS[family]}"
    what = {"held": " ".join(kinds), "skips": "turns to miss", "owed": "further extra turns"}.get(family)
    what = what or " ".join([name, *(f"({kind})" for kind in kinds)])
    return f"{seats[0]}'s {what}" if seats else what


def _value(key: tuple[Label, ...], value: Label) -> str:
    if _family(key) in (*_STANDINGS, Kind.REVERSED):
        return "yes" if value else "no"
    if _family(key) == TURN:
        return f"Player {value}" if value else "nobody"
    return words(value)
