"""The pytest plugin. Every run of pytest loads this file, so all else waits until a game file turns up."""

import re
from pathlib import Path

import pytest

# A game file has these at the start of a line, whatever the letter case. Another tool's TOML does not.
_MARKS = (r"\[\s*turn\s*\]|turn\s*[.=]", r"players\s*=")


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini(
        "boardproof_games",
        "Patterns of the game files to collect. Default: each TOML file that has `players` and a `[turn]`.",
        type="args",
        default=[],
    )
    parser.getgroup("boardproof").addoption(
        "--boardproof-strict",
        action="store_true",
        help="Judge each claim over all the readings that its file declares open.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "boardproof: a claim of a game file")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml" or not _is_wanted(file_path, parent):
        return None
    from .collect import GameFile

    return GameFile.from_parent(parent, path=file_path)


def _is_wanted(path: Path, parent: pytest.Collector) -> bool:
    """A file that was asked for needs only one mark, so that a broken game is an error."""
    if path.name == "pyproject.toml":
        return False
    patterns = parent.config.getini("boardproof_games")
    if any(path.match(pattern) for pattern in patterns):
        return True
    if parent.session.isinitpath(path):
        return any(_marks(path))
    return not patterns and all(_marks(path))


def _marks(path: Path) -> list[bool]:
    try:
        with path.open("rb") as file:
            data = file.read(1 << 20)
    except OSError:
        return [False]
    # This is enough to see through UTF-16.
    text = data.decode("ascii", "ignore").replace("\0", "").replace("\r", "\n")
    return [bool(re.search(rf"^[ \t]*(?:{mark})", text, re.IGNORECASE | re.MULTILINE)) for mark in _MARKS]
