"""The verbs and names of a game with pieces. It follows docs/pieces.md."""

from .language import Piece, label_of, value_of
from .moves import Landing
from .routes import Routes
from .table import Halt, Place

_LAPSING = ("act_on_piece", "settle")


class Pieces(Routes):
    @property
    def positions(self):
        return tuple(map(self.at, self.everyone())) if self.book.has_one_piece_each else ()

    def sort_pieces(self):
        for piece in (piece for piece in self.everyone() if piece.index == 1):
            alike = [y for y in self.everyone() if (y.table, y.owner) == (piece.table, piece.owner)]
            order = self.book.spaces if self.book.has_forks else self.in_order(piece.owner)
            self.state |= zip(
                (y.key for y in alike), sorted(map(self.at, alike), key=order.index), strict=True
            )

    def begin(self):
        self.sort_pieces()
        self.scratch = {("began", piece): self.at(piece) for piece in self.everyone()}

    def pass_play(self):
        self.sort_pieces()
        super().pass_play()

    def loses_the_extra_turn(self):
        is_unused = self.scratch.get(("no move",)) and self.reading("unused_roll") == "no_extra"
        return is_unused or super().loses_the_extra_turn()

    def finish(self, winners):
        self.sort_pieces()
        super().finish(winners)

    # ---- Names

    def acting(self, place):
        if place.thought or place.in_space:
            return place.thought[0] if place.thought else place.piece
        if self.book.has_one_piece_each:
            return self.own(place.me)[0]
        if ("moved",) not in self.scratch:
            raise Halt
        return self.scratch["moved",]

    def meaning(self, name, place):
        owner = self.acting(place).owner if place.thought or place.in_space else place.me
        match name:
            case "piece":
                return self.acting(place)
            case "here":
                return value_of(place.thought[1] if place.thought else self.at(self.acting(place)))
            case "steps" if place.thought:
                return place.thought[2]
            case "steps" | "was_bumped" | "captures":
                return self.scratch.get((name,), 0)
            case "start" | "goal" if self.book.routes:
                return value_of(self.route(owner)[0 if name == "start" else -1])
            case "start" | "goal":
                return value_of(getattr(self.book, name))
        return self.attribute(place.me, name) if name in self.book.pieces else None

    def attribute(self, owner, name):
        if name in self.book.pieces:
            return tuple(piece for piece in self.own(self.seat(owner)) if piece.table == name)
        piece = self.as_piece(owner)
        if name != "progress":
            return piece.owner if name == "owner" else value_of(self.at(piece))
        if self.book.has_forks:
            return self.book.steps_from_start().get(self.at(piece), 0)
        route = self.route(piece.owner)
        return route.index(self.at(piece)) if self.at(piece) in route else 0

    def _meant(self, place, who, piece):
        if piece is not None:
            return self.as_piece(piece)
        return self.own(who)[0] if self.book.has_one_piece_each else self.acting(place)

    def query_movable(self, place, n, who):
        return tuple(self.offered(self.own(who), n, True, place.rules)[0])

    def query_target(self, place, piece, n):
        piece = self.as_piece(piece)
        course = self.count_out(piece, self.count_of(piece, n), True, place.rules)
        return value_of(course.spaces[-1] if course else self.at(piece))

    def query_pieces_at(self, place, space):
        return tuple(piece for piece in self.everyone() if self.at(piece) == space)

    def _ahead(self, piece):
        """The spaces that lie ahead of it, the nearest first."""
        space, ahead = self.at(piece), []
        while self.book.is_loop or space != self.route(piece.owner)[-1]:
            if (space := self.onward(piece, space)) == self.at(piece):
                break
            ahead.append(space)
        return ahead

    def query_steps_to(self, place, space, who, piece=None):
        piece = self._meant(place, who, piece)
        order = self.in_order(piece.owner)
        if space not in order:
            raise Halt
        if space in self._ahead(piece):
            return self._ahead(piece).index(space) + 1
        first = order.index(self.route(piece.owner)[1])
        far = [0 if each == order[0] else order.index(each) + 1 - first for each in (space, self.at(piece))]
        return far[0] - far[1]

    def query_next_in(self, place, spaces, who, piece=None, free=False):
        piece, wanted = self._meant(place, who, piece), [self._checked("space", space) for space in spaces]
        taken = {self.at(y) for y in self.everyone() if free} - set(self.book.havens)
        ahead = [s for s in self._ahead(piece) if s in wanted and s not in taken]
        return value_of(
            ahead[0] if ahead else self.with_none_ahead(place, self.at(piece), self.route(piece.owner)[-1])
        )

    # ---- Choosing

    def verb_choose(self, place, options, who, name="choice"):
        if options and isinstance(options[0], Piece):
            return self.pick_piece(str(name), who, options, False, "answer")
        return super().verb_choose(place, options, who, name)

    def pick_piece(self, name, who, options, may_pass, *task):
        self.choice(
            name, who, [*map(self.at, options), *["pass"] * may_pass], "narrow", who, options, task, "at"
        )

    def narrow(self, who, options, task, by, label):
        options = tuple(x for x in options if (self.at(x) if by == "at" else getattr(x, by)) == label)
        if options and (by := {"at": "owner", "owner": "table"}.get(by)):
            self.choice(by, who, [getattr(x, by) for x in options], "narrow", who, options, task, by)
        elif options:
            self.later(*task, options[0])

    def verb_move(self, place, n, who, piece=None, act=None, wins=None, bumps=True, stops=None, passes=None):
        act, wins, stops, passes = self.flags(place, act=act, wins=wins, stops=stops, passes=passes)
        is_named = piece is not None and not isinstance(piece, tuple)
        pieces = self.own(who) if piece is None else list(map(self.as_piece, [piece] if is_named else piece))
        self._note(place, captures=0)
        if n == 0:
            return
        options, bound = self.offered(pieces, n, stops, place.rules, bumps)
        self._note(place, **{"no move": not options})
        if options:
            cause = "chain" if place.in_space else "backward" if n < 0 else None
            landing = Landing(cause, place.rules, act, wins, bumps)
            may_pass = not is_named and not bound and self.reading("must_move", place.rules) == "no"
            self.pick_piece(
                "piece", who, tuple(options), may_pass, "set_out", place, n, landing, stops, passes, bound
            )

    def _note(self, place, **values):
        """What only the moves of the turn itself, or of a card, set."""
        if not place.in_space:
            self.scratch |= {(name,): value for name, value in values.items()}

    # ---- The four steps

    def set_out(self, place, n, landing, stops, passes, bound, piece):
        self._note(place, moved=piece, was_bumped=False)
        self.scratch["steps",], count = n, self.count_of(piece, n)
        if self.book.has_forks:
            how = (count, stops, passes, bound == "capture", self.is_entering(piece))
            return self.look_for_ways(piece, landing, how, abs(count), None)
        course = self.count_out(piece, count, stops, place.rules)
        self.scratch["steps",] = -n if course.has_bounced else n
        spaces = course.spaces if passes else course.spaces[-1:]
        return self.step_on(piece, landing, spaces, course.spare)

    def step_on(self, piece, landing, spaces, spare):
        if len(spaces) == 1:
            return self.land_piece(
                piece, spaces[0], self.after_a_bounce(landing, self.scratch["steps",]), spare
            )
        return self._pass_over(piece, landing, spaces[0], "step_on", piece, landing, spaces[1:], spare)

    def look_for_ways(self, piece, landing, how, left, came_from):
        count, stops, _, must_capture, is_entering = how
        walks = self.walks(piece, count, left, stops, landing.rules, came_from)
        walks = [walk for walk in walks if self.is_open(piece, walk, is_entering, landing.rules)]
        walks = tuple(walk for walk in walks if not must_capture or self.captures(piece, walk))
        if not walks:
            return self.land_piece(piece, self.at(piece), landing)
        ways = [walk.spaces[0] for walk in walks]
        return self.choice("way", self.player_of(piece), ways, "take_way", piece, landing, how, left, walks)

    def take_way(self, piece, landing, how, left, walks, space):
        walk = next(walk for walk in walks if walk.spaces[0] == space)
        if space == self.book.goal and how[0] > 0 and left > 1:
            # The walks have settled it, but stakes count from where it applies, as for a lone piece.
            self.reading("overshoot", landing.rules)
        if len(walk.spaces) == 1:
            return self.land_piece(
                piece, space, self.after_a_bounce(landing, self.scratch["steps",]), walk.spare
            )
        task = ("look_for_ways", piece, landing, how, left - 1, self.at(piece))
        return self._pass_over(piece, landing, space, *task, acts=how[2])

    def _pass_over(self, piece, landing, space, *task, acts=True):
        self.put(piece, space)
        self.later("if_still_on", piece, space, *task)
        if acts and space in self.book.passing and space in self.book.effect:
            self.later("settle", piece, landing._replace(cause="passing"))
            self.perform(self.book.effect[space], self._place_of(piece))

    def if_still_on(self, piece, space, *task):
        if self.at(piece) == space:
            self.later(*task)

    def verb_go_to(self, place, space, who, piece=None, act=None, wins=None, bumps=True):
        act, wins = self.flags(place, act=act, wins=wins)
        piece = self._meant(place, who, piece)
        self._note(place, moved=piece, captures=0)
        self.land_piece(
            piece, space, Landing("chain" if place.in_space else None, place.rules, act, wins, bumps)
        )

    def verb_swap(self, place, other, piece=None, act=False, wins=None):
        (wins,) = self.flags(place, wins=wins)
        other, piece = self.as_piece(other), self._meant(place, place.me, piece)
        self._note(place, moved=piece, captures=0)
        if piece != other:
            mine, landing = self.at(piece), Landing("chain" if place.in_space else None, place.rules, act)
            self.put(piece, self.at(other))
            self.put(other, mine)
            self.reach(piece, wins)
            self.reach(other, wins)
            self.later("if_still_on", other, mine, "enter_piece", other, landing)
            self.later("enter_piece", piece, landing)

    def verb_send_home(self, place, piece):
        if self.at(piece := self.as_piece(piece)) != self.start(piece):
            self.capture(piece, place.me)

    def verb_end_turn(self, place):
        pending, self.tasks = self.tasks, []
        self.tasks += [task for task in pending if task[0] == "discard"]
        for _, piece, landing in (task for task in pending if task[0] == "settle"):
            self.later(
                "settle", piece, landing._replace(cause=None) if landing.cause == "passing" else landing
            )

    def put(self, piece, space):
        if not self.book.has_forks and space not in self.in_order(piece.owner):
            raise Halt
        self.state[piece.key] = space
        self.tasks = [task for task in self.tasks if task[0] not in _LAPSING or task[1] != piece]

    def land_piece(self, piece, space, landing, spare=0):
        self.put(piece, space)
        self.spare_steps = spare > 0
        self.reach(piece, landing.wins)
        self.spare_steps = False
        self.later("enter_piece", piece, landing)

    def reach(self, piece, wins):
        def counts(x):
            return self.book.pieces[x.table].get("wins", True)

        def is_all_home(seat):
            return all(self.at(x) in self.goals(x) for x in self.own(seat) if counts(x))

        self.landed.add(self.at(piece))
        winners = [seat for seat in self.seats if piece.owner in (0, seat) and is_all_home(seat)]
        if wins and counts(piece) and winners:
            self.finish([seat for seat in winners if seat in self.query_still_in(None)])

    def _place_of(self, piece):
        return Place(self.player_of(piece), True, tuple(self.book.space_rules[self.at(piece)].items()), piece)

    def enter_piece(self, piece, landing):
        if landing.cause != "chain":
            self.scratch["was_bumped",] = landing.cause == "bumped"
        space = self.at(piece)
        if self.scratch.get(("was_bumped",)) and self.company(piece, space):
            landing = self.knocking_on(landing, space)
        self.later("settle", piece, landing)
        if self._acts(space, landing):
            self.later("act_on_piece", piece)
            if self._meets(piece, landing) and self.here("occupied_when", space) != "at_rest":
                self.meet(piece)

    def act_on_piece(self, piece):
        place = self._place_of(piece)
        if (space := self.at(piece)) in self.book.jumps:
            self.fired.add("board.jumps")
            self.land_piece(piece, self.book.jumps[space], Landing("chain", place.rules))
        else:
            self.perform(self.book.effect[space], place)

    def _meets(self, piece, landing):
        if not landing.bumps or landing.cause == "passing" or not self.company(piece, self.at(piece)):
            return False
        return landing.cause != "chain" or self.reading("occupied_when", landing.rules) != "first_landing"

    def settle(self, piece, landing):
        if self._meets(piece, landing):
            self.meet(piece)

    def meet(self, piece):
        space = self.at(piece)
        other, *rest = self.company(piece, space)
        match self.here("occupied", space):
            case "send_home":
                for each in [other, *rest] if rest and self.here("stack", space) == "all" else [other]:
                    self.capture(each, self.player_of(piece))
            case "return" | "swap" as reading:
                self.put(placed := piece if reading == "return" else other, self.scratch["began", piece])
                self.reach(placed, True)
            case "bump":
                to = self.book.behind(space) if self.book.has_forks else self.backward(other, space)
                if to != space:
                    self.scratch["steps",] = -1
                    self.land_piece(other, to, Landing("bumped"))

    def capture(self, piece, seat):
        self.put(piece, self.start(piece))
        self.scratch["captures",] = self.scratch.get(("captures",), 0) + (piece.owner not in (0, seat))

    def shares_a_space(self):
        for piece in (piece for piece in self.everyone() if self.at(piece) not in self.book.havens):
            space = label_of(self.at(piece))
            for other in (y for y in self.everyone() if y != piece and self.at(y) == space):
                are_rivals = piece.owner != other.owner and 0 not in (piece.owner, other.owner)
                if self.here("occupied" if are_rivals else "own_piece", space) != "share":
                    return True
        return False
