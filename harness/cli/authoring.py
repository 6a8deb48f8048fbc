"""The commands for writing a game file, and for taking it to other tools: init, show, export and schema."""

import io
import os
import shlex
import shutil
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...model.errors import BadInput, Problem, suggest
from .options import (
    Format,
    FormatOption,
    GameArgument,
    PlayersOption,
    RuleOption,
    SeedOption,
    TimeoutOption,
    command,
)
from .output import emit, emit_json, json_text, warn, write, write_files

if TYPE_CHECKING:
    from ...model.game import Game


class Target(StrEnum):
    PRISM = "prism"
    GRAPHML = "graphml"
    DOT = "dot"
    ITF = "itf"


class Choices(StrEnum):
    RANDOM = "random"
    FREE = "free"


_TARGET_OF_SUFFIX = {".graphml": Target.GRAPHML, ".dot": Target.DOT, ".gv": Target.DOT, ".json": Target.ITF}

OutOption = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write to this file. Default: the screen.")
]


@command
def init(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="The new file. Default: game.toml.", show_default=False),
    ] = None,
    starter: Annotated[
        str | None,
        typer.Option(
            "--from", metavar="STARTER", help="track (the default), graph, or a shipped game's name."
        ),
    ] = None,
) -> None:
    """Write a commented game file to start from. It never overwrites."""
    from ...model.starters import starters

    known = starters()
    if starter is None and str(file) in known:
        starter, file = str(file), Path(f"{file}.toml")
    if (source := known.get((starter or "track").lower())) is None:
        raise BadInput(
            Problem("bad-flag", f"--from '{starter}' names no starter", suggest(str(starter), known))
        )
    file = _create(file or Path(), source.read_bytes())
    emit(f"Wrote {file}. Make it say what your rulebook says, and then run:")
    for name, purpose in (("show", "see what it means"), ("questions", "see what it leaves open")):
        emit(f"  boardproof {name} {shlex.quote(str(file))}    # {purpose}")


@command
def show(
    game: GameArgument,
    svg: Annotated[
        Path | None, typer.Option("--svg", metavar="FILE", help="Also draw the board in this SVG file.")
    ] = None,
    players: PlayersOption = None,
    rule: RuleOption = None,
    format: FormatOption = Format.TEXT,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
) -> None:
    """Draw the board, and say back in plain words what the file means."""
    from ...reports.show import shown_json, shown_text
    from .session import choose_games

    (chosen,) = choose_games([game], rule, players)
    if svg:
        from ...reports.pictures.svg import board_svg

        if chosen.game.board is None:
            raise _no_board(chosen.game)
        _save(svg, board_svg(chosen.game), game)
    if format is Format.JSON:
        emit_json(shown_json(chosen.game))
    else:
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else 100
        emit(shown_text(chosen.game, max(30, min(columns, 120))))


@command
def export(
    game: GameArgument,
    target: Annotated[
        Target | None,
        typer.Option(
            "--to",
            "--format",
            case_sensitive=False,
            help="The game as prism, its board as graphml or dot, or a trace as itf. Default: as --out ends.",
        ),
    ] = None,
    out: OutOption = None,
    trace: Annotated[
        Path | None, typer.Option("--trace", metavar="FILE", help="For itf: the saved trace to convert.")
    ] = None,
    choices: Annotated[
        Choices, typer.Option(help="For prism: choices are random (a dtmc) or free (an mdp).")
    ] = Choices.RANDOM,
    players: PlayersOption = None,
    rule: RuleOption = None,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
) -> None:
    """Write the game, its board or a trace for another tool."""
    from ...reports.export.dot import dot_text
    from ...reports.export.graphml import graphml_text
    from ...reports.export.itf import itf_json
    from ...reports.export.prism import game_as_prism
    from ...reports.traces import read_trace
    from .session import choose_games

    target = target or (
        Target.ITF if trace else _TARGET_OF_SUFFIX.get(out.suffix if out else "", Target.PRISM)
    )
    if (target is Target.ITF) != (trace is not None):
        fix = "use --to itf with --trace FILE; `check --traces DIR` saves traces"
        raise BadInput(Problem("bad-flag", "a trace is exported as itf, and itf needs a trace", fix))
    (chosen,) = choose_games([game], rule, players)
    if trace:
        text = json_text(itf_json(chosen.game, read_trace(trace, chosen.game)))
    elif target is Target.PRISM:
        if len(chosen.players) > 1:
            warn(f"This model is for --players {chosen.players[0]}.")
        text = game_as_prism(chosen.game, chosen.players[0], free_choices=choices is Choices.FREE)
    elif chosen.game.board is None:
        raise _no_board(chosen.game)
    else:
        text = (dot_text if target is Target.DOT else graphml_text)(chosen.game, chosen.game.board)
    if out:
        _save(out, text, game, trace)
    else:
        _print_utf8(text)


@command
def schema(out: OutOption = None) -> None:
    """Print the JSON Schema of game files, which gives editors completion."""
    from ...model.load import SCHEMA

    text = SCHEMA.read_text("utf-8")
    if out:
        _save(out, text)
    else:
        _print_utf8(text)


def _create(file: Path, content: bytes) -> Path:
    try:
        file = file / "game.toml" if file.is_dir() else file
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("xb") as new:
            new.write(content)
    except OSError as error:
        if isinstance(error, FileExistsError) and file.parent.is_dir():
            fix = "name another file, as in: boardproof init my-game.toml"
            raise BadInput(
                Problem("file-exists", "this file exists, and is left as it is", fix, str(file))
            ) from None
        message = f"cannot write '{file}': {error.strerror}"
        raise BadInput(Problem("cannot-write", message, "name a place where you may write")) from None
    return file


def _save(out: Path, text: str, *inputs: str | Path | None) -> None:
    if any(os.path.realpath(path) == os.path.realpath(out) for path in inputs if path):
        raise BadInput(
            Problem("file-exists", "writing here would replace the input", "name another file", str(out))
        )
    write_files({out: text})
    warn(f"Wrote {out}.")


def _print_utf8(text: str) -> None:
    """These formats are UTF-8, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    write(sys.stdout, text)


def _no_board(game: "Game") -> BadInput:
    return BadInput(Problem("no-board", "this game has no board to draw", "add a [board] table", game.file))
