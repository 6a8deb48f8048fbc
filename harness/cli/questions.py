"""The `questions` command."""

from functools import partial
from typing import Annotated

import typer

from .options import (
    Exit,
    Format,
    FormatOption,
    GamesArgument,
    JobsOption,
    PlayersOption,
    RuleOption,
    SeedOption,
    TimeoutOption,
    TracesOption,
    command,
    gate,
)
from .output import emit_json, emit_lines


@command
def questions(
    games: GamesArgument,
    fail_on_open: Annotated[
        bool, typer.Option("--fail-on-open", help="Exit 1 if a question matters, and 3 if one is undecided.")
    ] = False,
    weigh: Annotated[bool, typer.Option(help="Simulate games, to rank the questions that matter.")] = True,
    traces: TracesOption = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    format: FormatOption = Format.TEXT,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
) -> Exit:
    """Find what the rules leave open, whether it matters, and what to write."""
    from ...proofs.questions import question_jobs
    from ...reports.documents import document, question_rows
    from ...reports.terminal.questions import question_lines
    from .saving import require_folders, save_traces, witness_traces
    from .session import choose_games, runner_for, settings_for
    from .work import is_small, questions_of, run_plans

    settings, chosen = settings_for(seed, timeout), choose_games(games, rule, players)
    require_folders(traces)
    plan = partial(question_jobs, settings=settings, weigh=weigh)
    with runner_for(jobs, small=is_small(chosen)) as runner:
        results = run_plans(runner, "Examining questions", chosen, {"questions": plan})
    found = [
        (each.game, questions_of(result["questions"])) for each, result in zip(chosen, results, strict=True)
    ]
    if traces:
        save_traces(traces, [(game, witness_traces(rows)) for game, rows in found])
    if format is Format.JSON:
        emit_json(document((game, question_rows(game, rows)) for game, rows in found))
    else:
        emit_lines(*(question_lines(game, rows) for game, rows in found))
    statuses = {row.status for _, rows in found for row in rows if fail_on_open}
    return gate(["matters" in statuses], ["unknown" in statuses])
