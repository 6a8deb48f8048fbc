"""What the commands find, as plain, picklable data. `rests_on` holds paths of `assumed` tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, get_args

from ..model.board import Label
from ..model.game import Expect, Game, Readings
from ..model.interpret import Need
from ..model.system import CornerKind
from ..model.trace import Trace

if TYPE_CHECKING:
    from .evidence import Certificate

Verdict = Literal["proved", "refuted", "unknown"]
Outcome = Literal["as expected", "against expectation", "undecided"]
Status = Literal["matters", "unknown", "harmless"]
STATUSES: tuple[Status, ...] = get_args(Status)  # the gravest first
Play = str  # a player's or a strategy's name; or one for each seat, with commas between
Flaw = Literal["endless", "halted", "unended", "unwon"]  # the gravest first
Interval = tuple[float, float]


@dataclass(frozen=True)
class Breach:
    """Readings, beyond the defaults, under which a claim fails; with the game that shows it, if one can."""

    readings: Readings
    trace: Trace | None


@dataclass(frozen=True)
class OtherBoard:
    """A small board on which a claim fails. `game` is not the user's game, and `changes` says how."""

    game: Game
    changes: str
    trace: Trace


@dataclass(frozen=True)
class ClaimResult:
    id: str
    players: int
    says: str
    line: int  # 0 for a built-in claim that the file does not mention
    expect: Expect
    verdict: Verdict
    method: str
    all_readings: Verdict
    all_readings_method: str = ""
    breaches: tuple[Breach, ...] = ()  # the first is `fails_under`
    rests_on: tuple[str, ...] = ()
    any_board: int | None = None  # proved on any board of up to this many spaces
    other_board: OtherBoard | None = None
    trace: Trace | None = None  # a counterexample, or the game that reaches a `reachable` claim
    detail: str = ""  # in plain words: the failing clause, or how far an undecided search looked
    vacuous: str = ""  # the premise that never occurs, if the claim holds only for that reason
    # Whether a second solver can check the proof. None where the verdict is unknown, or a game shows it.
    certificate: bool | None = None
    all_readings_certificate: bool | None = None

    @property
    def fails_under(self) -> Readings:
        return self.breaches[0].readings if self.breaches else {}

    def outcome(self, strict: bool = False) -> Outcome:
        verdict = self.all_readings if strict else self.verdict
        if self.expect == "either":
            return "as expected"
        if verdict == "unknown":
            return "undecided"
        return "as expected" if (verdict == "proved") == (self.expect == "holds") else "against expectation"


@dataclass(frozen=True)
class IdleRule:
    """A rule of the file that is proved never to fire, under the default readings."""

    rule: str
    line: int
    players: int
    method: str


@dataclass(frozen=True)
class Corner:
    """A game, under the default readings, whose last turn meets what a rule settles without saying so."""

    kind: CornerKind
    line: int
    players: int
    trace: Trace


@dataclass(frozen=True)
class CheckResult:
    claims: tuple[ClaimResult, ...]
    idle_rules: tuple[IdleRule, ...] = ()
    certificates: tuple[tuple[str, "Certificate"], ...] = ()  # each with its claim's id, or none for a rule
    corners: tuple[Corner, ...] = ()


@dataclass(frozen=True)
class Share:
    """A sampled figure with its interval: 95% for a share of games, and 99.9% for a difference."""

    value: float
    interval: Interval

    @property
    def beyond_noise(self) -> bool:
        return not self.interval[0] <= 0 <= self.interval[1]


@dataclass(frozen=True)
class Shift:
    """What one reading changes against the default, when both get the same luck."""

    reading: str
    other_winner: Share
    win: tuple[Share, ...]
    turns: Share
    unended: Share = Share(0.0, (0.0, 0.0))  # the change in the share of games that do not end


@dataclass(frozen=True)
class Stakes(Share):
    """The mean chance of winning that hangs on the first argument between these two `readings`."""

    readings: tuple[str, str]
    exact: bool = False


@dataclass(frozen=True)
class Weight:
    """`under` holds the readings of the others, beyond their defaults, that the games were played with."""

    games: int
    play: Play
    under: Readings
    arises: Share
    shifts: tuple[Shift, ...]
    stakes: Stakes | None = None
    turns: float = 0.0  # the mean length under the default, of the games that end
    flaws: Mapping[str, Flaw] = field(default_factory=dict)  # by reading; only what some other is free of


