"""The rows of the benchmark. Each runs us and what we are held against, and checks the answers."""

import importlib.util
import json
import math
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import NamedTuple

from measure import Failed, TooSlow, measure

PEERS, EXAMPLES = Path(__file__).parent / "peers", Path(__file__).parents[1] / "examples"
STORM_SOLVERS = ("GMMXX", "NATIVE", "TOPOLOGICAL", "EIGEN")
SAFETY_CLAIMS = ("no_shared_spaces", "exact_finish", "in_range", "items_conserved")


class Row(NamedTuple):
    work: str
    ours: object
    against: str
    found: str
    target: str
    met: bool


def boardproof(*arguments):
    return measure(sys.executable, "-m", "boardproof.harness.cli", *arguments)


def rows_in(cost, key):
    return json.loads(cost.output)["games"][0][key]


def require(condition, otherwise):
    if not condition:
        raise Failed(otherwise)


def prepare(folder, program, *arguments):
    require(shutil.which(program), f"needs {program}: install the system's package of that name")
    subprocess.run([program, *arguments], cwd=folder, check=True, capture_output=True)


def prove(game, players, claims):
    cost = boardproof("check", game, "--players", players, "--format=json", *(f"--claim={c}" for c in claims))
    verdicts = {row["id"]: row["verdict"] for row in rows_in(cost, "claims")}
    require(verdicts == dict.fromkeys(claims, "proved"), f"not all proved: {verdicts}")
    return cost


def against_storm(occupied, folder):
    require(importlib.util.find_spec("stormpy"), "needs stormpy, from the bench extra")
    rules = [f"--rule=occupied={occupied}", *["--rule=bumped=rest"] * (occupied == "bump")]
    ours = boardproof("odds", EXAMPLES / "chutes-and-ladders.toml", "--players=3", "--format=json", *rules)
    storm = fastest = None
    for solver in STORM_SOLVERS:
        command = (sys.executable, PEERS / "storm_chutes.py", 3, occupied, solver)
        try:
            storm, fastest = measure(*command, limit=storm.seconds if storm else 900), solver
        except TooSlow:
            require(storm, "Storm did not finish")
    (odds,), theirs = rows_in(ours, "odds"), json.loads(storm.output)
    require(odds["method"] == "exact" and odds["states"] == theirs["states"], "the states differ")
    for one, other in ((odds["win"][0], theirs["first"]), (odds["turns"], theirs["turns"])):
        require(math.isclose(one, other, rel_tol=1e-3), f"we say {one}, and Storm {other}")
    speed, memory = storm.seconds / ours.seconds, ours.megabytes / storm.megabytes
    yield Row(
        f"Exact odds, Chutes and Ladders, 3 players, `occupied = {occupied}`",
        ours,
        f"Storm, {fastest}: {storm}",
        f"{speed:.1f}× the speed, {memory:.2f}× the memory",
        "≥ 3×, ≤ 0.5×",
        speed >= 3 and memory <= 0.5,
    )


def against_spin(folder):
    shutil.copy(PEERS / "wiggily.pml", folder)
    prepare(folder, "spin", "-DN=3", "-a", "wiggily.pml")
    prepare(folder, "gcc", "-w", "-O2", "-DSAFETY", "-DNOREDUCE", "-DMEMLIM=16000", "-o", "pan", "pan.c")
    spin = measure(folder / "pan", "-E", "-w24", "-m3000000", folder=folder)
    is_whole = "depth too small" not in spin.output and "not completed" not in spin.output
    require("errors: 0" in spin.output and is_whole, "Spin did not prove it")
    three, four = (prove("uncle-wiggily", players, ["no_shared_spaces"]) for players in (3, 4))
    speed, growth = spin.seconds / three.seconds, four.seconds / three.seconds
    work = "`no_shared_spaces`, Uncle Wiggily"
    yield Row(f"{work}, 3 players", three, f"Spin: {spin}", f"{speed:.1f}× the speed", "≥ 3×", speed >= 3)
    yield Row(f"{work}, 4 players", four, "3 players", f"{growth:.1f}× the time", "≤ 2×", growth <= 2)


