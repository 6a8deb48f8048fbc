"""Compares `check` with the brute-force checker of the tests, on generated games.

    python benchmarks/verdicts.py 2000

Each game is checked twice: as a user would, and with exhaustive search off, so that the solver must prove.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.verdicts import compare


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--only", choices=["exhaustive", "solver"])
    parser.add_argument(
        "--seconds", type=float, default=1.5, help="processor time for a game, with search off"
    )
    arguments = parser.parse_args()
    ways = [way for way in ("exhaustive", "solver") if arguments.only in (None, way)]
    tallies = {way: Counter[str]() for way in ways}
    for done, seed in enumerate(range(arguments.first, arguments.first + arguments.games), 1):
        for way in ways:
            seconds = arguments.seconds if way == "solver" else float("inf")
            for standing, what in compare(seed, exhaustive=way == "exhaustive", seconds=seconds):
                tallies[way][standing] += 1
                if standing == "wrong" or (standing, way) == ("unknown", "exhaustive"):
                    print(f"seed {seed}, {way}: {standing}: {what}", flush=True)
        if done % 50 == 0 or done == arguments.games:
            for way, tally in tallies.items():
                counts = (f"{tally[word]:,} {word}" for word in ("right", "unknown", "wrong", "not compared"))
                print(f"{done:,} games, {way}: {', '.join(counts)}", flush=True)
    return int(any(tally["wrong"] for tally in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
