"""The primitives that only the prelude uses: its names and tables, its ways out, readings, and the board."""

from ...game import Code, Face, LocalRules, Source, SpaceGroup
from ...system import AT, MISS_LIMIT, MISS_LOOP, Cause, Detail, Event, Fault
from ...terms import FALSE, TRUE, Const, Load, Term, add, all_of, any_of, eq, negate, sub
from . import operations
from .site import PRIMITIVES, Site, primitive
from .state import answer, in_group
from .symbols import DEEPEST_FRAME
from .values import (
    Array,
    Entity,
    Member,
    Members,
    Scalar,
    Value,
    alternatives,
    as_members,
    as_term,
    flag,
    listed,
)

PRIMITIVES.update(
    {
        "effect_of": lambda site, space: site.board.effect(space),
        "jump_from": lambda site, space: site.board.jump(space),
        "jump_to": lambda site, space: site.board.jump_to(space),
        "behind": lambda site, space: site.board.behind(space),
        "may_be_shared": lambda site, space: site.symbols.may_be_shared(space),
        "frame_has_pieces": lambda site: flag(site.frame in site.lowering.frames.with_pieces),
    }
)


def word_of(site: Site, symbol: Const) -> str:
    return str(site.symbols.words.label(symbol.value))


# ---- Names and tables


@primitive("global")
def named(site: Site, *, about: str) -> Value:
    if about in site.symbols.names:
        return site.symbols.names[about]
    return {
        "me": site.me,
        "frame": Const(site.frame),
        "in_a_space": flag(site.in_a_space),
        "in_passing": flag(site.in_passing),
        "in_a_card": flag(site.in_a_card),
    }[about]


@primitive()
def field(site: Site, owner: Entity, *, about: str) -> Value:
    return _in_play(site, owner, site.frame) if about == "in_play" else owner.fields[about]


@primitive()
def cell(site: Site, owner: Array | Members, *indices: Term) -> Value:
    if isinstance(owner, Members):
        assert isinstance(indices[0], Const)
        return owner.members[indices[0].value].value
    return Load(
        owner.name, tuple(sub(i, Const(first)) for i, first in zip(indices, owner.firsts, strict=True))
    )


@primitive()
def members(site: Site, owner: Entity | Members) -> Members:
    return as_members(owner.fields["members"]) if isinstance(owner, Entity) else owner


@primitive()
def is_among(site: Site, value: Scalar, owner: Entity | Members) -> Term:
    if isinstance(owner, Entity) and isinstance(owner.table, SpaceGroup):
        return in_group(site, value, about=owner.table)
    return operations.is_among(site, value, members(site, owner))


@primitive()
def being_played(site: Site, deck: Entity, card: Term) -> Term:
    frames = range(1, len(site.lowering.frames.opened) + 1)
    return add(*(as_term(cell(site, _in_play(site, deck, frame), card)) for frame in frames))


@primitive()
def in_play_by_frame(site: Site, deck: Entity) -> Members:
    return listed(_in_play(site, deck, frame) for frame in range(1, site.frame + 1))


def _in_play(site: Site, deck: Entity, frame: int) -> Array:
    """The cards that were drawn in a frame, and whose `do` is not done."""
    name = f"in_play.{deck.name}@{frame}"
    site.cfg.scratch[name] = (len(as_members(deck.fields["faces"]).members),)
    site.symbols.in_play[name] = deck.name
    return Array(name, (0,))


# ---- Ways out, and frames


@primitive()
def fault(site: Site, says: Const) -> None:
    site.cfg.finish(Fault(Cause.OFF_BOARD, word_of(site, says), site.line))


@primitive()
def note_miss_limit(site: Site, who: Term, turns: Term) -> None:
    details = (Detail("who", who, site.sort_of("who")), Detail("turns", turns, site.sort_of("turns")))
    site.cfg.emit(lambda following: Event(MISS_LIMIT, str(site.line), details, following))


@primitive()
def note_miss_loop(site: Site) -> None:
    site.cfg.emit(lambda following: Event(MISS_LOOP, "", (), following))


@primitive()
def cut_turn_short(site: Site) -> None:
    site.cfg.goto(site.lowering.turn_is_cut)


@primitive()
def end_game(site: Site) -> None:
    site.cfg.goto(site.lowering.game_is_over)


@primitive()
def leave_do(site: Site) -> None:
    assert site.end_of_do is not None
    site.cfg.goto(site.end_of_do)


@primitive()
def leave_frame(site: Site) -> None:
    site.cfg.goto(site.lowering.frames.opened[site.frame - 1].leave)


