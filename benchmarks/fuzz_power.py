"""Measures the fuzzer on mutants, on engines with seeded faults, and on right ones.

python benchmarks/fuzz_power.py [mutants] [faults] [right] [adapters] [OPTIONS]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from boardproof.model.load import load_game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from differing import Differ
from mutants import engine_class, mutants_of

from support.adapter import EXAMPLES, Adapter, covering_readings, game_file
from support.faults import FAULTS
from support.fuzzing import fuzz_counts
from support.reference import ENGINES

MUTATED = (*ENGINES, "ludo")
ADAPTERS = (
    ("engines/maedn.toml", "open_spiel_maedn.py:Maedn", 0),
    ("ur.toml", "royal_ur.py:Ur", 0),
    ("engines/ludopy.toml", "ludopy_ludo.py:Ludo", 1),
)
SECONDS_FOR_A_REPLY = 2  # some mutants loop for ever


def with_defaults(game, engine, counts=None, **settings):
    return timed(fuzz_counts, game, engine, counts or game.players, **settings)


def timed(function, *arguments, **keywords):
    began = time.process_time()
    return function(*arguments, **keywords), time.process_time() - began


def mutants(arguments):
    """Each mutant that random play shows to differ, under the fuzzer with default settings."""
    tried, rows = 0, []
    for name in (name for name in MUTATED if arguments.only in name):
        every = list(mutants_of(name))
        random.Random(0).shuffle(every)
        chosen = [m for n, m in enumerate(every) if (n % 3 == 2) == arguments.held_out][: arguments.mutants]
        game = load_game(game_file(name))
        game = game.settle(game.defaults)  # or a mutant might merely have another reading
        differ, found = Differ(name, game.players, arguments.turns), []
        for mutant in chosen:
            by_chance, seconds_by_chance = timed(differ.turns_until, mutant)
            if by_chance is not None:
                found.append(Detection(*timed(is_caught, game, mutant), seconds_by_chance))
                if not found[-1].is_caught:
                    print(f"  missed {mutant.module}:{mutant.line} {mutant.says} ({by_chance:,} turns)")
        print(f"{name}: {rates(found, len(chosen))}", flush=True)
        tried, rows = tried + len(chosen), rows + found
    print(f"Together: {rates(rows, tried)}")
    return sum(row.is_caught for row in rows) >= 0.99 * len(rows)


class Detection(NamedTuple):
    is_caught: bool
    seconds: float
    seconds_by_chance: float


def is_caught(game, mutant):
    def engine():
        return Adapter(mutant.game, rules=engine_class(mutant.game, mutant))

    results = fuzz_counts(
        game, engine, game.players, shrinking=0, seconds=SECONDS_FOR_A_REPLY, until_failure=True
    )
    return results[-1].verdict != "agrees"


def rates(rows, tried):
    caught = sum(row.is_caught for row in rows)
    within = (
        f"{most} CPU-s: fuzzer {sum(row.is_caught and row.seconds <= most for row in rows)},"
        f" random {sum(row.seconds_by_chance <= most for row in rows)}"
        for most in (1, 3, 10, 30, 60)
    )
    return f"{tried} tried, {len(rows)} differ, {caught} caught. Within {'; '.join(within)}."


def faults(arguments):
    """Each fault with the fewest players that can show it: the shrunk game's turns, and the time."""
    chosen, lengths, times = [fault for fault in FAULTS.values() if arguments.only in fault.name], [], []
    for fault in chosen:
        (result,), seconds = with_defaults(load_game(fault.game), fault.engine, [fault.players])
        length = len(result.trace.turns) if result.verdict == "disagrees" else None
        lengths, times = lengths + [length] * (length is not None), [*times, seconds]
        print(f"{fault.name:52} shrunk to {length!s:5} {seconds:5.1f} s", flush=True)
    print(f"Caught {len(lengths)} of {len(chosen)}, and {sum(n <= 5 for n in lengths)} within five turns.")
    print(f"The median took {statistics.median(times):.1f} s, and the slowest {max(times):.1f} s.")
    return len(lengths) == len(chosen)


def right(arguments):
    """The right engines, under three combinations that hold every declared reading: one for each count."""
    passed = True
    for name in (name for name in MUTATED if arguments.only in name):
        game = load_game(game_file(name))
        for players, readings in enumerate(covering_readings(name), 2):
            (result,), seconds = with_defaults(
                game, lambda n=name, r=readings: Adapter(n, r, engine_class(n)), [players]
            )
            found, goals = result.readings, result.goals
            agrees = result.verdict == "agrees" and not result.undecided
            passed &= (agrees := agrees and all(r in found[q] for q, r in readings.items()))
            named = f"{sum(len(found[q]) == 1 for q in readings)} of {len(readings)} readings named"
            met = goals and f"{goals.met} met, {goals.impossible} impossible, {sum(goals.left.values())} left"
            verdict = "agrees" if agrees else "FAILED"
            print(f"{name:14} {players} {verdict} {seconds:5.1f} s {result.turns:7,} turns  {named}; {met}")
    return passed


def adapters(arguments):
    """Other people's engines, as commands. They need open-spiel, royalur and ludopy. The last is wrong."""
    passed = True
    for game, engine, code in (row for row in ADAPTERS if arguments.only in row[1]):
        command = ["fuzz", EXAMPLES / game, "--engine", EXAMPLES / "engines" / engine, "--players", "2"]
        began = os.times()
        passed &= (
            subprocess.run([sys.executable, "-m", "boardproof.harness.cli", *command]).returncode == code
        )
        print(f"{engine}: {sum(os.times()[2:4]) - sum(began[2:4]):.1f} CPU-seconds", flush=True)
    return passed


def main():
    parts = {part.__name__: part for part in (mutants, faults, right, adapters)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--only", default="", help="only the games or faults with this in their name")
    parser.add_argument("--mutants", type=int, help="at most this many of each game (default: all)")
    parser.add_argument("--turns", type=int, default=10**6, help="of random play, to show that one differs")
    parser.add_argument("--held-out", action="store_true", help="the third that is kept from any tuning")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    passed = [parts[name](arguments) for name in arguments.parts or parts]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
