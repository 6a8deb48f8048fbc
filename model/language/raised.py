"""Which of the standard questions a game's verbs and tables can raise."""

import ast
from collections.abc import Iterable

from ..board import Board
from ..game import Code, Game
from ..standard import questions_for
from .syntax import called_name, folded, nodes_in, statements_of

_PLACING = ("chain", "occupied", "occupied_when", "bumped")
_QUESTIONS_OF_VERB = {
    "move": ("overshoot", "before_start", "backward", *_PLACING),
    "go_to": _PLACING,
    "swap": _PLACING,
    "draw": ("empty_deck",),
    "take": ("duplicate", "full_hand", "empty_supply"),
    "give": ("duplicate", "full_hand"),
    "choose": ("no_choice",),
    "highest": ("tie",),
    "deal": ("empty_deck",),
    "refill": ("empty_deck",),
    "pay": ("cannot_pay",),
    "collect": ("empty_bank",),
    "win_by": ("tied_score",),
}
_TAKING_CARDS = ("draw", "deal", "refill", "shuffle")
_LOOPS = (ast.For, ast.While, ast.ListComp, ast.GeneratorExp)
_OF_SEVERAL_PIECES = ("own_piece", "blockade", "must_enter", "must_capture", "lane_jump")


def questions_raised(game: Game, verbs: frozenset[str], names: set[str]) -> tuple[str, ...]:
    """With the game's own, and those that its rules name."""
    used = {question for verb in verbs for question in _QUESTIONS_OF_VERB.get(verb, ())}
    if all(items.hold is None for items in game.items.values()):
        used.discard("full_hand")
    if game.board and game.board.goal_needs:
        used.add("goal_standing")
    if game.board and "move" in verbs:
        if not game.board.layout.is_track:
            used |= {"u_turn", "dead_end"}
        elif game.board.goal_needs or any("wins" in code.text for _, code in statements_of(game)):
            used.add("dead_end")
    if game.board and game.board.layout.is_loop:
        used -= {"before_start", "u_turn", "dead_end"}
    if game.board and game.format > 1:
        used |= _of_moves(game, game.board.layout, verbs, used)
    if game.format > 1:
        used |= _of_turns_and_cards(game, verbs)
    if game.pieces and game.board:
        used = _with_pieces(game, game.board.layout, verbs, used)
    if not (game.money and game.money.total):
        used.discard("empty_bank")
    if "occupied" in used and game.format > 1 and _can_be(game, "occupied", "bump"):
        used.add("knock_on")
    standard = questions_for(game.features)
    return tuple(
        name for name in game.questions if name in used or folded(name) in names or name not in standard
    )


def _of_moves(game: Game, board: Board, verbs: frozenset[str], used: set[str]) -> set[str]:
    groups, moves = game.spaces.values(), "move" in verbs
    faces = (face for source in (*game.dice.values(), *game.decks.values()) for face in source.faces)
    of_cards, of_spaces = (_calls(game, (each.do for each in tables)) for tables in (faces, groups))
    card_walks, space_walks = ("move" in map(called_name, calls) for calls in (of_cards, of_spaces))
    has_effects = bool(board.jumps) or any(group.do for group in groups)
    has_passing = any(group.passing and group.do for group in groups)
    stops = {space for group in groups if group.stop for space in group.at}
    may_pause = any(group.do and stops.intersection(group.at) for group in groups)
    has_needs = bool(game.board and game.board.goal_needs)
    turning = (("overshoot", "bounce"), ("dead_end", "turn_round"))
    applies = {
        "bounce_space": has_effects and any(q in used and _can_be(game, q, r) for q, r in turning),
        "loop_back": moves and board.is_loop and not game.pieces,
        "none_ahead": "next_in" in verbs and not board.is_loop,
        "card_space": has_effects and not {"move", "go_to"}.isdisjoint(map(called_name, of_cards)),
        "card_stops": card_walks and stops,
        "card_passes": card_walks and has_passing,
        "card_wins": any(_may_win(call, board) for call in of_cards),
        "card_way": card_walks,
        "space_stops": space_walks and stops,
        "space_passes": space_walks and has_passing,
        "space_wins": any(_may_win(call, board) for call in of_spaces),
        "after_stop": moves and may_pause,
        "early_goal": moves and has_needs,
        "last_on_the_way": moves and has_needs and (has_passing or may_pause),
        "jump_back": board.jumps,
        "jump_passes": has_passing and (board.jumps or "go_to" in verbs),
    }
    raised = {question for question, does in applies.items() if does}
    may_not_win = any(_can_be(game, question, "no") for question in raised & {"card_wins", "space_wins"})
    return raised | ({"dead_end"} if moves and board.is_track and may_not_win else set())


