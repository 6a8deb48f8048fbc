"""How long a game lasts: the chain's mass, followed turn by turn."""

import numpy as np

from ...model.native.kernels import Floats, kernel
from ...model.native.marks import BETWEEN, ENDED, INPUT
from ..jobs import Settings
from .chain import Chain

# It goes on until little is left in play; for a large chain, until a thousandth is, or the work runs out.
_LITTLE, _A_THOUSANDTH = 1e-10, 1e-3
_CHEAP, _MOST_WORK, _MOST_TURNS = 200_000_000, 4_000_000_000, 100_000
_NOTHING = 1e-15


def lengths(chain: Chain, settings: Settings) -> list[float]:
    """The chance of an end after exactly 0, 1, 2 … turns. The far tail is left off."""
    mass, beginning, sums = np.zeros(chain.size), np.zeros(chain.size), np.zeros(2)
    mass[0] = 1.0
    chances, work = list[float](), 0
    inside = bool(np.any(chain.status == INPUT))
    while work < _MOST_WORK and len(chances) <= _MOST_TURNS and not settings.expired:
        waiting = True
        while waiting and work < _MOST_WORK:
            waiting = _play_turn(chain, beginning, mass, inside) > _NOTHING
            work += chain.size + len(chain.targets)
        if waiting:
            break
        _end_turn(chain, beginning, mass, sums)
        chances.append(float(sums[0]))
        if sums[1] < (_LITTLE if work < _CHEAP else _A_THOUSANDTH):
            break
    return chances


@kernel
def _play_turn(chain: Chain, beginning: Floats, mass: Floats, inside: bool) -> float:
    """Hands on the mass that begins a turn or is inside one. Gives what is still inside."""
    for node in range(chain.size):
        holder = mass if inside and chain.status[node] == INPUT else beginning
        if holder[node] != 0.0:
            share, holder[node] = holder[node] * chain.shares[node], 0.0
            for edge in range(chain.offsets[node], chain.offsets[node + 1]):
                mass[chain.targets[edge]] += share * chain.weights[edge]
    left = 0.0
    for node in range(chain.size if inside else 0):
        left += mass[node] * (chain.status[node] == INPUT)
    return left


@kernel
def _end_turn(chain: Chain, beginning: Floats, mass: Floats, sums: Floats) -> None:
    """`sums` gets the mass that has just ended the game, and the mass that plays on."""
    ended, playing = 0.0, 0.0
    for node in range(chain.size):
        if mass[node] != 0.0:
            if chain.status[node] == BETWEEN:
                beginning[node] = mass[node]
                playing += mass[node]
            elif chain.status[node] == ENDED:
                ended += mass[node]
            mass[node] = 0.0
    sums[0], sums[1] = ended, playing
