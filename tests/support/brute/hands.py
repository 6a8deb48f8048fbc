"""The verbs for hands and money, and for players who drop out."""

from .language import label_of, value_of
from .moves import Moves
from .table import Halt, Place


class Hands(Moves):
    def query_hand(self, place, deck, who):
        return tuple(
            value_of(card) for card in self.book.faces[deck] if self.state[f"hand.{deck}", who, card]
        )

    def query_cards_held(self, place, deck, who):
        return sum(self.state[f"hand.{deck}", who, card] for card in self.book.faces[deck])

    def query_copies(self, place, deck, card, who):
        return self.state.get((f"hand.{deck}", who, label_of(card)), 0)

    def verb_deal(self, place, deck, n=1, who=None):
        for _ in range(n):
            self.later("deal_one", place, deck, who, None)

    def verb_refill(self, place, deck, who):
        self.deal_one(place, deck, who, self.book.data["decks"][deck].get("hand", 0))

    def deal_one(self, place, deck, seat, up_to):
        if (up_to is None or self.query_cards_held(place, deck, seat) < up_to) and self.has_a_card(
            place, deck
        ):
            self.ask("deck", deck, seat, self.pile(deck), "into_hand", place, deck, seat, up_to)

    def into_hand(self, place, deck, seat, up_to, card):
        with self.watching_the_goal():
            self.take_card(place, deck, card)
            self.state[f"hand.{deck}", seat, card] += 1
        if up_to is not None:
            self.later("deal_one", place, deck, seat, up_to)

    def _from_hand(self, deck, card, seat, to=None):
        if not self.query_copies(None, deck, card, seat):
            return False
        with self.watching_the_goal():
            self.state[f"hand.{deck}", seat, label_of(card)] -= 1
            if to:
                self.state[*to, label_of(card)] += 1
        return True

    def verb_play_card(self, place, deck, card, who):
        if self._from_hand(deck, card, who):
            self.obey_face(Place(who, rules=place.rules), deck, label_of(card))

    def verb_discard(self, place, deck, card, who):
        self._from_hand(deck, card, who, (f"discards.{deck}",))

    def verb_pass_card(self, place, deck, card, giver, taker):
        self._from_hand(deck, card, giver, (f"hand.{deck}", taker))

    def verb_shuffle(self, place, deck):
        with self.watching_the_goal():
            self.shuffle(place, deck)

    def verb_pay(self, place, n, to=None, who=None):
        self._transfer(n, who, to and self.seat(to), "cannot_pay", place)

    def verb_collect(self, place, n, who):
        self._transfer(n, None, who, "empty_bank", place)

    def _transfer(self, owed, payer, payee, question, place):
        """None is the bank. One that never runs out is not on the table."""
        source, sink = ((f"counter.{self.book.money}", s) if s else ("counter.bank",) for s in (payer, payee))
        if owed <= 0 or payer == payee:
            return self.answer(True)
        paid = min(owed, self.state.get(source, owed))
        if 0 < paid < owed and self.reading(question, place.rules) == "nothing":
            paid = 0
        if (
            self.state.get(sink, 0) + paid > self.book.counters[self.book.money]["range"][1]
            and sink in self.state
        ):
            raise Halt
        with self.watching_the_goal(is_ordered=False):
            self.state |= {
                k: self.state[k] + by for k, by in ((source, -paid), (sink, paid)) if k in self.state
            }
        return self.answer(paid == owed)

    def query_still_in(self, place):
        return tuple(seat for seat in self.seats if not self.state.get(("out", seat)))

    def verb_drop_out(self, place, who, wins=True):
        if not self.state["out", who]:
            self.state["out", who] = 1
            if len(left := self.query_still_in(place)) <= wins:
                self.finish(left)
            if self.reading("dropout_leaves", place.rules) == "returned":
                with self.watching_the_goal(is_ordered=False):
                    self._return_all(who)

    def _return_all(self, seat):
        places = {"held": "supply", "hand": "discards"}
        for name, *index in [key for key in self.state if key[1:2] == (seat,)]:
            family, _, table = name.partition(".")
            if family in places or name == f"counter.{self.book.money}":
                to = (f"{places[family]}.{table}", index[1]) if family in places else ("counter.bank",)
                if to in self.state:
                    self.state[to] += self.state[name, *index]
                self.state[name, *index] = 0

    def verb_reverse(self, place):
        self.state["reversed",] = 1 - self.state["reversed",]

    def verb_win_by(self, place, scores):
        scores = {seat: int(scores[seat - 1]) for seat in self.query_still_in(place)}
        best = [seat for seat, score in scores.items() if score == max(scores.values())]
        tie = self.reading("tied_score", place.rules) if best[1:] else "shared"
        self.finish({"shared": best, "nobody": [], "first_seat": best[:1]}[tie])

    def after(self, seat):
        while True:
            seat = (seat - 1 + (-1 if self.state.get(("reversed",)) else 1)) % len(self.seats) + 1
            if not self.state.get(("out", seat)):
                return seat
