"""Proofs that play can end, or avoids a space, where the solver finds none: a turn is split into cases.

They build on lemmas that Z3 has proved, but are searches, and so have no certificates.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product

from ....model.board import Label
from ....model.system import AT, SKIPS, TURN, Kind, System, reading_variable
from ....model.terms import FALSE, Const, Term, all_of, any_of, eq, negate
from ...jobs import Settings
from ...smt.prover import Prover, Round
from ...smt.targets import Always
from ..facts import Facts
from .draws import Draws
from .every_state import doubtful_states, state_count
from .graph import CaseGraph, OutOfReach
from .one_deck import OneDeck
from .resting import resting_spaces, sampled_spaces, spaces_of
from .turn_ends import cases_of_turns_that_end

Row = tuple[int, ...]  # the values of the slots that are followed

_MOST_DOUBTFUL, _SPARED_AT_BEST, _FEW_MISSES = 100, 4, 8


class CaseAnalysis:
    """Each method gives, if it finds a proof, how it did so.

    That a game finishes is shown only for a system in which every turn can end, and play neither halts nor
    is stuck.
    """

    def __init__(self, system: System, prover: Prover, settings: Settings) -> None:
        self._as_played = system
        self._system, self._prover, self._settings = prover.system, prover, settings
        stocks = self._system.of_kind(Kind.HELD, Kind.COUNTER, Kind.SUPPLY)
        self._readings = tuple(self._system.offsets[reading_variable(q)] for q in self._system.readings)
        self._stocks = frozenset(slot for stock in stocks for slot in self._system.slots(stock.name))
        self._made: dict[object, CaseGraph] = {}

    def turn_ends(self) -> str | None:
        for followed in dict.fromkeys([frozenset(), self._stocks.union(self._readings)]):
            with suppress(OutOfReach):
                if cases := cases_of_turns_that_end(self._turns(followed, self._system.miss_loop)):
                    return f"an analysis of {cases:,} cases, which cover any turn from any state"
        return None

    def finishes_with_the_real_deck(self) -> str | None:
        # At first a reading may differ each time that it is asked for, which makes for far fewer cases.
        for slots, readings in product(_followed(self._system), dict.fromkeys([(), self._readings])):
            with suppress(OutOfReach):
                if method := self._with_the_real_deck(slots, readings):
                    return method
        return None

    def finishes_from_every_state(self) -> str | None:
        with suppress(OutOfReach):
            return self._from_every_state()
        return None

    def never_lands_on(self, space: Label) -> str | None:
        if self._landings is None or space in self._landings:
            return None
        return "an analysis of cases, which cover any turn from any state"

    @cached_property
    def _landings(self) -> set[Label] | None:
        """In any turn that begins with the pieces on their resting spaces, as all turns are proved to."""
        system, vague, graphs = self._system, self._stocks.union(self._readings), list[CaseGraph]()

        def turns_within(domains: Mapping[int, int]) -> CaseGraph:
            graphs[:] = [CaseGraph(system, domains, vague, system.miss_loop, self._settings)]
            return graphs[0]

        with suppress(OutOfReach):
            resting_spaces(self._facts, sampled_spaces(self._as_played), turns_within)
            return {
                system.spaces.label(n) for each in graphs[0].landings for n in spaces_of(self._facts, each)
            }
        return None

    @cached_property
    def _facts(self) -> Facts:
        self._prover.strengthen(Round.STOCKS)
        return Facts(self._prover)

    def _with_the_real_deck(self, slots: list[int], readings: Sequence[int]) -> str | None:
        if not self._system.of_kind(Kind.PILE):
            return None
        if SKIPS in self._system.variables:
            self._require_few_misses()
            slots = [*slots, self._system.offsets[SKIPS]]
        turns, rows = self._turns([*slots, *readings], None), self._rows(slots)
        if turns.follow(turns.turn_of(1)).kind not in ("ask", "draw"):
            return None
        positions = [(seat + 1, *row) for row in rows for seat in range(self._system.players)]
        doubtful = OneDeck(
            Draws(turns, self._facts, slots), positions, self._settings.budget.decks
        ).doubtful()
        is_proved = self._never_met(slots, [position[1:] for position in doubtful])
        return (
            f"a strategy for the real deck, from each of one player's {len(rows):,} states"
            if is_proved
            else None
        )

    def _from_every_state(self) -> str | None:
        """With a deck, only from the states with an empty pile. So each turn must draw."""
        system, facts = self._system, self._facts
        if SKIPS in system.variables:
            self._require_few_misses()
        lasting = [
            slot for v in system.variables.values() if v.role != "scratch" for slot in system.slots(v.name)
        ]
        domains = {slot: facts.values(slot, facts.domains.get(slot, 0)) for slot in lasting}
        if has_deck := bool(system.of_kind(Kind.PILE)):
            draws = Draws(self._turns((), system.miss_loop), facts, ())
            domains |= {
                slot: [count] for slot, count in zip(draws.slots, draws.counts[draws.empty], strict=True)
            }
        if (
            AT in system.variables
            and 0 < state_count(domains) <= _SPARED_AT_BEST * self._settings.budget.played_out
        ):
            with suppress(OutOfReach):
                domains |= self._resting_spaces()
        if not 0 < (count := state_count(domains)) <= self._settings.budget.played_out:
            return None
        if has_deck and not draws.pile_runs_out():
            return None
        doubtful = doubtful_states(self._as_played, domains, self._settings)
        if not self._never_met(lasting, [tuple(state[slot] for slot in lasting) for state in doubtful]):
            return None
        return f"a game to the end from each of {count:,} states{', those with an empty pile' * has_deck}"

    def _resting_spaces(self) -> dict[int, list[int]]:
        system, facts, vague = self._system, self._facts, self._stocks.union(self._readings)
        masks = resting_spaces(
            facts,
            sampled_spaces(self._as_played),
            lambda domains: CaseGraph(system, domains, vague, None, self._settings),
        )
        return {slot: facts.values(slot, masks[slot]) for slot in system.slots(AT)}

    def _require_few_misses(self) -> None:
        self._prover.strengthen(Round.NUMERIC)
        self._facts.catch_up()
        if any(self._facts.domains[slot] >> _FEW_MISSES for slot in self._system.slots(SKIPS)):
            raise OutOfReach

    def _rows(self, slots: Sequence[int]) -> list[Row]:
        domains = [self._facts.values(slot, self._facts.domains.get(slot, 0)) for slot in slots]
        if not 0 < math.prod(map(len, domains)) <= self._settings.budget.rows:
            raise OutOfReach
        return list(product(*domains))

    def _turns(self, followed: Iterable[int], last_step: int | None) -> CaseGraph:
        """Only the latest is kept, as each is large."""
        if (key := (self._stocks.union(self._readings).difference(followed), last_step)) not in self._made:
            self._made = {key: CaseGraph(self._system, self._facts.domains, *key, self._settings)}
        return self._made[key]

    def _never_met(self, slots: Sequence[int], rows: Sequence[Row]) -> bool:
        if len(distinct := dict.fromkeys(rows)) > _MOST_DOUBTFUL:
            return False
        cells = [cell for variable in self._system.variables.values() for cell in variable.cells]

        def is_at(row: Row) -> Term:
            return all_of(eq(cells[slot], Const(value)) for slot, value in zip(slots, row, strict=True))

        is_over = eq(cells[self._system.offsets[TURN]], FALSE)
        terms = tuple(any_of([is_over, negate(is_at(row))]) for row in distinct)
        return not terms or self._prover.prove(Always(terms), Round.GUARDED) is not None


def _followed(system: System) -> Iterator[list[int]]:
    """The slots to follow: seat 1's piece and items; failing that, the counters too; and then the supply."""
    slots: list[int] = []
    for kinds in ((Kind.AT, Kind.PIECES, Kind.HELD), (Kind.COUNTER,), (Kind.SUPPLY,)):
        if variables := system.of_kind(*kinds):
            slots += [slot for v in variables for slot in system.slots(v.name)[v.part_of(0)]]
            yield slots.copy()
