"""The primitives through which a game's rules read and write its state, and name its spaces and kinds."""

from ...board import Label
from ...game import Counter, Source, SpaceGroup
from ...system import AT, TURN, WON, Cause, Consult, CornerKind, Kind
from ...terms import (
    FALSE,
    TRUE,
    Const,
    Load,
    Op,
    Term,
    all_of,
    any_of,
    eq,
    ite,
    le,
    lt,
    negate,
    sub,
    within,
)
from ..types import ScalarType
from .site import PRIMITIVES, Site, primitive
from .values import NO_SYMBOL, Entity, Member, Members, NumberOrWord, Scalar, as_term, equal, first_of, listed

PRIMITIVES.update(
    {
        "me": lambda site: site.me,
        "players": lambda site: site.symbols.names["players"],
        "at": lambda _, who: Load(AT, (sub(who, TRUE),)),
        "steps": lambda site: (
            site.thought.steps if site.thought else _of_the_mover(site, "travelled", "counted")
        ),
        "was_bumped": lambda site: _of_the_mover(site, "was_bumped", "was_pushed"),
        "start": lambda site: site.board.start,
        "goal": lambda site: site.board.goal,
        "over": lambda _: le(Load(TURN), FALSE),
        "next_player": lambda _: Load(TURN),
        "label": lambda site, space: site.board.label_of(space),
    }
)


def _of_the_mover(site: Site, by_seat: str, with_pieces: str) -> Load:
    return Load(with_pieces) if site.symbols.pieces else Load(by_seat, (sub(site.me, TRUE),))


@primitive()
def others(site: Site) -> Members:
    members = (Member(seat, negate(eq(site.me, seat))) for seat in site.symbols.seat_numbers)
    return Members(tuple(member for member in members if member.present != FALSE))


@primitive()
def winners(site: Site) -> Members:
    return Members(tuple(Member(seat, Load(WON, (sub(seat, TRUE),))) for seat in site.symbols.seat_numbers))


@primitive()
def answer(site: Site, *, about: str) -> Term:
    """The reading of a question, under the local rules of this place."""
    decider, readings = site.symbols.decider(about, site.rules)
    if len(readings) > 1 and site.is_play:
        site.cfg.emit(lambda following: Consult(decider, site.place, following))
    return site.symbols.reading(about, site.rules)


@primitive()
def fire(site: Site, *, about: str) -> None:
    site.event("rule", about)


@primitive()
def source(site: Site, *, about: Source) -> Entity:
    return site.symbols.sources[about.path]


@primitive()
def options(site: Site, values: Members, *, about: ScalarType) -> Members:
    return Members(values.members, about)


@primitive()
def counter(site: Site, who: Term, *kind: Term, about: Counter) -> Load:
    return Load(Kind.COUNTER.of(about.name), (*(() if about.shared else (sub(who, TRUE),)), *kind))


@primitive(acts=True)
def set_counter(site: Site, value: Term, who: Term, *kind: Term, about: Counter) -> None:
    site.corner("bound", site.line, _is_held_back(value, about))
    value, who = site.cfg.freeze(value, about.name), site.cfg.freeze(who, "who")
    kind = tuple(site.cfg.freeze(place, "kind") for place in kind)
    cell = counter(site, who, *kind, about=about)
    details = {"before": cell, "value": value} | ({} if about.shared else {"who": who})
    details |= {"key": kind[0]} if kind else {}
    bears_on_goal = about.name in site.lowering.rules.goal.counters
    if bears_on_goal:
        site.lowering.call("note_goal", site, who)
    site.event("counter", about.name, **details)
    store(site, value, cell)
    if bears_on_goal:
        site.lowering.call("watch_goal", site, who)


def _is_held_back(value: Term, counter: Counter) -> Term:
    """Whether `min` or `max` with an end of the counter's range keeps the value from passing it."""
    if not isinstance(value, Op) or value.operator not in ("min", "max"):
        return FALSE
    end = Const(counter.high if value.operator == "min" else counter.low)
    others = [part for part in value.arguments if part != end]
    if len(others) != 1 or end not in value.arguments:
        return FALSE
    (wanted,) = others
    is_beyond = lt(end, wanted) if value.operator == "min" else lt(wanted, end)
    return any_of([is_beyond, _is_held_back(wanted, counter)])


