"""Shorter games that meet the same goals as the last turn of a failing one.

Cutting turns out of a game moves every piece after the cut, so it seldom keeps a fault. These searches go
the other way: they build games from the set-up, one turn longer at a time.
"""

from collections.abc import Iterator

import numpy as np

from ...model.board import Label
from ...model.game import Game
from ...model.interpret import Run
from ...model.kernels import Ints, ints
from ...model.native import Path, explore
from ...model.native.packing import pack
from ...model.native.stateset import ABSENT, find, state_set_of
from ...model.native.status import BETWEEN
from ...model.trace import start
from ...proofs.jobs import Settings
from ..referee.hypotheses import Hypothesis
from .atlas import SHORT, atlas_of
from .coverage import survey_of, turns_of
from .match import GameScript, Match
from .scout import Scout

_NEAREST, _ALIKE, _OTHERS = 8, 40, 120  # games of each length
_STATES, _TRIES = 400, 20_000  # at each length, for the nearest
_MOST_TRIES_A_STATE = 400

_Turns = tuple[tuple[Label, ...], ...]


def shortcuts(game: Game, failed: Match, settings: Settings) -> Iterator[GameScript]:
    """Games worth trying on the engine, the shortest first."""
    players, hypothesis = failed.script.players, failed.referee.hypotheses[0]
    if hypothesis.turns > 1:
        search = _ShortcutSearch(game, players, hypothesis, settings)
        for length in range(1, hypothesis.turns):
            yield from (GameScript(players, turns) for turns in search.games(length))


def by_the_shortest_way(game: Game, failed: Match, settings: Settings) -> GameScript:
    """A shortest game to the latest of this one's states that a search reaches, and then the rest of it."""
    script, failing = failed.script, failed.referee.hypotheses[0]
    readings, scout = failing.readings.plainest(), Scout(game, script.players, settings.seed)
    graph = explore(scout.machine, readings, most_states=settings.budget.way_to_a_failure)
    known, key = state_set_of(graph.keys), ints(scout.machine.packing.words)
    run, only = start(game, script.players, readings), failing.readings.matching(readings)
    ways = []
    for turn in _between_turns(run, failing.turns, list(reversed(failing.inputs))):
        scout.stand_at(run, only)
        if pack(scout.machine.packing, scout.trial.before, key) and (node := find(known, key)) != ABSENT:
            ways.append((turn - int(graph.depth[node]), turn, node))
    saved, turn, node = max(ways, key=lambda way: way[0], default=(0, 0, 0))
    if saved <= 0:
        return script
    opening = turns_of(game, script.players, readings, graph.path_to(node))
    return GameScript(script.players, (*opening, *script.turns[turn + 1 :]))


class _ShortcutSearch:
    def __init__(self, game: Game, players: int, failing: Hypothesis, settings: Settings) -> None:
        self._game, self._players, self._readings = game, players, failing.readings.plainest()
        self._only, fixed = failing.readings.matching(self._readings), tuple(self._readings.items())
        self._scout = scout = Scout(game, players, settings.seed)
        self._atlas = atlas_of(game, players, fixed, settings.seed, settings.effort)
        self._graph = graph = survey_of(scout.machine, fixed, settings.effort).graph
        before, inputs = _last_turn(start(game, players, self._readings), failing)
        scout.stand_at(before, self._only)
        scout.follow(inputs)
        wanted = scout.features.found[: scout.features.count].copy()
        scout.met[:], scout.met[wanted] = 1, 0  # so the best turn is the most like the failing one
        edges = dict.fromkeys(
            graph.first_hits[hit] for hit in scout.trial.run.hits if hit in graph.first_hits
        )
        self._shortest = list(map(graph.path_through, edges))
        # The fault may also show in quite another way, so whatever is new in a short game is tried as well.
        self._alike, self._others = self._finders(wanted), self._finders(np.flatnonzero(self._atlas.finder))

    def games(self, length: int) -> Iterator[_Turns]:
        yield from (self._along(path) for path in self._shortest if path.turns == length)
        yield from self._nearest(length) if length <= SHORT else ()
        turns = self._alike[self._atlas.length(self._alike) == length][:_ALIKE].tolist()
        turns += self._others[self._atlas.length(self._others) == length][
            : _OTHERS * (length <= SHORT)
        ].tolist()
        yield from map(self._from_the_atlas, dict.fromkeys(turns))

    def _nearest(self, length: int) -> Iterator[_Turns]:
        """From states that the breadth-first search has reached, the turns most like the failing one."""
        graph, scout, found = self._graph, self._scout, list[tuple[int, int, tuple[Label, ...]]]()
        nodes = np.flatnonzero((graph.depth == length - 1) & (graph.status == BETWEEN))
        nodes = nodes[:: len(nodes) // _STATES + 1].tolist()
        scout.trial.is_set_up = False
        for node in nodes:
            scout.trial.before[:] = graph.run_at(node).state
            worth = scout.play_best(
                node * _MOST_TRIES_A_STATE, min(_TRIES // len(nodes), _MOST_TRIES_A_STATE)
            )
            found.append((-worth, node, scout.inputs))
        for _, node, inputs in sorted(found)[:_NEAREST]:
            yield *self._along(graph.path_to(node)), inputs

    def _along(self, path: Path) -> _Turns:
        return turns_of(self._game, self._players, self._readings, path)

    def _from_the_atlas(self, turn: int) -> _Turns:
        turns, run = list[tuple[Label, ...]](), None
        for luck in self._atlas.game(turn):
            self._scout.stand_at(run, self._only)
            self._scout.follow(luck)
            turns.append(self._scout.inputs)
            run = self._scout.state()
        return tuple(turns)

    def _finders(self, features: Ints) -> Ints:
        """The atlas's turns that first showed these, those that showed the most first."""
        finder, worth = self._atlas.finder, self._atlas.worth
        features = features[finder[features] > 0]
        turns, places = np.unique(finder[features].astype(np.int64) - 1, return_inverse=True)
        ranked: Ints = turns[np.argsort(-np.bincount(places, worth[features]), kind="stable")]
        return ranked


def _last_turn(run: Run, hypothesis: Hypothesis) -> tuple[Run, list[Label]]:
    """The failing game before its last turn, and the inputs of that turn."""
    pending = list(reversed(hypothesis.inputs))
    for _ in _between_turns(run, hypothesis.turns, pending):
        pass
    return run, pending[::-1]


def _between_turns(run: Run, turns: int, pending: list[Label]) -> Iterator[int]:
    """Plays the set-up, as turn 0, and the turns after it, with the inputs from the end of `pending`."""
    for turn in range(turns):
        if turn:
            run.begin_turn()
        while run.need:
            run.give(pending.pop())
        yield turn
