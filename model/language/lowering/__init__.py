"""The pass that lowers typed rules and the prelude to steps: the set-up, the turn and their ways out."""

from ...game import Action, Game
from ...optimise import Cfg
from ...system import AT, Boundary, End, Kind, Sort
from ...terms import Const, Load
from ..errors import CodeError
from ..prelude import Prelude
from ..size import TooMuchCode
from ..typecheck import TypedRules
from . import intrinsics, operations, picks, pieces, state  # noqa: F401 (they fill the table of primitives)
from .claims import for_each_seat, state_claims
from .code import Lowering
from .symbols import Symbols


def lower(
    game: Game,
    rules: TypedRules,
    prelude: Prelude,
    players: int,
    open_questions: frozenset[str],
    *,
    events: bool,
    any_board: bool,
    play: bool = True,
) -> Cfg:
    """Raises `CodeError` or `TooMuchCode` for what only unrolling shows."""
    symbols = Symbols(game, rules, players, open_questions, any_board, prelude.words)
    lowering = Lowering(symbols, rules, prelude, events=events)
    boundary, end = _lay_play(lowering) if play else _lay_nothing(lowering)
    claims = state_claims(lowering)
    with lowering.cfg.at(lowering.cfg.label()):
        lowering.call("offer_lemmas", lowering.site().but(is_play=False))
    hints = [summary.value for hint in rules.hints for summary in for_each_seat(lowering, hint)]
    del lowering.frames  # they refer back, and only the garbage collector could then free the steps
    return Cfg(
        players=players,
        variables=symbols.variables,
        scratch=lowering.cfg.scratch,
        tables=symbols.tables.entries,
        steps=lowering.cfg.steps,
        boundary=boundary,
        end=end,
        readings=symbols.readings,
        claims=claims,
        hints=(*lowering.hints, *hints),
        rules=rules.lines,
        corners=symbols.corners,
        covers_every_board=symbols.tables.covers_every_board,
        in_play=symbols.in_play,
        spaces=symbols.board.sort if symbols.board else Sort(),
    )


def rehearse(game: Game, rules: TypedRules, prelude: Prelude) -> list[CodeError | TooMuchCode]:
    """Unrolls each rule once and lays no step, to find at load time what `lower` would refuse."""
    symbols = Symbols(game, rules, max(game.players), game.unsettled, False, prelude.words)
    lowering = Lowering(symbols, rules, prelude, events=True)
    lowering.cfg.cursor = None
    claimed = [*(each.test for conjuncts in rules.claims.values() for each in conjuncts), *rules.hints]
    errors: list[CodeError | TooMuchCode] = []
    for function in (*rules.dos.values(), *rules.conditions.values(), *claimed):
        try:
            if function in claimed:
                for_each_seat(lowering, function)
            else:
                lowering.inline(function, {}, lowering.site())
        except CodeError as error:
            errors.append(error)
        except TooMuchCode as error:
            return [*errors, error]
    return errors


def _lay_nothing(lowering: Lowering) -> tuple[int, int]:
    cfg = lowering.cfg
    boundary = cfg.cursor or 0
    cfg.emit(Boundary)
    end = cfg.cursor or 0
    cfg.finish(End())
    return boundary, end


def _lay_play(lowering: Lowering) -> tuple[int, int]:
    cfg, game, site = lowering.cfg, lowering.symbols.game, lowering.site()
    boundary, turn_is_over, cards_are_away = cfg.label(), cfg.label(), cfg.label()

    def play(opening: str, action: Action | None) -> None:
        lowering.call(opening, site)
        if action:
            lowering.inline(lowering.rules.dos[action.path], {}, site.but(place=action.path))
        cfg.goto(turn_is_over)

    def discard_all() -> None:
        for frame in range(1, len(lowering.frames.opened) + 1):
            lowering.call("discard_played", site.but(frame=frame))

    if lowering.symbols.tables.free:
        _free_the_board(lowering)
    play("begin_game", game.setup)
    cfg.cursor = boundary
    cfg.emit(Boundary)
    play("begin_turn", game.turn)

    cfg.cursor = cards_are_away
    if lowering.symbols.usage.verbs & {"end_turn", "choose"} or lowering.symbols.plays_rounds_out:
        lowering.call("settle_after_cut", site)
    cfg.goto(turn_is_over)
    cfg.cursor = turn_is_over
    lowering.call("finish_turn", site)
    cfg.goto(boundary)
    lowering.frames.build()

    cfg.cursor = lowering.turn_is_cut
    discard_all()
    cfg.goto(cards_are_away)
    cfg.cursor = lowering.game_is_over
    discard_all()
    lowering.call("finish_game", site)
    end = cfg.cursor or 0
    cfg.finish(End())
    return boundary, end


def _free_the_board(lowering: Lowering) -> None:
    """The start, the goal, each deck's mix and each assumed supply are drawn from all that they could be."""
    symbols, cfg = lowering.symbols, lowering.cfg
    if board := symbols.board:
        if isinstance(board.start, Load):
            cfg.assign(board.start, symbols.tables.anything(board.first, board.last))
        if isinstance(board.goal, Load):
            cfg.assign(board.goal, symbols.tables.anything(board.first + board.layout.is_track, board.last))
        for seat in range(symbols.players):
            cfg.assign(Load(AT, (Const(seat),)), board.start)
    for mix in (variable for variable in symbols.variables.values() if variable.kind is Kind.MIX):
        stock = Kind.PILE if mix.table in symbols.game.decks else Kind.SUPPLY
        for cell in mix.cells:
            cfg.assign(cell, symbols.tables.anything(0, mix.high))
            cfg.assign(Load(stock.of(mix.table), cell.index), cell)
