"""How a way of playing is handed to a search or a sampler."""

from .kernels import Record, call, kernel
from .marks import CHOICE
from .run import NativeRun


class Chooser(Record):
    """`code(context, run)` closes the options of a choice that this player would not take.

    The options left are taken with equal chances. With no code, that is all of them: random play.
    """

    code: int
    context: int

    def __init__(self, code: int = 0, context: Record | None = None) -> None:
        self.code, self.context, self._alive = code, context.address if context else 0, context


@kernel
def narrow(chooser: Chooser, run: NativeRun) -> None:
    if run.pick == CHOICE and chooser.code:
        call(chooser.code, chooser.context, run)