@primitive()
def corner(site: Site, is_met: Term, *, about: CornerKind) -> None:
    site.corner(about, site.line, is_met)


@primitive(acts=True)
def store(site: Site, value: Term, cell: Load) -> None:
    if variable := site.symbols.variables.get(cell.variable):
        says = f"{variable.table or variable.name} leaves its range, {variable.low} to {variable.high}"
        site.require(within(value, variable.low, variable.high), says, Cause.COUNTER)
    site.cfg.assign(cell, value)


@primitive()
def checked_seat(site: Site, number: Term, *, about: str) -> Term:
    number = site.cfg.share(number, "seat")
    site.require(within(number, 1, site.symbols.players), about)
    return number


@primitive()
def place_among(site: Site, symbol: Term, *, about: tuple[tuple[Label, ...], str]) -> Term:
    (kinds, says), symbol = about, site.cfg.share(symbol, "kind")
    places = {site.symbols.word(kind).value: place for place, kind in enumerate(kinds)}
    place = site.symbols.tables.mapped(f"place among {', '.join(map(str, kinds))}", places, symbol)
    site.require(within(place, 0, len(kinds) - 1), says)
    return place


@primitive()
def place_of_number(site: Site, number: Term, *, about: tuple[tuple[int, ...], str]) -> Term:
    (numbers, says), number = about, site.cfg.share(number, "key")
    places = {each: place for place, each in enumerate(numbers)}
    place = site.symbols.tables.mapped(f"place of a number in {numbers}", places, number)
    site.require(within(place, 0, len(numbers) - 1), says)
    return place


@primitive()
def spaces(site: Site, *, about: SpaceGroup) -> Members:
    board, tables = site.board, site.symbols.tables
    if not tables.free:
        return listed(Const(board.numbers[label]) for label in about.at)
    # A group may have any number of spaces on another board, and no list of fixed length stands for that.
    tables.covers_every_board = False
    anywhere = (board.any_space(board.first) for _ in about.at)
    return site.cfg.share(listed(anywhere), about.name)


@primitive()
def only_space(site: Site, *, about: SpaceGroup) -> Term:
    return as_term(spaces(site, about=about).members[0].value)


@primitive()
def in_group(site: Site, value: Scalar, *, about: SpaceGroup) -> Term:
    value = site.cfg.share(value, "space")
    space, is_number = (
        (value.number, equal(value.symbol, NO_SYMBOL)) if isinstance(value, NumberOrWord) else (value, TRUE)
    )
    return all_of([is_number, site.board.is_on_board(space), site.board.inside(space, about)])


@primitive()
def checked_space(site: Site, symbol: Term, *, about: str) -> Term:
    symbol = site.cfg.share(symbol, "space")
    site.require(site.board.is_on_board(symbol), about)
    return symbol


@primitive()
def labelled(site: Site, value: Scalar) -> Term:
    """The symbol of a value on a graph with numbered spaces. For any other number, it is no space."""
    value = site.cfg.share(value, "label")
    if isinstance(value, NumberOrWord):
        return ite(equal(value.symbol, NO_SYMBOL), site.board.with_label(value.number), value.symbol)
    return site.board.with_label(value)


@primitive()
def space_as_pair(site: Site, symbol: Term) -> NumberOrWord:
    symbol, board = site.cfg.share(symbol, "space"), site.board
    has_number = all_of(
        [board.is_on_board(symbol), board.among(symbol, "numbered", tuple(board.numbered.values()))]
    )
    has_number = site.cfg.share(has_number, "numbered")
    return NumberOrWord(ite(has_number, board.label_of(symbol), FALSE), ite(has_number, NO_SYMBOL, symbol))


@primitive()
def one_of(site: Site, space: Term, *, about: tuple[Label, ...]) -> Term:
    """A space that is known to be among these, as a choice of constants."""
    if site.symbols.tables.free:
        return space
    targets = [Const(site.board.numbers[label]) for label in about]
    return as_term(first_of([(equal(space, target), target) for target in targets]))
