"""The command line. Its files import heavy things only inside a command, so that `--help` is quick."""

import os
from importlib import import_module

from .options import app

# Each file registers its commands on import, and `--help` lists them in this order.
_COMMAND_FILES: tuple[str, ...] = (
    "check",
    "recheck",
    "questions",
    "odds",
    "report",
    "play",
    "engines",
    "authoring",
    "export",
)

for _name in _COMMAND_FILES:
    import_module(f".{_name}", __name__)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # unused here, and its threads spin as they start
    app(prog_name="boardproof")


__all__ = ["app", "main"]
