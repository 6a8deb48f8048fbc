"""A game's variables, words and tables, under the names that the prelude uses for them."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ...board import Label
from ...game import Game, Items, LocalRules, Source
from ...standard import questions_for
from ...system import AT, SKIPS, TURN, WON, CornerKind, Kind, Sort, Variable, reading_variable
from ...terms import Const, Load, Term, any_of, eq
from ..syntax import folded
from ..typecheck import TypedRules
from ..usage import usage_of
from .board_tables import HEADINGS, JUMP, BoardTables, Tables
from .piece_tables import PieceTables
from .values import Array, Entity, Value, as_term, either_condition, equal, first_of, flag, listed

DEEPEST_FRAME = 6
ANY_DECK_COUNT = 63  # of each card, on any board
ANY_WAY, ONWARD_WAY = -2, -1

_PER_PIECE = ("began", "moving", "waits", "gentle", "recency", "travelled", "was_bumped", "ready", "leads")
_OF_THE_TURN = ("upcoming", "is_next_named", "is_a_turn")
_OF_THE_LAST_MOVE = ("moved", "counted", "captures", "was_pushed", "could_not_move")  # with pieces
_MOST_OWED_TURNS = 3
_HISTORY = {
    "last_player": ("third_extra", "no_extra"),
    "turns_again": ("third_extra", "no_extra"),
    "opener": ("last_round", "played_out"),
}


class Symbols:
    def __init__(
        self,
        game: Game,
        rules: TypedRules,
        players: int,
        open_questions: frozenset[str],
        any_board: bool,
        quoted: Iterable[str],
    ) -> None:
        self.game, self.players, self.usage, self._goal = game, players, usage_of(game), rules.goal
        self.tables = Tables(any_board)
        self.board = BoardTables(game, game.board.layout, self.tables) if game.board else None
        self.seats = Sort("player", tuple(range(1, players + 1)), 1)
        self.seat_numbers = [Const(seat) for seat in range(1, players + 1)]
        self.pieces = PieceTables(game, self.board, players) if game.pieces and self.board else None
        self.kinds = Sort("kind", tuple(kind for items in game.items.values() for kind in items.kinds))
        self.readings = {
            name: game.questions[name].readings
            for name in self.usage.questions
            if name in open_questions and not game.questions[name].settled
        }
        self._symbols = self._number_words(quoted)
        self.words = Sort("word", tuple(self._symbols))
        self.variables: dict[str, Variable] = {}
        self.scratch = {**dict.fromkeys(_OF_THE_TURN, ()), **dict.fromkeys(_PER_PIECE, (players,))}
        self.scratch |= dict.fromkeys(_OF_THE_LAST_MOVE, ())
        self.in_play: dict[str, str] = {}
        self.corners: dict[str, tuple[CornerKind, int]] = {}
        self._declare_state()
        families = [self._family(items) for items in game.items.values()]
        decks = {deck.path: self._deck(deck) for deck in game.decks.values()}
        self.sources = {die.path: _source(die) for die in game.dice.values()} | decks
        self.names = self._prelude_names() | {"families": listed(families), "decks": listed(decks.values())}

    @property
    def fixed_in_a_turn(self) -> set[str]:
        kinds = (Kind.TURN, Kind.READING, Kind.LANDMARK)
        return {name for name, variable in self.variables.items() if variable.kind in kinds}

    @cached_property
    def can_meet(self) -> bool:
        """Whether anything can happen to a piece that another lands on."""
        return bool(self.board) and self.players > 1 and self.can_be("occupied") != {"share"}

    @cached_property
    def plays_rounds_out(self) -> bool:
        return self.may_read("last_round", "played_out")

    def word(self, label: Label) -> Const:
        return Const(self._symbols[label])

    def decider(self, question: str, rules: LocalRules) -> tuple[str, tuple[str, ...]]:
        """The question that decides this one under local rules, and its possible readings."""
        setting = rules.get(question)
        if setting is not None and setting in self.game.questions[question].sentences:
            return question, (setting,)
        question = setting or question
        return question, self.readings.get(question, self.game.questions[question].readings[:1])

    def reading(self, question: str, rules: LocalRules) -> Term:
        question, readings = self.decider(question, rules)
        chosen = Load(reading_variable(question))
        return as_term(first_of([(eq(chosen, Const(n)), self.word(each)) for n, each in enumerate(readings)]))

    def asks(self, question: str) -> bool:
        """Where the game lacks what a standard question needs, the id may be that of its own."""
        return question in self.usage.questions and question in questions_for(self.game.features)

    def may_read(self, question: str, reading: str) -> bool:
        return self.asks(question) and reading in self.can_be(question)

    def can_be(self, question: str) -> set[str]:
        """Every reading that the question can have, anywhere in the game."""
        places = [{}, *(getattr(table, "rules", {}) for table in self.game.tables())]
        return {reading for rules in places for reading in self.decider(question, rules)[1]}

    def may_be_shared(self, space: Term) -> Term:
        """On the start, and wherever the reading of `occupied` is `share`."""
        assert self.board
        shared = equal(self.reading("occupied", {}), self.word("share"))
        for group in reversed([group for group in self.game.spaces.values() if "occupied" in group.rules]):
            allowed = equal(self.reading("occupied", group.rules), self.word("share"))
            shared = either_condition(self.board.inside(space, group), allowed, shared)
        return any_of([eq(space, self.board.start), shared])

    def _number_words(self, quoted: Iterable[str]) -> dict[Label, int]:
        """A graph's spaces come first, so that a space's symbol is its number."""
        game, labels = self.game, list[Label]()
        if self.board and not self.board.layout.is_track:
            labels += self.board.layout.spaces
            labels += [f"\0{unnamed}" for unnamed in range(len(labels), self.board.size)]
        labels += self.kinds.labels
        labels += [label for label in game.face_labels if isinstance(label, str)]
        labels += [reading for question in game.questions.values() for reading in question.sentences]
        labels += ["onward", *self.usage.quoted, *quoted]
        return {label: place for place, label in enumerate(dict.fromkeys(labels))}

    def _state(
        self, kind: Kind, table: str, low: int, high: int, start: int | tuple[int, ...], *axes: Sort
    ) -> Variable:
        name, shape = kind.of(table) if table else str(kind), tuple(len(axis.labels) for axis in axes)
        variable = Variable(name, "state", low, high, (), shape, axes=axes, kind=kind, table=table)
        return self._declare(
            replace(variable, start=(start,) * variable.size if isinstance(start, int) else start)
        )

    def _declare(self, variable: Variable) -> Variable:
        self.variables[variable.name] = variable
        return variable

    def _declare_state(self) -> None:
        self._state(Kind.TURN, "", 0, self.players, 1)
        self._state(Kind.WON, "", 0, 1, 0, self.seats)
        if self.pieces:
            self.variables |= {variable.name: variable for variable in self.pieces.variables(self.seats)}
            self.scratch["began"] = (len(self.pieces.everyone),)
        elif board := self.board:
            at = self._state(
                Kind.AT, "", board.first, board.last, board.numbers[board.layout.start], self.seats
            )
            self._declare(replace(at, sort=board.sort))
            for name in (place.variable for place in (board.start, board.goal) if isinstance(place, Load)):
                self._declare(
                    Variable(name, "state", board.first, board.last, (board.first,), kind=Kind.LANDMARK)
                )
        if "skip" in self.usage.verbs:
            self._state(Kind.SKIPS, "", 0, self.usage.most_missed_turns, 0, self.seats)
        if self._uses("drop_out"):
            self._state(Kind.OUT, "", 0, 1, 0, self.seats)
        if self._uses("reverse"):
            self._state(Kind.REVERSED, "", 0, 1, 0)
        self._declare_for_readings()
        for counter in self.game.counters.values():
            axes = [] if counter.shared else [self.seats]
            axes += [Sort("kind", tuple(map(str, counter.keys)))] if counter.keys else []
            # On another board the group has other spaces, and so the game has other counters.
            self.tables.covers_every_board &= counter.per not in self.game.spaces
            start = counter.starts.get(self.players, counter.start)
            self._state(Kind.COUNTER, counter.name, counter.low, counter.high, start, *axes)
        for question, readings in self.readings.items():
            variable = self._state(Kind.READING, question, 0, len(readings) - 1, 0)
            self._declare(replace(variable, role="reading", sort=Sort("word", readings)))

    def _declare_for_readings(self) -> None:
        if self.may_read("two_extras", "both"):
            self._state(Kind.OWED, "", 0, _MOST_OWED_TURNS, 0, self.seats)
        if self.plays_rounds_out:
            self._state(Kind.FINISHED, "", 0, 1, 0, self.seats)
        for name, reading in _HISTORY.items():
            if self.may_read(*reading):
                variable = self._state(Kind.HISTORY, name, 0, 2 if name == "turns_again" else self.players, 0)
                self._declare(replace(variable, read_under=reading))

    def _uses(self, verb: str) -> bool:
        """A game's own action may have the name of a verb that came with format 2."""
        return verb in self.usage.verbs and verb not in map(folded, self.game.actions)

    def _family(self, items: Items) -> Entity:
        kinds, first = Sort("kind", items.kinds), self.kinds.labels.index(items.kinds[0])
        is_free = self.tables.free and items.assumed is not None
        most = sum(items.supply) if is_free else max(items.supply)
        fields: dict[str, Value] = {
            "supply": Array(
                self._state(Kind.SUPPLY, items.name, 0, most, items.supply, kinds).name, (first,)
            ),
            "held": Array(self._state(Kind.HELD, items.name, 0, most, 0, self.seats, kinds).name, (1, first)),
            "members": listed(Const(first + n) for n in range(len(items.kinds))),
            "total": listed(map(Const, (0,) * first + items.supply)),
            "limited": flag(items.hold is not None),
            "hold": Const(items.hold or 0),
        }
        if is_free:
            fields["total"] = Array(
                self._state(Kind.MIX, items.name, 0, most, items.supply, kinds).name, (first,)
            )
        return Entity(items.name, items, fields)

    def _deck(self, deck: Source) -> Entity:
        counts, cards = tuple(c.count for c in deck.faces), Sort("face", tuple(c.label for c in deck.faces))
        most = max(ANY_DECK_COUNT if self.tables.free else 0, *counts)
        fields: dict[str, Value] = {
            "pile": Array(self._state(Kind.PILE, deck.name, 0, most, counts, cards).name, (0,)),
            "discards": Array(self._state(Kind.DISCARDS, deck.name, 0, most, 0, cards).name, (0,)),
            "total": listed(map(Const, counts)),
            "most": Const(most),
            "has_hands": flag(deck.has_hands),
            "hand_size": Const(deck.hand or 0),
        }
        if deck.has_hands:
            self.tables.covers_every_board = False  # there, two cards may have one number
            hands = self._state(Kind.HAND, deck.name, 0, most, 0, self.seats, cards)
            fields["hands"] = Array(self._declare(replace(hands, is_hidden=deck.is_hidden)).name, (1, 0))
        if self.tables.free:
            fields["total"] = Array(self._state(Kind.MIX, deck.name, 0, most, counts, cards).name, (0,))
        return Entity(deck.name, deck, {**_source(deck).fields, **fields})

    def _prelude_names(self) -> dict[str, Value]:
        goal, money = self._goal, self.game.money
        is_watched = goal.varies and self.can_be("goal_standing") != {"wait"}
        can_collide = self.can_meet and not self.pieces
        return {
            "turn": Load(TURN),
            "UNSAID": Const(2),  # a flag that the game does not give
            **{name: Load(name) for name in (*_OF_THE_TURN, *_OF_THE_LAST_MOVE)},
            **{name: Array(name, (1,)) for name in (AT, WON, SKIPS, *_PER_PIECE)},
            "out": Array(str(Kind.OUT), (1,)),
            "owed": Array(str(Kind.OWED), (1,)),
            "MOST_OWED_TURNS": Const(_MOST_OWED_TURNS),
            "finished": Array(str(Kind.FINISHED), (1,)),
            **{name: Load(Kind.HISTORY.of(name)) for name in _HISTORY},
            "plays_rounds_out": flag(self.plays_rounds_out),
            "is_reversed": Load(str(Kind.REVERSED)),
            "drops_out": flag(self._uses("drop_out")),
            "reverses": flag(self._uses("reverse")),
            "purse": Array(Kind.COUNTER.of(money.name if money else ""), (1,)),
            "in_the_bank": Load(Kind.COUNTER.of("bank")),
            "has_money": flag(money),
            "bank_is_finite": flag(money and money.total),
            "ALL_THE_MONEY": Const((money and money.total) or 0),
            "players": listed(self.seat_numbers),
            "MOST_MISSED_TURNS": Const(self.usage.most_missed_turns),
            "uses_skip": flag("skip" in self.usage.verbs),
            "has_board": flag(self.board and not self.pieces),
            "has_pieces": flag(self.pieces),
            "can_meet": flag(self.can_meet),
            "gives_extra_turns": flag("next_turn" in self.usage.verbs),
            "can_collide": flag(can_collide),
            "goal_is_watched": flag(is_watched),
            "goal_needs_only_me": flag(not goal.on_others),
            "goal_needs_cards": flag(is_watched and goal.on_cards),
            "goal_needs_positions": flag(is_watched and goal.on_positions),
            **(
                self._board_names(self.board, can_collide, is_watched and goal.on_positions)
                if self.board
                else {}
            ),
            **(self.pieces.names() if self.pieces else {}),
        }

    def _board_names(
        self, board: BoardTables, can_collide: bool, is_each_step_seen: bool
    ) -> dict[str, Value]:
        groups, free, layout = self.game.spaces.values(), self.tables.free, board.layout
        rules = [Entity(g.path, g, {"number": Const(JUMP + 1 + n)}) for n, g in enumerate(board.acting)]
        with_jumps = [g for g in groups if g.rules and (free or not layout.jumps.keys().isdisjoint(g.at))]
        jump_rules = [Entity(g.path, g, {"applies_anywhere": flag(False)}) for g in with_jumps]
        jump_rules.append(Entity("board.jumps", None, {"applies_anywhere": flag(True)}))
        waiting = self.usage.moves_others or self.can_be("occupied_when") != {"at_rest"}
        constants = {"JUMP": JUMP, "ANY_WAY": ANY_WAY, "ONWARD_WAY": ONWARD_WAY, "ABANDONED": -1}
        constants |= {"TRAVELLING": DEEPEST_FRAME + 1, "start_of_range": board.first}
        constants |= {heading.upper(): place for place, heading in enumerate(HEADINGS)}
        passing = [group for group in board.acting if group.passing]
        stops = {space for group in groups if group.stop for space in group.at}
        may_walk_on = self.may_read("after_stop", "walked")
        on_the_way = [g for g in board.acting if g.passing or (may_walk_on and (free or stops & set(g.at)))]
        all_ways_return = (
            not free and not layout.one_way and all(layout.exits(s, "any") for s in layout.spaces)
        )
        return {
            **{name: Const(value) for name, value in constants.items()},
            "start": board.start,
            "goal": board.goal,
            "end_of_range": board.end,
            "NOWHERE": board.nowhere,
            "is_track": flag(layout.is_track),
            "is_loop": flag(layout.is_loop),
            "all_ways_return": flag(all_ways_return),
            "has_stops": flag(any(group.stop for group in groups)),
            "has_passing": flag(on_the_way),
            "passing_spaces": listed(Const(board.numbers[space]) for group in passing for space in group.at),
            "way_matters": flag(on_the_way or is_each_step_seen),
            "has_jumps": flag(free or layout.jumps),
            "has_effects": flag(free or layout.jumps or board.acting),
            "pieces_queue": flag(can_collide and waiting),
            "space_rules": listed(rules),
            "passing_rules": listed(
                rule for rule, group in zip(rules, board.acting, strict=True) if group in on_the_way
            ),
            "jump_rules": listed(jump_rules),
        }


def _source(source: Source) -> Entity:
    owner = Entity(source.name, source)
    rules = (
        Entity(f.path, f, {"number": Const(n), "source": owner}) for n, f in enumerate(source.faces) if f.do
    )
    return Entity(
        source.name, source, {"faces": listed(map(Const, range(len(source.faces)))), "rules": listed(rules)}
    )
