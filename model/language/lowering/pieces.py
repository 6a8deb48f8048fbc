"""The primitives of games with pieces: who is acting, where a piece is, and what its route is like."""

from collections.abc import Callable

from ...game import Code, Pieces, SpaceGroup
from ...routes import Itinerary
from ...system import TURN
from ...terms import FALSE, TRUE, Const, Load, Term, all_of, apply, eq, implies, lt, negate
from .frames import Frame
from .intrinsics import holds
from .piece_tables import PieceTables
from .site import PRIMITIVES, Site, Thought, primitive
from .symbols import DEEPEST_FRAME
from .values import Entity, Member, Members, as_term, flag, listed

_OF_A_ROUTE: dict[str, Callable[[Itinerary], int]] = {
    "start_place": lambda route: route.start,
    "last_place": lambda route: route.last,
    "first_goal": lambda route: route.goals.start,
    "last_goal": lambda route: route.goals.stop - 1,
    "last_shared": lambda route: route.last_shared,
    "ring_end": lambda route: route.ring_end,
    "ring_size": lambda route: max(route.ring_size, 1),
}


def _tables(site: Site) -> PieceTables:
    assert site.symbols.pieces
    return site.symbols.pieces


def _of_the_route(name: str) -> Callable[[Site, Term], Term]:
    return lambda site, piece: _tables(site).of_route(name, owner_of(site, piece), _OF_A_ROUTE[name])


PRIMITIVES.update({name: _of_the_route(name) for name in _OF_A_ROUTE})
PRIMITIVES.update(
    {
        "captures": lambda _: Load("captures"),
        "place_of": lambda site, piece: _tables(site).place(site.cfg.share(piece, "piece")),
        "table_of": lambda site, piece: _tables(site).table_number(piece),
        "is_haven": lambda site, space: _tables(site).is_haven(site.cfg.share(space, "space")),
        "start_of": lambda site, who: _end_of_route(site, who, "start_place"),
        "goal_of": lambda site, who: _end_of_route(site, who, "last_goal"),
    }
)


def _end_of_route(site: Site, who: Term, end: str) -> Term:
    """As for the piece that is acting in a space, and otherwise for that player's."""
    tables, numbers = _tables(site), site.board.numbers
    is_for_a_piece = site.thought or site.in_a_space
    owner = owner_of(site, acting_piece(site)) if is_for_a_piece else who
    return tables.of_route(f"{end}.space", owner, lambda r: numbers[r.spaces[_OF_A_ROUTE[end](r) - r.first]])


# ---- Which piece


@primitive()
def pieces_of(site: Site, who: Term, *, about: Pieces) -> Members:
    return listed(_tables(site).of_table(about, site.cfg.share(who, "who")))


@primitive()
def own_pieces(site: Site, who: Term) -> Members:
    """The shared ones too."""
    tables = _tables(site)
    if site.symbols.game.has_one_piece_each:
        return listed([only_piece_of(site, who)])
    return listed(piece for table in tables.declared for piece in tables.of_table(table, who))


@primitive()
def pieces_of_others(site: Site, who: Term) -> Members:
    pieces = (each for each in _tables(site).everyone if each.owner)
    members = (Member(Const(each.number), negate(eq(who, Const(each.owner)))) for each in pieces)
    return Members(tuple(member for member in members if member.present != FALSE))


@primitive()
def later_mates(site: Site, piece: Const) -> Members:
    """The pieces of the same owner that have a higher number."""
    tables = _tables(site)
    mates = (each for each in tables.everyone if Const(each.owner) == tables.owner(piece))
    return listed(Const(each.number) for each in mates if each.number > piece.value)


@primitive()
def only_piece_of(site: Site, who: Term) -> Term:
    """In a space's own rule it is the frame's, so that a move there can be a jump."""
    if site.in_a_space and not site.thought and who == _frame(site).me:
        return acting_piece(site)
    return _tables(site).of_table(_tables(site).declared[0], who)[0]


@primitive()
def acting_piece(site: Site) -> Term:
    if site.thought:
        return site.thought.piece
    if site.in_a_space:
        return _frame(site).piece or FALSE
    if site.symbols.game.has_one_piece_each:
        return only_piece_of(site, site.me)
    return checked_piece(site, Load("moved"), about="no piece has moved yet in this turn, so none is acting")


@primitive()
def acting_space(site: Site) -> Term:
    return site.thought.space if site.thought else space_of(site, acting_piece(site))


@primitive()
def checked_piece(site: Site, piece: Term, *, about: str) -> Term:
    piece = site.cfg.share(piece, "piece")
    site.require(lt(FALSE, piece), about)
    return piece


@primitive()
def have_one_owner(site: Site, pieces: Members) -> Term:
    """As far as their terms show."""
    return flag(len({owner_of(site, piece) for _, piece in pieces.terms}) < 2)


