"""Two games with engines written from the protocol alone, in each manner that it allows."""

from collections import Counter
from itertools import pairwise

RACE = """
format = 1
name = "Race"
players = [2, 3]
[board]
track = [0, 20]
jumps = { 3 = 11, 17 = 5 }
[dice.die]
faces = [1, 2, 3, 4, 5, 6]
[counters.laps]
range = [0, 3]
start = 0
[spaces.nap]
at = [8]
do = "skip(1)"
[spaces.again]
at = [13]
do = '''
laps = min(laps + 1, 3)
next_turn()
'''
[setup]
do = "next_turn(highest(die))"
[turn]
do = "move(roll(die))"
[rules]
occupied = "share"
"""

MARKET = """
format = 1
name = "Market"
players = [2, 3]
[board]
start = "gate"
goal = "inn"
goal_needs = "count(wares) == 2"
paths = [["gate", "a", "stall", "b", "inn", "c", "well", "d", "gate"], ["b", "e", "f"]]
[dice.spinner]
faces = [1, 2, 3, 4]
[items.wares]
kinds = ["salt", "silk"]
supply = 3
[spaces.stall]
at = ["stall"]
stop = true
do = "take(choose([k for k in wares if not has(k)]))"
[spaces.luck]
at = ["well", "f"]
do = "draw(luck)"
[decks.luck.cards]
calm = 2
home = { count = 1, do = "go_to(gate)" }
trade = { count = 2, do = "swap(choose(others))" }
[turn]
do = "move(roll(spinner))"
[rules]
occupied = "share"
"""


class Race:
    """A state machine with one `handle`. `overshoot` is its reading."""

    overshoot, die = "stay", "die"

    def handle(self, message):
        if "new" in message:
            count = message["new"]["players"]
            self.at, self.laps, self.naps = [0] * count, [0] * count, [0] * count
            self.rolling, self.rolls, self.winner = list(range(count)), [], None
        elif "value" in message:
            if not self.rolling:
                self.move(message["value"])
                return self.state()
            self.rolls.append(message["value"])
            if len(self.rolls) == len(self.rolling):
                best = [
                    p for p, roll in zip(self.rolling, self.rolls, strict=True) if roll == max(self.rolls)
                ]
                self.rolling, self.rolls, self.seat = best * (len(best) > 1), [], best[0]
                if not self.rolling:
                    return self.state()
        return {"need": self.die}

    def move(self, roll):
        seat, to = self.seat, self.at[self.seat] + roll
        if to > 20:
            to = {"stay": None, "win": 20, "bounce": 40 - to}[self.overshoot]
        if to is not None:
            self.at[seat] = {3: 11, 17: 5}.get(to, to)
        self.winner = seat + 1 if to == 20 else None
        self.naps[seat] += to == 8
        self.laps[seat] = min(self.laps[seat] + (to == 13), 3)
        self.seat = (seat + (to != 13)) % len(self.at)
        while self.naps[self.seat]:
            self.naps[self.seat] -= 1
            self.seat = (self.seat + 1) % len(self.at)

    def state(self):
        return {
            "state": {"positions": self.at, "laps": self.laps, "next": self.seat + 1, "winner": self.winner}
        }


def race(base=Race, **changes):
    return type("Race", (base,), changes)


class Market:
    """A turn is a generator. It plays overshoot = win, dead_end = stop and u_turn = no."""

    lists_options, asks_forced, by_end = True, False, False
    paths = (("gate", "a", "stall", "b", "inn", "c", "well", "d", "gate"), ("b", "e", "f"))
    stops = ("stall",)

    def new(self, players):
        self.at, self.wares = ["gate"] * players, [set() for _ in range(players)]
        self.seat, self.winner, self.pile = 0, None, Counter()
        return self.state()

    def turn(self):
        self.playing = self.play(self.seat)
        return self.value(None)

    def value(self, value):
        try:
            name, options = self.playing.send(value)
        except StopIteration:
            self.seat = (self.seat + 1) % len(self.at)
            return self.state()
        return {"need": name, "options": options} if self.lists_options else {"need": name}

    def state(self):
        return {"state": {"positions": self.at, "winner": self.winner}}

    def choose(self, name, options):
        return (yield name, options) if len(options) > 1 or self.asks_forced else options[0]

    def ways(self, seat, here, last):
        if last and (here in self.stops or self.wins(seat, here)):
            return []
        streets = [street for path in self.paths for street in pairwise(path) if here in street]
        return [space for street in streets for space in street if space not in (here, last)]

    def ends(self, seat, here, last, steps):
        ways = self.ways(seat, here, last) if steps else []
        return {end for way in ways for end in self.ends(seat, way, here, steps - 1)} or {here}

    def wins(self, seat, space):
        return space == "inn" and len(self.wares[seat]) == 2

    def play(self, seat):
        steps, here, last = (yield "spinner", [1, 2, 3, 4]), self.at[seat], None
        if self.by_end:
            here = yield from self.choose("destination", sorted(self.ends(seat, here, None, steps)))
        while steps and not self.by_end and (ways := self.ways(seat, here, last)):
            here, last, steps = (yield from self.choose("direction", ways)), here, steps - 1
        self.at[seat], moved = here, [seat]
        if here == "stall" and (wanted := sorted({"salt", "silk"} - self.wares[seat])):
            self.wares[seat].add((yield from self.choose("ware", wanted)))
        elif here in ("well", "f"):
            self.pile = +self.pile or Counter(calm=2, home=1, trade=2)
            card = yield "luck", list(self.pile.elements())
            self.pile[card] -= 1
            if card == "home":
                self.at[seat] = "gate"
            elif card == "trade":
                other = (
                    yield from self.choose("player", [p + 1 for p in range(len(self.at)) if p != seat])
                ) - 1
                self.at[seat], self.at[other] = self.at[other], here
                moved.append(other)
        self.winner = next((p + 1 for p in moved if self.wins(p, self.at[p])), None)


def market(**changes):
    return type("Market", (Market,), changes)
