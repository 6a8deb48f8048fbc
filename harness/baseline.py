"""The open questions that a project has accepted, so that `--fail-on-open` fails only on new ones."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..model.game import Game
from ..model.load.text import read_text
from ..proofs.results import QuestionResult
from ..reports.json_file import JsonFile

Baseline = Mapping[str, frozenset[str]]  # a game's name -> the ids of its accepted questions

_SHAPE = '{"format": 1, "games": [{"name": "My Game", "questions": ["overshoot"]}]}'


def read_baseline(path: Path) -> Baseline:
    """Also reads what `questions --format json` writes. A harmless question is not accepted by that."""
    file = JsonFile(read_text(path, 32 << 20), str(path), "bad-baseline")
    document, accepted = file.parse(), dict[str, frozenset[str]]()
    games = document.get("games") if isinstance(document, dict) and document.get("format", 1) == 1 else None
    if not isinstance(games, list):
        file.complain((), "this is no baseline of format 1", f"make one with --write-baseline: {_SHAPE}")
    for index, entry in enumerate(games if isinstance(games, list) else ()):
        match entry:
            case {"name": str(name), "questions": list(rows)} if None not in (ids := [*map(_id, rows)]):
                accepted[name] = accepted.get(name, frozenset()).union(filter(None, ids))
            case _:
                file.complain(("games", index), "this game lacks a name or a list of ids", f"write {_SHAPE}")
    file.stop_on_problems()
    return accepted


def baseline_text(results: Iterable[tuple[Game, Sequence[QuestionResult]]]) -> str:
    """Only ids are kept, so that the file changes only when a question opens or is settled."""
    games = [
        {"name": game.name, "questions": sorted({row.id for row in rows if row.status != "harmless"})}
        for game, rows in results
    ]
    return json.dumps({"format": 1, "games": games}, indent=2, ensure_ascii=False) + "\n"


def _id(row: object) -> str | None:
    """Empty for a row that accepts nothing, and None for one that makes no sense."""
    match row:
        case str(question):
            return question
        case {"id": str(question)}:
            return "" if isinstance(row, dict) and row.get("status") == "harmless" else question
    return None