# ---- Where it is


@primitive()
def owner_of(site: Site, piece: Term) -> Term:
    return _tables(site).owner(piece)


@primitive()
def player_of(site: Site, piece: Term) -> Term:
    """A shared piece acts for the player whose turn it is."""
    owner = owner_of(site, site.cfg.share(piece, "piece"))
    if not any(table.shared for table in _tables(site).declared):
        return owner
    return site.cfg.select(eq(owner, FALSE), lambda: apply("max", Load(TURN), TRUE), lambda: owner)


@primitive()
def space_of(site: Site, piece: Term) -> Term:
    piece = site.cfg.share(piece, "piece")
    return space_at(site, piece, _tables(site).place(piece))


@primitive()
def only_space_of(site: Site, who: Term) -> Term:
    return space_of(site, only_piece_of(site, who))


@primitive()
def space_at(site: Site, piece: Term, place: Term) -> Term:
    """Of that piece's route."""
    return _tables(site).space_on(owner_of(site, piece), site.cfg.share(place, "place"))


@primitive()
def place_at(site: Site, piece: Term, space: Term) -> Term:
    return _tables(site).place_on(owner_of(site, piece), site.cfg.share(space, "space"))


@primitive()
def progress_of(site: Site, piece: Term) -> Term:
    place, layout = _tables(site).place(site.cfg.share(piece, "piece")), site.board.layout
    if not layout.has_forks:
        return apply("max", place, FALSE)
    steps = tuple(layout.steps_from_start.get(space, 0) for space in layout.spaces)
    return site.symbols.tables.lookup("steps from the start", steps, place)


@primitive(acts=True)
def set_place(site: Site, piece: Term, place: Term) -> None:
    """The prelude gives only places of the piece's route. The clamp is for interval analysis."""
    piece, place = site.cfg.freeze(piece, "piece"), site.cfg.freeze(place, "place")
    for is_there, cell in _tables(site).cells(piece):
        variable = site.symbols.variables[cell.variable]
        with site.cfg.only_if(is_there):
            site.cfg.assign(
                cell, apply("min", apply("max", place, Const(variable.low)), Const(variable.high))
            )


@primitive()
def number_of_piece(site: Site, piece: Term) -> Term:
    """From 1, with no gaps."""
    tables = _tables(site)
    numbers = {each.number: place for place, each in enumerate(tables.everyone, 1)}
    entries = tuple(numbers.get(number, 1) for number in range(max(numbers) + 1))
    return site.symbols.tables.lookup("piece.number", entries, piece)


# ---- The game's own conditions


@primitive()
def is_allowed(site: Site, piece: Term, steps: Term) -> Term:
    tables, cfg, met = _tables(site), site.cfg, []
    for number, table in enumerate(tables.declared):
        if table.only_if and (applies := eq(tables.table_number(piece), Const(number))) != FALSE:
            inner = _in_thought(site, piece, space_of(site, piece), steps).but(rules={})
            met.append(implies(applies, cfg.guarded(applies, lambda: holds(table.path, inner))))  # noqa: B023
    return all_of(met)


@primitive()
def is_stopped(site: Site, piece: Term, steps: Term, stop: Entity) -> Term:
    group, space = stop.table, as_term(stop.fields["space"])
    assert isinstance(group, SpaceGroup)
    if not isinstance(group.stop, Code):
        return TRUE
    return holds(group.path, _in_thought(site, piece, space, steps).but(rules=group.rules))


def _in_thought(site: Site, piece: Term, space: Term, steps: Term) -> Site:
    thought = Thought(piece, site.cfg.share(space, "here"), steps)
    return site.but(me=site.cfg.share(player_of(site, piece), "me"), thought=thought)


# ---- Frames


def _frame(site: Site) -> Frame:
    return site.lowering.frames.opened[site.frame - 1]


def _as_entity(frame: Frame) -> Entity:
    assert frame.piece
    assert frame.is_unsettled
    return Entity("frame", None, {"piece": frame.piece, "is_unsettled": frame.is_unsettled})


@primitive()
def this_frame(site: Site) -> Entity:
    site.lowering.frames.with_pieces.add(site.frame)
    return _as_entity(_frame(site))


@primitive()
def open_frames(site: Site) -> Members:
    """The innermost first."""
    return listed(map(_as_entity, reversed(site.lowering.frames.opened[: site.frame])))


@primitive()
def landing_frames(site: Site) -> Members:
    """Those in which a piece can come to rest. They are known only once all play is lowered."""
    frames = site.lowering.frames
    return listed(_as_entity(frames.opened[level - 1]) for level in sorted(frames.with_pieces))


@primitive()
def check_depth(site: Site) -> None:
    if site.frame == DEEPEST_FRAME:
        site.lowering.frames.check_depth()


@primitive()
def free_the_frame(site: Site) -> None:
    site.is_frame_free = True
