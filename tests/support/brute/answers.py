"""Verdicts, partings and odds, read off whole state graphs. Each may raise TooBig."""

import graphlib
import itertools
from collections import deque
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array, identity
from scipy.sparse.linalg import splu

from .explore import MOST_STATES, combinations, explore
from .running import holds
from .table import Halt, TooBig


class Parting(NamedTuple):
    """`turns` is the fewest in which two readings part, when the other questions are as in `only_if`."""

    status: str
    turns: int | None = None
    only_if: dict | None = None


class Odds(NamedTuple):
    """`win`, `nobody`, `endless` and `halted` do not overlap, but a shared win counts for each winner."""

    win: tuple
    nobody: float
    endless: float
    halted: float
    turns: float | None


def verdicts(book, players, readings=None):
    """`proved` or `refuted` for each claim that is made under these readings."""
    return judge(book, explore(book, players, readings))


def all_readings(book, players, most=MOST_STATES):
    """The same over all declared readings. A built-in claim counts only where it is made.

    If some combination has more than `most` states, it gives only the claims that it saw refuted.
    """

    def examine(readings):
        graph = explore(book, players, readings, most, part_will_do=True)
        return (judge(book, graph), graph.is_whole), graph.consulted

    findings = [finding for _, finding in combinations(book, book.declared, examine)]
    pairs = [pair for judged, _ in findings for pair in judged.items()]
    proved = dict(pairs) if all(is_whole for _, is_whole in findings) else {}
    return proved | {claim: verdict for claim, verdict in pairs if verdict == "refuted"}


def judge(book, graph):
    """The verdicts on a graph. Of a part of a game, it gives those that a game within that part shows."""
    first = graph.nodes[0]
    between = [graph.nodes[n] for n in graph.having("between")]
    true = {"in_range": not graph.having("halted")}
    if book.items or book.decks:
        true["items_conserved"] = all(_totals(node) == _totals(between[0]) for node in between)
    if "bank" in book.counters and book.money:
        purses = [(f"counter.{book.money}", seat) for seat in first.seats] + [("counter.bank",)]
        totals = {
            sum(node.state[purse] for purse in purses) for node in graph.nodes if node.status != "halted"
        }
        true["money_conserved"] = totals <= {book.counters["bank"]["range"][1]}
    if book.pieces:
        used = {space for seat in first.seats for space in first.route(seat)} & set(book.spaces)
        true["spaces_reachable"] = graph.landed >= used - {first.start(piece) for piece in first.everyone()}
        true["every_seat_can_win"] = {seat for node in graph.nodes for seat in node.winners} == set(
            first.seats
        )
        true["no_shared_spaces"] = not any(node.shares_a_space() for node in between)
        if book.goal is not None and first.reading("overshoot") != "win":
            true["exact_finish"] = not graph.spare_steps
    elif book.has_board:
        true["spaces_reachable"] = graph.landed | {book.start} == set(book.spaces)
        if first.reading("occupied") != "share":
            true["no_shared_spaces"] = not any(map(_shares_a_space, between))
        if book.goal is not None and first.reading("overshoot") != "win":
            true["exact_finish"] = not graph.spare_steps
    judged = [graph.nodes[n] for n in graph.having("between", "ended")]
    for name, table in book.claims.items():
        text, quantifier = (table["always"], all) if "always" in table else (table["reachable"], any)
        true[name] = quantifier(_is_true(node, text, seat) for node in judged for seat in first.seats)
    if graph.is_whole:
        true |= _liveness(graph)
    else:
        sought = {
            "spaces_reachable",
            "every_seat_can_win",
            *(name for name, table in book.claims.items() if "reachable" in table),
        }
        true = {claim: value for claim, value in true.items() if value == (claim in sought)}
    return {claim: "proved" if value else "refuted" for claim, value in true.items()}


def _is_true(node, text, seat):
    try:
        return holds(node, text, seat)
    except Halt:
        return False


def _liveness(graph):
    everything = set(range(len(graph.nodes)))
    return {
        "turn_ends": graph.reaching(graph.having("between", "ended", "halted")) == everything,
        "can_finish": graph.reaching(graph.having("ended")) == everything,
        "never_stuck": all(graph.edges[n] for n in graph.having("input", "between")),
        "every_game_ends": not graph.having("endless") and not _has_cycle(graph),
    }


def _has_cycle(graph):
    try:
        graphlib.TopologicalSorter({n: edges.values() for n, edges in enumerate(graph.edges)}).prepare()
    except graphlib.CycleError:
        return True
    return False


