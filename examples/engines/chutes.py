"""Chutes and Ladders as a Python class.

boardproof fuzz examples/chutes-and-ladders.toml --engine examples/engines/chutes.py:Chutes
"""

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


class Chutes:
    def new(self, players):
        self.positions, self.next, self.winner = [0] * players, 1, None
        return self.state()

    def turn(self):
        return {"need": "spinner"}

    def value(self, spin):
        space = self.positions[self.next - 1] + spin
        if space <= 100:
            self.positions[self.next - 1] = (LADDERS | CHUTES).get(space, space)
        if self.positions[self.next - 1] == 100:
            self.winner = self.next
        self.next = self.next % len(self.positions) + 1
        return self.state()

    def state(self):
        return {"state": {"positions": self.positions, "next": self.next, "winner": self.winner}}
