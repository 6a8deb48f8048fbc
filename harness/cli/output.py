"""Writing to the terminal and to files. Whatever the text and the console, none of it raises."""

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TextIO

import typer

from ...model.printable import printable

_COLOURS = {"ok": "green", "harmless": "green", "FAILED": "red", "MATTERS": "magenta", "UNKNOWN": "yellow"}
_TAG = re.compile(rf"^({'|'.join(_COLOURS)}) +")
_LEAD = re.compile(rf"{_TAG.pattern}|^ *(\d+\. )?")


def emit(text: str) -> None:
    """Writes a result to standard output."""
    write(sys.stdout, printable(text) + "\n")


def emit_lines(*blocks: Sequence[str]) -> None:
    """Writes blocks of lines, a blank line apart. On a terminal they are wrapped, and their tags coloured."""
    lines = [printable(line) for block in blocks for line in ("", "", *block)][2:]
    if sys.stdout.isatty():
        width = max(40, min(shutil.get_terminal_size().columns, 120))
        lines = [_coloured(_wrapped(line, width)) for line in lines]
    write(sys.stdout, "\n".join(lines) + "\n")


def emit_json(document: object) -> None:
    write(sys.stdout, json_text(document))


def emit_utf8(text: str) -> None:
    """For a format that is UTF-8, whatever the console's encoding."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    write(sys.stdout, text)


def warn(text: str) -> None:
    write(sys.stderr, printable(text) + "\n")


def json_text(document: object) -> str:
    """ASCII only, so that it reads the same in every console encoding."""
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        stream.flush()
    except BrokenPipeError:
        # The reader has seen enough. The command goes on, so that its exit code still tells the result.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_files(files: Mapping[Path, str]) -> None:
    """Writes every file in full beside its place, and only then moves them all in."""
    from ...model.errors import BadInput, Problem

    drafts: dict[Path, Path] = {}
    path = Path()
    try:
        for path, text in files.items():
            if path.is_dir():
                raise IsADirectoryError(0, "it is a folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".boardproof-{os.getpid()}-{len(drafts)}.part")
            drafts[path] = draft
            draft.write_bytes(text.encode("utf-8", "backslashreplace"))
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        message = f"cannot write '{path}': {error.strerror}"
        raise BadInput(Problem("cannot-write", message, "name a place where you may write")) from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def save_apart(out: Path, text: str, *inputs: str | Path | None) -> None:
    """Writes a file, unless it is one of the inputs."""
    from ...model.errors import BadInput, Problem

    if any(os.path.realpath(path) == os.path.realpath(out) for path in inputs if path):
        raise BadInput(
            Problem("file-exists", "writing here would replace the input", "name another file", str(out))
        )
    write_files({out: text})
    warn(f"Wrote {out}.")


def _wrapped(line: str, width: int) -> str:
    lead = _LEAD.match(line)
    hang = " " * (lead.end() if lead else 0)
    return textwrap.fill(line, width, subsequent_indent=hang, break_on_hyphens=False, break_long_words=False)


def _coloured(line: str) -> str:
    if os.environ.get("NO_COLOR"):
        return line
    return _TAG.sub(lambda tag: typer.style(tag[0], fg=_COLOURS[tag[1]], bold=True), line)
