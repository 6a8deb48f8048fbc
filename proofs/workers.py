"""An executor whose jobs can be stopped wherever they are, and can say what they have found so far.

The standard pools can do neither, and lose every job when one process dies. Here each process has a pipe and
a thread to itself, so Windows' limit of 61 handles to a wait does not arise either.
"""

import atexit
import ctypes
import gc
import itertools
import multiprocessing
import os
import platform
import signal
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from ..model.errors import InternalError

Job = Callable[[], Any]
Listener = Callable[[Any], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_THREAD_NAME = "boardproof job"
_TRIES = 2
_ONE_JOB_ALONE, _ALL_JOBS_ALONE = 0.4, 3.0  # CPU seconds. A process takes about one to start.
_CRASHES = {getattr(signal, f"SIG{name}", None) for name in ("SEGV", "ABRT", "BUS", "ILL", "FPE")}


class Unfinished(Exception):
    """A job has no result. `so_far` is what it last announced, or None."""

    def __init__(self, why: str, so_far: Any = None) -> None:
        super().__init__(why, so_far)
        self.why, self.so_far = why, so_far


def announce(so_far: Callable[[], object]) -> None:
    """A job says what it would return if it were stopped now. That is worked out only if someone listens."""
    if listener := _listener.get():
        listener(so_far())


@contextmanager
def as_part(whole: Callable[[Any], object]) -> Iterator[None]:
    """For a job that does another job: `whole` makes its own announcement from the other's."""
    outer = _listener.get()
    token = _listener.set(outer and (lambda part: outer(whole(part))))
    try:
        yield
    finally:
        _listener.reset(token)


def collect_seldom() -> None:
    """We make millions of small objects that last, and at its usual pace Python would visit each often."""
    gc.set_threshold(1_500_000, 20, 100)
    atexit.register(gc.freeze)  # or it would visit them all once more, on the way out


_jobs_begun = itertools.count()


def give_back_memory() -> None:
    """For the start of a job. An analysis is full of cycles, and glibc keeps the holes that solvers leave."""
    if not next(_jobs_begun):
        return
    gc.collect(1)
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def jobs_linger() -> bool:
    """Whether a stopped job may still be inside Z3 or LLVM. Then only `os._exit` ends Python safely."""
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


class Workers(Executor):
    """`processes` are started as jobs need them. With `here`, a thread of this process has the first call.
    If it is also `patient`, none is started while its jobs are few and quick, as when the cache has them.

    Cancelling a future stops its job, even if it is running.
    """

    def __init__(self, processes: int, *, here: bool = False, patient: bool = False) -> None:
        self._all: list[_Thread | _Process] = [_Thread()] if here else []
        self._all += [_Process() for _ in range(processes)]
        self._busy: dict[_Thread | _Process, Future[Any]] = {}
        self._waiting = deque[tuple[Future[Any], Job, Listener | None]]()
        self._lock = threading.Lock()
        self._alone, self._began = here and patient and processes > 0, time.process_time()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self.submit_with(None, partial(fn, *args, **kwargs))

    def submit_with(self, listener: Listener | None, job: Job) -> Future[Any]:
        """`listener` gets what the job announces."""
        future = Future[Any]()  # It is never marked as running, since it could then not be cancelled.
        future.add_done_callback(self._stop_if_cancelled)
        self._waiting.append((future, job, listener))
        self._dispatch()
        return future

    def cancel_all(self) -> None:
        with self._lock:
            futures = [*(future for future, _, _ in list(self._waiting)), *self._busy.values()]
        for future in futures:
            future.cancel()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        """Stops whatever still runs."""
        self.cancel_all()
        for worker in self._all:
            worker.stop()

    def _dispatch(self, mine: "_Thread | _Process | None" = None) -> Job | None:
        """The task for `mine` is returned, and not started: each new thread may get a heap of its own."""
        own = None
        with self._lock:
            idle = deque(w for w in self._all[: 1 if self._alone else None] if w not in self._busy)
            while idle and self._waiting:
                future, job, listener = self._waiting.popleft()
                if not future.cancelled():
                    self._busy[worker := idle.popleft()] = future
                    task = partial(self._serve, worker, future, job, listener)
                    if worker is mine:
                        own, threading.current_thread().name = task, _THREAD_NAME
                    else:
                        threading.Thread(
                            target=_one_by_one, args=(task,), name=_THREAD_NAME, daemon=True
                        ).start()
                    if self._alone:
                        threading.Thread(target=self._call_for_help, args=(future,), daemon=True).start()
        return own

    def _call_for_help(self, future: Future[Any]) -> None:
        began = time.process_time()
        while not future.done():
            now = time.process_time()
            if now - began > _ONE_JOB_ALONE or now - self._began > _ALL_JOBS_ALONE:
                self._alone = False
                self._dispatch()
                return
            time.sleep(0.05)

    def _serve(
        self, worker: "_Thread | _Process", future: Future[Any], job: Job, listener: Listener | None
    ) -> Job | None:
        try:
            settle = partial(future.set_result, worker.do(job, listener, future.cancelled))
        except BaseException as error:
            settle = partial(future.set_exception, error)
        threading.current_thread().name = "boardproof"
        with self._lock:
            del self._busy[worker]
        with suppress(InvalidStateError):
            settle()
        return self._dispatch(worker)

    def _stop_if_cancelled(self, future: Future[Any]) -> None:
        with self._lock:
            for worker, its_future in self._busy.items():
                if its_future is future:
                    worker.stop()


def _one_by_one(task: Job | None) -> None:
    while task:
        task = task()


class _Thread:
    """A thread cannot be killed. It gets an exception when it next runs Python, and nobody waits for that."""

    def __init__(self) -> None:
        self._lock, self._running = threading.Lock(), 0

    def do(self, job: Job, listener: Listener | None, cancelled: Callable[[], bool]) -> Any:
        _listener.set(listener)
        try:
            with self._lock:
                self._running = threading.get_ident()
            return None if cancelled() else job()
        finally:
            with self._lock:
                self._running = 0

    def stop(self) -> None:
        with self._lock:
            if thread := self._running:
                self._running = 0
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(SystemExit)
                )


class _Process:
    """Spawned, because Z3 and LLVM do not survive a fork."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    def do(self, job: Job, listener: Listener | None, cancelled: Callable[[], bool]) -> Any:
        for _ in range(_TRIES):
            with self._lock:
                if cancelled():
                    return None
                process, pipe = self._running = self._running or _spawn()
            try:
                pipe.send((job, listener is not None))
                while (message := pipe.recv())[0] == "so far" and listener:
                    listener(message[1])
            except (EOFError, OSError):
                self.stop()
                if -(process.exitcode or 0) in _CRASHES:
                    raise InternalError(f"a worker crashed with signal {-(process.exitcode or 0)}") from None
                continue
            if message[0] == "error":
                raise message[1]
            return message[1]
        raise Unfinished("a worker was killed twice, perhaps for want of memory")

    def stop(self) -> None:
        with self._lock:
            if running := self._running:
                self._running = None
                running[0].kill()
                running[0].join()


def _spawn() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs,), daemon=True)
    if os.name == "posix":
        # A terminal sends Ctrl-C to every process. The worker inherits this thread's deafness to it.
        resource_tracker.ensure_running()  # starting it undoes the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    with theirs:
        process.start()
    return process, ours


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    threading.Thread(target=_die_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job, heard = pipe.recv()
            _listener.set((lambda so_far: pipe.send(("so far", so_far))) if heard else None)
            try:
                pipe.send(("result", job()))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send(("error", error))


def _die_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
