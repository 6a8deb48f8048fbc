"""Runs the command line as the whole of this process, and sees that the process ends with it."""

import gc
import sys
from collections.abc import Callable

from .stopping import exit_code_of_a_signal, leave_at_once, stop_on_signals
from .streams import guard_streams


def run(command_line: Callable[[], object]) -> int:
    """Returns the exit code."""
    output, code = guard_streams(), 0
    try:
        stop_on_signals()
        command_line()
    except SystemExit as end:
        code = int(end.code or 0)
    except BaseException:  # an import that Ctrl-C breaks into may raise anything
        if not exit_code_of_a_signal():
            raise
    if stopped := exit_code_of_a_signal():
        leave_at_once(stopped)
    if output.loss:
        from ...model.errors import Problem
        from .options import ExitCode

        message = f"cannot write to standard output: {output.loss.strerror}"
        print(Problem("cannot-write", message, "send it to a disk that has room"), file=sys.stderr)
        code = ExitCode.BAD_INPUT
    if (workers := sys.modules.get("boardproof.proofs.workers")) and workers.jobs_linger():
        leave_at_once(code)
    gc.freeze()  # or Python would go through all that an analysis has left, only to end
    return code
