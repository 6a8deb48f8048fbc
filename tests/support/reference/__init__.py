"""One small engine for each rulebook, written from its text. They import nothing from the package.

What a rulebook states is written in the engine. Only the stand-ins come from the game file's data.
"""

from .common import Endless
from .daniel_tiger import DanielTiger
from .uglydolls import UglyDolls
from .uncle_wiggily import UncleWiggily

ENGINES = {"uncle-wiggily": UncleWiggily, "uglydolls": UglyDolls, "daniel-tiger": DanielTiger}

__all__ = ["ENGINES", "DanielTiger", "Endless", "UglyDolls", "UncleWiggily"]
