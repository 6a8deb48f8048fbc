"""The few lemmas that questions mostly need, which cost far less than the prover's whole invariant."""

from collections import Counter
from collections.abc import Iterator

from ...model.system import AT, TURN, Assign, Kind, System, Variable, successors, target_of
from ...model.terms import Const, Free, Load, Op, Term, add, any_of, eq, le, subterms, variables_in

Debts = frozenset[tuple[Term, int]]  # by the term that names a kind, how many more there are than before


def light_guesses(system: System, cut: int) -> list[Term]:
    """Candidates about seats and the flags of pieces, and the hints that have no sums or positions."""
    hints = (hint for hint in system.hints if not is_of_mid_move(system, hint))
    guesses = [hint for hint in hints if not any(map(_is_heavy, subterms(hint)))]
    for variable in system.variables.values():
        if not variable.shape and (variable.low, variable.high) == (0, system.players):
            guesses += [le(Const(1), Load(variable.name)), eq(Load(variable.name), Load(TURN))]
        elif variable.role == "scratch" and variable.shape == (system.players,) and variable.high == 1:
            for seat, cell in enumerate(variable.cells, 1):
                is_clear = eq(cell, Const(0))
                guesses += [is_clear, any_of([is_clear, eq(Load(TURN), Const(seat))])]
    alive = {name for name, v in system.variables.items() if v.role == "state"} | system.live[cut]
    known = alive | {name for name, v in system.variables.items() if v.role == "reading"}
    return [guess for guess in guesses if (names := variables_in(guess)) <= known and names & alive]


def is_of_mid_move(system: System, hint: Term) -> bool:
    """Whether it ties several pieces to scratch. Such a lemma is dear, and few proofs need it."""
    read = [system.variables[name] for name in variables_in(hint)]
    return any(v.kind is Kind.PIECES for v in read) and any(v.role == "scratch" for v in read)


def _is_heavy(term: Term) -> bool:
    if isinstance(term, Op):
        return term.operator == "add" and sum(not isinstance(part, Const) for part in term.arguments) > 1
    return isinstance(term, Load) and term.variable == AT


def conserved_totals(system: System) -> Iterator[Term]:
    """Each kind of item's total, where it is proved to be the same between turns and at all loop heads."""
    for supply, held in zip(system.of_kind(Kind.SUPPLY), system.of_kind(Kind.HELD), strict=True):
        if _is_balanced(system, supply, held):
            for kind, cell in enumerate(supply.cells):
                total = supply.start[kind] + sum(held.start[kind :: supply.size])
                yield eq(add(cell, *held.cells[kind :: supply.size]), Const(total))


def _is_balanced(system: System, supply: Variable, held: Variable) -> bool:
    """Whether on every path each item that leaves a place enters another. Sums are hard for the solver.

    Soundness: it goes by every path, and refuses whatever it cannot follow: a write that is no small change,
    a debt that is open at a cut or differs between two ways in, or a change to the term that names a kind.
    """
    cuts = {system.boundary, system.end, *system.loop_heads}
    debts_at: dict[int, Debts] = {0: frozenset()}
    for number, step in enumerate(system.steps):
        debts = debts_at.setdefault(number, frozenset())
        written = target_of(step)
        if debts and (number in cuts or written in variables_in(*(kind for kind, _ in debts))):
            return False
        if written in (supply.name, held.name):
            if not isinstance(step, Assign) or (change := _change(step)) is None:
                return False
            owed, kind = Counter(dict(debts)), step.target.index[-1]
            owed[kind] += change
            debts = frozenset(debt for debt in owed.items() if debt[1])
            is_free = any(isinstance(part, Free) for part in subterms(kind))
            if is_free or variables_in(kind) & {supply.name, held.name}:
                return False
        if any(debts_at.setdefault(following, debts) != debts for following in successors(step)):
            return False
    return True


def _change(step: Assign) -> int | None:
    match step.value:
        case Op("add", (old, Const(change))) if old == step.target:
            return change
    return None
