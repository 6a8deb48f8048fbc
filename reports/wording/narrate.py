"""A turn in plain words, from its happenings."""

from collections.abc import Sequence
from itertools import groupby

from ...model.game import Game
from ...model.trace import Trace, Turn
from .clauses import SentencePart, clauses
from .text import counted, listed, sentence, words

_MOST_CLAUSES = 40
_CLAUSES_OF_AN_ENDLESS_TURN = 12
_CLAUSES_A_SENTENCE = 4

_ENDINGS = {
    "endless": "This turn never ends.",
    "stuck": "Play is stuck: there is no next step.",
    "limit": "Here boardproof meets a limit of its own, so what follows is not known.",
}


def narrate(game: Game, turn: Turn) -> str:
    """One turn, or the set-up. A set-up in which nothing happens has no words."""
    deeds = clauses(game, turn)
    most = _once_round(deeds) if turn.endless else _MOST_CLAUSES
    if len(deeds) <= most:
        told = _sentences(deeds)
    elif turn.endless:
        told = [*_sentences(deeds[:most]), "And so on."]
    else:
        skipped = f"({counted(len(deeds) - most, 'more thing happens', 'more things happen')}.)"
        told = [*_sentences(deeds[: most // 2]), skipped, *_sentences(deeds[-most // 2 :])]
    if not told and turn.player and turn.status != "input":
        told = [f"Player {turn.player} does nothing."]
    if turn.repeats_from is not None:
        again = ", ".join(map(words, turn.inputs[turn.repeats_from :]))
        told.append(f"If {again} keeps coming, this turn never ends.")
    elif turn.status == "input":
        whose = "The turn" if told else f"Player {turn.player}'s turn"
        told.append(f"{whose if turn.player else 'The set-up'} is not over yet.")
    elif turn.status in _ENDINGS:
        told.append(_ENDINGS[turn.status])
    return " ".join(told)


def ending(trace: Trace) -> str:
    """What the last turn's own words leave unsaid about the whole game."""
    if trace.loop_from is None:
        return ""
    first, last = trace.loop_from + 1, len(trace.turns)
    turns = f"turn {last}" if first == last else f"turns {first} to {last}"
    return f"Everything is now as it was before turn {first}, so {turns} can repeat for ever."


def _once_round(deeds: Sequence[SentencePart]) -> int:
    """How much of an endless turn to tell: up to the first thing that happens for the second time."""
    told = deeds[:_CLAUSES_OF_AN_ENDLESS_TURN]
    return next((place + 1 for place, deed in enumerate(told) if deed in told[:place]), len(told))


def _sentences(deeds: Sequence[SentencePart]) -> list[str]:
    told: list[str] = []
    for who, group in groupby(deeds, lambda clause: clause.who):
        texts = [clause.text for clause in group]
        if who is None:
            told += map(sentence, texts)
            continue
        count = -(-len(texts) // _CLAUSES_A_SENTENCE)
        size = -(-len(texts) // count)
        for first in range(0, len(texts), size):
            told.append(f"{'Then ' * bool(first)}Player {who} {_in_turn(texts[first : first + size])}.")
    return told


def _in_turn(texts: Sequence[str]) -> str:
    """A comma sets off the last deed where the deeds have joints of their own."""
    if len(texts) > 1 and any(" and " in text or "," in text for text in texts):
        return f"{', '.join(texts[:-1])}, and {texts[-1]}"
    return listed(texts)
