"""One seed's game, and the comparisons that it gets."""

import contextlib
import random
import time
import traceback
from functools import cached_property
from typing import NamedTuple

from boardproof.model import BadInput, parse_game, replay

from .. import brute
from ..generate import Sample
from ..programs.parameters import has_no_doubts, with_parameters
from ..verdicts import Hurried, checked
from . import any_board, claims, play, questions, stakes
from .authored import Authored, with_an_authored_claim
from .loops import Loops
from .shelf import Shelf
from .themes import Corners, Gambles, Guessed, Limits, Needs

MOST_STATES = 400  # under the default readings, counting those inside a turn
_ROTA = (Authored, Corners, Needs, Authored, Limits, Guessed, Authored, Corners, Gambles, Needs)
_SEARCHED = {Limits: 0.4, Guessed: 1}  # the share of a theme's games that have exhaustive search on

COMPARISONS = {
    "play": play.state_by_state,
    "long play": play.on_a_larger_board,
    "odds": play.at_random,
    "verdicts, search on": claims.verdicts,
    "verdicts, search off": claims.verdicts,
    "idle rules": claims.idle_rules,
    "questions": questions.statuses,
    "stakes": stakes.both_ways,
    "any board": any_board.redrawn,
    "best play": play.best,
    "contests": play.contest,
}


def _with_later_readings(data, rng):
    """Of the questions that format 2 adds, so that verdicts and odds meet them too."""
    readings = brute.Rulebook(data).readings
    later = [
        name for name in readings if name not in brute.STANDARD and name not in data.get("questions", ())
    ]
    rules = {name: rng.choice(readings[name]) for name in later if "." not in name and rng.random() < 0.4}
    return data | {"rules": rules | data.get("rules", {})}


class Finding(NamedTuple):
    """`standing` is right, unknown, wrong, crashed, refused or not compared."""

    standing: str
    what: str = ""


class Trial:
    """`seconds` is the processor time that a check, or the questions, may take with search off."""

    def __init__(self, seed, seconds=0.3, format_2=False, shelf=False):
        self.seed, self.seconds, self.format_2 = seed, seconds, format_2
        self.round, place = divmod(seed, len(_ROTA))
        self.theme = Shelf if shelf else Loops if format_2 and seed % 2 else _ROTA[place]
        self.searches = random.Random(f"search {seed}").random() < _SEARCHED.get(self.theme, 0.75)
        self.share = 0.6 if self.theme is Authored else random.Random(f"share {seed}").choice([0, 0.3])
        self.compile_seconds = 0.0

    @property
    def comparisons(self):
        if self.theme is Shelf:
            verdicts = f"verdicts, search {'on' if self.searches else 'off'}"
            return [
                "play",
                "long play",
                verdicts,
                "idle rules",
                "odds",
                *["questions"] * (self.seed % 4 == 0),
                *["stakes"] * (self.seed % 6 == 5),
            ]
        if self.format_2 and self.theme is Guessed:  # boards are drawn anew from plain numbers
            return ["play", "verdicts, search on"]
        asks = self.round % (2 if self.theme in (Needs, Loops) else 8) == 0
        special = {Guessed: ["any board"], Gambles: ["best play"]}.get(self.theme, ["questions"] * asks)
        special += ["stakes"] * (self.seed % 6 == 5)
        return ["play", f"verdicts, search {'on' if self.searches else 'off'}", "idle rules", *special]

    @cached_property
    def sample(self):
        rng, for_claims = random.Random(self.seed), random.Random(self.seed)
        least = rng.choice([3, 10, 20])
        while True:
            if not self._will_do(sample := self.theme(rng, self.share).sample(), least):
                continue
            if self.theme is Shelf:
                return sample
            sample = with_an_authored_claim(sample, for_claims)
            if not self.format_2:
                return sample
            named = Sample.of(_with_later_readings(with_parameters(sample.data, rng), rng))
            if has_no_doubts(sample.data) and self._will_do(named, least):
                return named

    def _will_do(self, sample, least):
        """Only a game at the limits may be too big for brute force, which then judges its nearest states."""
        return sample.has_states(least, MOST_STATES) or (
            self.theme is Limits and not sample.has_states(1, 100)
        )

    @cached_property
    def book(self):
        return brute.Rulebook(self.sample.data, most_missed_turns=10**7)

    @cached_property
    def graph(self):
        return brute.explore(self.book, self.sample.players, None, MOST_STATES, part_will_do=True)

    @cached_property
    def game(self):
        began = time.process_time()
        game = parse_game(self.sample.text)
        with contextlib.suppress(Exception):  # the set-up may want an input; `play` reports any fault
            replay(game, self.sample.players, {}, [], 0)
        self.compile_seconds = time.process_time() - began
        return game

    def settings(self):
        return {
            "exhaustive": self.searches,
            "stop": time.process_time() + self.seconds * (4 if self.searches else 1),
        }

    def hurried(self):
        return Hurried(**self.settings())

    @cached_property
    def checked(self):
        return checked(self.game, self.sample.players, **self.settings())

    def findings(self, comparison):
        found = []
        try:
            found.extend(Finding(*pair) for pair in COMPARISONS[comparison](self))
        except brute.TooBig as error:
            found.append(Finding("not compared", str(error)))
        except BadInput as error:
            found.append(Finding("refused", error.problems[0].message))
        except Exception:
            found.append(Finding("crashed", traceback.format_exc(limit=-3)))
        return found
