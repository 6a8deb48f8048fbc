"""Runs independent, picklable jobs on any `concurrent.futures` executor."""

import atexit
import gc
import multiprocessing
import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Settings:
    """What a job may depend on. `deadline` is a `time.time()`: an outer stop, never a budget."""

    seed: int = 0
    deadline: float | None = None
    exhaustive: bool = True  # tests turn it off, so that a search of all states proves no claim
    threads: int = 1  # for one search or solve; no result depends on it

    @property
    def expired(self) -> bool:
        return self.deadline is not None and time.time() >= self.deadline


@dataclass(frozen=True)
class Runner:
    """With no executor, jobs run in this process. `progress` gets a title, the jobs done and their total.

    One that `lends_a_hand` does the first job itself, while the executor's workers are still starting.
    """

    executor: Executor | None = None
    progress: Callable[[str, int, int], None] = lambda title, done, total: None
    lends_a_hand: bool = False

    def run(self, title: str, jobs: Sequence[Callable[[], Result]]) -> list[Result]:
        """The jobs' results, in the jobs' order. They start in that order, so put long ones first."""
        self.progress(title, 0, len(jobs))
        if self.executor is None or len(jobs) < 2:
            results = []
            for job in jobs:
                results.append(job())
                self.progress(title, len(results), len(jobs))
            return results
        futures: list[Future[Result]] = [self.executor.submit(job) for job in jobs[self.lends_a_hand :]]
        pending = set(futures)
        try:
            own = [job() for job in jobs[: self.lends_a_hand]]
            while pending:
                done, pending = wait(pending, return_when=FIRST_COMPLETED)
                for future in done:
                    future.result()
                self.progress(title, len(jobs) - len(pending), len(jobs))
        finally:
            for future in pending:
                future.cancel()
        return own + [future.result() for future in futures]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_seldom() -> None:
    """We make millions of small objects that last, and at its usual pace Python would visit each often."""
    gc.set_threshold(500_000, 20, 100)
    atexit.register(gc.freeze)  # or it would visit them all once more, on the way out


@contextmanager
def process_pool(workers: int) -> Iterator[Executor | None]:
    """Workers are spawned, because Z3 and LLVM do not survive a fork. None outlives an interruption."""
    if workers < 1:
        yield None
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), collect_seldom)
    try:
        yield pool
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
