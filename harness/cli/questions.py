"""The `questions` command."""

from functools import partial
from typing import Annotated

import typer

from .ci import (
    BaselineOption,
    CiFormat,
    CiFormatOption,
    JunitOption,
    SarifOption,
    WriteBaselineOption,
    publish,
)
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

BoardsOption = Annotated[
    int,
    typer.Option(
        "--boards", metavar="N", min=0, max=1000, help="Redraw the assumed tables N times, and ask again."
    ),
]


@command
def questions(
    games: GamesArgument,
    fail_on_open: Annotated[
        bool, typer.Option("--fail-on-open", help="Exit 1 if a question matters, and 3 if one is undecided.")
    ] = False,
    baseline: BaselineOption = None,
    write_baseline: WriteBaselineOption = None,
    weigh: Annotated[bool, typer.Option(help="Simulate games, to rank the questions that matter.")] = True,
    boards: BoardsOption = 0,
    traces: TracesOption = None,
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
    """Find what the rules leave open, whether it matters, and what to write."""
    from ...proofs.check import corner_jobs
    from ...proofs.questions import question_jobs
    from ...proofs.results import CheckResult
    from ...proofs.unfinished import unknown_questions
    from ...reports.formats.documents import board_rows, corner_rows, document, question_rows
    from ...reports.formats.findings import question_findings
    from ...reports.terminal.claims import corner_lines
    from ...reports.terminal.questions import question_lines
    from ...reports.wording.boards import survivals
    from ..baseline import Baseline
    from .boards import board_plans, board_results
    from .files import Outputs, same_file
    from .saving import save_traces, witness_traces
    from .session import choose_games, runner_for, settings_for
    from .work import Plan, merged_corners, merged_questions, run_plans

    settings = settings_for(seed, timeout, jobs, effort)
    chosen = choose_games(games, rule, set_, players, settings)
    in_place = baseline and write_baseline and same_file(baseline, write_baseline)
    outputs = Outputs(*(each.game.file for each in chosen), None if in_place else baseline)
    outputs.expect(junit, sarif, write_baseline, folders=[traces])
    known = Baseline.read(baseline)
    plan = Plan(partial(question_jobs, settings=settings, weigh=weigh), unknown_questions)
    corners = Plan(partial(corner_jobs, settings=settings), lambda game, count, why: CheckResult(()))
    plans = {"questions": plan, "corners": corners, **board_plans(chosen, boards, settings, weigh)}
    with runner_for(settings, cluster) as runner:
        results = run_plans(runner, "Examining questions", chosen, plans)
    found = [
        (each.game, merged_questions(result["questions"]))
        for each, result in zip(chosen, results, strict=True)
    ]
    told = [
        (game, rows, survivals(rows, board_results(result)), merged_corners(result["corners"]))
        for (game, rows), result in zip(found, results, strict=True)
    ]
    if traces:
        save_traces(outputs, traces, [(game, witness_traces(rows)) for game, rows in found])
    if write_baseline:
        known = Baseline.of(found)
        outputs.write({write_baseline: known.text()})
    if format is CiFormat.JSON:
        emit_json(
            document(
                (
                    game,
                    question_rows(game, rows)
                    | corner_rows(game, met)
                    | board_rows(again)
                    | known.json(game, rows),
                )
                for game, rows, again, met in told
            )
        )
    elif format is CiFormat.TEXT:
        emit_lines(
            *(
                [*question_lines(game, rows, again), *corner_lines(game, met), *known.lines(game, rows)]
                for game, rows, again, met in told
            )
        )
    findings = [
        f for game, rows in found for f in question_findings(game, rows, fail_on_open, known.ids(game))
    ]
    publish("questions", [each.game for each in chosen], findings, format, junit, sarif, outputs)
    standings = {finding.standing for finding in findings}
    return gate(["failed" in standings], ["undecided" in standings])
