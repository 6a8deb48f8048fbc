"""Reads `[examples.NAME]`: a position, the inputs, and what must then hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ..board import Label
from ..citations import Example, StateKey
from ..errors import suggest
from ..game import ClaimTable, Code, Game, Pieces, Source
from ..game import Counter as CounterTable
from ..system import AT, Kind
from .code import read_expression
from .fields import Fields
from .node import TomlNode, spelling

EXAMPLE_KEYS = ("position", "inputs", "outcome", "players", "says")
_NEXT = "next_player"
Cells = Iterator[tuple[StateKey, Label]]


def read_example(name: str, fields: Fields, game: Game) -> Example:
    listed, given = fields.get("inputs"), fields.get("position")
    outcome = read_expression(fields.need("outcome", 'outcome = "here == 5", what must hold afterwards'))
    reader = _PositionReader(game)
    position = dict(reader.cells(given)) if given and not given.problems.found else {}
    counts = tuple(count for count in game.players if count >= reader.seats)
    if (node := fields.get("players")) and (count := node.number()) is not None:
        if count not in counts:
            fix = suggest("", list(map(str, counts))) if counts else "name fewer seats"
            node.report("bad-value", f"this example cannot be played by {count} players", fix)
        counts = (count,)
    elif not counts:
        message = f"the position has {reader.seats} seats, and the game at most {game.players[-1]} players"
        fields.node.report("bad-value", message, "name fewer seats")
    return Example(
        id=name,
        line=fields.node.line,
        players=counts,
        next_player=reader.next_player,
        position=position,
        pieces=reader.pieces,
        inputs=tuple(x for entry in (listed.entries() if listed else ()) if (x := entry.label()) is not None),
        outcome=outcome.text if outcome else "True",
        outcome_line=outcome.line_of(1) if outcome else fields.node.line,
        says=fields.text("says"),
    )


def with_outcomes_as_claims(game: Game) -> Game:
    """So that their names and types are checked as the file loads."""
    claims = dict(game.claims)
    for example in game.citations.examples.values():
        path, line = f"examples.{example.id}", example.outcome_line
        claims[path] = ClaimTable(path=path, line=line, id=path, always=Code(example.outcome, (line,)))
    return replace(game, claims=claims) if game.citations.examples else game


class _PositionReader:
    def __init__(self, game: Game) -> None:
        self._game, self.seats, self.next_player = game, 1, 1
        self.pieces: dict[tuple[str, int], tuple[Label, ...]] = {}

    def cells(self, position: TomlNode) -> Cells:
        game = self._game
        known = [*game.counters, *game.items, *game.pieces, _NEXT]
        known += [name for name, deck in game.decks.items() if deck.has_hands]
        known += [AT] * (bool(game.board) and game.has_one_piece_each)
        for entry in position.children():
            name = entry.as_key().word(known, "part of a position") or ""
            if name in game.counters:
                yield from self._counter(entry, game.counters[name])
            elif name in game.items:
                yield from self._items(entry, name)
            elif name in game.decks:
                yield from self._hands(entry, game.decks[name])
            elif name in game.pieces or (name == AT and game.pieces):
                self._place(entry, game.pieces.get(name) or next(iter(game.pieces.values())))
            elif name == AT:
                yield from self._spaces(entry)
            elif name == _NEXT:
                self.next_player = entry.number(least=1) or 1
                self.seats = max(self.seats, self.next_player)

    def _by_seat(self, node: TomlNode) -> Iterator[tuple[int, TomlNode]]:
        self.seats = max(self.seats, len(node.entries()))
        return enumerate(node.entries(), 1)

    def _spaces(self, node: TomlNode) -> Cells:
        for seat, entry in self._by_seat(node):
            if (space := self._space(entry)) is not None:
                yield (AT, seat), space

    def _place(self, node: TomlNode, table: Pieces) -> None:
        for seat, row in [(0, node)] if table.shared else self._by_seat(node):
            spaces = tuple(space for entry in row.entries() if (space := self._space(entry)) is not None)
            self.pieces[table.name, seat] = spaces
            if len(spaces) > table.count:
                row.report("bad-value", f"there are only {table.count} of '{table.name}'", "list fewer")

    def _space(self, node: TomlNode) -> Label | None:
        spaces = {str(space): space for space in self._game.board.layout.spaces} if self._game.board else {}
        if (label := node.label()) is not None and (name := spelling(str(label), spaces)) is not None:
            return spaces[name]
        if label is not None:
            node.report("off-board", f"space {label} is not on the board", suggest(str(label), spaces))
        return None

    def _counter(self, node: TomlNode, counter: CounterTable) -> Cells:
        keys = list(map(str, counter.keys))
        owned = [((), node)] if counter.shared else [((seat,), entry) for seat, entry in self._by_seat(node)]
        for owner, entry in owned:
            for part in entry.children() if keys else [entry]:
                key = [part.as_key().word(keys, f"key of '{counter.name}'") or keys[0]] if keys else []
                if (value := part.number()) is not None and counter.low <= value <= counter.high:
                    yield (Kind.COUNTER.of(counter.name), *owner, *key), value
                elif value is not None:
                    fix = f"write a number from {counter.low} to {counter.high}"
                    part.report("bad-value", f"'{counter.name}' cannot be {value}", fix)

    def _items(self, node: TomlNode, name: str) -> Cells:
        items, total = self._game.items[name], Counter[str | None]()
        for seat, hand in self._by_seat(node):
            held = Counter(entry.word(items.kinds, f"kind of '{name}'") for entry in hand.entries())
            total += held
            if items.hold is not None and held.total() > items.hold:
                hand.report("bad-value", f"a player holds at most {items.hold} of '{name}'", "list fewer")
            yield from (((Kind.HELD.of(name), seat, kind), held[kind]) for kind in items.kinds)
        for kind, supply in zip(items.kinds, items.supply, strict=True):
            if total[kind] > supply:
                node.report("bad-value", f"the supply has only {supply} of '{kind}'", "list fewer")

    def _hands(self, node: TomlNode, deck: Source) -> Cells:
        names, total = [str(card.label) for card in deck.faces], Counter[str | None]()
        for seat, hand in self._by_seat(node):
            held = Counter(spelling(str(entry.label()), names) for entry in hand.entries())
            total += held
            if None in held:
                hand.report("bad-value", f"the deck '{deck.name}' has no such card", suggest("", names))
            yield from (((Kind.HAND.of(deck.name), seat, c.label), held[str(c.label)]) for c in deck.faces)
        for card in deck.faces:
            if total[str(card.label)] > card.count:
                node.report("bad-value", f"the deck has only {card.count} of '{card.label}'", "list fewer")
