"""Random numbers that depend only on the seed, the game's number, the stream and the place in it."""

import hashlib

from .kernels import Ints, Record, ints, kernel
from .machine import Machine
from .marks import DECK
from .run import NativeRun
from .stateset import mix

_STRIDE = 0x9E3779B97F4A7C15


class Luck(Record):
    """Each deck has a stream, and each seat has one for each die and choice. So two games of one number
    get the same shuffles and give each seat the same rolls, even after their readings have parted them."""

    seed: int
    seats: int
    size: int
    streams: Ints  # the first is for draws that are no input

    def __init__(self, machine: Machine, seed: int) -> None:
        self.seed = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:8], "little", signed=True)
        self.seats = machine.system.players + 1
        self.size = 1 + len(machine.source_names) * self.seats
        self.streams = ints(self.size)


@kernel
def begin_game(luck: Luck, number: int) -> None:
    game = mix(luck.seed + number * _STRIDE)
    for stream in range(luck.size):
        luck.streams[stream] = mix(game + stream * _STRIDE)


@kernel
def below(luck: Luck, stream: int, limit: int) -> int:
    """From 0 up to a limit below 2**31, each with a chance that is off by less than 2**-64."""
    luck.streams[stream] += _STRIDE
    bits = mix(luck.streams[stream])
    return ((bits >> 32) * limit + ((bits & 0xFFFFFFFF) * limit >> 32)) >> 32


@kernel
def random_option(luck: Luck, run: NativeRun) -> int:
    """The place of an open option in `run.values`, drawn by weight."""
    seat = 0 if run.pick == DECK else min(max(run.who, 0), luck.seats - 1)
    drawn = below(luck, 1 + run.machine.sources[run.state[0]] * luck.seats + seat, run.total)
    option, weights = 0, run.weights
    for n in range(run.count - 1):  # no early exit, which the processor could not predict
        drawn -= weights[n]
        option += drawn >= 0
    return option
