"""Measures the fuzzer on engines with seeded faults, and on right ones.

python benchmarks/fuzz_power.py [faults] [steering] [right] [--only TEXT] [--seeds N]
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from boardproof.model.load import load_game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.adapter import Adapter, covering_readings
from support.faults import FAULTS
from support.fuzzing import fuzz_counts, fuzzed
from support.reference import ENGINES

STEERED_TURNS = 4500  # as many as a default run plays with three player counts
LEAST_RANDOM_TURNS = 2000


def with_defaults(name, engine, counts=None):
    game, began = load_game(name), time.process_time()
    return fuzz_counts(game, engine, counts or game.players), time.process_time() - began


def faults(arguments):
    """Each fault with default settings: the turns of the shrunk game for each count, and the CPU seconds."""
    chosen, missed, slowest = [fault for fault in FAULTS.values() if arguments.only in fault.name], 0, 0
    for fault in chosen:
        results, seconds = with_defaults(fault.game, fault.engine)
        lengths = " ".join(str(len(r.trace.turns)) if r.verdict == "disagrees" else "-" for r in results)
        missed += all(result.verdict != "disagrees" for result in results)
        slowest = max(slowest, seconds)
        print(f"{fault.name:52} shrunk to {lengths:11} {seconds:5.1f} s", flush=True)
    print(f"Caught {len(chosen) - missed} of {len(chosen)}; the slowest took {slowest:.1f} s.")
    return not missed


def turns_until_caught(fault, seeds, most, steer):
    """The median over the seeds, with the fewest players that can show the fault. None if beyond `most`."""
    game, found, misses = load_game(fault.game), [], 0
    for seed in range(seeds):
        result = fuzzed(game, fault.engine, fault.players, turns=most, seed=seed, steer=steer, shrinking=0)
        is_caught = result.verdict == "disagrees" and result.turns <= most
        found.append(result.turns if is_caught else most + 1)
        if (misses := misses + (not is_caught)) >= seeds / 2:
            return None
    return statistics.median(found)


def steering(arguments):
    """The rare faults, beside plain random play. That is stopped at ten times the steered turns."""
    ratios = []
    for fault in (fault for fault in FAULTS.values() if fault.rare and arguments.only in fault.name):
        if (steered := turns_until_caught(fault, arguments.seeds, STEERED_TURNS, steer=True)) is None:
            print(f"{fault.name:52} not caught")
            return False
        most = max(round(10 * steered), LEAST_RANDOM_TURNS)
        plain = turns_until_caught(fault, arguments.seeds, most, steer=False)
        ratios.append((plain or most) / steered)
        over = " " if plain else ">"
        figures = f"steered {steered:5.0f}  random {over}{plain or most:<5.0f}  ratio {over}{ratios[-1]:.1f}"
        print(f"{fault.name:52} {figures}", flush=True)
    if ratios:
        mean = statistics.geometric_mean(ratios)
        print(f"Ratio: least {min(ratios):.1f}, geometric mean at least {mean:.1f}.")
    return True


def right(arguments):
    """The right engines, under three combinations that hold every declared reading: one for each count."""
    passed = True
    for name in (name for name in ENGINES if arguments.only in name):
        for players, readings in enumerate(covering_readings(name), 2):
            results, seconds = with_defaults(name, lambda n=name, r=readings: Adapter(n, r), [players])
            found = results[-1].readings
            agrees = all(result.verdict == "agrees" and not result.undecided for result in results)
            passed &= (agrees := agrees and all(r in found[q] for q, r in readings.items()))
            unnamed = [question for question in readings if len(found[question]) > 1]
            named = f"{len(readings) - len(unnamed)} of {len(readings)} readings named"
            print(f"{name:14} {'agrees' if agrees else 'FAILED'} {seconds:5.1f} s  {named}; not:", *unnamed)
    return passed


def main():
    parts = {part.__name__: part for part in (faults, steering, right)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (default: all)")
    parser.add_argument("--only", default="", help="only the games or faults with this in their name")
    parser.add_argument("--seeds", type=int, default=5, help="runs of each kind for each rare fault")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    passed = [parts[name](arguments) for name in arguments.parts or parts]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
