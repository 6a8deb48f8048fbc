"""How much work each tactic may do. Work is counted, never timed, so no result depends on the machine."""

from dataclasses import astuple, dataclass

LEAST_EFFORT, MOST_EFFORT = 0.01, 1_000


class OutOfBudget(Exception):
    """A tactic has used up its allowance, or the time. What it had found by then still stands."""


@dataclass(frozen=True)
class Budget:
    """The allowances at an effort of 1."""

    # In states.
    glance: int = 60_000  # a breadth-first search of a game that will hardly fit
    search: int = 600_000
    long_search: int = 6_000_000
    probe: int = 30_000  # from one state, or under one reading, after a sample has found something there
    way_to_a_failure: int = 2_000_000  # to shorten a long game in which an engine fails
    projection: int = 400_000
    recheck: int = 100_000  # by the interpreter, of the states from which a game cannot end

    # In states of one seat, or of the table, in proofs that play can end.
    rows: int = 20_000  # of a projection
    cases: int = 150_000  # of one turn
    decks: int = 600_000  # each with a row, in a search for an order of the cards
    played_out: int = 60_000_000

    # In steps of play.
    sample: int = 40_000_000
    sample_of_a_reading: int = 4_000_000
    lasso: int = 80_000

    # In cells of states, each of which is copied and packed at each step.
    parting: int = 30_000_000  # one search or one sample, for games in which two readings part
    weighing: int = 80_000_000  # for each reading
    simulation: int = 40_000_000  # of one turn in every way, to guess a strategy

    # In combinations of readings.
    mixtures: int = 24
    cover: int = 40

    # In answers of Z3's.
    counterexamples: int = 40  # to one guess at a strategy

    # In Z3's resource units.
    query: int = 30_000_000
    linear_query: int = 1_000_000
    proof: int = 60_000_000
    proof_with_pieces: int = 250_000_000  # each pair of pieces is a lemma
    batch_with_pieces: int = 3_000_000  # for all guesses at once, after which each is asked by itself
    strategy: int = 250_000_000
    ranking_games: int = 4_000_000  # for each try at `every_game_ends`, which is seldom true
    unrolled_block: int = 500_000

    def scaled(self, effort: float) -> "Budget":
        return Budget(*(max(1, round(allowance * effort)) for allowance in astuple(self)))
