from collections import Counter

from ..reference import UglyDolls


class LocationsDoNotStop(UglyDolls):
    def must_stop(self, seat):
        return self.at[seat] not in self.colour_at and super().must_stop(seat)


class LocationGivesASecondGoody(UglyDolls):
    def take(self, seat, colour, second):
        super().take(seat, colour, second=True)


class CapturesOnLanding(UglyDolls):
    def obey_space(self, seat):
        for other in self.others(seat):
            if self.at[other] == self.at[seat]:
                self.at[other] = "start"
        super().obey_space(seat)


class GauntletNeedsAFive(UglyDolls):
    def obey_space(self, seat):
        if self.at[seat] != "gauntlet":
            super().obey_space(seat)
        elif self.spin(seat) > 4:
            self.take_any(seat)


class SpinAgainSetsOffItsSpace(UglyDolls):
    def spin_again(self, seat):
        super().spin_again(seat)
        self.obey_space(seat)


class StealingCopiesTheGoody(UglyDolls):
    def pocket(self, seat, colour, source, second):
        super().pocket(seat, colour, source if source is self.piles else Counter(), second)


class LostGoodyVanishes(UglyDolls):
    def lose_a_goody(self, seat):
        piles = self.piles.copy()
        super().lose_a_goody(seat)
        self.piles = piles


class FirstSeatAlwaysStarts(UglyDolls):
    def set_up(self):
        super().set_up()
        self.next = 1


class ExtraSpinAfterAPipe(UglyDolls):
    def obey_space(self, seat):
        in_a_pipe = self.at[seat] in self.pipes
        super().obey_space(seat)
        if in_a_pipe:
            self.walk(seat, self.spin(seat))


class ReshufflesAfterEveryButton(UglyDolls):
    def play(self, seat):
        super().play(seat)
        self.pile, self.used = self.pile + self.used, Counter()


class WinsWithFourGoodies(UglyDolls):
    def is_complete(self, seat):
        return self.holding[seat].total() >= 4


class EmptyPileGoesNegative(UglyDolls):
    rare, reads = True, {"duplicate": "allow"}  # otherwise nobody can ask for a fifth of a colour

    def take(self, seat, colour, second):
        self.pocket(seat, colour, self.piles, second)


class ReshuffleLosesTheChills(UglyDolls):
    rare = True

    def draw(self, seat):
        if not self.pile.total():
            del self.used["chill"]
        return super().draw(seat)


class SwapOntoThePortalCrownsThePartner(UglyDolls):
    rare = True

    def swap_spaces(self, seat):
        partner = self.choose(seat, "partner", self.others(seat))
        self.at[seat], self.at[partner] = self.at[partner], self.at[seat]
        if self.at[seat] == self.portal and self.is_complete(seat):
            self.win(partner)
