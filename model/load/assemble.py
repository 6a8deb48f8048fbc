"""From the file's tables to a Game. Past an error it builds what it can, so that later checks still run."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from ..citations import Quote
from ..game import Action, ClaimTable, Code, Game, Parameter, Pieces
from ..routes import of_route
from ..standard import Feature, claims_for
from . import limits, sources, tables
from .board import PIECE_SETTINGS, SPACES_KEYS, BoardReader
from .examples import EXAMPLE_KEYS, read_example
from .fields import Fields, assumption, split_remarks
from .money import MONEY_KEYS, read_money
from .names import NameRegistry, Thing
from .node import TomlNode, fold, report_twice
from .parameters import Overrides, read_parameters, with_known_words
from .pieces import PIECES_KEYS, read_pieces
from .questions import Questions
from .quotes import read_rulebook, take_quotes
from .strategies import read_strategies

GAME_KEYS = (
    *("format", "name", "players", "board", "dice", "decks", "spaces", "items", "counters", "actions"),
    *("setup", "turn", "rules", "questions", "claims", "hints", "notes", "params", "strategies"),
    *("pieces", "money", "rulebook", "examples"),
)


def assemble_game(root: TomlNode, text: str, overrides: Overrides) -> Game:
    format = _format_of(root)
    quotes = take_quotes(root, format)
    assembler = _Assembler(Fields(root, "", GAME_KEYS))
    return assembler.cited(assembler.game(text, format, overrides), quotes)


class _Assembler:
    def __init__(self, top: Fields) -> None:
        self._top, self._problems, self._names = top, top.node.problems, NameRegistry()
        self._assumed = top.common()["assumed"]

    def game(self, text: str, format: int, overrides: Overrides) -> Game:
        params = self._parameters(format, overrides)
        top, players = self._top, self._players()
        board = BoardReader(top.get("board"), self._assumed, format)
        pieces = self._pieces(board, format, players)
        if (node := top.get("money")) and format < 2:
            node.needs_format_2("[money]")
        money, purses = read_money(self._tables("money", MONEY_KEYS, "counter"), players, self._names)
        features = _features(board, format, bool(pieces), bool(money))
        questions = self._questions(features)
        items = {
            name: tables.read_items(name, fields, self._names)
            for name, fields in self._tables("items", tables.ITEMS_KEYS, "table of items")
        }
        counters = self._tables("counters", tables.COUNTER_KEYS, "counter")
        dice = self._tables("dice", sources.DIE_KEYS, "die")
        decks = self._tables("decks", sources.DECK_KEYS, "deck")
        actions = self._tables("actions", tables.ACTION_KEYS, "action")
        spaces = self._tables("spaces", SPACES_KEYS, "group of spaces")
        turn = top.need("turn", 'a [turn] table, with do = "…"')
        game = Game(
            name=self._name(),
            players=players,
            file=self._problems.file,
            text=text,
            format=format,
            features=features,
            params=params,
            board=board.table,
            pieces=pieces,
            money=money,
            items=items,
            dice={name: sources.read_die(name, fields, questions) for name, fields in dice},
            decks={name: sources.read_deck(name, fields, questions) for name, fields in decks},
            spaces={name: board.group(name, fields, questions) for name, fields in spaces},
            actions={name: tables.read_action(name, fields, self._names) for name, fields in actions},
            setup=self._phase("setup", top.get("setup")),
            turn=self._phase("turn", turn) or Action(path="turn", line=1, name="turn", do=Code("pass", (1,))),
            claims=self._claims(players, features),
            hints={name: tables.read_hint(fields) for name, fields in self._tables("hints", ("always",))},
            notes={name: tables.read_note(name, fields) for name, fields in self._tables("notes", ("says",))},
            strategies=read_strategies(self._entries("strategies", None), format),
            questions=questions.by_id,
        )
        keyed = {name: table.kinds for name, table in items.items()} | {
            n: g.at for n, g in game.spaces.items()
        }
        read = {name: tables.read_counter(name, fields, keyed, items, format) for name, fields in counters}
        game = replace(game, counters=purses | read)
        # Last, since [rules] may also settle the questions that a local list has declared.
        if rules := top.get("rules"):
            questions.apply_rules(rules)
        self._problems.names_lost |= board.is_broken or bool(game.spaces and not game.board)
        return replace(game, params=with_known_words(game, self._problems))

    def _parameters(self, format: int, overrides: Overrides) -> dict[str, Parameter]:
        if (node := self._top.get("params")) and format < 2:
            node.needs_format_2("[params]")
        params = read_parameters(node, self._assumed, self._names, overrides, self._problems.file)
        self._top.admit({name: parameter.value for name, parameter in params.items()})
        return params

    def _pieces(self, board: BoardReader, format: int, players: tuple[int, ...]) -> dict[str, Pieces]:
        """A game with one piece each is played as one with pieces if it says anything that only they do."""
        if (node := self._top.get("pieces")) and format < 2:
            node.needs_format_2("[pieces]")
        declared = self._tables("pieces", PIECES_KEYS, "table of pieces")
        has_settings = board.fields and any(map(board.fields.get, ("routes", *PIECE_SETTINGS)))
        if declared or has_settings or (format > 1 and _names_block(self._top.node.value)):
            return read_pieces(declared, board, players)
        return {}

    def cited(self, game: Game, quotes: tuple[Quote, ...]) -> Game:
        citations = read_rulebook(self._top.get("rulebook"), quotes, game.format)
        if (node := self._top.get("examples")) and game.format < 2:
            node.needs_format_2("[examples]")
        examples = {n: read_example(n, fields, game) for n, fields in self._tables("examples", EXAMPLE_KEYS)}
        for question in game.questions.values():
            if question.since > game.format:
                message = f"'since' is {question.since}, and the file has format {game.format}"
                self._problems.add(
                    "needs-format", message, "raise the file's format, or drop it", question.line
                )
        return replace(game, citations=replace(citations, examples=examples))

    def _name(self) -> str:
        node = self._top.get("name")
        name = str(node.value) if node and type(node.value) is int else self._top.text("name")
        return (name or "").strip() or PurePath(self._problems.file).stem

    def _players(self) -> tuple[int, ...]:
        node = self._top.need("players", "players = [2, 4], the least and the most, above the first table")
        ends = None
        if node and isinstance(node.value, list) and len(node.value) != 1:
            ends = node.pair("[2, 4]")
        elif node and (count := node.entries()[0].resolved().maybe_number()) is not None:
            ends = count, count
        elif node:
            node.misfit("a number, or the least and the most", "players = 2, or players = [2, 4]")
        if node and ends and ends[1] > limits.PLAYERS:
            message = f"the game has up to {ends[1]} players, and the limit is {limits.PLAYERS}"
            self._problems.refuse("limit-players", message, f"allow at most {limits.PLAYERS}", node.line)
        if node and ends and ends[0] < 1:
            node.report("bad-value", f"a game cannot have {ends[0]} players", "allow at least 1")
            ends = None
        return tuple(range(ends[0], ends[1] + 1)) if ends else (limits.PLAYERS,)

    def _questions(self, features: frozenset[Feature]) -> Questions:
        anchor = self._top.get("rules") or self._top.get("turn") or self._top.node
        questions = Questions(features, anchor.line)
        for name, node, assumed in self._entries("questions", None):
            if fold(name) not in questions.standard:
                self._problems.names_lost |= not self._names.add(name, "question", node)
            questions.declare(name, node, assumed)
        return questions

    def _claims(self, players: tuple[int, ...], features: frozenset[Feature]) -> dict[str, ClaimTable]:
        claims, seen, built_in = {}, dict[str, TomlNode](), claims_for(features)
        for written, node, assumed in self._entries("claims", None):
            name = fold(written) if fold(written) in built_in else written
            if (first := seen.setdefault(fold(name), node)) is not node:
                report_twice(node, first)
            fields = Fields(node, f"claims.{name}", tables.CLAIM_KEYS, assumed)
            claim = tables.read_claim(name, fields, players, built_in)
            if claim.always or claim.reachable or name in built_in:
                claims[name] = claim
        return claims

    def _phase(self, name: str, node: TomlNode | None) -> Action | None:
        return (
            tables.read_action(name, Fields(node, name, ("do",), self._assumed), self._names)
            if node
            else None
        )

    def _tables(
        self, key: str, keys: tuple[str, ...], thing: Thing | None = None
    ) -> list[tuple[str, Fields]]:
        """The tables `[key.NAME]`, by name."""
        found = []
        for name, node, assumed in self._entries(key, self._assumed if thing else None):
            if thing and not self._names.add(name, thing, node):
                self._problems.names_lost = True
            found.append((name, Fields(node, f"{key}.{name}", keys, assumed)))
        return found

    def _entries(self, key: str, assumed: str | None) -> Iterator[tuple[str, TomlNode, str | None]]:
        node = self._top.get(key)
        entries, remarks = split_remarks(node) if node else ([], {})
        if "assumed" in remarks:
            assumed = assumption(remarks["assumed"]) or assumed
        for entry in entries:
            if isinstance(entry.value, dict):
                yield entry.key.strip(), entry, assumed
                continue
            message = f"'{entry.key}' stands directly under [{key}], where each table needs a name"
            entry.report("wrong-type", message, f"put it under a heading such as [{key}.NAME]")
            self._problems.names_lost = True


def _features(board: BoardReader, format: int, pieces: bool, money: bool) -> frozenset[Feature]:
    layout = board.table.layout if board.table else None
    one_piece = format > 1 and not pieces and layout
    has: dict[Feature, object] = {
        "format 2": format > 1,
        "pieces": pieces,
        "money": money,
        "track": layout and layout.is_track,
        "routes": layout and layout.routes,
        "ring": layout and layout.routes and all(of_route(layout, name).ring_end for name in layout.routes),
        "pieces at forks": layout and pieces and layout.has_forks,
        "board": format > 1 and layout,
        "one piece": one_piece,
        "paths": one_piece and one_piece.has_forks,
        "loop": one_piece and one_piece.is_loop,
    }
    return frozenset(feature for feature, is_there in has.items() if is_there)


def _names_block(value: object, is_occupied: bool = False) -> bool:
    """Whether `block` is among the readings of `occupied`, anywhere in the file."""
    if isinstance(value, dict):
        inner = ((part, is_occupied or fold(key) == "occupied") for key, part in value.items())
        return (is_occupied and "block" in map(fold, value)) or any(_names_block(*each) for each in inner)
    if isinstance(value, list):
        return is_occupied and any(_names_block(part, is_occupied) for part in value)
    return is_occupied and fold(str(value)) == "block"


def _format_of(root: TomlNode) -> int:
    """A newer file is refused alone, since its other keys may be ones that we do not know."""
    node = next((node for node in root.children() if fold(node.key) == "format"), None)
    version = (node and node.number(least=1)) or 1
    if node and version > limits.FORMAT:
        message = f"the file has format {version}, and this boardproof reads up to format {limits.FORMAT}"
        fix = f"upgrade boardproof, or write format = {limits.FORMAT} if the file is not newer"
        root.problems.refuse("newer-format", message, fix, node.line)
    return version