@dataclass(frozen=True)
class Witness:
    """One game under two readings, alike until the last turn. `place` is the table where they part.

    `offers` is the input that each side waits for at the moment of parting, if any. From there on, the
    two last turns have inputs of their own. `others` has the game under each further reading that plays
    it alike until the last turn.
    """

    shortest: bool
    readings: tuple[str, str]
    traces: tuple[Trace, Trace]
    place: str = ""
    offers: tuple[Need | None, Need | None] = (None, None)
    others: Mapping[str, Trace] = field(default_factory=dict)

    @property
    def sides(self) -> dict[str, Trace]:
        return dict(zip(self.readings, self.traces, strict=True)) | dict(self.others)


@dataclass(frozen=True)
class QuestionResult:
    id: str
    players: int
    origin: Literal["declared", "found"]
    readings: tuple[str, ...]
    status: Status
    method: str
    arises: bool | None = None  # None where it is not known
    only_if: Readings = field(default_factory=dict)
    rests_on: tuple[str, ...] = ()
    witness: Witness | None = None
    equivalent: tuple[tuple[str, ...], ...] = ()  # groups of readings proved to play alike
    weight: Weight | None = None


@dataclass(frozen=True)
class OddsResult:
    """The fields from `games` on are for sampled odds; `error` is for exact ones."""

    players: int
    method: Literal["exact", "sampled"]
    play: Play
    win: tuple[float, ...]
    nobody: float
    endless: float
    turns: float | None
    halted: float = 0.0  # the chance of a range fault
    lengths: tuple[float, ...] = ()  # lengths[n]: the chance of ending after exactly n turns
    visits: Mapping[Label, float] = field(default_factory=dict)  # mean landings on each space in a game
    rests_on: tuple[str, ...] = ()
    states: int | None = None
    error: float | None = None
    games: int | None = None
    unfinished: float | None = None
    turn_cap: int | None = None
    win_intervals: tuple[Interval, ...] = ()
    nobody_interval: Interval | None = None
    endless_interval: Interval | None = None
    turns_interval: Interval | None = None
    past_a_limit: float = 0.0  # the part of `unfinished` that met a limit of boardproof's, and not the cap
    no_best: str = ""  # why another player stood in, where best play was asked for


@dataclass(frozen=True)
class GoalCoverage:
    """How much of the rules an engine was seen to play. `left` counts the other goals, by their subject.

    A case is a goal with a seat, a face or a card, for which some game is known.
    """

    met: int
    impossible: int
    left: Mapping[str, int]
    cases_met: int
    cases: int


@dataclass(frozen=True)
class EngineResult:
    """`trace` is the game up to the turn in question, as the rules play it."""

    players: int
    verdict: Literal["agrees", "disagrees", "broke"]
    games: int
    finished: int
    turns: int
    readings: Mapping[str, tuple[str, ...]]
    trace: Trace | None = None
    expected: Mapping[str, object] | None = None
    got: Mapping[str, object] | None = None
    detail: str = ""
    line: int = 0  # of the game file's rule that was last in play
    last_words: str = ""
    unexercised_questions: tuple[str, ...] = ()
    exercised_rules: Mapping[str, int] = field(default_factory=dict)  # how often each fired, 0 included
    unjudged: int = 0  # games broken off where the rules, or the engine's replies, gave no way to judge it
    unread_keys: tuple[str, ...] = ()  # keys of the engine's state that were not compared
    earlier: tuple[Trace, ...] = ()  # games that the engine must play first, for `trace` to fail
    stopped: bool = False  # the outer stop came before the games were done
    repeated: bool = False  # only saved games were played, and they need not run to their end
    log_line: int = 0  # where a log records the illegal turn
    unread_games: bool = (
        False  # the outer stop came before the end of a log, whose other games may be illegal
    )
    habits: tuple[str, ...] = ()  # ways of keeping the books that differ from ours, and are no fault
    unchecked_keys: tuple[str, ...] = ()  # optional keys of a state that the engine never gave
    unlisted_options: tuple[str, ...] = ()  # dice, decks and choices for which it never gave options
    unseen_questions: tuple[str, ...] = ()  # those about a deck of which it has shown nothing
    goals: GoalCoverage | None = None

    @property
    def undecided(self) -> bool:
        shown = self.games and not self.unjudged if self.repeated else self.finished
        return self.verdict == "agrees" and (not shown or self.unread_games)
