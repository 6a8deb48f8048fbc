"""The four steps of a move: travel, the goal, the space's effect, and occupied spaces."""

from typing import NamedTuple

from .language import value_of
from .running import holds
from .table import Place
from .things import Things

# The tasks that a piece's earlier move leaves behind. They lapse when the piece lands somewhere anew.
_LAPSING = ("travel", "act", "rest", "enter")


class Landing(NamedTuple):
    """`cause` names the question that decides whether the space acts, if there is one."""

    cause: str | None
    rules: tuple = ()
    act: bool = True
    wins: bool = True
    bumps: bool = True


class Walk(NamedTuple):
    """`heading` is onward, back or any; `target` a space to head for; `earlier` what a refusal restores."""

    landing: Landing
    origin: object
    earlier: tuple
    left: int
    heading: str
    target: object
    stops: bool
    passes: bool
    came_from: object = None
    has_bounced: bool = False
    has_turned: bool = False
    may_pause: bool = False
    is_closed: bool = False  # the goal is
    is_sent: bool = False  # to a space, the long way round


class Moves(Things):
    def verb_move(self, place, n, who, act=None, way=None, wins=None, bumps=True, stops=None, passes=None):
        if n == 0:
            return
        may_pause = act is not False
        act, wins, stops, passes = self.flags(place, act=act, wins=wins, stops=stops, passes=passes)
        if place.in_card and way is None and self.later_reading("card_way", place.rules) == "onward":
            way = "onward"
        acts_on_the_way = any(s in self.book.passing or self.book.stop[s] for s in self.book.effect)
        if acts_on_the_way and self._lacks(who, "last_on_the_way", "too_soon"):
            wins = False
        cause = "chain" if place.in_space else "backward" if n < 0 else None
        landing = Landing(cause, place.rules, act, wins, bumps)
        heading = "back" if n < 0 else "onward" if way == "onward" or self.book.is_track else "any"
        earlier = tuple((name, self.scratch.get((name, who), 0)) for name in ("steps", "was_bumped"))
        walk = Walk(landing, self.state["at", who], earlier, abs(n), heading, way, stops, passes)
        self.scratch["steps", who] = n
        self._note_cause(who, landing)
        walk = walk._replace(may_pause=may_pause, is_closed=self._lacks(who, "early_goal", "closed"))
        if self.book.is_track and self.fork()._will_be_refused(who, walk):
            self._refuse(who, walk)
        else:
            self._look_ahead(who, walk)

    def _lacks(self, seat, question, reading):
        """Under that reading, what the goal needs."""
        is_read = self.book.goal_needs and self.later_reading(question, self.book.space_rules[self.book.goal])
        return is_read == reading and not self.may_win(seat, self.fired)

    def query_steps_to(self, place, space, who):
        here, steps = self.state["at", who], 0
        if self.book.is_track:
            return space - here
        while here != space:
            (here,), steps = self.book.onward[here], steps + 1
        return steps

    def query_next_in(self, place, spaces, who):
        steps = {s: self.query_steps_to(place, s, who) for s in (self._checked("space", s) for s in spaces)}
        nearest = min((s for s in steps if steps[s] > 0), key=steps.get, default=None)
        return value_of(
            self.with_none_ahead(place, self.state["at", who], self.book.goal) if nearest is None else nearest
        )

    def with_none_ahead(self, place, here, goal):
        return goal if not self.book.is_loop and self.reading("none_ahead", place.rules) == "goal" else here

    def after_a_bounce(self, landing, steps):
        is_asked = self.book.is_format_2 and landing.cause is None and steps < 0
        return landing._replace(cause="bounce_space") if is_asked else landing

    def verb_go_to(self, place, space, who, act=None, wins=None, bumps=True):
        act, wins = self.flags(place, act=act, wins=wins)
        self.send(who, space, Landing("chain" if place.in_space else None, place.rules, act, wins, bumps))

    def send(self, seat, space, landing):
        passing = self.book.passing & self.book.effect.keys() if self.book.is_loop else ()
        far = {each: self.query_steps_to(None, each, seat) for each in passing and (space, *passing)}
        is_over_one = any(0 < far[each] < far[space] for each in passing)
        if not is_over_one or self.later_reading("jump_passes", landing.rules) != "yes":
            return self.land(seat, space, landing)
        earlier, self.scratch["steps", seat] = self.scratch.get(("steps", seat), 0), far[space]
        self._note_cause(seat, landing)
        walk = Walk(landing, None, (earlier,), far[space], "onward", None, False, True, is_sent=True)
        return self._look_ahead(seat, walk)

    def verb_swap(self, place, p, act=False, wins=None):
        if p == place.me:
            return
        (wins,) = self.flags(place, wins=wins)
        landing = Landing("chain" if place.in_space else None, place.rules, act)
        targets = {place.me: self.state["at", p], p: self.state["at", place.me]}
        self._put(targets, wins)
        for seat in reversed(targets):
            self._note_cause(seat, landing)
            self.later("enter", seat, landing)

    def _note_cause(self, seat, landing):
        if landing.cause != "chain":
            self.scratch["was_bumped", seat] = landing.cause == "bumped"

    def _refuse(self, seat, walk):
        self.scratch |= {(name, seat): value for name, value in walk.earlier}
        with self.watching_the_goal([seat]):
            self.state["at", seat] = walk.origin

    def _stops_at(self, seat, space, walk, fired=None):
        return walk.stops and any(holds(self, condition, seat, fired) for condition in self.book.stop[space])

    def _only_pauses(self, space, walk):
        can_act = walk.may_pause and space in self.book.effect
        return can_act and self.later_reading("after_stop", self.book.space_rules[space]) == "walked"

    def _question_at_the_end(self, seat, walk):
        return "overshoot" if walk.landing.wins and self.may_win(seat) else "dead_end"

    def _will_be_refused(self, seat, walk):
        """Walks a track in thought, with nothing acting on the way. It is for a fork that is thrown away."""
        space, direction = walk.origin, 1 if walk.heading == "onward" else -1
        for _ in range(walk.left):
            if direction > 0 and space == self.book.goal:
                reading = self.reading(self._question_at_the_end(seat, walk), walk.landing.rules)
                if reading not in ("bounce", "turn_round"):
                    return reading == "stay"
                direction, self.scratch["steps", seat] = -1, -walk.left
            if direction < 0 and space == self.book.start:
                return self.reading("before_start", walk.landing.rules) == "stay"
            space += direction
            self.state["at", seat] = space
            if self._stops_at(seat, space, walk) and not self._only_pauses(space, walk):
                break
        return False

    def _next_spaces(self, seat, walk):
        book, space = self.book, self.state["at", seat]
        if book.is_track:
            return [
                near for near in [space - 1 if walk.heading == "back" else space + 1] if near in book.spaces
            ]
        allowed = {"back": book.back, "onward": book.onward}.get(walk.heading, book.exits)[space]
        if walk.came_from in allowed and self.reading("u_turn", walk.landing.rules) == "no":
            allowed = [near for near in allowed if near != walk.came_from]
        allowed = [near for near in allowed if not walk.is_closed or near != book.goal]
        if walk.target in book.spaces:
            far, distance = len(book.spaces), book.distances_to(walk.target)
            return [near for near in allowed if distance.get(near, far) < distance.get(space, far)] or allowed
        return allowed

    def _obstacle(self, seat, walk):
        """The reading that decides what a piece with steps left does here. None if it walks on."""
        book, space, rules = self.book, self.state["at", seat], walk.landing.rules
        under_way = walk.came_from is not None
        arriving = walk.heading == "onward" if book.is_track else under_way and not walk.has_bounced
        if (
            space == book.goal
            and arriving
            and not walk.is_sent
            and self._question_at_the_end(seat, walk) == "overshoot"
        ):
            reading = self.reading("overshoot", rules)
            if reading != "walk_on":
                return reading
        if space == book.start and walk.heading == "back" and not book.is_loop:
            return self.reading("before_start", rules)
        if space == book.start and walk.heading == "back" and self.reading("loop_back", rules) == "stop":
            return "stop"
        return None if self._next_spaces(seat, walk) else self.reading("dead_end", rules)

    def _look_ahead(self, seat, walk):
        space, under_way = self.state["at", seat], walk.came_from is not None
        halts = walk.left and under_way and self._stops_at(seat, space, walk, self.fired)
        pauses = halts and self._only_pauses(space, walk)
        stopped = not walk.left or (halts and not pauses)
        if not stopped and under_way and walk.stops and space == self.book.goal:
            stopped = self._lacks(seat, "early_goal", "stops")
        obstacle = "stop" if stopped else self._obstacle(seat, walk)
        turning = obstacle in ("bounce", "turn_round")
        if obstacle == "stay":
            self._refuse(seat, walk)
        elif walk.is_sent and stopped:
            (self.scratch["steps", seat],) = walk.earlier
            self.land(seat, space, walk.landing)
        elif obstacle in ("stop", "win") or (turning and walk.has_turned and not under_way):
            self.spare_steps = walk.left > 0  # it stays so only if this landing ends the game
            self.land(seat, space, self.after_a_bounce(walk.landing, self.scratch["steps", seat]))
            self.spare_steps = False
        else:
            self.later(
                "travel", seat, walk._replace(has_bounced=walk.has_bounced or obstacle == "bounce"), turning
            )
            if pauses or (under_way and walk.passes and space in self.book.passing & self.book.effect.keys()):
                self.perform(self.book.effect[space], self._place(seat, space))

    def travel(self, seat, walk, turning):
        if not turning:
            return self.choice("way", seat, self._next_spaces(seat, walk), "step", seat, walk)
        self.scratch["steps", seat] = -self.scratch["steps", seat]
        retraces = walk.came_from in self.book.exits[self.state["at", seat]]  # not so on a one-way path
        heading = {"back": "onward", "onward": "back", "any": "any" if retraces else "back"}[walk.heading]
        walk = walk._replace(heading=heading, has_turned=True)
        return (
            self._look_ahead(seat, walk) if walk.came_from is None else self.step(seat, walk, walk.came_from)
        )

    def step(self, seat, walk, space):
        walk = walk._replace(left=walk.left - 1, came_from=self.state["at", seat])
        with self.watching_the_goal([seat], walk.landing.wins):
            self.state["at", seat] = space
        self._look_ahead(seat, walk)

    def land(self, seat, space, landing):
        self._note_cause(seat, landing)
        self._put({seat: space}, landing.wins)
        self.later("enter", seat, landing)

    def _put(self, targets, wins=True):
        with self.watching_the_goal(targets, wins):
            self.state |= {("at", seat): space for seat, space in targets.items()}
        self.tasks = [task for task in self.tasks if task[0] not in _LAPSING or task[1] not in targets]
        for seat, space in targets.items():
            self.landed.add(space)
            if wins and space == self.book.goal and self.may_win(seat, self.fired):
                self.finish([seat])

    def _place(self, seat, space):
        return Place(seat, True, tuple(self.book.space_rules[space].items()))

    def _acts(self, space, landing):
        if not landing.act or (space not in self.book.effect and space not in self.book.jumps):
            return False
        own = self.book.space_rules[space]
        rules = {"bumped": own, "chain": landing.rules}.get(landing.cause, dict(landing.rules) | own)
        return landing.cause is None or self.reading(landing.cause, rules) == "act"

    def enter(self, seat, landing):
        book, space = self.book, self.state["at", seat]
        origins = [origin for origin, to in book.jumps.items() if to == space]
        is_far_end = origins and space not in book.effect and space not in book.jumps
        is_asked = is_far_end and landing.act and landing.cause is None
        if is_asked and self.later_reading("jump_back", book.space_rules[space]) == "two_way":
            self._put({seat: (space := origins[0])})
            landing = landing._replace(act=False)
        if self.scratch.get(("was_bumped", seat)) and self._company(seat):
            landing = self.knocking_on(landing, space)
        self.later("rest", seat, landing)
        if self._acts(space, landing):
            self.later("act", seat)
            if self._disturbs(seat, landing) and self._when(self.book.space_rules[space]) != "at_rest":
                self._displace(seat)

    def knocking_on(self, landing, space):
        barring = ("no", "unless_sent_on") if landing.cause == "chain" else ("no",)
        is_barred = self.later_reading("knock_on", self.book.space_rules[space]) in barring
        return landing._replace(bumps=False) if is_barred else landing

    def act(self, seat):
        place = self._place(seat, space := self.state["at", seat])
        if space in self.book.jumps:
            self.fired.add("board.jumps")
            self.send(seat, self.book.jumps[space], Landing("chain", place.rules))
        else:
            self.perform(self.book.effect[space], place)

    def rest(self, seat, landing):
        if self._disturbs(seat, landing):
            self._displace(seat)

    def _when(self, rules):
        return self.reading("occupied_when", rules)

    def _occupied(self, space):
        rules = self.book.space_rules[space]
        return (
            "share"
            if space == self.book.start and "occupied" not in rules
            else self.reading("occupied", rules)
        )

    def _company(self, seat):
        return [
            other
            for other in self.seats
            if other != seat and self.state["at", other] == self.state["at", seat]
        ]

    def _disturbs(self, seat, landing):
        space = self.state["at", seat]
        if not landing.bumps or not self._company(seat) or self._occupied(space) == "share":
            return False
        return landing.cause != "chain" or self._when(landing.rules) != "first_landing"

    def _displace(self, seat):
        book, space = self.book, self.state["at", seat]
        unsettled = {task[1] for task in self.tasks if task[0] in _LAPSING}
        other = min(self._company(seat), key=lambda near: (near in unsettled, near))
        match self._occupied(space):
            case "bump" if book.behind(space) != space:
                self.scratch["steps", other] = -1
                self.land(other, book.behind(space), Landing("bumped"))
            case "send_home":
                self._put({other: book.start})
            case "swap":
                self._put({other: self.scratch["began", seat]})
            case "return":
                self._put({seat: self.scratch["began", seat]})
