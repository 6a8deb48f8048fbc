from ..reference import DanielTiger


class PassingDoesNotCollect(DanielTiger):
    def walk(self, seat, steps, streets, homing=False, collects=True):
        moved = super().walk(seat, steps, streets, homing, collects=False)
        if collects:
            self.collect(seat)
        return moved


class GoToCardSkipsTheLocation(DanielTiger):
    def obey_card(self, seat, card):
        if card.startswith("to_"):
            self.at[seat] = card.removeprefix("to_")
        else:
            super().obey_card(seat, card)


class PlusTwoMovesOne(DanielTiger):
    def obey_card(self, seat, card):
        super().obey_card(seat, card.replace("two", "one"))


class GiverKeepsTheGift(DanielTiger):
    def receive(self, seat, token):
        super().receive(self.next, token)


class SecondTokenFromOneLocation(DanielTiger):
    def receive(self, seat, token):
        self.holding[seat][token] += 1


class PlayerSkippedAfterAGift(DanielTiger):
    def give_a_gift(self, seat):
        super().give_a_gift(seat)
        self.next = self.next % len(self.seats) + 1


class ExtraSpinAfterACard(DanielTiger):
    def obey_card(self, seat, card):
        super().obey_card(seat, card)
        self.walk(seat, self.spin(seat), self.streets.beside)


class FirstSeatAlwaysWins(DanielTiger):
    def win(self, seat):
        super().win(1)


class EmptyDeckGoesNegative(DanielTiger):
    def draw(self, seat):
        card = self.ask("deck", self.deck, seat, +self.pile or self.used)
        self.pile[card] -= 1
        return card


class FinishNeedsAnExactCount(DanielTiger):
    def win(self, seat):
        pass

    def play(self, seat):
        super().play(seat)
        if self.at[seat] == self.finish and self.is_full(seat):
            super().win(seat)


class GiftOnFinishCrownsTheGiver(DanielTiger):
    rare, reads = True, {"goal_standing": "win"}

    def win(self, seat):
        super().win(self.next)


class GiftCannotFillABackpack(DanielTiger):
    def receive(self, seat, token):
        if seat == self.next or self.holding[seat].total() < 4:
            super().receive(seat, token)
