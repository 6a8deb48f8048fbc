"""The board's tables, as terms. For an any-board system each entry is left free."""

import itertools
from collections.abc import Mapping

from ...board import Board, Label, Way
from ...game import Game, SpaceGroup
from ...system import Sort
from ...terms import (
    FALSE,
    TRUE,
    Const,
    Free,
    Load,
    Lookup,
    Term,
    add,
    all_of,
    any_of,
    apply,
    eq,
    ite,
    lt,
    sub,
    within,
)
from ..errors import CodeError
from ..syntax import LARGEST_NUMBER
from ..typecheck.names import numbered_spaces
from .values import as_term, first_of

ANY_BOARD_SIZE = 255
HEADINGS: tuple[Way, ...] = ("any", "onward", "back")
JUMP = 1  # in the table of effects, where 0 is none and the groups follow
_MOST_SPACES_FOR_ALL_DISTANCES = 300
_MOST_GAPS_IN_A_TABLE = 256


class Tables:
    """The constant tables of one system."""

    def __init__(self, free: bool) -> None:
        self.free = self.covers_every_board = free
        self.entries: dict[str, tuple[int, ...]] = {}
        self._serials = itertools.count()

    def lookup(self, name: str, entries: tuple[int, ...], index: Term) -> Term:
        if isinstance(index, Const):
            return Const(entries[index.value if 0 <= index.value < len(entries) else 0])
        if len(set(entries)) == 1:
            return Const(entries[0])
        self.entries[name] = entries
        return Lookup(name, index)

    def mapped(self, name: str, values: Mapping[int, int], key: Term) -> Term:
        """`values[key]`, where the values are 0 and up. Any other key gives a number outside their range."""
        if isinstance(key, Const) or not values:
            return Const(values.get(key.value, -1) if isinstance(key, Const) else -1)
        low, high = min(values), max(values)
        if all(values.get(low + place) == place for place in range(len(values))):
            return sub(key, Const(low))
        if high - low > _MOST_GAPS_IN_A_TABLE + len(values):
            return as_term(
                first_of([*((eq(key, Const(k)), Const(v)) for k, v in values.items()), (TRUE, Const(-1))])
            )
        entries = tuple(values.get(each, -1) for each in range(low - 1, high + 1))
        return self.lookup(name, entries, sub(key, Const(low - 1)))

    def anything(self, low: int, high: int) -> Term:
        return Free(low, high, next(self._serials))