def _of_turns_and_cards(game: Game, verbs: frozenset[str]) -> set[str]:
    in_play = _calls(
        game, (c for path, c in statements_of(game) if not path.startswith(("setup", "actions.")))
    )
    called, has_rivals = set(map(called_name, in_play)), max(game.players) > 1
    extras = [call for call in in_play if called_name(call) == "next_turn"]
    turn = nodes_in(game.turn.do)
    in_loops = (part for node in turn if isinstance(node, _LOOPS) for part in ast.walk(node))
    is_straight = "next_turn" not in map(called_name, in_loops)
    is_once = len(extras) == 1 and is_straight and "next_turn" in map(called_name, turn)
    of_cards = [card.do for deck in game.decks.values() for card in deck.faces if card.do]
    takes_cards = any(called_name(call) in _TAKING_CARDS for call in _calls(game, of_cards))
    reshuffle = game.questions["in_reshuffle"]
    is_named = reshuffle.declared or _is_local(game, reshuffle.id) or "no" not in reshuffle.readings
    applies = {
        "extra_and_miss": verbs >= {"skip", "next_turn"},
        "two_extras": has_rivals and extras and not is_once,
        "third_extra": has_rivals and extras,
        "last_round": has_rivals and "win" in called,
        "later_tie": has_rivals and "highest" in called,
        "in_reshuffle": takes_cards or (of_cards and is_named),
        "dropout_leaves": "drop_out" in verbs
        and (game.money or game.items or any(deck.has_hands for deck in game.decks.values())),
    }
    return {question for question, does in applies.items() if does}


def _calls(game: Game, rules: Iterable[Code | None]) -> list[ast.Call]:
    """In these rules, and in the actions that they call."""
    unread = {folded(name): action.do for name, action in game.actions.items()}
    waiting, found = list(dict.fromkeys(filter(None, rules))), list[ast.Call]()
    while waiting:
        calls = [node for node in nodes_in(waiting.pop()) if isinstance(node, ast.Call)]
        waiting += filter(None, (unread.pop(folded(called_name(call) or ""), None) for call in calls))
        found += calls
    return found


def _may_win(call: ast.Call, board: Board) -> bool:
    match called_name(call), call.args:
        case "move", [ast.UnaryOp(ast.USub(), ast.Constant()), *_] if board.is_track:
            return False
    return board.goal is not None and called_name(call) in ("move", "go_to", "swap")


def _is_local(game: Game, question: str) -> bool:
    return any(question in getattr(table, "rules", ()) for table in game.tables())


def _can_be(game: Game, question: str, reading: str) -> bool:
    """Anywhere. A place's own rule names a reading, or the question that decides it there."""
    settings = {question, *(getattr(table, "rules", {}).get(question) for table in game.tables())}
    return reading in settings or any(
        reading in q.readings for q in game.questions.values() if q.id in settings
    )


def _with_pieces(game: Game, board: Board, verbs: frozenset[str], used: set[str]) -> set[str]:
    if verbs & {"move", "movable", "target"}:
        used |= {"overshoot", "occupied", "must_move"}
        used |= {"enter_onto"} if any(table.enter for table in game.pieces.values()) else set()
        used |= {"unused_roll"} if "next_turn" in verbs else set()
        used |= set() if game.has_one_piece_each else set(_OF_SEVERAL_PIECES)
    used |= {"stack"} if "occupied" in used else set()
    used -= set() if board.has_forks else {"u_turn", "dead_end"}
    used -= set() if board.routes else {"lane_jump"}
    if all(table.shared for table in game.pieces.values()):
        used -= {"occupied", "occupied_when", "bumped", "must_capture", "stack", "enter_onto"}
    return used
