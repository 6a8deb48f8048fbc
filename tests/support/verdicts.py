"""Holds the verdicts of `check` against brute force."""

from boardproof.model.errors import InternalError
from boardproof.model.load import parse_game
from boardproof.proofs.check import check_jobs
from boardproof.proofs.jobs import Settings

from . import brute
from .generate import MOST_STATES, generate


def checked(game, players, *claims, certify=False, **settings):
    (job,) = check_jobs(game, players, Settings(**settings), claims, certify)
    return job()


def rows(game, players, *claims, **settings):
    return {row.id: row for row in checked(game, players, *claims, **settings).claims}


def compare(seed, exhaustive, most=MOST_STATES):
    """Yields, for each verdict on a generated game: right, wrong, unknown or not compared; and which it is."""
    sample = generate(seed, most)
    try:
        found = rows(parse_game(sample.text), sample.players, exhaustive=exhaustive)
    except InternalError as error:
        yield "wrong", str(error)
        return
    for column, judge in (("verdict", brute.verdicts), ("all_readings", brute.all_readings)):
        try:
            truth = judge(sample.book, sample.players)
        except brute.TooBig:
            yield from (("not compared", f"{column} of {claim}") for claim in found)
            continue
        for claim, row in found.items():
            verdict = getattr(row, column)
            standing = (
                "right" if verdict == truth.get(claim) else "unknown" if verdict == "unknown" else "wrong"
            )
            yield standing, f"{column} of {claim} is {verdict}"
    for row in found.values():
        for breach in row.breaches:
            try:
                if brute.verdicts(sample.book, sample.players, breach.readings).get(row.id) != "refuted":
                    yield "wrong", f"{row.id} does not fail under {breach.readings}"
            except brute.TooBig:
                pass
