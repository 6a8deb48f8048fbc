"""Puts aims to the solver."""

from ...model.system import System, reading_variable
from ...model.terms import FALSE, Const, Load, Term, all_of, any_of, eq, negate
from ..search.aims import Aim
from ..search.sightings import marks_of, term_of
from ..solver.targets import Always, Ends, Never, Target

_ENDS = {
    "endless_turn": Ends("turn_ends"),
    "no_finish": Ends("can_finish"),
    "endless_game": Ends("every_game_ends"),
}


def target_against(aim: Aim, system: System, unless: Term = FALSE) -> Target:
    """That no game meets the aim. `unless` is on the readings, and the aims about ending pass it over."""
    if aim.kind in _ENDS:
        return _ENDS[aim.kind]
    if aim.excuse and aim.excuse[1] in system.readings.get(aim.excuse[0], ()):
        unless = any_of([unless, _is_read(system, *aim.excuse)])
    if aim.kind == "fails":
        return Always(tuple(any_of([unless, clause.term]) for clause in system.claims[str(aim.about)]))
    if (term := term_of(aim, system)) is not None:
        return Always((any_of([unless, negate(term)]),))
    return Never(marks_of(aim, system)[0], unless)


def at_defaults(system: System) -> Term:
    return all_of(_is_read(system, question, readings[0]) for question, readings in system.readings.items())


def _is_read(system: System, question: str, reading: str) -> Term:
    return eq(Load(reading_variable(question)), Const(system.readings[question].index(reading)))
