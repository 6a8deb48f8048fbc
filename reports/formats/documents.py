"""Results as JSON. Each document holds all that the screen shows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from ...model.game import Game
from ...model.trace import Trace
from ...proofs.questions.ranking import flaws_of, heads
from ...proofs.results import (
    ClaimResult,
    Corner,
    IdleRule,
    OddsResult,
    QuestionResult,
    Share,
    Weight,
    Witness,
)
from ..traces import Json, overrides_json, trace_json
from ..wording.boards import Survival
from ..wording.claims import rules_out, uses
from ..wording.odds import CountOdds
from ..wording.parting import parting
from ..wording.questions import SCOPE, settling_line
from ..wording.results import GameResults
from ..wording.summary import tally
from ..wording.vary import Variation

FORMAT = 1


def document(games: Iterable[tuple[Game, Mapping[str, object]]]) -> Json:
    entries = [
        {"name": game.name, **overrides_json(game), **rows, "assumed": _assumed(game)} for game, rows in games
    ]
    return {"format": FORMAT, "games": entries}


def check_rows(
    game: Game,
    claims: Sequence[ClaimResult],
    idle: Sequence[IdleRule],
    corners: Sequence[Corner],
    strict: bool,
) -> Json:
    return {
        "claims": [_claim(game, claim, strict) for claim in claims],
        "idle_rules": [asdict(rule) | {"rests_on": list(game.assumptions)} for rule in idle],
        **corner_rows(game, corners),
    }


def corner_rows(game: Game, corners: Sequence[Corner]) -> Json:
    rows = (
        {"kind": c.kind, "line": c.line, "players": c.players, "trace": _trace(game, c.trace)}
        for c in corners
    )
    return {"corners": list(rows)}


def question_rows(game: Game, questions: Sequence[QuestionResult]) -> Json:
    head_of = heads(questions)
    rows = [_question(game, result) | {"stands_under": head_of.get(result.id)} for result in questions]
    return {"questions": rows, "scope": SCOPE}


def board_rows(found: Mapping[str, Survival]) -> Json:
    """Only under `--boards`."""
    rows = [
        {"id": s.id, "matters": s.matters, "unknown": s.unknown, "ranks": list(s.ranks)}
        for s in found.values()
    ]
    return {"boards": rows} if rows else {}


def odds_rows(odds: Sequence[OddsResult], missing: Sequence[CountOdds] = ()) -> Json:
    unknown = [{"players": count.players, "detail": count.why} for count in missing]
    return {"odds": [_odds(result) for result in odds], "odds_unknown": unknown}


def count_rows(counts: Sequence[CountOdds]) -> Json:
    return odds_rows([c.result for c in counts if c.result], [c for c in counts if not c.result])


def vary_rows(variation: Variation) -> Json:
    settings = [{"value": value, **count_rows(counts)} for value, counts in variation.odds.items()]
    fairest = [{"players": count, "settings": variation.fairest(count)} for count in variation.player_counts]
    return {"vary": {"name": variation.name, "settings": settings, "fairest": fairest}}


def report_rows(analysis: GameResults) -> Json:
    game = analysis.game
    return {
        "summary": tally(analysis),
        **check_rows(game, analysis.claims, analysis.idle_rules, analysis.corners, strict=False),
        **question_rows(game, [result for story in analysis.question_stories for result in story.results]),
        **board_rows(analysis.survivals),
        **odds_rows(analysis.odds, analysis.no_odds),
        "notes": {note.id: note.says for note in game.notes.values()},
    }


def _assumed(game: Game) -> dict[str, str | None]:
    return {path: table.assumed for path, table in game.assumptions.items()}


def _trace(game: Game, trace: Trace | None) -> Json | None:
    return trace_json(game, trace) if trace else None


def _claim(game: Game, claim: ClaimResult, strict: bool) -> Json:
    other = claim.other_board
    return {
        "id": claim.id,
        "players": claim.players,
        "verdict": claim.verdict,
        "expect": claim.expect,
        "method": claim.method,
        "all_readings": claim.all_readings,
        "fails_under": dict(claim.fails_under),
        "rests_on": list(claim.rests_on),
        "uses": None if (used := uses(game, claim)) is None else list(used),
        "trace": _trace(game, claim.trace),
        "says": claim.says,
        "line": claim.line or None,
        "outcome": claim.outcome(strict),
        "detail": claim.detail,
        "all_readings_method": claim.all_readings_method,
        "certificate": claim.certificate,
        "all_readings_certificate": claim.all_readings_certificate,
        "breaches": [
            {
                "readings": dict(breach.readings),
                "ruled_out": bool(breach.readings) and rules_out(game, claim),
                "trace": _trace(game, breach.trace),
            }
            for breach in claim.breaches
        ],
        "vacuous": claim.vacuous or None,
        "any_board": claim.any_board,
        "other_board": other and {"changes": other.changes, "trace": trace_json(other.game, other.trace)},
    }


def _question(game: Game, result: QuestionResult) -> Json:
    question = game.questions[result.id]
    return {
        "id": result.id,
        "players": result.players,
        "origin": result.origin,
        "readings": list(result.readings),
        "status": result.status,
        "only_if": dict(result.only_if),
        "rests_on": list(result.rests_on),
        "witness": result.witness and _witness(game, result.witness),
        "ask": question.ask,
        "source": question.source,
        "line": question.line or None,
        "sentences": {reading: question.sentences[reading] for reading in result.readings},
        "settle": {reading: settling_line(result.id, reading) for reading in result.readings},
        "method": result.method,
        "arises": result.arises,
        "equivalent": [list(group) for group in result.equivalent],
        "breaks": [{"reading": reading, "flaw": flaw} for reading, flaw in flaws_of(result).items()],
        "weight": result.weight and _weight(result.weight),
    }


def _witness(game: Game, witness: Witness) -> Json:
    return {
        "shortest": witness.shortest,
        "traces": [trace_json(game, trace) for trace in witness.traces],
        "readings": list(witness.readings),
        "others": [trace_json(game, trace) for trace in witness.others.values()],
        "place": witness.place or None,
        "differences": [
            {"what": change.what, "values": [change.before, change.after]} for change in parting(witness)
        ],
    }


def _weight(weight: Weight) -> Json:
    return {
        "games": weight.games,
        "play": weight.play,
        "under": dict(weight.under),
        "arises": _share(weight.arises),
        "stakes": weight.stakes
        and _share(weight.stakes) | {"readings": list(weight.stakes.readings), "exact": weight.stakes.exact},
        "shifts": [
            {
                "reading": shift.reading,
                "other_winner": _share(shift.other_winner),
                "win": [_share(share) for share in shift.win],
                "turns": _share(shift.turns),
                "unended": _share(shift.unended),
            }
            for shift in weight.shifts
        ],
    }


def _share(share: Share) -> Json:
    return {
        "value": _tidy(share.value),
        "interval": _tidy(share.interval),
        "beyond_noise": share.beyond_noise,
    }


def _odds(odds: OddsResult) -> Json:
    row = {
        "players": odds.players,
        "method": odds.method,
        "win": _tidy(odds.win),
        "nobody": _tidy(odds.nobody),
        "endless": _tidy(odds.endless),
        "turns": _tidy(odds.turns),
        "halted": _tidy(odds.halted),
        "play": odds.play,
        "rests_on": list(odds.rests_on),
    }
    if odds.method == "exact":
        row |= {"states": odds.states, "error": odds.error and float(f"{odds.error:.0e}")}
    else:
        intervals = {
            "win": _tidy(odds.win_intervals),
            "nobody": _tidy(odds.nobody_interval),
            "endless": _tidy(odds.endless_interval),
            "turns": _tidy(odds.turns_interval),
        }
        row |= {"games": odds.games, "unfinished": _tidy(odds.unfinished), "turn_cap": odds.turn_cap}
        row |= {"intervals": intervals, "past_a_limit": _tidy(odds.past_a_limit)}
    visits = [[space, _tidy(mean)] for space, mean in odds.visits.items()]
    return {**row, "lengths": _tidy(odds.lengths), "visits": visits}


def _tidy(value: object) -> object:
    """Drops the last digits of a float, which differ from machine to machine. JSON has no infinity."""
    if isinstance(value, tuple):
        return [_tidy(part) for part in value]
    if isinstance(value, float):
        return round(float(value), 12) + 0.0 if abs(value) < float("inf") else None
    return value
