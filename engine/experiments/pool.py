"""Worker processes for many short jobs, any of which may hang, die or be cancelled."""

from __future__ import annotations

import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from typing import TYPE_CHECKING, Generic, NamedTuple, Self, TypeVar

from engine.errors import PluginError
from engine.limits import Limits
from engine.programs.lookout import Lookout
from engine.programs.messages import ending
from engine.programs.system import die_with_parent, end_descendants_on_sigterm, shielded_from_interrupts
from engine.threads import use_one_thread
from engine.verdict import Outcome, Verdict
from engine.watchdog import watchdog

if TYPE_CHECKING:
    from pebble import ProcessPool

Task = TypeVar("Task")
Result = TypeVar("Result")

MAX_JOBS = 256
GRACE_SECONDS = 0.2  # for a task that is no longer wanted, since a new worker takes longer to start
STUCK_FACTOR, STUCK_SECONDS = 4, 60  # the seconds are for a worker's start on a busy machine
LOOK_SECONDS = 0.2
# A wait much longer than was asked for means that everything stood still: Ctrl-Z, or a laptop asleep.
LONGEST_WAIT = 5 * LOOK_SECONDS


class Lost(NamedTuple):
    """In place of the result of a task whose worker died or had to be killed."""

    outcome: Outcome


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker(report: str) -> None:
    watchdog.report_to(report)
    die_with_parent()
    end_descendants_on_sigterm()
    use_one_thread()
    sys.stdout = sys.stderr  # whatever a solver prints is not a result


class Pool(Generic[Task, Result]):
    """Each worker has an executor to itself: one that died holding a shared queue's lock would stall the rest."""

    def __init__(self, work: Callable[[Task], Result], limits: Limits, jobs: int | None = None) -> None:
        self.jobs = jobs or all_cores()
        self._work = work
        # A run enforces its own limit. This one is for a worker that is stuck beyond the reach of that.
        self._timeout = STUCK_FACTOR * limits.longest_seconds + STUCK_SECONDS
        self._workers: dict[ProcessPool, Lookout] = {}
        self._running: dict[Future[Result], tuple[Task, ProcessPool]] = {}
        self._ages: dict[
            Future[Result], float
        ] = {}  # counted here, since Pebble's own time-out is by the wall clock

    def results(
        self,
        tasks: Iterable[Task | None],
        wanted: Callable[[Task], bool],
        deadline: Callable[[], float] = lambda: float("inf"),
    ) -> Iterator[tuple[Task, Result | Lost]]:
        """Results as they finish. A task is dropped once it is not wanted, and none starts after the deadline.

        A None among the tasks means that the next one depends on a result to come.
        """
        waiting = (task for task in tasks if task is None or wanted(task))
        while True:
            while len(self._running) < self.jobs and time.monotonic() < deadline():
                if (task := next(waiting, None)) is None:
                    break
                self._start(task)
            if not self._running:
                return
            for future in self._wait():
                task, worker = self._running.pop(future)
                result = self._result(future, worker)
                if isinstance(result, Lost):
                    self._dismiss({worker})
                yield task, result
            if unwanted := [future for future, (task, _) in self._running.items() if not wanted(task)]:
                wait(unwanted, GRACE_SECONDS)
                dropped = {future: self._running.pop(future)[1] for future in unwanted}
                self._dismiss({worker for future, worker in dropped.items() if not future.done()})

    def _wait(self) -> list[Future[Result]]:
        """A short while, for the tasks that are done or stuck."""
        began = time.monotonic()
        wait(self._running, LOOK_SECONDS, FIRST_COMPLETED)
        waited = min(time.monotonic() - began, LONGEST_WAIT)
        self._ages = {future: self._ages.get(future, 0) + waited for future in self._running}
        return [
            future
            for future, (_, worker) in self._running.items()
            if self._workers[worker].end_hang() or future.done() or self._is_stuck(self._ages[future])
        ]

    def _is_stuck(self, age: float) -> bool:
        return age > self._timeout

    def _start(self, task: Task) -> None:
        with shielded_from_interrupts():
            idle = self._workers.keys() - {worker for _, worker in self._running.values()}
            self._dismiss({worker for worker in idle if not worker.active})
            worker = next(iter(idle & self._workers.keys()), None) or self._new_worker()
            self._running[worker.submit(self._work, None, task)] = task, worker

    def _new_worker(self) -> ProcessPool:
        from pebble import ProcessPool

        lookout, context = Lookout(), multiprocessing.get_context("spawn")
        worker = ProcessPool(1, initializer=_prepare_worker, initargs=[lookout.path], context=context)
        self._workers[worker] = lookout
        return worker

    def _result(self, future: Future[Result], worker: ProcessPool) -> Result | Lost:
        from pebble import ProcessExpired

        if hang := self._workers[worker].end_hang():
            if not hang.is_solvers:
                raise PluginError(hang.message)
            return Lost(Outcome(Verdict.TIME_LIMIT, hang.message))
        try:
            return future.result(timeout=0)
        except TimeoutError:
            verdict, why = (
                Verdict.TIME_LIMIT,
                f"the trial was stuck, and was killed after {self._timeout:g} s",
            )
        except ProcessExpired as death:
            verdict, why = Verdict.RUNTIME_ERROR, f"the trial's process {ending(death.exitcode)}"
        except BrokenExecutor:
            verdict, why = Verdict.RUNTIME_ERROR, "the trial's process died"
        return Lost(Outcome(verdict, why))

    def _dismiss(self, workers: set[ProcessPool]) -> None:
        for worker in workers:
            worker.stop()  # type: ignore[no-untyped-call]
        for worker in workers:
            worker.join()
            self._workers.pop(worker).close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._dismiss(set(self._workers))
