from collections import Counter

from ..reference import UncleWiggily


class OvershootWins(UncleWiggily):
    def draw(self, seat):
        card = super().draw(seat)
        if self.at[seat] + card > 100:
            self.land(seat, 100, obeys=False)
        return card


class ForcedPassMovesThePiece(UncleWiggily):
    def draw(self, seat):
        card = super().draw(seat)
        if self.at[seat] + card > 100:
            self.at[seat] -= 1
        return card


class CapturesInMidMove(UncleWiggily):
    def draw(self, seat):
        card = super().draw(seat)
        for space in range(self.at[seat] + 2, min(self.at[seat] + card, 100)):
            self.bump_from(space, seat)
        return card


class BumpSendsHome(UncleWiggily):
    def land(self, seat, space, obeys, bumped=False, bumps=True):
        super().land(seat, 0 if bumped else space, obeys, bumped, bumps)


class BumpedPieceIgnoresItsSpace(UncleWiggily):
    def land(self, seat, space, obeys, bumped=False, bumps=True):
        super().land(seat, space, obeys and not bumped, bumped, bumps)


class ForgetsOneSetback(UncleWiggily):
    def spaces(self, group):
        return [space for space in super().spaces(group) if space != 43]


class HoleComesOutOneShort(UncleWiggily):
    def land(self, seat, space, obeys, bumped=False, bumps=True):
        super().land(seat, space - (space == 83 and self.at[seat] == 58), obeys, bumped, bumps)


class EmptyDeckGoesNegative(UncleWiggily):
    def draw(self, seat):
        card = self.ask("deck", self.deck, seat, +self.pile or self.used)
        self.pile[card] -= 1
        return card


class ReshufflesOneCardEarly(UncleWiggily):
    def draw(self, seat):
        if self.pile.total() == 1:
            self.pile, self.used = self.pile + self.used, Counter()
        return super().draw(seat)


class BumpedPlayerIsSkipped(UncleWiggily):
    def play(self, seat):
        following = seat % len(self.seats) + 1
        was = self.at[following]
        super().play(seat)
        if self.at[following] != was:
            self.next = following


class ExtraCardAfterTwenty(UncleWiggily):
    def play(self, seat):
        twenties = self.used[20]
        super().play(seat)
        if self.used[20] > twenties:
            super().play(seat)


class WinnerIsTheNextSeat(UncleWiggily):
    def win(self, seat):
        super().win(seat % len(self.seats) + 1)


class CascadeStopsAtTheSecondPiece(UncleWiggily):
    rare, needs_players = True, 3

    def land(self, seat, space, obeys, bumped=False, bumps=True):
        super().land(seat, space, obeys, bumped, bumps and not bumped)


class CascadeStopsAtTheThirdPiece(UncleWiggily):
    rare, needs_players, depth = True, 4, 0

    def bump_from(self, space, newcomer):
        if self.depth < 2:
            self.depth += 1
            super().bump_from(space, newcomer)
            self.depth -= 1


class CascadeEndIgnoresItsSpace(UncleWiggily):
    rare, needs_players, depth = True, 3, 0

    def land(self, seat, space, obeys, bumped=False, bumps=True):
        self.depth += 1
        super().land(seat, space, obeys and not (bumped and self.depth > 2), bumped, bumps)
        self.depth -= 1


class BumpedThroughTheHoleToTheWrongSpace(UncleWiggily):
    rare = True

    def land(self, seat, space, obeys, bumped=False, bumps=True):
        super().land(seat, space - (bumped and space == 83 and self.at[seat] == 58), obeys, bumped, bumps)


class NoBumpOnTheLastSetback(UncleWiggily):
    rare = True

    def bump_from(self, space, newcomer):
        if space != 91:
            super().bump_from(space, newcomer)


class SecondReshuffleLosesACard(UncleWiggily):
    rare, reshuffles = True, 0

    def draw(self, seat):
        if not self.pile.total():
            self.reshuffles += 1
            self.used[20] -= self.reshuffles == 2
        return super().draw(seat)
