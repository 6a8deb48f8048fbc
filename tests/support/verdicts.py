"""Holds the verdicts of `check` against brute force."""

import time
from dataclasses import dataclass
from functools import lru_cache

from boardproof.model.errors import InternalError
from boardproof.model.load import parse_game
from boardproof.proofs.check import check_jobs
from boardproof.proofs.jobs import Settings

from . import brute
from .generate import MOST_STATES, generate
from .toml_text import toml_text


@dataclass(frozen=True)
class Hurried(Settings):
    """Stops by processor time, so that a busy machine leaves no more verdicts unknown."""

    stop: float = float("inf")

    @property
    def expired(self):
        return time.process_time() >= self.stop


def checked(game, players, *claims, certify=False, **settings):
    (job,) = check_jobs(game, players, Hurried(**settings), claims, certify)
    return job()


def rows(game, players, *claims, **settings):
    return {row.id: row for row in checked(game, players, *claims, **settings).claims}


def compare(seed, exhaustive, most=MOST_STATES, seconds=float("inf")):
    """Yields how each verdict on a generated game stands (right, wrong, unknown, not compared), and which.

    Without exhaustive search, one game in three has its die assumed, so that any board is tried too.
    """
    sample = generate(seed, most)
    text = sample.text
    if not exhaustive and seed % 3 == 0:
        dice = {name: {**die, "assumed": "a guess"} for name, die in sample.data["dice"].items()}
        text = toml_text({**sample.data, "dice": dice})
    try:
        found = rows(
            parse_game(text), sample.players, exhaustive=exhaustive, stop=time.process_time() + seconds
        )
    except InternalError as error:
        yield "wrong", str(error)
        return
    for column, truth in zip(("verdict", "all_readings"), _truths(seed, most), strict=True):
        for claim, row in found.items():
            verdict = getattr(row, column)
            yield _standing(verdict, truth, claim), f"{column} of {claim} is {verdict}"
    for row in found.values():
        for breach in (breach for breach in row.breaches if breach.readings):
            truth = _unless_too_big(brute.verdicts, sample, breach.readings)
            if truth and truth.get(row.id) != "refuted":
                yield "wrong", f"{row.id} does not fail under {breach.readings}"


def _standing(verdict, truth, claim):
    if truth is None:
        return "not compared"
    return "right" if verdict == truth.get(claim) else "unknown" if verdict == "unknown" else "wrong"


@lru_cache(maxsize=8)
def _truths(seed, most):
    return [_unless_too_big(judge, generate(seed, most)) for judge in (brute.verdicts, brute.all_readings)]


def _unless_too_big(judge, sample, *readings):
    try:
        return judge(sample.book, sample.players, *readings)
    except brute.TooBig:
        return None
