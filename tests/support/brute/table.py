"""What lies on the table, and the stack of things still to do in this turn."""

import inspect
from functools import cache
from typing import NamedTuple

from .language import label_of

MOST_PENDING_TASKS = 40


class TooBig(Exception):
    """Brute force has no answer: too many states, or rules that nest or pile up without bound."""


class Undecided(TooBig):
    """The manual does not say what happens, as when two pieces win at one moment."""


class Halt(Exception):
    """A rule has no meaning here, so play halts."""


class GameOver(Exception):
    pass


class Need(NamedTuple):
    kind: str
    name: str
    who: int
    options: tuple  # pairs of a label and its weight


class Place(NamedTuple):
    """Where a verb stands: whose piece acts, whether in a space's `do`, and the local rules."""

    me: int
    in_space: bool = False
    rules: tuple = ()
    piece: object = None  # that has landed, in a game with pieces
    thought: tuple | None = None  # the piece, the space and the steps that a condition is asked about
    in_card: bool = False


class Table:
    """`state` lasts between turns, and is keyed like the interpreter's snapshots. `scratch` lasts a turn.

    A task is a method's name and its arguments. The last in `tasks` runs next.
    """

    def __init__(self, book, players, readings=None):
        self.book, self.seats = book, tuple(range(1, players + 1))
        self.readings = book.defaults | dict(readings or {})
        self.consulted = {}  # shared by all forks; a dict for its order
        self.state, self.scratch, self.tasks = self._laid_out(), {}, []
        self.status, self.need, self.result = None, None, 0
        self.landed, self.fired = set(), set()  # shared by all forks too
        self.spare_steps = False

    def fork(self):
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.state, twin.scratch, twin.tasks = self.state.copy(), self.scratch.copy(), self.tasks.copy()
        return twin

    def key(self):
        if self.status in ("endless", "halted"):
            return self.status
        return (self.status, self.need, *self.state.values(), frozenset(self.scratch.items()), *self.tasks)

    @property
    def player(self):
        return self.state["turn",]

    @property
    def positions(self):
        return tuple(self.state["at", seat] for seat in self.seats) if self.book.has_board else ()

    @property
    def winners(self):
        return tuple(seat for seat in self.seats if self.state["won", seat])

    def reading(self, question, rules=()):
        setting = dict(rules).get(question)
        if setting is not None and setting not in self.readings:
            return setting
        self.consulted[setting or question] = True
        return self.readings[setting or question]

    def later_reading(self, question, rules=()):
        """Of a question that came with format 2."""
        return self.reading(question, rules) if self.book.is_format_2 and question in self.readings else None

    def flags(self, place, **given):
        """Those that the rule of a card or a space leaves out are questions."""
        owner = "card" if place.in_card else "space" if place.in_space else "nobody"
        return [
            self.later_reading(f"{owner}_{name.replace('act', 'space')}", place.rules) != "no"
            if flag is None
            else flag
            for name, flag in given.items()
        ]

    def later(self, *task):
        self.tasks.append(task)
        if len(self.tasks) > MOST_PENDING_TASKS:
            raise TooBig("the rules nest too deep")

    def ask(self, kind, name, who, options, *task):
        """Runs `task`, with the label that comes as its last argument."""
        if kind == "choice" and len(options) == 1:
            self.later(*task, next(iter(options)))
        else:
            self.later(*task)
            self.status, self.need = "input", Need(kind, name, who, tuple(options.items()))

    def choice(self, name, who, options, *task):
        self.ask("choice", name, who, dict.fromkeys(options, 1), *task)

    def finished(self):
        return [seat for seat in self.seats if self.state.get(("finished", seat))]

    def finish(self, winners):
        waiting = self.finished()
        self.state |= {("won", seat): 1 for seat in (*winners, *waiting)} | {("turn",): 0}
        self.state |= {("finished", seat): 0 for seat in waiting}
        raise GameOver

    def seat(self, value):
        return _among(self.seats, value)

    def apply(self, method, place, arguments, keywords):
        """Calls a verb or a query, with each value checked for what its parameter's name stands for."""
        names = _parameters(getattr(type(self), method))
        given = dict(zip(names, arguments, strict=False)) | keywords
        if "who" in names:
            given.setdefault("who", place.me)
        if method == "verb_win":
            who = given["who"]
            return self.verb_win(
                place, [self.seat(one) for one in (who if isinstance(who, tuple) else [who])]
            )
        return getattr(self, method)(place, **{name: self._checked(name, given[name]) for name in given})

    def _checked(self, name, value):
        match name:
            case "who" | "p" | "giver" | "taker":
                return self.seat(value)
            case "kind":
                return _among(self.book.items_of, value)
            case "space" | "way" if value != "onward":
                return _among(self.book.spaces, value)
            case "n":
                return int(value)
            case "act" | "wins" | "bumps" | "stops" | "passes":
                return bool(value)
        return str(value) if name in ("die", "deck") else value

    def _laid_out(self):
        book = self.book
        state = {("turn",): 1}
        for seat in self.seats:
            state |= {("won", seat): 0, ("skips", seat): 0}
            if book.has_board and not book.pieces:
                state["at", seat] = book.start
        state |= {piece.key: book.placed(piece, len(self.seats)) for piece in book.all_pieces(self.seats)}
        if book.is_format_2:
            state |= {("reversed",): 0} | {
                (name, seat): 0 for name in ("out", "owed", "finished") for seat in self.seats
            }
            state |= {("history.turns",): (), ("history.opener",): 0}
        for name, table in book.counters.items():
            owners = [()] if table.get("shared") else [(seat,) for seat in self.seats]
            kinds = [(str(key),) for key in book.keys_of(table["per"])] if "per" in table else [()]
            low, high = table["range"]
            start = table.get("start", 0 if low <= 0 <= high else low)
            start = start(len(self.seats)) if callable(start) else start
            state |= {(f"counter.{name}", *owner, *kind): start for owner in owners for kind in kinds}
        for kind, name in book.items_of.items():
            supply = book.items[name]["supply"]
            state[f"supply.{name}", kind] = supply[kind] if isinstance(supply, dict) else supply
            state |= {(f"held.{name}", seat, kind): 0 for seat in self.seats}
        for deck in book.decks:
            for card, count in book.faces[deck].items():
                state[f"pile.{deck}", card], state[f"discards.{deck}", card] = count, 0
                state |= {(f"hand.{deck}", seat, card): 0 for seat in self.seats if deck in book.with_hands}
        return state


def _among(labels, value):
    if label_of(value) not in labels:
        raise Halt
    return label_of(value)


@cache
def _parameters(method):
    return tuple(inspect.signature(method).parameters)[2:]
