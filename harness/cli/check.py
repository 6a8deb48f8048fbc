"""The `check` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .ci import CiFormat, CiFormatOption, JunitOption, SarifOption, publish
from .options import (
    ClusterOption,
    EffortOption,
    ExitCode,
    GamesArgument,
    JobsOption,
    PlayersOption,
    RuleOption,
    SeedOption,
    SetOption,
    TimeoutOption,
    TracesOption,
    command,
    gate,
)
from .output import emit_json, emit_lines
from .rulebook import RulebookOption, rulebooks_of

if TYPE_CHECKING:
    from ...model.game import Game


@command
def check(
    games: GamesArgument,
    claim: Annotated[
        list[str] | None,
        typer.Option("--claim", metavar="ID", help="Only this claim, whatever the readings. Repeatable."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Gate on every combination of the declared readings.")
    ] = False,
    traces: TracesOption = None,
    certificates: Annotated[
        Path | None,
        typer.Option("--certificates", metavar="DIR", help="Write the solver's proofs here, for `recheck`."),
    ] = None,
    rulebook: RulebookOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    set_: SetOption = None,
    format: CiFormatOption = CiFormat.TEXT,
    junit: JunitOption = None,
    sarif: SarifOption = None,
    seed: SeedOption = 0,
    effort: EffortOption = 1,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
) -> ExitCode:
    """Prove or refute each claim, for every game that can be played, and run the examples."""
    from ...proofs.check import check_jobs
    from ...proofs.check.examples import example_jobs, unknown_examples
    from ...proofs.unfinished import unknown_claims
    from ...proofs.workers import Job
    from ...reports.formats.documents import check_rows, document
    from ...reports.formats.findings import claim_findings
    from ...reports.formats.rulebook import example_findings, example_rows, lost_rows, quote_findings
    from ...reports.terminal.claims import check_lines
    from ...reports.terminal.rulebook import example_lines, quote_lines
    from .files import Outputs
    from .saving import claim_traces, save_certificates, save_traces
    from .session import choose_games, runner_for, settings_for
    from .work import Plan, merged_claims, merged_corners, merged_idle_rules, run_plans

    settings = settings_for(seed, timeout, jobs, effort)
    chosen = choose_games(games, rule, set_, players, settings)
    named = _named_claims([each.game for each in chosen], claim or ())
    texts = [None] * len(chosen) if claim else rulebooks_of([each.game for each in chosen], rulebook)
    outputs = Outputs(*(each.game.file for each in chosen), *(text.file for text in texts if text))
    outputs.expect(junit, sarif, folders=(traces, certificates))

    def check_jobs_of(game: "Game", count: int) -> Sequence[Job]:
        if claim and not named[game]:
            return []
        return check_jobs(game, count, settings, named[game], certify=certificates is not None)

    plan = Plan(check_jobs_of, lambda game, count, why: unknown_claims(game, count, why, named[game]))
    examples = Plan(
        lambda game, count: [] if claim else example_jobs(game, count, settings), unknown_examples
    )
    with runner_for(settings, cluster) as runner:
        results = run_plans(runner, "Checking claims", chosen, {"check": plan, "examples": examples})
    played = [[row for rows in result["examples"] for row in rows] for result in results]
    found = [
        (each.game, merged_claims(rows), merged_idle_rules(rows), merged_corners(rows))
        for each, rows in zip(chosen, (result["check"] for result in results), strict=True)
    ]
    if traces:
        save_traces(outputs, traces, [(game, claim_traces(claims)) for game, claims, *_ in found])
    if certificates:
        save_certificates(
            outputs, certificates, [(each.game, r["check"]) for each, r in zip(chosen, results, strict=True)]
        )
    documents, blocks, findings = [], [], []
    for each, rows, text in zip(found, played, texts, strict=True):
        game, claims = each[:2]
        if format is CiFormat.JSON:
            documents.append((game, check_rows(*each, strict) | example_rows(game, rows) | lost_rows(text)))
        elif format is CiFormat.TEXT:
            cited = [*example_lines(game, rows), *(quote_lines(text) if text else ())]
            blocks.append(
                [*check_lines(*each, strict=strict, named=bool(claim)), *[""] * bool(cited), *cited]
            )
        findings += [
            *claim_findings(game, claims, strict),
            *example_findings(game, rows),
            *quote_findings(game, text),
        ]
    if format is CiFormat.JSON:
        emit_json(document(documents))
    elif format is CiFormat.TEXT:
        emit_lines(*blocks)
    publish("check", [each.game for each in chosen], findings, format, junit, sarif, outputs)
    standings = {finding.standing for finding in findings}
    return gate(["failed" in standings], ["undecided" in standings])


def _named_claims(games: Sequence["Game"], wanted: Sequence[str]) -> dict["Game", list[str]]:
    """Each game's share of the claims that `--claim` names. Some game must have each."""
    from ...model.errors import BadInput, Problem, suggest
    from ...proofs.claims import claim_ids

    known = {game: claim_ids(game, named=True) for game in games}
    everywhere = [name for names in known.values() for name in names]
    folded = {name.casefold() for name in wanted}
    if missing := [name for name in wanted if name.casefold() not in map(str.casefold, everywhere)]:
        raise BadInput(
            *(
                Problem("unknown-name", f"--claim '{name}' is no claim", suggest(name, everywhere))
                for name in missing
            )
        )
    return {game: [name for name in names if name.casefold() in folded] for game, names in known.items()}
