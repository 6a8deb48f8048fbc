"""What a proved claim leans on, of the facts that the file assumes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ...model.board import Label
from ...model.errors import BadInput
from ...model.game import BoardTable, Game, Table
from ...model.interpret import Run
from ...model.language.geography import ANY_BOARD_SIZE
from ...model.native import Path
from ...model.standard import BUILT_IN_CLAIMS
from ...model.system import Fault, System
from ...model.trace import start
from ..results import OtherBoard
from ..search.aims import ENDLESS_TURN, HALTED, Aim
from ..search.confirm import confirm
from ..search.sightings import Sighting

_LEFT_FREE = ("board", "spaces", "dice", "decks", "items")
_SMALL_TRACK, _MOST_RUNS = 12, 400
_STATUSES = {ENDLESS_TURN: "endless", HALTED: "halted"}


def still_assumed(game: Game, aim: Aim | None = None, system: System | None = None) -> tuple[str, ...]:
    """What a proof on any board rests on. That frees where a rule applies, and not what the rule says.

    The verbs alone keep up most built-in claims. Anything else also rests on each assumed rule.
    """
    is_own = aim is None or (aim.about in game.claims and aim.about not in BUILT_IN_CLAIMS)
    on_rules = is_own or aim == ENDLESS_TURN or (aim == HALTED and _checks_a_counter(game, system))
    return tuple(
        path
        for path, table in game.assumptions.items()
        if path.split(".")[0] not in _LEFT_FREE or (on_rules and _has_rules(table))
    )


def _checks_a_counter(game: Game, system: System | None) -> bool:
    """The compiler drops the check where a rule sets a counter to a plain number."""
    faults = (step.says for step in system.steps if isinstance(step, Fault)) if system else game.counters
    return any(says.split()[0] in game.counters for says in faults)


def _has_rules(table: Table) -> bool:
    parts = (getattr(table, name, None) for name in ("do", "hold", "goal_needs", "stop", "rules"))
    return any(parts) or any(map(_has_rules, getattr(table, "faces", ())))


def any_board_size(game: Game) -> int | None:
    return max(ANY_BOARD_SIZE, len(game.board.layout.spaces)) if game.board else None


def other_board(game: Game, players: int, aim: Aim) -> OtherBoard | None:
    """A made-up board on which a turn is endless or play halts, if one of a few small ones is."""
    game = game.settle(game.defaults)  # far less to compile
    for made_up, changes in _boards(game, game.board) if game.board and aim in _STATUSES else ():
        with suppress(BadInput):
            if path := _first_game(start(made_up, players), _STATUSES[aim]):
                shown = confirm(made_up, players, {}, aim, Sighting(path, "breadth-first search"))
                return OtherBoard(made_up, changes, shown.trace)
    return None


def _boards(game: Game, table: BoardTable) -> Iterator[tuple[Game, str]]:
    board = table.layout
    if not board.is_track:
        taken = {
            board.start,
            board.goal,
            *board.jumps,
            *(s for g in game.spaces.values() if g.do for s in g.at),
        }
        near = board.distances_to(board.start)
        plain = sorted((space for space in near if space not in taken), key=near.__getitem__)
        if len(plain) > 1 and game.defaults["chain"] == "act":
            jumps = {**board.jumps, plain[0]: plain[1], plain[1]: plain[0]}
            changes = f"{plain[0]} and {plain[1]} jump to each other"
            yield replace(game, board=replace(table, layout=replace(board, jumps=jumps))), changes
        return
    first = int(board.spaces[0])
    spaces, middle = tuple(range(first, first + _SMALL_TRACK + 1)), first + _SMALL_TRACK // 2 + 1

    def track(jumps: dict[Label, Label], acting: str | None) -> tuple[Game, str]:
        layout = replace(board, spaces=spaces, goal=spaces[-1], jumps=jumps)
        groups = {name: replace(g, at=(middle,) * (name == acting)) for name, g in game.spaces.items()}
        parts = [f"a jump from {origin} to {to}" for origin, to in jumps.items()]
        parts += [f"one {acting} space, on {middle}"] if acting else []
        changes = f"a track from {first} to {spaces[-1]}, with {' and '.join(parts)}"
        return replace(game, board=replace(table, layout=layout), spaces=groups, claims={}, hints={}), changes

    for name in [name for name, group in game.spaces.items() if group.do][:2]:
        yield from (track({middle - back: middle}, name) for back in (3, 2, 1, 4, 5))
    yield track({first + 2: middle, middle: first + 2}, None)


def _first_game(run: Run, status: str) -> Path | None:
    pending = [(run, Path((), 0))]
    for current, path in pending:
        if current.status == status:
            return path
        if current.status == "between" and len(pending) < _MOST_RUNS:
            (following := current.fork()).begin_turn()
            pending.append((following, Path(path.inputs, path.turns + 1)))
        for label in current.need.options if current.need and len(pending) < _MOST_RUNS else ():
            (following := current.fork()).give(label)
            pending.append((following, Path((*path.inputs, label), path.turns)))
    return None
