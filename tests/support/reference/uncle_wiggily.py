"""Uncle Wiggily. The numbers in the comments are those of the rulebook's How to Play."""

from .common import Endless, Engine

HOUSE, HOLE, HOLE_EXIT = 100, 58, 83
MOST_LANDINGS = 300  # far more than any turn that ends


class UncleWiggily(Engine):
    def play(self, seat):
        card = self.draw(seat)
        self.used[card] += 1  # 6
        self.landings = 0
        target = self.at[seat] + card  # 1 and 3
        if target <= HOUSE and self.may_go_back_to(target):
            self.land(seat, max(target, 0), obeys=card > 0 or self.readings["backward"] == "act")

    def may_go_back_to(self, target):
        return target >= 0 or self.readings["before_start"] == "stop"

    def land(self, seat, space, obeys, bumped=False, bumps=True):
        self.at[seat] = space
        self.landings += 1
        if self.landings > MOST_LANDINGS:
            raise Endless
        if space == HOUSE:
            self.win(seat)
        onward = HOLE_EXIT if space == HOLE else space - 3 if space in self.spaces("setback") else None  # 2
        sent_on = obeys and onward is not None and self.may_go_back_to(onward)
        if bumps and (not sent_on or self.readings["occupied_when"] != "at_rest"):
            self.bump_from(space, seat)
        if sent_on and self.at[seat] == space:
            bumps = self.readings["occupied_when"] != "first_landing"
            if bumped and space != HOLE and self.readings["bump_again"] == "no":
                bumps = False
            self.land(seat, max(onward, 0), self.readings["chain"] == "act", bumped, bumps)

    def bump_from(self, space, newcomer):  # 4
        victims = [other for other in self.others(newcomer) if self.at[other] == space]
        if victims and space != 0:
            obeys = space - 1 != HOLE or self.readings["hole_after_bump"] == "act"
            self.land(victims[0], space - 1, obeys, bumped=True)
