"""Bad input, as located data."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

_MOST_COMPARED = 200


@dataclass(frozen=True)
class Problem:
    """One thing wrong with a file or a flag. `line` counts from 1, and is 0 where there is none."""

    code: str
    message: str
    fix: str
    file: str = ""
    line: int = 0
    excerpt: str = ""
    is_warning: bool = False

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        severity = "warning" if self.is_warning else "error"
        lines = [f"{place}{': ' if place else ''}{severity}[{self.code}]: {self.message}"]
        if self.excerpt:
            lines.append(f"  {self.line} | {self.excerpt}")
        return "\n".join([*lines, f"  fix: {self.fix}"])


class BadInput(Exception):
    """Every problem found in one input. The command line exits 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InternalError(Exception):
    """boardproof contradicted itself, so it gives no result. The command line exits 4."""


def suggest(found: str, known: Iterable[object]) -> str:
    """A fix that names the nearest known word, or else some of the known words."""
    words = list(dict.fromkeys(map(str, known)))
    wanted, by_folded = found.casefold()[:80], {word.casefold(): word for word in words}
    if near := get_close_matches(wanted, _neighbours(wanted, list(by_folded))):
        # Of words that are as near, the one that begins alike: 'dye' is 'die', and not 'yes'.
        nearest = max(
            near, key=lambda word: (SequenceMatcher(None, word, wanted).ratio(), word[:1] == wanted[:1])
        )
        return f"did you mean '{by_folded[nearest]}'?"
    if not words:
        return "remove it, or declare it first"
    return f"use one of: {', '.join(words[:16])}{', …' if len(words) > 16 else ''}"


def _neighbours(word: str, words: list[str]) -> list[str]:
    """Comparing is slow, so of many words only those next to this one in the alphabet are tried."""
    first = bisect(words := sorted(words), word) - _MOST_COMPARED // 2
    return words[max(0, min(first, len(words) - _MOST_COMPARED)) :][:_MOST_COMPARED]
