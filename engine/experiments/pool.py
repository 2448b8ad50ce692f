"""Worker processes for many short jobs, any of which may hang, die or be cancelled."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Generic, NamedTuple, Self, TypeVar

from engine.limits import Limits
from engine.programs.system import die_with_parent
from engine.threads import use_one_thread
from engine.verdict import Outcome, Verdict

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 256


class Lost(NamedTuple):
    """In place of the result of a task whose worker died or had to be killed."""

    outcome: Outcome


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker() -> None:
    die_with_parent()
    use_one_thread()


class Pool(Generic[Task, Result]):
    def __init__(self, work: Callable[[Task], Result], limits: Limits, jobs: int | None = None) -> None:
        from pebble import ProcessPool

        self.jobs = jobs or all_cores()
        self._work = work
        # A run enforces its own limit. This one is for a worker that is stuck beyond the reach of that.
        self._timeout = 4 * limits.longest_seconds + 10
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPool(self.jobs, initializer=_prepare_worker, context=context)  # type: ignore[arg-type]

    def results(
        self,
        tasks: Iterable[Task],
        wanted: Callable[[Task], bool],
        deadline: Callable[[], float] = lambda: float("inf"),
    ) -> Iterator[tuple[Task, Result | Lost]]:
        """Results as they finish. A task is dropped once it is not wanted, and all are at the deadline."""
        waiting = filter(wanted, tasks)
        running: dict[Future[Result], Task] = {}
        try:
            while time.monotonic() < deadline():
                while len(running) < 2 * self.jobs and (task := next(waiting, None)) is not None:
                    running[self._executor.submit(self._work, self._timeout, task)] = task
                if not running:
                    return
                for future in wait(running, 0.2, FIRST_COMPLETED).done:
                    yield running.pop(future), self._result(future)
                for future in [future for future, task in running.items() if not wanted(task)]:
                    future.cancel()
                    del running[future]
        finally:
            for future in running:
                future.cancel()

    def _result(self, future: Future[Result]) -> Result | Lost:
        from pebble import ProcessExpired

        try:
            return future.result()
        except TimeoutError:
            return Lost(
                Outcome(Verdict.TIME_LIMIT, f"the trial was stuck, and was killed after {self._timeout:g} s")
            )
        except ProcessExpired as death:
            return Lost(
                Outcome(Verdict.RUNTIME_ERROR, f"the trial's process died, with status {death.exitcode}")
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._executor.stop()  # type: ignore[no-untyped-call]
        self._executor.join()
