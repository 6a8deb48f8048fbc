"""Small random games, as data and as the text of a game file. `generate(seed)` always gives the same one."""

import random
import textwrap
from dataclasses import dataclass, field
from functools import cache, cached_property

from hypothesis import assume
from hypothesis import strategies as st

from .brute import STANDARD, Rulebook, TooBig, explore
from .generate_code import Writer
from .toml_text import toml_text

MOST_STATES = 3000  # under the default readings, counting those inside a turn

_SPACE_QUESTIONS = ("occupied", "occupied_when", "bumped", "backward", "chain", "overshoot", "duplicate")
_CARD_QUESTIONS = ("backward", "overshoot", "before_start", "duplicate", "no_choice", "tie")


@dataclass(frozen=True)
class Sample:
    data: dict = field(repr=False)
    text: str
    players: int

    @classmethod
    def of(cls, data):
        return cls(data, toml_text(data), data["players"])

    @cached_property
    def book(self):
        return Rulebook(self.data)

    def random_readings(self, rng):
        return {name: rng.choice(self.book.readings[name]) for name in self.book.unsettled}

    def has_states(self, least, most):
        try:
            return len(explore(self.book, self.players, most=most).nodes) >= least
        except TooBig:
            return False


@cache
def generate(seed, most=MOST_STATES):
    rng = random.Random(seed)
    least = rng.choice([1, 10, 10, 30, 30, 80])
    while not (sample := Draft(rng).sample()).has_states(min(least, most // 2), most):
        pass
    return sample


@st.composite
def games(draw, most=600):
    """A Hypothesis strategy of samples."""
    sample = Draft(draw(st.randoms(use_true_random=False))).sample()
    assume(sample.has_states(1, most))
    return sample


class Draft(Writer):
    def __init__(self, rng):
        super().__init__(rng, rng.choice([1, 2, 2, 2, 2, 3, 3]))
        self.data = {"format": 1, "name": "Generated", "players": self.players}
        self.may_declare = rng.choice([0, 1, 2, 3])

    def sample(self):
        shape = self.rng.choice(["track"] * 6 + ["graph"] * 3 + ["none"])
        if shape != "none":
            self.data["board"] = self._track() if shape == "track" else self._graph()
        self._own_question()
        self._items_and_counters(needed=shape == "none")
        self._dice_and_decks()
        if self.spaces:
            self._spaces()
        self._turn()
        self._rules()
        self._claims()
        return Sample.of(self.data)

    def _put(self, group, name, table):
        self.data.setdefault(group, {})[name] = table

    def _track(self):
        first = self.rng.choice([0, 0, 0, 1])
        self.spaces = list(range(first, first + self.rng.randint(4, 12 - 2 * self.players + 2)))
        self.is_track = True
        return {"track": [first, self.spaces[-1]]}

    def _graph(self):
        self.spaces = [f"s{n}" for n in range(self.rng.randint(4, 9 - self.players))]
        side = self.spaces[1 : self.rng.randint(1, 3)]
        main = [space for space in self.spaces if space not in side]
        paths = [main]
        if side:
            ends = self.rng.sample(main, 2)
            paths.append([ends[0], *side, *ends[1 : self.rng.randint(1, 2)]])
        if self.chance(0.5):
            paths.append(self.rng.sample(self.spaces, 2))
        board = {"start": main[0], "goal": main[-1]}
        for path in paths:
            board.setdefault("one_way" if self.chance(0.25) else "paths", []).append(path)
        return board

    def _own_question(self):
        self.asks = self.chance(0.3)
        if self.asks:
            self._put("questions", "house", _question(self.rng.sample(["one", "two"], 2)))

    def _items_and_counters(self, needed):
        if self.chance(0.6 if needed else 0.3):
            self.kinds = ["red", "blue"][: self.rng.randint(1, 2)]
            hold = {"hold": self.rng.randint(1, 3)} if self.chance(0.6) else {}
            self._put("items", "gems", {"kinds": self.kinds, "supply": self.rng.randint(1, 2), **hold})
        if self.chance(0.25) or needed:
            name, high = self.pick("score", "score", "pot", self.kinds and "seen"), self.rng.randint(1, 3)
            extra = {"score": {}, "pot": {"shared": True}, "seen": {"per": "gems"}}[name]
            self._put("counters", name, {"range": [0, high], "start": self.rng.randint(0, 1), **extra})
            self.counters[f"seen[{self.kind()}]" if name == "seen" else name] = high
        needs = [self.kinds and "count(gems) >= 1", self.kinds and f"has({self.kind()})"]
        needs.append("score" in self.counters and "score >= 1")
        if self.spaces and any(needs) and self.chance(0.5):
            self.data["board"]["goal_needs"] = self.pick(*needs)

    def _dice_and_decks(self):
        faces = self.rng.choice(
            [[1, 2], [1, 2], [1, 2, 3], [1, 1, 2], [1, 3], [2, 3], [0, 1, 2], [-1, 1, 2], [1, 4]]
        )
        self._put("dice", "die", {"faces": faces})
        if self.spaces and self.chance(0.15):
            self._put("actions", "hop", {"takes": ["n"], "do": self.move("n")})
            self.actions.append("hop")
        if self.chance(0.4):
            self.sources.append("deck")
            deck = {"cards": self._faces([-2, -1, 1, 1, 2, 3], "card", self.rng.choice([0, 0, 1, 2]))}
            self._put("decks", "deck", deck | self._local_rules("deck", ("empty_deck", "backward")))
        if self.chance(0.12):
            self.sources.append("spinner")
            self._put("dice", "spinner", {"faces": self._faces([1, 2, 3], "face", 1)})

    def _faces(self, numbers, prefix, named):
        faces = {str(n): self.rng.randint(1, 2) for n in self.rng.sample(numbers, 3 - min(named + 1, 2))}
        for name in (f"{prefix}{n}" for n in range(named)):
            faces[name] = {"count": 1, "do": self.effect()} | self._local_rules(name, _CARD_QUESTIONS)
        return faces

    def _spaces(self):
        board = self.data["board"]
        candidates = self.spaces if self.chance(0.2) else self.spaces[1:-1]
        special = self.rng.sample(candidates, self.rng.randint(0, min(4, len(candidates))))
        while special:
            name, space = f"group{len(special)}", special.pop()
            table = {"at": [space]} | self._local_rules(name, _SPACE_QUESTIONS)
            if self.chance(0.3):
                board.setdefault("jumps", {})[str(space)] = self.rng.choice(
                    [s for s in self.spaces if s != space]
                )
            elif self.chance(0.92):
                table["at"] += [special.pop()] if special and self.chance(0.2) else []
                passing = self.chance(0.2)
                table["do"] = self.effect(may_draw=True, may_move=not passing or self.chance(0.3))
                table |= {"passing": True} if passing else {}
            if self.chance(0.15):
                table["stop"] = self.chance(0.6) or self.condition()
            if len(table) > 1:
                self._put("spaces", name, table)

    def _turn(self):
        source = self.rng.choice(["die", *self.sources, *self.sources])
        value = "draw(deck)" if source == "deck" else f"roll({source})"
        if self.spaces:
            value = self.pick(
                value, value, value, value, f"{value} * choose([1, -1])" if self.chance(0.5) else ""
            )
            parts = [self.move(value)]
            if self.chance(0.12):
                parts = [
                    f"n = {value}",
                    self.move("n"),
                    f"if n == 2:\n    {self.pick('next_turn()', 'move(1)')}",
                ]
            if self.chance(0.2):
                parts.insert(self.rng.choice([0, len(parts)]), self.quiet())
        else:
            test = self.pick(f"{value} == 1", f"{value} >= 2")
            parts = [f"if {test}:\n{textwrap.indent(self.counting(), '    ')}", self.quiet()]
            parts.append(f"if {self.condition()}:\n    {self.ending()}")
        self.data["turn"] = {"do": "\n".join(parts)}
        if self.chance(0.12):
            start = self.spaces and f"move({self.rng.randint(1, 2)})"
            self.data["setup"] = {"do": self.pick("next_turn(highest(die))", self.quiet(), start)}

    def _readings(self, name):
        return [reading for reading in STANDARD[name] if reading != "walk_on" or not self.is_track]

    def _setting(self, name):
        """One reading or, while the game may declare more questions, a list of them."""
        readings = self._readings(name)
        if name == "occupied" and self.chance(0.4):
            return "bump"
        if self.may_declare and self.chance(0.3):
            self.may_declare -= 1
            return self.rng.sample(readings, self.rng.randint(2, min(3, len(readings))))
        return self.rng.choice(readings)

    def _local_rules(self, place, questions):
        if not self.chance(0.2):
            return {}
        name = self.rng.choice(questions)
        setting = self._setting(name)
        if isinstance(setting, list) and self.chance(0.5):
            self._put("questions", f"{place}_{name}", _question(setting))
            setting = f"{place}_{name}"
        return {"rules": {name: setting}}

    def _rules(self):
        for name in self.rng.sample(list(STANDARD), len(STANDARD)):
            if self._could_arise(name) and self.chance(0.85 if name == "occupied" else 0.55):
                setting = self._setting(name)
                if isinstance(setting, list) and self.chance(0.3):
                    self._put("questions", name, _question(setting))
                else:
                    self._put("rules", name, setting)

    def _could_arise(self, name):
        code = repr(self.data)
        signs = {
            "empty_deck": "draw(",
            "goal_standing": "goal_needs",
            "no_choice": "choose(",
            "tie": "highest(",
        }
        if name in signs:
            return signs[name] in code
        if name in ("duplicate", "full_hand", "empty_supply"):
            return bool(self.kinds)
        return bool(self.spaces) and (name != "u_turn" or not self.is_track)

    def _claims(self):
        for number in range(self.rng.randint(0, 2)):
            self._put(
                "claims",
                f"claim{number}",
                {self.pick("always", "reachable"): self.claim(), "expect": "either"},
            )


def _question(readings):
    return {
        "ask": "Which way is it played?",
        "readings": {reading: f"Play {reading}." for reading in readings},
    }
