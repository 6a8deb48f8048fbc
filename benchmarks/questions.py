"""Holds `questions` against brute force on generated games: python benchmarks/questions.py [GAMES] [--solver]

With --solver it holds Z3's proofs against the search of all states instead.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.questions import agreement, solver_agreement


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=200)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument("--solver", action="store_true")
    arguments = parser.parse_args()
    tally = Counter[str]()
    for seed in range(arguments.first, arguments.first + arguments.games):
        for question, outcome in (solver_agreement if arguments.solver else agreement)(seed).items():
            tally[outcome.partition(":")[0]] += 1
            if outcome.startswith(("wrong", "unknown")):
                print(f"game {seed}, {question}: {outcome}", flush=True)
    for outcome, count in tally.most_common():
        print(f"{count:6} {outcome}")
    print(f"{time.process_time():.0f} s of processor time")
    return int(tally["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
