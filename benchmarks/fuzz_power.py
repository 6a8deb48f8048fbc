"""Measures how soon `fuzz` catches each seeded fault, beside plain random play.

python benchmarks/fuzz_power.py [--seeds N] [--only TEXT] [--no-defaults]
"""

import argparse
import statistics
import sys
import time
from pathlib import Path

from boardproof.harness.engines.connect import connect
from boardproof.harness.engines.patience import Patience
from boardproof.harness.fuzz.bench import Bench
from boardproof.harness.fuzz.campaign import Effort, fuzz
from boardproof.model.load import load_game
from boardproof.proofs.jobs import Settings

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.faults import FAULTS

MOST_TURNS = 30_000


def run(fault, counts, effort, seed):
    game = load_game(fault.game)
    with connect(fault.engine, Patience()) as engine:
        return [
            outcome.result
            for outcome in fuzz(Bench(game, engine, Settings(seed)), counts or game.players, effort)
        ]


def with_defaults(fault):
    """The length of each shrunk game, by player count, and the CPU seconds for all the counts."""
    began = time.process_time()
    results = run(fault, None, Effort(), seed=0)
    lengths = [str(len(result.trace.turns)) if result.trace else "-" for result in results]
    return (
        any(result.verdict == "disagrees" for result in results),
        " ".join(lengths),
        time.process_time() - began,
    )


def turns_until_caught(fault, seeds, steer):
    """The median over the seeds, with the fewest players that can show the fault."""
    effort = Effort(MOST_TURNS, steer=steer, shrinking=0)
    return statistics.median(run(fault, [fault.players], effort, seed)[0].turns for seed in range(seeds))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=9, help="runs of each kind for each fault")
    parser.add_argument("--only", default="", help="only the faults with this in their name, or 'rare'")
    parser.add_argument("--no-defaults", action="store_true", help="skip the run with default settings")
    arguments = parser.parse_args()
    chosen = [f for f in FAULTS.values() if arguments.only in f.name or (arguments.only == "rare" and f.rare)]
    print(f"{'fault':52} {'rare':4} {'steered':>7} {'random':>7} {'ratio':>6}  shrunk to  seconds")
    missed, ratios = [], {True: [], False: []}
    for fault in chosen:
        line = f"{fault.name:52} {'yes' * fault.rare:4}"
        if arguments.seeds:
            steered, plain = (turns_until_caught(fault, arguments.seeds, steer) for steer in (True, False))
            ratios[fault.rare].append(max(plain, 1) / max(steered, 1))
            line += f" {steered:7.0f} {plain:7.0f} {ratios[fault.rare][-1]:6.1f}"
        if not arguments.no_defaults:
            caught, lengths, seconds = with_defaults(fault)
            missed += [fault.name] * (not caught)
            line += f"  {lengths:10} {seconds:7.1f}"
        print(line, flush=True)
    for rare, found in ratios.items():
        if found:
            kind, mean = "rare" if rare else "other", statistics.geometric_mean(found)
            print(f"{len(found)} {kind} faults: {mean:.1f} (geometric mean ratio), least {min(found):.1f}")
    if not arguments.no_defaults:
        print(f"Caught with default settings: {len(chosen) - len(missed)} of {len(chosen)}", *missed)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
