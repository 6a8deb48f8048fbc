"""Plays a shipped game in the package's interpreter and in its reference engine at once."""

import random
import tomllib
from collections import Counter
from functools import cache

from boardproof.model.load import load_game, shipped_path
from boardproof.model.trace import start

from .compare import asked, expect_same
from .reference import ENGINES, Endless

shipped_game = cache(load_game)


def shipped_text(name):
    return shipped_path(name).read_text(encoding="utf-8")


@cache
def shipped_data(name):
    return tomllib.loads(shipped_text(name))


def declared_readings(name, rng=None):
    """The defaults of a shipped game's declared questions or, given `rng`, any of their readings."""
    questions = {
        question: list(table["readings"]) for question, table in shipped_data(name)["questions"].items()
    }
    return {
        question: rng.choice(readings) if rng else readings[0] for question, readings in questions.items()
    }


class Match:
    """Raises Disagreement as soon as the two ask for different inputs or end a turn differently.

    `game` replaces the file that the interpreter plays, and `data` the reference engine's stand-ins.
    """

    def __init__(self, name, players=2, readings=None, seed=0, game=None, data=None):
        readings = declared_readings(name) | (readings or {})
        self.rng, self.script, self.inputs, self.needs = random.Random(seed), [], [], []
        self.run = start(game or shipped_game(name), players, readings)
        self.engine = ENGINES[name](data or shipped_data(name), players, readings, self._ask)
        self.engine.set_up()
        self._compare()

    def arrange(self, at=(), holding=(), pile=None, visited=()):
        """Skips ahead to a position in which player 1 is to play. `pile` lists the cards not yet drawn."""
        engine = self.engine
        engine.next = 1
        self._write("turn", (), 1)
        for seat, space in enumerate(at, 1):
            engine.at[seat] = space
            self._write("at", (seat,), space)
        for seat, kinds in enumerate(holding, 1):
            engine.holding[seat] = Counter(kinds)
        for name, items in engine.data.get("items", {}).items():
            for kind in items["kinds"]:
                left = items["supply"] - sum(hand[kind] for hand in engine.holding.values())
                getattr(engine, "piles", {})[kind] = left
                self._write(f"supply.{name}", (kind,), left)
                for seat, hand in engine.holding.items():
                    self._write(f"held.{name}", (seat, kind), hand[kind])
        for seat, kinds in enumerate(visited, 1):
            engine.visited[seat] = set(kinds)
            for kind in kinds:
                self._write("counter.visited", (seat, kind), 1)
        if pile is not None:
            cards, engine.pile = engine.pile + engine.used, Counter(pile)
            engine.used = cards - engine.pile
            for card in cards:
                self._write(f"pile.{engine.deck}", (card,), engine.pile[card])
                self._write(f"discards.{engine.deck}", (card,), engine.used[card])
        return self

    def scatter(self):
        """Skips ahead to a random late position: pieces close together, full hands and few cards."""
        engine, rng = self.engine, self.rng
        if "track" in engine.data["board"]:
            first = rng.choice([1, 3, 19, 55, 57, 76, 81, 86, 92])
            at, holding = rng.sample(range(first, first + 8), len(engine.seats)), ()
        else:
            (items,) = engine.data["items"].values()
            near = list(engine.streets.distances_to(engine.data["board"]["goal"]))[: rng.choice([8, 50])]
            at = rng.sample(near, len(engine.seats))
            holding = [rng.sample(items["kinds"], rng.choice([0, 3, 4, 4, 5])) for _ in engine.seats]
        return self.arrange(at, holding, rng.sample(list(engine.pile.elements()), rng.randint(0, 8)))

    def turn(self, *script):
        """Plays a turn. Inputs come from `script` where it has one that fits, and otherwise at random."""
        self.script = list(script)
        self.run.begin_turn()
        try:
            self.engine.turn()
        except Endless:
            expect_same("the turn", self.run.status, "endless", self.inputs)
        else:
            self._compare()
        return self

    def play(self, turns):
        while turns and self.run.status == "between":
            self.turn()
            turns -= 1
        return self

    def _ask(self, kind, name, who, options):
        self.needs.append((kind, name, who, dict(options)))
        expect_same("the next input", asked(self.run.need), self.needs[-1], self.inputs)
        while self.script and self.script[0] not in options:
            self.script.pop(0)
        labels = sorted(options, key=str)
        (label,) = [self.script.pop(0)] if self.script else self.rng.choices(labels, map(options.get, labels))
        self.inputs.append(label)
        self.run.give(label)
        return label

    def _write(self, name, index, label):
        variable, cell = self.run.system.variables[name], 0
        for axis, position in zip(variable.axes, index, strict=True):
            cell = cell * len(axis.labels) + axis.labels.index(position)
        value = variable.sort.first + variable.sort.labels.index(label) if variable.sort.labels else label
        self.run.values[self.run.system.offsets[name] + cell] = value

    def _compare(self):
        expect_same("the state", self.state, self._reference_state(), self.inputs)

    @property
    def state(self):
        counts = {
            (key[0].split(".")[0], *key[1:]): count
            for key, count in self.run.snapshot().items()
            if count and key[0].startswith(("held.", "pile.", "counter."))
        }
        return self.run.status, self.run.positions, self.run.winners or self.run.player, counts

    def _reference_state(self):
        engine = self.engine
        counts = {("pile", card): count for card, count in (+engine.pile).items()}
        for seat in engine.seats:
            counts |= {("held", seat, kind): count for kind, count in (+engine.holding[seat]).items()}
            counts |= {("counter", seat, kind): 1 for kind in getattr(engine, "visited", {}).get(seat, ())}
        if engine.winner:
            return "ended", tuple(engine.at.values()), (engine.winner,), counts
        return "between", tuple(engine.at.values()), engine.next, counts
