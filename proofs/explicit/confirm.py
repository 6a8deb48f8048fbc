"""Replays a sighting in the interpreter and judges it afresh, so that no false game is ever shown."""

from dataclasses import replace
from typing import NamedTuple

from ...model.errors import InternalError
from ...model.game import Game, Readings
from ...model.interpret import Run, arrivals, turn_can_end
from ...model.native import Path
from ...model.system import System
from ...model.trace import IllegalTrace, Trace, replay, start
from ..aims import Aim
from .sightings import Sighting, play_on

_MOST_STATES_IN_A_TURN = 10_000_000
_MOST_SPINS = 64


class Confirmed(NamedTuple):
    trace: Trace
    detail: str


def confirm(
    game: Game, system: System, readings: Readings, aim: Aim, sighting: Sighting, most_states: int
) -> Confirmed:
    """The aim is judged in `system`, which has the claims. `most_states` is for all that can follow."""
    players = system.players
    path = sighting.path
    try:
        run = play_on(start(game, players, readings), path)
        if sighting.spin:
            return _spinning(game, readings, run, sighting)
        judged = play_on(Run(system, readings), path)
        trace = replay(game, players, readings, path.inputs, path.turns)
        trace = trace.looping() if sighting.loops else trace
    except (IllegalTrace, ValueError) as error:
        raise InternalError(f"a game found by {sighting.method} does not replay: {error}") from error
    if run.status == "input" and turn_can_end(run, _MOST_STATES_IN_A_TURN) is False:
        trace = _with_endless_turn(trace)
    if (detail := _judge(aim, judged, trace, most_states)) is None:
        raise InternalError(f"a game found by {sighting.method} does not show '{aim.kind} {aim.about}'")
    return Confirmed(trace, detail)


def _judge(aim: Aim, run: Run, trace: Trace, most_states: int) -> str | None:
    """What the game shows, in words, or None if it does not meet the aim."""
    last = trace.last
    if aim.kind in ("holds", "fails"):
        if run.status not in ("between", "ended"):
            return None
        false = [clause.text for clause in run.system.claims[str(aim.about)] if not run.evaluate(clause.term)]
        if aim.kind == "holds":
            return None if false else ""
        return f"this clause fails: {false[0]}" if false else None
    if aim.kind == "spare_steps":
        who = next((each.details["who"] for each in last.happenings if each.kind == "spare_steps"), None)
        return None if who is None else f"player {who} wins with steps left over"
    if aim.kind == "corner":
        return (
            "" if any((each.kind, each.about) == ("corner", aim.about) for each in last.happenings) else None
        )
    if aim.kind == "status":
        return _stoppage(trace) if last.status == aim.about else None
    if last.endless:
        return f"{f'turn {len(trace.turns)}' if trace.turns else 'the set-up'} can never end"
    if aim.kind == "endless_game":
        return None if trace.loop_from is None else "the game comes back to a state that it has been in"
    if aim.kind != "no_finish" or last.status not in ("between", "halted", "stuck"):
        return None
    if (proviso := _trap(run, most_states)) is None:
        return None
    if last.range_passed:
        return f"this game fails only because {last.range_passed}; if that range is a guess, widen it"
    if last.status != "between":
        return f"{_stoppage(trace)}, so the game cannot end"
    turns = len(trace.turns) if trace.loop_from is None else trace.loop_from
    return (
        f"after {f'turn {turns}' if turns else 'the set-up'}, nothing that can happen ends the game{proviso}"
    )


def _stoppage(trace: Trace) -> str:
    faults = [each.about for each in trace.last.happenings if each.kind == "fault"]
    return f"play halts: {faults[-1]}" if faults else "the rules offer no next step"


def _trap(run: Run, most_states: int) -> str | None:
    """None if the game may end after all; else what must be said of how far the interpreter has looked."""
    new = (each.run for each in arrivals(run, across_turns=True, depth_first=True) if each.is_new)
    for count, following in enumerate(new):
        if following.status in ("ended", "limit"):
            return None
        if count >= most_states:
            return f" (of all that can follow, the interpreter looked again at the first {count:,} states)"
    return ""


def _spinning(game: Game, readings: Readings, run: Run, sighting: Sighting) -> Confirmed:
    """This run remembers more than the search did, for its events, so its state may recur only later."""
    keys: list[tuple[int, ...]] = []
    while run.key() not in keys:
        keys.append(run.key())
        for label in sighting.spin:
            run.give(label)
        if len(keys) > _MOST_SPINS:
            raise ValueError("the turn does not come back to an earlier state")
    path = Path(sighting.path.inputs + sighting.spin * len(keys), sighting.path.turns)
    trace = replay(game, run.system.players, readings, path.inputs, path.turns)
    repeated = len(sighting.spin) * (len(keys) - keys.index(run.key()))
    trace = _with_endless_turn(trace, len(trace.last.inputs) - repeated)
    return Confirmed(trace, "the same inputs can keep one turn going for ever")


def _with_endless_turn(trace: Trace, repeats_from: int | None = None) -> Trace:
    last = replace(trace.last, status="endless", repeats_from=repeats_from)
    if not trace.turns:
        return replace(trace, setup=last)
    before = (trace.setup, *trace.turns)[-2]
    return replace(trace, turns=(*trace.turns[:-1], last.never_ending(before)))
