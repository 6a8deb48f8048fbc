"""What lies on the table, and the stack of things still to do in this turn."""

import copy
from typing import NamedTuple

MOST_PENDING_TASKS = 40
MOST_MISSED_TURNS = 6


class TooBig(Exception):
    """Brute force has no answer: too many states, or rules that nest or pile up without bound."""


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
        self.landed, self.spare_steps = set(), False

    def fork(self):
        twin = copy.copy(self)
        twin.state, twin.scratch, twin.tasks = self.state.copy(), self.scratch.copy(), self.tasks.copy()
        twin.landed = set()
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

    def finish(self, winners):
        if self.status is None:
            self.state |= {("won", seat): 1 for seat in winners} | {("turn",): 0}
            self.halt("ended")

    def halt(self, status="halted"):
        self.status, self.tasks, self.scratch = status, [], {}

    def _laid_out(self):
        book = self.book
        state = {("turn",): 1}
        for seat in self.seats:
            state |= {("won", seat): 0, ("skips", seat): 0}
            if book.has_board:
                state["at", seat] = book.start
        for name, table in book.counters.items():
            owners = [()] if table.get("shared") else [(seat,) for seat in self.seats]
            kinds = [(kind,) for kind in book.items[table["per"]]["kinds"]] if "per" in table else [()]
            start = table.get("start", table["range"][0])
            state |= {(f"counter.{name}", *owner, *kind): start for owner in owners for kind in kinds}
        for kind, name in book.items_of.items():
            state[f"supply.{name}", kind] = book.items[name]["supply"]
            state |= {(f"held.{name}", seat, kind): 0 for seat in self.seats}
        for deck in book.decks:
            for card, count in book.faces[deck].items():
                state[f"pile.{deck}", card], state[f"discards.{deck}", card] = count, 0
        return state
