"""Shortens a failure, and makes sure that it repeats on an engine that has just started.

A failure may need several games: earlier ones that fix a reading, or leave something in the engine.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, product

from ..engines.protocol import Broke, OutOfTime
from .fixture import Fixture
from .match import GameScript, Match
from .shortcuts import by_the_shortest_way, shortcuts

_SHORT_GAME, _LONG_GAME = 8, 50
INPUTS = 8000  # for the search for shortcuts; each way of cutting gets a third as many


@dataclass(frozen=True)
class FailingGames:
    """Games of which the last fails. `repeats` is False if a fresh engine played them all by the rules."""

    games: tuple[Match, ...]
    repeats: bool = True

    @property
    def scripts(self) -> list[GameScript]:
        return [game.script for game in self.games]

    @property
    def size(self) -> tuple[int, ...]:
        return len(self.games), *self.scripts[-1].size, sum(script.size[0] for script in self.scripts)


def shrink(fixture: Fixture, failed: Match, telling: Sequence[GameScript], inputs: int) -> FailingGames:
    """`failed` is the fixture's latest game, and `telling` are the earlier ones that ruled out readings."""
    if isinstance(failed.failure, Broke) and failed.failure.hung:
        return FailingGames((failed,))  # each try would cost the whole time limit
    shrinker, earlier = _Shrinker(fixture, FailingGames((failed,)), inputs), fixture.history[:-1]
    lately = sum(spent <= inputs for spent in accumulate(max(each.size) for each in reversed(earlier)))
    with suppress(OutOfTime):
        shrinker.run([(), tuple(telling), tuple(earlier[-1:]), tuple(earlier[len(earlier) - lately :])])
    return shrinker.best


class _Shrinker:
    def __init__(self, fixture: Fixture, first: FailingGames, inputs: int) -> None:
        self._fixture, self.best = fixture, first
        self._kind = type(first.games[-1].failure)
        self._restart, self._inputs, self._stop_at = True, inputs, 0
        self._tried: set[tuple[GameScript, ...]] = set()

    def run(self, preludes: Sequence[tuple[GameScript, ...]]) -> None:
        last = self.best.scripts[-1]
        attempts = (self._failure([*prelude, last], restart=True) for prelude in dict.fromkeys(preludes))
        if (repeated := next(filter(None, attempts), None)) is None:
            self.best = replace(self.best, repeats=False)
            return
        self.best = repeated
        self._drop_games()
        self._go_the_shortest_way()
        # Restarting is slow, so do without it unless the engine proves to carry something from game to game.
        for self._restart in (False, True):
            safe, self._tried = self.best, set()
            self._cut_turns()
            cut = self.best
            self._take_shortcuts()
            if self.best is not cut:
                self._cut_turns()
            self._cut_inputs()
            if self._restart or self._failure(self.best.scripts, restart=True):
                return
            self.best = safe

    def _drop_games(self) -> None:
        self._grant()
        size = len(self.best.games) // 2
        while size and self._may_go_on():
            at = 0
            while at + size < len(scripts := self.best.scripts) and self._may_go_on():
                at += 0 if self._accept([*scripts[:at], *scripts[at + size :]]) else size
            size //= 2

    def _go_the_shortest_way(self) -> None:
        """Each cut of a long game is dear to try, so it is first made short."""
        *before, last = self.best.games
        if last.script.size[0] > _LONG_GAME and last.referee.hypotheses:
            script = by_the_shortest_way(self._fixture.game, last, self._fixture.settings)
            self._accept([*(game.script for game in before), script])

    def _take_shortcuts(self) -> None:
        self._grant(share=1)
        if not self.best.games[-1].referee.hypotheses:
            return
        before = self.best.scripts[:-1]
        for script in shortcuts(self._fixture.game, self.best.games[-1], self._fixture.settings):
            if not self._may_go_on() or self._accept([*before, script]):
                return

    def _cut_turns(self) -> None:
        """Cuts whole rounds first, because the other turns then stay with their players."""
        self._grant()
        for back in range(1, len(self.best.games) + 1):
            if back > len(self.best.games):
                return
            script = self.best.scripts[-back]
            rounds = [script.players << power for power in range(script.size[0].bit_length(), -1, -1)]
            for size in (*rounds, 1):
                self._cut(back, size)

    def _cut(self, back: int, size: int) -> None:
        end = len(self.best.scripts[-back].turns) if back <= len(self.best.games) else 0
        while end > size and back <= len(scripts := self.best.scripts) and self._may_go_on():
            turns = scripts[-back].turns
            end = min(end, len(turns) - (back == 1))
            if end > size:
                scripts[-back] = replace(scripts[-back], turns=turns[: end - size] + turns[end:])
                end -= size if self._accept(scripts) else max(size // 2, 1)

    def _cut_inputs(self) -> None:
        """Takes detours, such as a tie that is rolled again, out of a short game."""
        self._grant()
        players, turns = self.best.scripts[-1].players, len(self.best.scripts[-1].turns)
        for number, size in product(range(turns if turns <= _SHORT_GAME else 0), sorted({players, 2})[::-1]):
            at = 0
            while self._may_go_on():
                *earlier, last = self.best.scripts
                if number >= len(last.turns) or at + size >= len(turn := last.turns[number]):
                    break
                cut = (*last.turns[:number], turn[:at] + turn[at + size :], *last.turns[number + 1 :])
                at += not self._accept([*earlier, replace(last, turns=cut)])

    def _accept(self, scripts: list[GameScript]) -> bool:
        if tuple(scripts) in self._tried:
            return False
        self._tried.add(tuple(scripts))
        case = self._failure(scripts, restart=self._restart)
        if case is None or case.size >= self.best.size:
            return False
        self.best = case
        return True

    def _failure(self, scripts: Sequence[GameScript], *, restart: bool) -> FailingGames | None:
        games = self._fixture.perform(scripts, restart=restart)
        failure = games[-1].failure
        if isinstance(failure, Broke) and failure.hung:
            self._stop_at = 0
            return None
        same = type(failure) is self._kind and games[-1].script.players == scripts[-1].players
        return FailingGames(tuple(games)) if same else None

    def _grant(self, share: int = 3) -> None:
        self._stop_at = self._fixture.work + self._inputs // share

    def _may_go_on(self) -> bool:
        return self._fixture.work < self._stop_at
