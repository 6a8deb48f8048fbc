"""The files for one game's certificates."""

import json
from collections.abc import Iterable

from ...model.game import Game
from ..check.subjects import Certificate, Subject
from .index import FORMAT, INDEX, aim_json, digest_of, joined, scripts
from .notation import argument_json, layer_json


def certificate_files(game: Game, location: str, proofs: Iterable[tuple[str, Certificate]]) -> dict[str, str]:
    """By name. `location` is a shipped name, or the game file's path from the folder of these files."""
    by_subject: dict[Subject, list[tuple[str, Certificate]]] = {}
    for claim, proof in proofs:
        by_subject.setdefault(proof.subject, []).append((claim, proof))
    index = {
        "format": FORMAT,
        "name": game.name,
        "game": location,
        "sha256": digest_of(game),
        "settled": {
            name: question.readings[0] for name, question in game.questions.items() if question.settled
        },
        "builds": [_build(*pair) for pair in by_subject.items()],
    }
    text = json.dumps(index) + "\n"
    return {INDEX: text} | {
        each.name: joined(each.parts()) for each in scripts(game, json.loads(text)["builds"])
    }


def _build(subject: Subject, proofs: list[tuple[str, Certificate]]) -> dict[str, object]:
    """Each proof's layers are the first few of the longest invariant."""
    layers = max([proof.argument.layers for _, proof in proofs], key=len)
    return {
        "players": subject.players,
        "readings": dict(subject.readings),
        "all_readings": subject.all_readings,
        "any_board": subject.any_board,
        "layers": list(map(layer_json, layers)),
        "proofs": [{"claim": c, "aim": aim_json(p.aim), **argument_json(p.argument)} for c, p in proofs],
    }
