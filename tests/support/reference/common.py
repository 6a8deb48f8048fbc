"""Seats, a spinner, a pile of cards and a street map: the parts that the three games have in common."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise


class Endless(Exception):
    """The turn can never end."""


class Won(Exception):
    """Leaves the turn at once."""


class Engine:
    """`ask(kind, name, who, options)` supplies each input. `options` maps labels to weights."""

    def __init__(self, data, players, readings, ask):
        self.data, self.readings, self.ask = data, readings, ask
        self.seats = list(range(1, players + 1))
        self.at = dict.fromkeys(self.seats, data["board"].get("start", 0))
        self.next, self.winner = 1, None
        ((self.deck, deck),) = data["decks"].items()
        self.pile = Counter({_label(card): _count(entry) for card, entry in deck["cards"].items()})
        self.used = Counter()
        self.holding = {seat: Counter() for seat in self.seats}

    def set_up(self):
        pass

    def turn(self):
        with suppress(Won):
            self.play(self.next)
            self.next = self.next % len(self.seats) + 1

    def win(self, seat):
        self.winner = seat
        raise Won

    def others(self, seat):
        return [other for other in self.seats if other != seat]

    def spaces(self, group):
        return self.data["spaces"][group]["at"]

    def spin(self, seat):
        return self.ask("die", "spinner", seat, Counter(self.data["dice"]["spinner"]["faces"]))

    def choose(self, seat, name, options):
        return options[0] if len(options) == 1 else self.ask("choice", name, seat, dict.fromkeys(options, 1))

    def draw(self, seat):
        if not self.pile.total():
            self.pile, self.used = self.used, Counter()
        card = self.ask("deck", self.deck, seat, +self.pile)
        self.pile[card] -= 1
        return card


class Streets:
    def __init__(self, paths):
        self.beside, self.after = defaultdict(list), defaultdict(list)
        for here, there in (pair for path in paths for pair in pairwise(path)):
            self.after[here].append(there)
            self.beside[here].append(there)
            self.beside[there].append(here)

    def distances_to(self, target):
        distance, order = {target: 0}, [target]
        for space in order:
            for near in self.beside[space]:
                if near not in distance:
                    distance[near] = distance[space] + 1
                    order.append(near)
        return distance


def _label(card):
    return int(card) if card.lstrip("-").isdigit() else card


def _count(entry):
    return entry["count"] if isinstance(entry, dict) else entry
