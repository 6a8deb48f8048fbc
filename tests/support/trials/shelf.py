"""Drafts of games with pieces, routes, hands and money."""

from ..brute import Rulebook
from ..generate import Sample

_SPACE_QUESTIONS = ("occupied", "own_piece", "blockade", "occupied_when", "stack", "enter_onto")


class Shelf:
    """`size` 1 gives games that brute force can list, and 2 ones that it can only play."""

    def __init__(self, rng, share=0.0, size=1):
        self.rng, self.size = rng, size
        self.players = self.pick(1, 2, 2, 2, 2, 3) if size == 1 else self.pick(2, 2, 3, 4)
        self.data = {"format": 2, "name": "Generated", "players": self.players}
        self.spaces, self.common, self.tables, self.has_forks = [], [], [], False

    def pick(self, *options):
        return self.rng.choice([option for option in options if option])

    def chance(self, likelihood):
        return self.rng.random() < likelihood

    def put(self, kind, name, table):
        self.data.setdefault(kind, {})[name] = table

    def sample(self):
        shape = self.pick(*["ring"] * 4, "lanes", "track", "track", "loop", "graph", "one piece", "one piece")
        self.data["board"] = getattr(self, "_track" if shape == "one piece" else f"_{shape}")()
        self.common = self.common or self.spaces
        self.put(
            "dice", "die", {"faces": self.pick([1, 2], [1, 2], [1, 3], [2, 1, -1], [0, 1, 2], [1, -2, 4])}
        )
        if shape != "one piece":
            self._pieces()
        self.has_hands, self.has_money = (self.chance(0.2 if self.tables else 0.6) for _ in range(2))
        if self.has_money:
            bank = self.pick({"total": self.players + 1}, {"total": self.players + 2}, {"most": 3})
            self.put("money", "cash", {"start": 1, **bank})
        if self.has_hands or self.chance(0.15):
            self._deck()
        self._spaces()
        if self.has_hands and self.chance(0.6):
            self.data["setup"] = {"do": "for p in players: refill(deck, who=p)"}
        self.data["turn"] = {"do": self._turn()}
        self._rules()
        self.put("claims", "own", {self.pick("always", "reachable"): self._claim(), "expect": "either"})
        return Sample.of(self.data)

    def _ring(self):
        count = max(2, self.players + self.chance(0.3))
        ring = [f"r{n}" for n in range(max(count, self.rng.randint(2, 3) * self.size + self.size - 1))]
        lane, short = self.rng.randint(0, self.size), self.chance(0.4) and len(ring) > 2
        routes = {}
        for n in range(count):
            first = n * len(ring) // count
            walked = (ring[first:] + ring[:first])[: len(ring) - short]
            routes[f"k{n}"] = [f"yard{n}", *walked, *(f"lane{n}_{k}" for k in range(lane)), f"home{n}"]
        self.common = [space for space in ring if all(space in route for route in routes.values())] or ring
        seats = {"seats": {self.players: list(routes)[::-1][: self.players]}} if self.chance(0.2) else {}
        return self._routes(routes) | seats

    def _lanes(self):
        self.common, home = [f"m{n}" for n in range(self.size + 1)], self.pick("home", "home{}")
        ends = [(f"yard{n}", f"in{n}", f"out{n}", home.format(n)) for n in range(self.players)]
        return self._routes({f"k{n}": [*each[:2], *self.common, *each[2:]] for n, each in enumerate(ends)})

    def _routes(self, routes):
        self.spaces = list(dict.fromkeys(space for route in routes.values() for space in route))
        return {"routes": routes}

    def _track(self):
        first = self.rng.randint(0, 1)
        self.spaces = list(range(first, first + self.rng.randint(3, 4) * self.size + 1))
        return {"track": [first, self.spaces[-1]]}

    def _loop(self):
        self.spaces = [f"s{n}" for n in range(self.rng.randint(3, 4) * self.size)]
        start, goal = self.rng.sample(self.spaces, 2)
        return {"loop": self.spaces, "start": start, "goal": goal}

    def _graph(self):
        self.spaces, self.has_forks = [f"s{n}" for n in range(self.rng.randint(3, 4) + self.size)], True
        self.players = self.data["players"] = min(self.players, 2)
        board = {
            self.pick("paths", "one_way"): [self.spaces],
            "start": "s0",
            "goal": self.pick(*self.spaces[-2:]),
        }
        board.setdefault(self.pick("paths", "one_way"), []).append(self.rng.sample(self.spaces, 2))
        return board

    def _pieces(self):
        board = self.data["board"]
        self.tables = self.pick(["pawn"], ["pawn"], ["pawn"], ["pawn"], ["pawn", "king"])
        for name in self.tables:
            most = 1 if name == "king" else 2 if self.has_forks else self.size + 1
            table = {"shared" if self.chance(0.15) else "each": self.pick(most, most, most, 1)}
            table |= {"enter": self.pick([1], [2], [1, 3])} if self.chance(0.4) else {}
            table |= {"wins": False} if self.chance(0.3 if name == "king" else 0.03) else {}
            if self.chance(0.15):
                where = "piece.progress + steps" if self.has_forks else "target(piece, steps)"
                table["only_if"] = self.pick(
                    f"{where} != {2 if self.has_forks else self._space()}", "steps != 2 or here == start"
                )
            if self.chance(0.25) and "routes" in board:
                routes = list(board["routes"].values())[: 1 if "shared" in table else None]
                table["placed"] = [[self.pick(*route[1:-1])] for route in routes]
            elif self.chance(0.2) and "routes" not in board:
                table["placed"] = [self.spaces[1]]
            self.put("pieces", name, table)
        if board.keys() & {"routes", "track"} and self.chance(0.3):
            self.data["pieces"]["pawn"]["goal_spaces"] = 2
        self.has_one_each = [(t.get("each"),) for t in self.data["pieces"].values()] == [(1,)]

    def _space(self):
        return repr(self.rng.choice(self.common if self.chance(0.9) else self.spaces))

    def _deck(self):
        cards = {1: self.pick(1, 2), "joker": {"count": 1, "do": self._effect(in_a_space=False, draws=False)}}
        deck = {"cards": cards}
        if self.has_hands:
            cards["joker"]["keep"] = self.chance(0.4)
            deck |= {"hand": self.pick(1, 1, 2), "open": self.chance(0.5)}
        self.put("decks", "deck", deck)

    def _spaces(self):
        board = self.data["board"]
        free = self.rng.sample(self.spaces, len(self.spaces))
        free.sort(key=lambda space: space not in self.common and self.chance(0.8))
        if self.chance(0.3):
            origin = free.pop(0)
            board["jumps"] = {origin: self.rng.choice([s for s in self.common if s != origin] or free)}
        for n in range(min(self.pick(1, 1, 2, 3) - self.chance(0.3), len(free))):
            table = {"at": [free.pop(0)]}
            if self.chance(0.7):
                table |= {"do": self._effect(in_a_space=True), "passing": self.chance(0.2)}
            if self.chance(0.25):
                table["stop"] = self.pick(True, "steps > 2", "me == 1")
            if self.tables and self.chance(0.35):
                question = self.pick(*_SPACE_QUESTIONS)
                table["rules"] = {question: self.rng.choice(self._readings()[question])}
            self.put("spaces", f"g{n}", table)

    def _flags(self, *names):
        return "".join(f", {name}=False" for name in names if self.chance(0.07))

    def _effect(self, in_a_space, draws=True, is_set_off=True):
        """Rules that set each other off are compiled once for each frame, so only small games get them."""
        effect = self._any_effect(in_a_space, draws)
        moves = any(verb in effect for verb in ("move(", "go_to(", "swap("))
        is_a_jump = in_a_space and "piece=piece" in effect and "\n" not in effect and "swap" not in effect
        is_small = self.size == 1 and not self.has_forks and len(self.tables) < 2 and self.chance(0.4)
        is_cheap = not (moves and is_set_off and self.tables) or is_a_jump or is_small
        return effect if is_cheap else self._effect(in_a_space, draws)

    def _any_effect(self, in_a_space, draws):
        n, has_deck = self.pick(1, 2, -1, -2), draws and "decks" in self.data
        effects = [
            "next_turn()",
            "skip(1)",
            "end_turn()",
            "reverse()",
            self.pick("win()", "next_turn()\nnext_turn()", "skip(1, who=highest(die))"),
            f"move({n})",
            has_deck and "draw(deck)",
        ]
        effects += [self.players > 1 and self.pick("drop_out()", "drop_out(me % 2 + 1, wins=False)")]
        if self.tables:
            x, table = "piece" if in_a_space else f"choose({self.tables[0]})", self.pick(*self.tables)
            rivals = (
                f"[y for p in others for y in p.{table} if y.at in [{', '.join(map(repr, self.common))}]]"
            )
            test = self.pick("captures", "steps < 0", "was_bumped", "here == goal")
            to = self.pick(self._space(), self._space(), "start", "goal")
            effects += [
                f"move({n}, piece={x}{self._flags('act', 'wins', 'bumps', 'stops', 'passes')})",
                f"move({n}, piece={x})\nif {test}: skip(1)",
                f"move({n}, who=me % {self.players} + 1)",
                f"go_to({to}, piece={x}{self._flags('act', 'bumps')})",
                f"swap(choose({rivals}), piece={x}, act={self.chance(0.3)})",
                f"send_home(choose({rivals}, name='victim'))",
                f"for y in pieces_at({self._space()}): send_home(y)",
                not self.has_forks
                and f"x = {x}\ngo_to(next_in({self.common}, piece=x, free={self.chance(0.6)}), piece=x)",
                not self.has_forks and f"x = {x}\nmove(steps_to({self._space()}, piece=x), piece=x)",
            ]
        if self.has_money:
            effects += [self._payment(), self._payment(), self._payment(), "win_by(cash)"]
        if self.has_hands:
            effects += [
                f"deal(deck, {self.pick(1, 2)}, who=me % {self.players} + 1)",
                "discard(deck, choose(hand(deck)))",
                f"pass_card(deck, {self.pick('joker', 1)}, me, me % {self.players} + 1)",
                "shuffle(deck)",
            ]
        return self.pick(*effects)

    def _payment(self):
        n, other = self.pick(1, 2, 2, "me - 1"), f"me % {self.players} + 1"
        return self.pick(
            f"pay({n})",
            f"pay({n}, to={other})",
            f"collect({n})",
            f"collect({n}, who={other})",
            f"if not pay({n}, to={other}): drop_out()",
            f"if not collect({n}): win_by([p.cash + (p == me) for p in players])",
        )

    def _turn(self):
        flags = self._flags("act", "wins", "bumps", "stops", "passes")
        turns = [f"move(roll(die){flags})", f"n = roll(die)\nmove(n{flags})\nif n == 2: next_turn()"]
        if self.tables:
            turns += [
                turns[0],
                "n = roll(die)\nif movable(n): move(n)\nelse: move(1)",
                "n = roll(die)\nmove(n, piece=[x for x in pawn if x.progress != 1])",
                "move(roll(die))\nif captures: next_turn()",
                "n = roll(die)\nx = choose(movable(n))\nmove(n, piece=x)\nif piece.progress == 2: skip(1)",
            ]
        if self.has_hands:
            play = "refill(deck)\ncard = choose(hand(deck), name='card')\nplay_card(deck, card)\nmove(card)"
            turns += [play, play, play + "\nrefill(deck)", "move(draw(deck))\nplay_card(deck, joker)"]
        extra = f"\n{self._effect(in_a_space=False, is_set_off=False)}" if self.chance(0.4) else ""
        return self.pick(*turns) + extra

    def _readings(self):
        return Rulebook(self.data | {"turn": {"do": "pass"}, "rules": {}}).readings

    def _rules(self):
        readings, rules = self._readings(), {"occupied": self.pick("send_home", "send_home", "bump", "share")}
        for question, all_readings in readings.items():
            if self.chance(0.45):
                rules[question] = self.rng.choice(all_readings)
            elif self.size == 1 and question not in rules and self.chance(0.7):
                rules[question] = all_readings[0]
        for question in self.rng.sample(sorted(readings), self.pick(1, 2) - 1):
            rules[question] = self.rng.sample(readings[question], 2)
        self.data["rules"] = rules

    def _claim(self):
        claims = ["len(still_in()) == len(players)", self.has_money and "cash < 3"]
        claims += ["cards_held(deck) == 1", "copies(deck, joker) == 0"] * self.has_hands
        if self.tables:
            claims += [
                "sum(x.progress for x in pawn) != 3",
                f"len(pieces_at({self._space()})) < 2",
                f"all(x.at != {self._space()} or x.owner == 1 for p in players for x in p.pawn)",
                not self.has_forks and "over or movable(1) != []",
                not self.has_forks and "any(target(x, 2) != x.at for x in pawn)",
            ]
        return self.pick(*claims)