def _totals(node):
    totals = {}
    for (variable, *index), count in node.state.items():
        if variable.startswith(("held.", "supply.", "pile.", "discards.", "hand.")):
            thing = (variable.split(".", 1)[1], index[-1])
            totals[thing] = totals.get(thing, 0) + count
    return totals


def _shares_a_space(node):
    for space in node.positions:
        rules = node.book.space_rules[space]
        crowded = space != node.book.start and node.positions.count(space) > 1
        if crowded and node.reading("occupied", rules) != "share":
            return True
    return False


def question(book, players, name):
    """Whether the question matters under any readings of the other unsettled ones, defaults first."""
    others, partings = set(book.unsettled) - {name}, Partings(book, players)
    for readings, turns in combinations(book, others, lambda fixed: partings.shortest(name, fixed)):
        if turns is not None:
            return Parting("matters", turns, readings)
    return Parting("harmless")


def shortest_parting(book, players, name, others=None, between=None):
    """The fewest turns in which two of the readings `between` (default: all) part, or None."""
    return Partings(book, players).shortest(name, others or {}, between)[0]


class Partings:
    """Keeps each graph, since one game's questions need the same ones again and again."""

    def __init__(self, book, players, most=MOST_STATES):
        self.book, self.players, self.most, self.graphs = book, players, most, {}

    def _graph(self, readings):
        if (key := tuple((self.book.defaults | readings).values())) not in self.graphs:
            self.graphs[key] = explore(self.book, self.players, readings, self.most, part_will_do=True)
        if not self.graphs[key].is_whole:
            raise TooBig("too many states under some readings")
        return self.graphs[key]

    def shortest(self, name, others, between=None):
        """As `shortest_parting`, with the questions that were consulted."""
        graphs = []
        for reading in between or self.book.readings[name]:
            graphs.append(self._graph({**others, name: reading}))
            if name not in graphs[0].consulted:
                break
        lengths = {_turns_to_part(*pair) for pair in itertools.combinations(graphs, 2)} - {None}
        return min(lengths, default=None), dict.fromkeys(
            asked for graph in graphs for asked in graph.consulted
        )


def _turns_to_part(one, other):
    seen, pending = set(), deque([(0, 0, 0)])
    while pending:
        turns, a, b = pending.popleft()
        if (a, b) in seen:
            continue
        seen.add((a, b))
        if _seen_by_players(one.nodes[a]) != _seen_by_players(other.nodes[b]):
            return turns
        for label, following in one.edges[a].items():
            if label is None:
                pending.append((turns + 1, following, other.edges[b][label]))
            else:
                pending.appendleft((turns, following, other.edges[b][label]))
    return None


def _seen_by_players(node):
    if need := node.need:
        return need.kind, need.name, need.kind == "choice" and need.who, {label for label, _ in need.options}
    if node.status in ("endless", "halted"):
        return node.status
    return node.status, {
        key: value for key, value in node.state.items() if not key[0].startswith(("discards.", "history."))
    }


def odds(book, players, readings=None, most=MOST_STATES):
    """Exact odds when every choice is made at random."""
    graph = explore(book, players, readings, most)
    size, ended = len(graph.nodes), sorted(graph.having("ended"))
    rows, columns, chances = [], [], []
    for n in graph.reaching(graph.having("ended", "halted")):
        weights = dict(graph.nodes[n].need.options) if graph.nodes[n].need else {None: 1}
        for label, following in graph.edges[n].items():
            rows.append(n)
            columns.append(following)
            chances.append(weights[label] / sum(weights.values()))
    solver = splu((identity(size) - coo_array((chances, (rows, columns)), shape=(size, size))).tocsc())
    visits = solver.solve(np.eye(1, size)[0], trans="T")
    will_end = solver.solve(np.isin(np.arange(size), ended).astype(float))
    end, halted = float(visits[ended].sum()), float(sum(visits[n] for n in graph.having("halted")))
    turns = sum(visits[n] * will_end[n] for n in graph.having("between"))
    return Odds(
        win=tuple(
            float(sum(visits[n] for n in ended if s in graph.nodes[n].winners)) for s in graph.nodes[0].seats
        ),
        nobody=float(sum(visits[n] for n in ended if not graph.nodes[n].winners)),
        endless=max(0.0, 1 - end - halted),
        halted=halted,
        turns=float(turns / end) if ended else None,
    )