def against_c(folder):
    prepare(folder, "gcc", "-O2", "-o", "wiggily", PEERS / "wiggily.c")
    loop = measure(folder / "wiggily", 4, 10**7)
    ours, tenth = (
        boardproof("odds", "uncle-wiggily", "--players=4", "--format=json", "--games", games)
        for games in (10**7, 10**6)
    )
    (odds,), theirs = rows_in(ours, "odds"), json.loads(loop.output)
    require(odds["games"] == 10**7, f"only {odds['games']} games were played")
    for one, (low, high), other in (
        (odds["win"][0], odds["intervals"]["win"][0], theirs["first"]),
        (odds["turns"], odds["intervals"]["turns"], theirs["turns"]),
    ):
        error_of_difference = math.sqrt(2) * (high - low) / 2 / 1.96
        require(abs(one - other) <= 4 * error_of_difference, f"we say {one}, and the C loop {other}")
    time, growth = ours.seconds / loop.seconds, ours.megabytes / tenth.megabytes
    work, against = "10 million games of Uncle Wiggily, 4 players", f"C, one core: {loop.seconds:.2f} s"
    yield Row(work, ours, against, f"{time:.1f}× the time", "≤ 3×", time <= 3)
    yield Row("The same", ours, f"1 million: {tenth}", f"{growth:.2f}× the memory", "≤ 1.1×", growth <= 1.1)


def within(work, cost, seconds):
    return Row(work, cost, "", "", f"< {seconds} s", cost.seconds < seconds)


def report(folder):
    yield within("`report` on the three games, as `make report`", boardproof("report", "--out", folder), 60)


def usage(folder):
    yield within("`--help`", boardproof("--help"), 0.3)


def small_check(folder):
    starter = Path(__file__).parents[1] / "model" / "starters" / "track.toml"
    yield within("`check` of the 30-space starter game, 2 to 4 players", boardproof("check", starter), 3)


def track_game(file, spaces=100, copies=1):
    """A race with bumping, whose jumps and setbacks repeat every 100 spaces. The deck has 48 cards a copy."""
    hundreds = range(0, spaces, 100)
    jumps = ", ".join(f"{n + a} = {n + b}" for n in hundreds for a, b in ((17, 9), (28, 41), (58, 83)))
    setbacks = [n + space for n in hundreds for space in (6, 23, 33, 43, 80, 90)]
    cards = ", ".join(f"{card} = {4 * copies}" for card in (-3, -2, *range(1, 11)))
    file.write_text(
        f'format = 1\nname = "Track"\nplayers = 4\n[board]\ntrack = [0, {spaces}]\njumps = {{ {jumps} }}\n'
        f'[spaces.setback]\nat = {setbacks}\ndo = "move(-3)"\n[decks.cards]\ncards = {{ {cards} }}\n'
        '[turn]\ndo = "move(draw(cards))"\n[rules]\noccupied = "bump"\novershoot = "stay"\n'
    )
    return file


def tenfold(what, size, folder):
    files = track_game(folder / "usual.toml"), track_game(folder / "tenfold.toml", **size)
    for task, run in (
        ("`show`", partial(boardproof, "show")),
        ("`play`", partial(boardproof, "play")),
        ("10,000 games", lambda file: boardproof("odds", file, "--games=10000", "--jobs=1")),
        ("safety claims proved", lambda file: prove(file, 4, SAFETY_CLAIMS)),
    ):
        usual, large = map(run, files)
        time, memory = large.seconds / usual.seconds, large.megabytes / usual.megabytes
        found = f"{time:.1f}× the time, {memory:.1f}× the memory"
        yield Row(f"{what}: {task}", large, f"a tenth: {usual}", found, "≤ 15×", max(time, memory) <= 15)


BENCHMARKS = {
    "storm": partial(against_storm, "share"),
    "storm-bump": partial(against_storm, "bump"),
    "spin": against_spin,
    "c": against_c,
    "report": report,
    "help": usage,
    "check": small_check,
    "board": partial(tenfold, "1,000 spaces", {"spaces": 1000}),
    "deck": partial(tenfold, "480 cards", {"copies": 10}),
}
