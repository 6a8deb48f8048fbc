"""One game in progress: its turns, its rules, and the pauses at which it can be looked at."""

from .hands import Hands
from .language import UNASSIGNED, label_of, value_of
from .pieces import Pieces
from .running import Frame, Paused, Run
from .table import GameOver, Halt, Place, TooBig, Undecided

_TASKS_BEFORE_WATCHING_FOR_A_CYCLE = 60
_MOST_FORCED_TASKS = 3000


class Machine(Hands):
    """Pauses with `status` input, between, ended, endless or halted, as the package's interpreter does."""

    def __new__(cls, book, *_):
        return object.__new__(_WithPieces if book.pieces else cls)

    def __init__(self, book, players, readings=None):
        super().__init__(book, players, readings)
        self._begin("setup", named=1)

    def begin_turn(self):
        assert self.status == "between"
        if self.readings.get("third_extra") == "no_extra":
            self.state["history.turns",] = (*self.state["history.turns",][-2:], self.player)
        if self.readings.get("last_round") == "played_out":
            self.state["history.opener",] = self.state["history.opener",] or self.player
        return self._begin("turn")

    def give(self, label):
        assert label in dict(self.need.options)
        self.tasks.append((*self.tasks.pop(), label))
        return self._run()

    def begin(self):
        self.scratch = {("began", seat): space for seat, space in enumerate(self.positions, 1)}

    def _begin(self, rule, named=None):
        self.begin()
        self.scratch["is set-up",] = rule == "setup"
        if named or not self.book.is_format_2:  # where the order never changes, it is known at once
            self.scratch["named",] = named or self.after(self.player)
        self.perform(rule, Place(self.player))
        return self._run()

    def _run(self):
        self.status, self.need, seen = None, None, set()
        for done in range(_MOST_FORCED_TASKS):
            name, *arguments = self.tasks.pop() if self.tasks else ("pass_play",)
            try:
                getattr(self, name)(*arguments)
            except Halt:
                self.status = "halted"
            except GameOver:
                self.status = "ended"
            if self.status is None and done > _TASKS_BEFORE_WATCHING_FOR_A_CYCLE:
                if (key := self.key()) in seen:
                    self.status = "endless"
                seen.add(key)
            if self.status:
                if self.status != "input":
                    self.tasks, self.scratch = [], {}
                return self.status
        raise TooBig("a turn goes on and on")

    def has_an_extra_turn(self):
        return self.scratch.get(("named",)) == self.player and not self.scratch["is set-up",]

    def loses_the_extra_turn(self):
        is_third = self.state.get(("history.turns",)) == (self.player,) * 3
        return self.later_reading("third_extra") == "no_extra" and is_third

    def _forfeit(self):
        del self.scratch["named",]
        self.state["owed", self.player] = 0

    def pass_play(self):
        if ("named",) not in self.scratch and self.state["owed", self.player]:
            self.state["owed", self.player] -= 1
            self.scratch["named",] = self.player
        if self.has_an_extra_turn() and self.player not in self.query_still_in(None):
            self.scratch["named",] = self.after(self.player)
        if self.has_an_extra_turn() and self.loses_the_extra_turn():
            self._forfeit()
        is_both = self.has_an_extra_turn() and self.state["skips", self.player]
        reading = is_both and self.later_reading("extra_and_miss")
        if reading == "no_extra":
            self._forfeit()
        if self.finished():
            self._go_on_with_the_last_round()
        elif reading == "extra_first":
            self.status = "between"
        else:
            self._go_on()

    def _go_on_with_the_last_round(self):
        seat, playing = self.player, self.query_still_in(None)
        free = [each for each in playing if not self.state["skips", each]]
        if not self.has_an_extra_turn() or seat in self.finished() or seat not in free:
            while True:
                seat = (seat - 1 + (-1 if self.state["reversed",] else 1)) % len(self.seats) + 1
                if seat in (self.state["history.opener",], *self.finished()):
                    self.finish([])
                if seat in free:
                    break
        self.state["turn",], self.status = seat, "between"

    def _go_on(self):
        seat, playing = self.scratch.get(("named",)), self.query_still_in(None)
        seat = seat if seat in playing else self.after(seat or self.player)
        rounds = min(self.state["skips", each] for each in playing)
        for each in playing:
            self.state["skips", each] -= rounds
        while self.state["skips", seat]:
            self.state["skips", seat] -= 1
            seat = self.after(seat)
        self.state["turn",], self.status = seat, "between"

    def perform(self, rule, place, arguments=()):
        self.fired.add(rule)
        self.later("execute", Frame(rule, place, arguments))

    def resume(self, frame):
        self.execute(frame._replace(log=(*frame.log, value_of(self.result))))

    def execute(self, frame):
        self.result = UNASSIGNED
        try:
            value = Run(self, frame.place, frame.log).result(self.book.code(frame.rule), frame.arguments)
        except Paused as pause:
            self._play(pause, frame._replace(log=pause.log))
        else:
            self.answer(value)

    def _play(self, pause, frame):
        name, place = pause.name, frame.place
        if name is None:
            return self.later("execute", frame)
        if not pause.is_last:
            self.later("resume", frame)
        elif self.tasks and self.tasks[-1][0] == "resume":
            self.later("answer", UNASSIGNED)
        if name in self.book.actions:
            return self.perform(
                f"actions.{name}", place, self.book.bind(name, pause.arguments, pause.keywords)
            )
        if (
            self.apply(f"verb_{name}", place, pause.arguments, pause.keywords) == "leave"
            and not pause.is_last
        ):
            self.tasks.pop()
        return None

    def verb_choose(self, place, options, who, name="choice"):
        if options:
            return self.choice(str(name), who, map(label_of, options), "answer")
        if self.reading("no_choice", place.rules) == "end_turn":
            return self.verb_end_turn(place)
        return "leave"

    def verb_skip(self, place, n, who):
        self.state["skips", who] += max(n, 0)
        if self.state["skips", who] > self.book.most_missed_turns:
            raise TooBig("missed turns pile up")

    def verb_next_turn(self, place, who):
        is_second = who == self.player and self.has_an_extra_turn() and len(self.seats) > 1
        if is_second and self.later_reading("two_extras", place.rules) == "both":
            self.state["owed", who] = min(self.state["owed", who] + 1, 3)
        self.scratch["named",] = who

    def verb_end_turn(self, place):
        """Cards are still discarded, and pieces still come to rest."""
        pending, self.tasks = self.tasks, []
        stopped = [self.state["at", task[1]] for task in pending if task[0] == "travel"]
        if len(set(stopped)) < len(stopped):
            raise Undecided("the manual does not say which of two travellers on one space rests first")
        for name, *arguments in pending:
            if name in ("discard", "rest"):
                self.later(name, *arguments)
            elif name in ("enter", "travel"):
                self.later("rest", arguments[0], getattr(arguments[1], "landing", arguments[1]))

    def verb_win(self, place, who):
        may_follow = who and set(self.query_still_in(place)) - {*who, *self.finished()}
        is_asked = may_follow and not self.scratch["is set-up",]
        if is_asked and self.later_reading("last_round", place.rules) == "played_out":
            self.state |= {("finished", seat): 1 for seat in who}
            return self.verb_end_turn(place)
        return self.finish(who)

    def verb_nobody_wins(self, place):
        self.finish([])


class _WithPieces(Pieces, Machine):
    pass
