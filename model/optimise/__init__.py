"""From the control-flow graph to a system: ranges for the scratch, and no step that does nothing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ..system import Clause, CornerKind, Kind, Sort, Step, System, Variable, target_of, terms_of
from ..terms import TRUE, Const, Free, Load, Lookup, Op, Term, rewritten, subterms
from .intervals import ZERO, Bounds, Interval, hull
from .ranges import ranges_at, written
from .shape import Liveness, arrange, skip_to, with_shortcuts
from .simplify import Simplifier


@dataclass(frozen=True)
class Cfg:
    """As a `System`, but the steps are in no order and scratch has only a shape."""

    players: int
    variables: Mapping[str, Variable]
    scratch: Mapping[str, tuple[int, ...]]
    tables: Mapping[str, tuple[int, ...]]
    steps: Mapping[int, Step]
    boundary: int
    end: int
    readings: Mapping[str, tuple[str, ...]]
    claims: Mapping[str, tuple[Clause, ...]]
    hints: tuple[Term, ...]
    rules: Mapping[str, int]
    corners: Mapping[str, tuple[CornerKind, int]]
    covers_every_board: bool
    in_play: Mapping[str, str]  # the scratch of that kind, each with its deck
    spaces: Sort


def optimise(cfg: Cfg, *, rewriting: bool = True) -> System:
    """Without `rewriting`, it works out only what a system must have: ranges, liveness and safe indices.

    Raises OverflowError if some arithmetic might not fit a machine word.
    """
    declared = {name: (variable.low, variable.high) for name, variable in cfg.variables.items()}
    shapes = {**cfg.scratch, **{name: variable.shape for name, variable in cfg.variables.items()}}
    bounds = Bounds(declared, cfg.tables)
    simplifier = Simplifier(bounds, shapes, rewriting)

    steps, boundary, end = arrange(cfg.steps, cfg.boundary, cfg.end)
    shortened = with_shortcuts(steps) if rewriting else dict(enumerate(steps))
    steps, boundary, end, live = _without_idle_steps(shortened, boundary, end, cfg, rewriting)
    values: dict[str, Interval] = {}
    simplified = dict(enumerate(steps))
    for number, known in enumerate(ranges_at(steps, bounds, live)):
        if known is not None:
            simplified[number] = simplifier.step(steps[number], known)
            if write := written(steps[number], known, bounds):
                values[write[0]] = hull(values.get(write[0], write[1]), write[1])
        elif number != end:
            simplified[number] = steps[number] if number == boundary else skip_to(end)
    steps, boundary, end, live = _without_idle_steps(simplified, boundary, end, cfg, rewriting)

    parts = list(subterms(*(term for step in steps for term in terms_of(step))))
    used = {target_of(step) for step in steps} | {part.variable for part in parts if isinstance(part, Load)}
    variables = dict(cfg.variables)
    for name, shape in cfg.scratch.items():
        if name in used:
            variable = Variable(name, "scratch", *hull(values.get(name, ZERO), ZERO), (), shape)
            if name in cfg.in_play:
                variable = replace(variable, kind=Kind.IN_PLAY, table=cfg.in_play[name])
            variables[name] = replace(variable, start=(0,) * variable.size)

    everywhere = Bounds({name: (v.low, v.high) for name, v in variables.items()}, cfg.tables)
    anywhere = Simplifier(everywhere, shapes, rewriting)
    claims = {name: tuple(_simplified(clauses, anywhere)) for name, clauses in cfg.claims.items()}
    hints = tuple(dict.fromkeys(_usable_hints(cfg, variables, values, anywhere)))
    terms = [*hints, *(t for cs in claims.values() for c in cs for t in (c.term, c.premise) if t)]
    parts += subterms(*terms)
    tables = {part.table: cfg.tables[part.table] for part in parts if isinstance(part, Lookup)}
    return System(
        cfg.players,
        variables,
        tables,
        tuple(steps),
        tuple(map(live.at, range(len(steps)))),
        boundary,
        end,
        cfg.readings,
        claims,
        hints,
        cfg.rules,
        cfg.corners,
        cfg.covers_every_board,
        spaces=cfg.spaces,
    )


def _without_idle_steps(
    steps: Mapping[int, Step], boundary: int, end: int, cfg: Cfg, rewriting: bool
) -> tuple[list[Step], int, int, Liveness]:
    while True:
        arranged, boundary, end = arrange(steps, boundary, end)
        live = Liveness(arranged, cfg.scratch, finds_idle=rewriting)
        if not live.idle:
            return arranged, boundary, end, live
        steps = dict(enumerate(arranged)) | {number: skip_to(to) for number, to in live.idle.items()}


def _simplified(clauses: Iterable[Clause], simplifier: Simplifier) -> Iterator[Clause]:
    for clause in clauses:
        term = simplifier.term(clause.term, {})
        if term != TRUE or not clause.is_guard:
            yield replace(clause, term=term, premise=clause.premise and simplifier.term(clause.premise, {}))


def _usable_hints(
    cfg: Cfg, variables: Mapping[str, Variable], values: Mapping[str, Interval], simplifier: Simplifier
) -> Iterator[Term]:
    """A hint may mention scratch that has turned out to be constant, or to be unused."""

    def constant(term: Term) -> Term | None:
        if isinstance(term, Load) and term.variable not in variables:
            low, high = values.get(term.variable, ZERO)
            return Const(low) if low == high else term
        return None

    for hint in (rewritten(hint, constant) for hint in dict.fromkeys(cfg.hints)):
        parts = list(subterms(hint))
        if not any(
            isinstance(p, Free) or (isinstance(p, Load) and p.variable not in variables) for p in parts
        ):
            whole = simplifier.term(hint, {})
            conjuncts = whole.arguments if isinstance(whole, Op) and whole.operator == "and" else (whole,)
            yield from (conjunct for conjunct in conjuncts if not isinstance(conjunct, Const))