class BoardTables:
    """A space is a number here: its own on a track, and its place in the list on a graph."""

    def __init__(self, game: Game, board: Board, tables: Tables) -> None:
        self.layout, self.tables, self.numbered = board, tables, numbered_spaces(game)
        self.first = int(board.spaces[0]) if board.is_track else 0
        self.size = max(len(board.spaces), ANY_BOARD_SIZE) if tables.free else len(board.spaces)
        self.last = self.first + self.size - 1
        self.nowhere = Const(self.first - 1)
        self.numbers = {label: self.first + place for place, label in enumerate(board.spaces)}
        self.sort = Sort("space", board.spaces, self.first)
        self.acting = [group for group in game.spaces.values() if group.do]
        self.start: Term = Const(self.numbers[board.start])
        self.goal: Term = Const(self.first - 2 if board.goal is None else self.numbers[board.goal])
        if tables.free:
            self.start = self.start if board.is_track else Load("start")
            self.goal = self.goal if board.goal is None else Load("goal")
        self.end = self.goal if board.is_track else Const(self.last)
        self._cache: dict[str, tuple[int, ...]] = {}

    def with_label(self, number: Term) -> Term:
        """The space of a graph that has this number for its label, or else a number that is no space."""
        if self.tables.free:
            return self.any_space(-1)
        space = self.tables.mapped("labelled", {n: self.numbers[s] for n, s in self.numbered.items()}, number)
        is_mixed = len(self.numbered) < self.size
        return (
            ite(within(number, min(self.numbered), max(self.numbered)), space, Const(-1))
            if is_mixed
            else space
        )

    def label_of(self, space: Term) -> Term:
        """The number that labels a space of a graph; 0 for a named one."""
        if self.tables.free:
            self.tables.covers_every_board = False
            return self.tables.anything(-LARGEST_NUMBER, LARGEST_NUMBER)
        if "label" not in self._cache:
            numbers = {label: number for number, label in self.numbered.items()}
            self._cache["label"] = tuple(numbers.get(label, 0) for label in self.layout.spaces)
        return self._lookup("label", space)

    def effect(self, space: Term) -> Term:
        if self.tables.free:
            return self.tables.anything(0, JUMP + len(self.acting))
        if "effect" not in self._cache:
            effects = {label: JUMP + 1 + n for n, group in enumerate(self.acting) for label in group.at}
            effects |= dict.fromkeys(self.layout.jumps, JUMP)
            self._cache["effect"] = tuple(effects.get(label, 0) for label in self.layout.spaces)
        return self._lookup("effect", space)

    def jump(self, space: Term) -> Term:
        if self.tables.free:
            return self.any_space(self.first)
        if "jump" not in self._cache:
            targets = map(self.layout.jump_from, self.layout.spaces)
            self._cache["jump"] = tuple(self.first if to is None else self.numbers[to] for to in targets)
        return self._lookup("jump", space)

    def jump_to(self, space: Term) -> Term:
        """Where the first jump that ends on this space begins, or `nowhere`."""
        if self.tables.free:
            return self.any_space(self.first - 1)
        if "jump_to" not in self._cache:
            origins = {to: self.numbers[origin] for origin, to in reversed(list(self.layout.jumps.items()))}
            self._cache["jump_to"] = tuple(origins.get(s, self.nowhere.value) for s in self.layout.spaces)
        return self._lookup("jump_to", space)

    def behind(self, space: Term) -> Term:
        if self.layout.is_track:
            return apply("max", sub(space, TRUE), self.start)
        if self.tables.free:
            return self.any_space(self.first)
        if "behind" not in self._cache:
            self._cache["behind"] = tuple(self.numbers[self.layout.behind(s)] for s in self.layout.spaces)
        return self._lookup("behind", space)

    def exits(self, space: Term, heading: Term) -> list[Term]:
        """The neighbours in that heading; some of the terms may be `nowhere`."""
        if self.layout.is_track:
            onward = ite(lt(space, self.goal), add(space, TRUE), self.nowhere)
            return [ite(eq(heading, Const(HEADINGS.index("back"))), sub(space, TRUE), onward)]
        if self.tables.free:
            # Free entries differ from step to step, so three stand for any number: the way taken,
            # the way back, and one more.
            return [self.any_space(self.first - 1) for _ in range(3)]
        if "exit.any.0" not in self._cache:
            self._list_exits()
        slots: list[Term] = []
        while f"exit.any.{len(slots)}" in self._cache:
            free, onward, back = (self._lookup(f"exit.{way}.{len(slots)}", space) for way in HEADINGS)
            slots.append(ite(eq(heading, Const(0)), free, ite(eq(heading, Const(1)), onward, back)))
        return slots

    def distance(self, space: Term, target: Term, targets: list[int] | None, line: int) -> Term:
        """`targets` are the values that `target` can have, if they are known."""
        if self.tables.free:
            return self.tables.anything(0, self.size)
        if targets is not None and len(targets) <= 8:
            result: Term = FALSE
            for candidate in targets:
                self._cache[f"distance.{candidate}"] = self._distances(candidate)
                result = ite(
                    eq(target, Const(candidate)), self._lookup(f"distance.{candidate}", space), result
                )
            return result
        if self.size > _MOST_SPACES_FOR_ALL_DISTANCES:
            message = (
                f"'way' can vary only on a board within the limit of {_MOST_SPACES_FOR_ALL_DISTANCES} spaces"
            )
            raise CodeError("limit-code", message, "name the space to head for", line)
        if "distance" not in self._cache:
            self._cache["distance"] = tuple(d for to in range(self.size) for d in self._distances(to))
        return self._lookup("distance", add(apply("mul", target, Const(self.size)), space))

    def among(self, space: Term, name: str, labels: tuple[Label, ...]) -> Term:
        if self.tables.free:
            return self.tables.anything(0, 1)
        if len(labels) <= 4:
            return any_of(eq(space, Const(self.numbers[label])) for label in labels)
        if (table := f"among.{name}") not in self._cache:
            members = set(labels)
            self._cache[table] = tuple(int(label in members) for label in self.layout.spaces)
        return self._lookup(table, space)

    def inside(self, space: Term, group: SpaceGroup) -> Term:
        return self.among(space, group.path, group.at)

    def is_on_board(self, space: Term) -> Term:
        return all_of([lt(self.nowhere, space), lt(space, add(self.end, TRUE))])

    def _lookup(self, name: str, space: Term) -> Term:
        return self.tables.lookup(name, self._cache[name], sub(space, Const(self.first)))

    def any_space(self, lowest: int) -> Term:
        space = self.tables.anything(lowest, self.last)
        return apply("min", space, self.goal) if self.layout.is_track else space

    def _list_exits(self) -> None:
        exits = {way: [self.layout.exits(space, way) for space in self.layout.spaces] for way in HEADINGS}
        most = max(1, *(len(listed) for way in HEADINGS for listed in exits[way]))
        for way, slot in itertools.product(HEADINGS, range(most)):
            self._cache[f"exit.{way}.{slot}"] = tuple(
                self.numbers[listed[slot]] if slot < len(listed) else -1 for listed in exits[way]
            )

    def _distances(self, target: int) -> tuple[int, ...]:
        known = self.layout.distances_to(self.layout.spaces[target])
        return tuple(known.get(space, self.size) for space in self.layout.spaces)
