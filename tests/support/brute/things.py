"""The verbs for dice, cards and items."""

from contextlib import contextmanager

from .language import UNASSIGNED, value_of
from .running import holds
from .table import Halt, Place, Table, Undecided


class Things(Table):
    def pile(self, deck):
        return {card: n for card in self.book.faces[deck] if (n := self.state[f"pile.{deck}", card])}

    def held(self, seat, kind):
        return self.state[f"held.{self.book.items_of[kind]}", seat, kind]

    def supply(self, kind):
        return self.state[f"supply.{self.book.items_of[kind]}", kind]

    def query_has(self, place, kind, who):
        return self.held(who, kind) > 0

    def query_count(self, place, items, who):
        return sum(self.held(who, kind) for kind in self._kinds(items))

    def query_supply(self, place, items):
        return sum(map(self.supply, self._kinds(items)))

    def query_cards_left(self, place, deck):
        return sum(self.pile(deck).values())

    def _kinds(self, items):
        return [self._checked("kind", kind) for kind in (items if isinstance(items, tuple) else [items])]

    def may_win(self, seat, fired=None):
        try:
            return self.book.goal_needs is None or holds(self, self.book.goal_needs, seat, fired)
        except Halt:
            raise Undecided("the manual does not say at which moments goal_needs is worked out") from None

    @contextmanager
    def watching_the_goal(self, moved=(), wins=False, is_ordered=True):
        """Asks `goal_standing` if the change inside makes `goal_needs` true of a piece on the goal.

        Every change of the state is made inside this. The pieces in `moved` do not stand, nor do travellers.
        """
        wanting = self.book.goal_needs and [
            seat for seat in self._standing() if seat not in moved and not self.may_win(seat)
        ]
        yield
        ready = wanting and [seat for seat in wanting if self.may_win(seat)]
        if ready and self.reading("goal_standing", self.book.space_rules[self.book.goal]) == "win":
            arrives = wins and any(self.state["at", s] == self.book.goal and self.may_win(s) for s in moved)
            if arrives or (len(ready) > 1 and not is_ordered):
                raise Undecided("two pieces win at one moment")
            self.finish(ready[:1])

    def _standing(self):
        travelling = [task[1] for task in self.tasks if task[0] == "travel"]
        return [s for s in self.seats if self.state["at", s] == self.book.goal and s not in travelling]

    def set_counter(self, key, value):
        low, high = self.book.counters[key[0].removeprefix("counter.")]["range"]
        if not low <= value <= high:
            raise Halt
        with self.watching_the_goal():
            self.state[key] = value

    def answer(self, value):
        self.result = value

    def verb_roll(self, place, die):
        self.ask("die", die, place.me, self.book.faces[die], "turn_up", place, die)

    def verb_draw(self, place, deck):
        if self.has_a_card(place, deck):
            self.ask("deck", deck, place.me, self.pile(deck), "turn_up", place, deck)
        else:
            self.answer(0)

    def _when_empty(self, place, deck):
        rules = dict(place.rules) | self.book.source_rules[deck]
        return None if self.pile(deck) else self.reading("empty_deck", rules)

    def has_a_card(self, place, deck):
        if self._when_empty(place, deck) in ("reshuffle", "reshuffle_at_once"):
            with self.watching_the_goal():
                self.shuffle(place, deck)
        return bool(self.pile(deck))

    def take_card(self, place, deck, card):
        self.state[f"pile.{deck}", card] -= 1
        if self.book.is_format_2 and self._when_empty(place, deck) == "reshuffle_at_once":
            self.shuffle(place, deck)

    def shuffle(self, place, deck):
        in_play = [task for task in self.tasks if task[:2] == ("discard", deck)]
        rules = dict(place.rules) | self.book.source_rules[deck]
        if in_play and self.later_reading("in_reshuffle", rules) == "yes":
            for task in in_play:
                self.tasks.remove(task)
                self.discard(deck, task[2])
        for card in self.book.faces[deck]:
            self.state[f"pile.{deck}", card] += self.state[f"discards.{deck}", card]
            self.state[f"discards.{deck}", card] = 0

    def turn_up(self, place, source, face):
        if self.tasks and self.tasks[-1][0] == "resume":
            self.later("answer", face)
        is_kept = (source, face) in self.book.kept
        if source in self.book.decks:
            with self.watching_the_goal():
                self.take_card(place, source, face)
                if is_kept:
                    self.state[f"hand.{source}", place.me, face] += 1
        if not is_kept:
            self.obey_face(place, source, face)

    def obey_face(self, place, source, face):
        if source in self.book.decks:
            self.later("discard", source, face)
        if rule := self.book.face_do.get((source, face)):
            rules = dict(place.rules) | self.book.face_rules[source, face]
            self.perform(rule, Place(place.me, False, tuple(rules.items()), in_card=True))

    def discard(self, deck, card):
        self.state[f"discards.{deck}", card] += 1

    def verb_highest(self, place, die):
        self.contest(place, die, self.seats, ())

    def contest(self, place, die, seats, scores, *face):
        scores += tuple(int(value_of(label)) for label in face)
        if len(scores) < len(seats):
            self.ask(
                "die", die, seats[len(scores)], self.book.faces[die], "contest", place, die, seats, scores
            )
            return
        best = tuple(seat for seat, score in zip(seats, scores, strict=True) if score == max(scores))
        is_in_play = len(best) > 1 and not self.scratch["is set-up",]
        if is_in_play and self.later_reading("later_tie", place.rules) == "nobody":
            self.answer(UNASSIGNED)
            if self.tasks and self.tasks[-1][0] == "resume":
                self.tasks.pop()
        elif len(best) == 1 or (tie := self.reading("tie", place.rules)) == "first_seat":
            self.answer(best[0])
        else:
            self.contest(place, die, best if tie == "tied_again" else self.seats, ())

    def verb_take(self, place, kind, who):
        self.take(place, who, kind)

    def take(self, place, seat, kind):
        if self._refuses_duplicate(place, seat, kind):
            return
        if self.supply(kind):
            self._receive(place, None, seat, kind)
        elif self.reading("empty_supply", place.rules) == "substitute":
            left = [other for other in self._kinds_like(kind) if self.supply(other)]
            if left:
                self.choice("substitute", seat, left, "take", place, seat)

    def verb_give(self, place, kind, giver, taker):
        if giver != taker and self.held(giver, kind) and not self._refuses_duplicate(place, taker, kind):
            self._receive(place, giver, taker, kind)

    def verb_put_back(self, place, kind, who):
        if self.held(who, kind):
            self._hand_over(kind, who, None)

    def exchange(self, giver, taker, kind, returned):
        self._hand_over(returned, taker, None)
        self._hand_over(kind, giver, taker)

    def _kinds_like(self, kind):
        return self.book.items[self.book.items_of[kind]]["kinds"]

    def _refuses_duplicate(self, place, seat, kind):
        return self.held(seat, kind) and self.reading("duplicate", place.rules) == "refuse"

    def _receive(self, place, giver, taker, kind):
        hand = [other for other in self._kinds_like(kind) for _ in range(self.held(taker, other))]
        if len(hand) < self.book.items[self.book.items_of[kind]].get("hold", len(hand) + 1):
            self._hand_over(kind, giver, taker)
        elif self.reading("full_hand", place.rules) == "exchange" and hand:
            self.choice("exchange", taker, hand, "exchange", giver, taker, kind)

    def _hand_over(self, kind, giver, taker):
        """None stands for the supply."""
        items = self.book.items_of[kind]
        with self.watching_the_goal(is_ordered=not (giver and taker)):
            for seat, change in ((giver, -1), (taker, 1)):
                self.state[(f"held.{items}", seat, kind) if seat else (f"supply.{items}", kind)] += change
