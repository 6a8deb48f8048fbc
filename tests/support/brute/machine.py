"""One game in progress: statements, turns, and the pauses at which it can be looked at."""

import ast
from typing import NamedTuple

from .expressions import ARITHMETIC, Effect, Scope, number, single
from .moves import Moves
from .rulebook import statements
from .table import MOST_MISSED_TURNS, Place, TooBig

_TASKS_BEFORE_WATCHING_FOR_A_CYCLE = 60
_MOST_FORCED_TASKS = 20_000


class Loop(NamedTuple):
    """A `for` loop with the values that it has left, or a `while` loop."""

    node: ast.stmt
    values: tuple = ()


class Frame(NamedTuple):
    """A `do` in progress. `results` holds the calls that its first statement has already played."""

    todo: tuple
    place: Place
    names: tuple = ()
    results: tuple = ()


class Machine(Moves):
    """Pauses with `status` input, between, ended, endless or halted, as the package's interpreter does."""

    def __init__(self, book, players, readings=None):
        super().__init__(book, players, readings)
        self._begin(book.data.get("setup", {}).get("do", "pass"), following=1)

    def begin_turn(self):
        assert self.status == "between"
        return self._begin(self.book.data["turn"]["do"], following=self.player % len(self.seats) + 1)

    def give(self, label):
        assert label in dict(self.need.options)
        self.tasks.append((*self.tasks.pop(), label))
        return self._run()

    def _begin(self, do, following):
        self.scratch = {("began", seat): space for seat, space in enumerate(self.positions, 1)}
        self.scratch["next",] = following
        self.perform(do, Place(self.player))
        return self._run()

    def _run(self):
        self.status, self.need, seen = None, None, set()
        for done in range(_MOST_FORCED_TASKS):
            name, *arguments = self.tasks.pop() if self.tasks else ("pass_play",)
            getattr(self, name)(*arguments)
            if self.status is None and done > _TASKS_BEFORE_WATCHING_FOR_A_CYCLE:
                if (key := self.key()) in seen:
                    self.status = "endless"
                seen.add(key)
            if self.status:
                if self.status != "input":
                    self.halt(self.status)
                return self.status
        raise TooBig("a turn goes on and on")

    def pass_play(self):
        seat = self.scratch["next",]
        while self.state["skips", seat]:
            self.state["skips", seat] -= 1
            seat = seat % len(self.seats) + 1
        self.state["turn",], self.status = seat, "between"

    def perform(self, do, place, names=()):
        self.later("execute", Frame(statements(do), place, names))

    def resume(self, frame, call):
        value, self.result = self.result, 0
        self.execute(frame._replace(results=(*frame.results, (call, value))))

    def execute(self, frame):
        statement = frame.todo[0]
        scope = Scope(self, frame.place, dict(frame.names), dict(frame.results))
        try:
            todo = self._statement(statement, scope, frame.todo[1:])
        except ZeroDivisionError:
            self.halt()
        except Effect as effect:
            self._play(
                effect, frame, whole=isinstance(statement, ast.Expr) and statement.value is effect.call
            )
        else:
            if todo:
                self.later("execute", Frame(todo, frame.place, tuple(scope.names.items())))

    def _play(self, effect, frame, whole):
        name, place = effect.call.func.id, frame.place
        if name == "choose" and not effect.arguments[0]:
            if self.reading("no_choice", place.rules) == "end_turn":
                self.verb_end_turn(place)
            return
        if not whole:
            self.later("resume", frame, effect.call)
        elif frame.todo[1:]:
            self.later("execute", Frame(frame.todo[1:], place, frame.names))
        if action := self.book.actions.get(name):
            self.perform(
                action["do"], place, tuple(zip(action.get("takes", []), effect.arguments, strict=True))
            )
        else:
            getattr(self, f"verb_{name}")(place, *effect.arguments, **effect.keywords)

    def _statement(self, statement, scope, rest):
        """Does one statement, and gives what is then left to do."""
        match statement:
            case ast.Expr(value):
                scope.value(value)
            case ast.Assign([target], value):
                self._assign(scope, target, scope.value(value))
            case ast.AugAssign(target, operation, value):
                change = number(scope.value(value))
                self._assign(scope, target, ARITHMETIC[type(operation)](scope.value(target), change))
            case ast.If(test, body, otherwise):
                return (*(body if scope.value(test) else otherwise), *rest)
            case ast.While(test, body) | Loop(ast.While(test, body)):
                loop = statement if isinstance(statement, Loop) else Loop(statement)
                return (*body, loop, *rest) if scope.value(test) else rest
            case ast.For():
                return (Loop(statement, scope.value(statement.iter)), *rest)
            case Loop(node, values) if values:
                scope.names[node.target.id] = values[0]
                return (*node.body, Loop(node, values[1:]), *rest)
            case ast.Break() | ast.Continue():
                loop = next(index for index, later in enumerate(rest) if isinstance(later, Loop))
                return rest[loop + isinstance(statement, ast.Break) :]
            case ast.Return(value):
                self.result = scope.value(value) if value else 0
                return ()
        return rest

    def _assign(self, scope, target, value):
        if (key := scope.counter_key(target)) is None:
            scope.names[target.id] = value
            return
        low, high = self.book.counters[key[0].removeprefix("counter.")]["range"]
        if not low <= number(value) <= high:
            self.halt()
            return
        with self.watching_the_goal():
            self.state[key] = number(value)

    def verb_choose(self, place, options, who=None, name="choice"):
        self.choice(name, who or place.me, map(single, options), "answer")

    def verb_skip(self, place, turns, who=None):
        self.state["skips", who or place.me] += number(turns)
        if self.state["skips", who or place.me] > MOST_MISSED_TURNS:
            raise TooBig("missed turns pile up")

    def verb_next_turn(self, place, who=None):
        self.scratch["next",] = who or place.me

    def verb_end_turn(self, place):
        """Cards are still discarded, and pieces still come to rest."""
        pending, self.tasks = self.tasks, []
        for name, *arguments in pending:
            if name in ("discard", "rest"):
                self.later(name, *arguments)
            elif name in ("enter", "travel"):
                self.later("rest", arguments[0], getattr(arguments[1], "landing", arguments[1]))
                self.landed.add(self.state["at", arguments[0]])

    def verb_win(self, place, who=None):
        self.finish(who if isinstance(who, tuple) else [who or place.me])

    def verb_nobody_wins(self, place):
        self.finish([])