@primitive()
def frame_for_piece(site: Site) -> Term:
    """The frame in which a routine would run if this function ended by calling it."""
    level = min(site.frame + (not site.is_last), DEEPEST_FRAME)
    if site.cfg.cursor is not None:
        site.lowering.frames.with_pieces.add(level)
    return Const(level)


# ---- The game's own rules


@primitive()
def begin_passing(site: Site) -> None:
    site.in_passing = True


@primitive()
def adopt(site: Site, rules: Entity) -> None:
    site.rules, site.place = getattr(rules.table, "rules", {}), rules.name


@primitive(acts=True)
def run(site: Site, rule: Entity) -> None:
    table, source = rule.table, rule.fields.get("source")
    assert isinstance(table, Face | SpaceGroup)
    inherited: LocalRules = getattr(source.table, "rules", {}) if isinstance(source, Entity) else {}
    inner = site.but(
        rules={**site.rules, **inherited, **table.rules},
        place=table.path,
        in_a_space=source is None,
        in_a_card=source is not None,
    )
    site.lowering.inline(site.lowering.rules.dos[table.path], {}, inner, site.is_last)


@primitive()
def needs_met(site: Site, who: Term) -> Term:
    return holds("board", site.but(me=who, rules={})) if "board" in site.lowering.rules.conditions else TRUE


@primitive()
def must_stop(site: Site, who: Term) -> Term:
    stops = []
    for group in (group for group in site.symbols.game.spaces.values() if group.stop):
        inside = site.board.inside(Load(AT, (sub(who, TRUE),)), group)
        if isinstance(group.stop, Code):
            inside, own = site.cfg.freeze(inside, "inside"), site.but(me=who, rules=group.rules)
            inside = all_of([inside, site.cfg.guarded(inside, lambda: holds(group.path, own))])  # noqa: B023
        stops.append(inside)
    return any_of(stops)


def holds(path: str, site: Site) -> Term:
    return as_term(site.lowering.inline(site.lowering.rules.conditions[path], {}, site.but(place=path)))


# ---- Readings


@primitive()
def reading(site: Site, question: Const, inside: Entity | None = None) -> Term:
    if inside and isinstance(inside.table, Source):
        site = site.but(rules={**site.rules, **inside.table.rules}, place=inside.table.path)
    return answer(site, about=word_of(site, question))


@primitive()
def can_be(site: Site, question: Const, answer: Const) -> Term:
    """Anywhere in the game."""
    return flag(word_of(site, answer) in site.symbols.can_be(word_of(site, question)))


@primitive()
def asks(site: Site, question: Const) -> Term:
    """Whether the game raises this standard question of format 2."""
    return flag(site.symbols.asks(word_of(site, question)))


@primitive()
def may_read(site: Site, question: Const, answer: Const) -> Term:
    """Whether it does, and can have this reading."""
    return flag(site.symbols.may_read(word_of(site, question), word_of(site, answer)))


@primitive()
def reading_at(site: Site, question: Const, space: Term, otherwise_here: Term = FALSE) -> Term:
    """The reading that a space's own `rules` give; otherwise the game's, or that of this place."""
    name = word_of(site, question)
    groups = [group for group in site.symbols.game.spaces.values() if name in group.rules]
    return _reading_among(site if otherwise_here == TRUE else site.but(rules={}), name, space, groups)


def _reading_among(usual: Site, name: str, space: Term, groups: list[SpaceGroup]) -> Term:
    cfg, board = usual.cfg, usual.board
    if groups:
        own = usual.but(rules=groups[0].rules, place=groups[0].path)
        inside = cfg.freeze(board.inside(space, groups[0]), "inside")
        return cfg.select(
            inside, lambda: answer(own, about=name), lambda: _reading_among(usual, name, space, groups[1:])
        )
    is_start = eq(space, board.start) if name == "occupied" and not usual.symbols.pieces else FALSE
    return cfg.select(is_start, lambda: usual.symbols.word("share"), lambda: answer(usual, about=name))


# ---- The board


@primitive()
def acts_in_passing(site: Site, space: Term) -> Term:
    passing = tuple(label for group in site.board.acting if group.passing for label in group.at)
    return site.board.among(space, "passing", passing)


@primitive()
def exits(site: Site, space: Term, heading: Term) -> Members:
    neighbours = [site.cfg.freeze(term, "exit") for term in site.board.exits(space, heading)]
    return Members(tuple(Member(exit, negate(eq(exit, site.board.nowhere))) for exit in neighbours))


@primitive()
def loop_size(site: Site) -> Term:
    site.symbols.tables.covers_every_board = False
    return Const(len(site.board.layout.spaces))


@primitive()
def distance(site: Site, space: Term, way: Term) -> Term:
    targets = alternatives(way, most=16)
    return site.board.distance(space, way, targets and sorted({to for to in targets if to >= 0}), site.line)
