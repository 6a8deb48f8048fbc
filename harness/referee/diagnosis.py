"""Finds a reading, though it is ruled out, under which an engine's wrong turn would be right."""

from contextlib import suppress
from dataclasses import replace

from ...model.build import questions_used
from ...model.errors import BadInput
from ...model.game import Game, Readings
from ...model.standard import STANDARD_QUESTIONS
from .dialect import Dialect
from .hypotheses import Hypothesis, every_combination
from .referee import Begin, Mismatch, Referee


def diagnosis(referee: Referee, nearest: Hypothesis) -> str:
    """A sentence to add to the blame, or nothing."""
    game = referee.game
    played = game.defaults | nearest.readings.plainest()
    last = max((i for i, heard in enumerate(referee.heard) if isinstance(heard, Begin)), default=0)
    # A departure may also show only later, as an early reshuffle does at the next draw.
    departures = (_departure(since, referee, game, played) for since in dict.fromkeys((last, 0)))
    if found := next(filter(None, departures), None):
        return f" That is how {' = '.join(found)} plays, which the engine's earlier play rules out."
    with suppress(BadInput):  # under readings that it was not written for, a game may pass a limit
        reopened = _reopened(_in_format_2(game), played, nearest)
        if found := _departure(0, referee, reopened, played):
            allowing = _line_that_allows(game, *found)
            return f" That is how {' = '.join(found)} plays, which the game file rules out. {allowing}"
        if last and (found := _departure(last, referee, reopened, played)):
            plays = f" That is how {' = '.join(found)} plays"
            return f"{plays}, which the game file rules out, and so does the engine's earlier play."
    return ""


def _line_that_allows(game: Game, question: str, reading: str) -> str:
    line = f'{question} = "{reading}" under [rules]'
    if reading not in game.questions[question].sentences:
        return f"To allow it, write format = 2, and if you wish {line}."
    return f"To allow it, write {line}, or give --rule {question}={reading}."


def _in_format_2(game: Game) -> Game:
    """With the one reading that format 2 adds to a game of format 1."""
    question = game.questions["empty_deck"]
    sentences = {**STANDARD_QUESTIONS[question.id].sentences, **question.sentences}
    return replace(game, questions={**game.questions, question.id: replace(question, sentences=sentences)})


def _reopened(game: Game, played: Readings, nearest: Hypothesis) -> Game:
    """The game with only those readings open, beside the played ones, that its file rules out."""
    used = set(questions_used(game))
    if not _may_have_met(nearest):
        used.discard("occupied")  # its readings take the longest to compile
    questions = {}
    for name, question in game.questions.items():
        others = [r for r in question.sentences if r not in question.readings and name in used]
        questions[name] = replace(question, readings=(played[name], *others))
    return replace(game, questions=questions)


def _may_have_met(hypothesis: Hypothesis) -> bool:
    if not (spaces := hypothesis.run.positions):
        return bool(hypothesis.run.pieces)
    landings = [h.details for h in hypothesis.run.happenings if h.kind == "land"]
    return any(
        at == landing["space"] and seat != landing["who"]
        for landing in landings
        for seat, at in enumerate(spaces, 1)
    ) or any(h.kind in ("bump", "send_home", "displace") for h in hypothesis.run.happenings)


def _departure(last: int, referee: Referee, game: Game, played: Readings) -> tuple[str, str] | None:
    """One change to the played readings, from that message on, that explains the last turn."""
    every = every_combination(game)
    second = Referee(game, referee.players, every.matching(played) if last else every, Dialect())
    try:
        for index, heard in enumerate(referee.heard):
            if index == last > 0:
                second.hypotheses = [replace(hypothesis, readings=every) for hypothesis in second.hypotheses]
            second.hear(heard)
    except Mismatch:
        return None
    for question in game.questions.values():
        for reading in question.readings:
            other = {**played, question.id: reading}
            if other != played and any(
                hypothesis.readings.matching(other) for hypothesis in second.explaining
            ):
                return question.id, reading
    return None
