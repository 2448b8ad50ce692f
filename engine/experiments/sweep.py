"""Running the trials of a sweep."""

import math
import sys
import time
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.case import Case
from engine.disk import reporting_os_errors
from engine.experiments.plan import Key, Plan, Trial
from engine.experiments.pool import Lost, Pool
from engine.experiments.results import Results
from engine.files.runs import save_run
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.run import start_run
from engine.verdict import Outcome
from engine.wording import clipped

BATCH_SECONDS = 0.05  # cheap trials go to a worker together, since the trip would cost more than the trial
REPLAY_SECONDS = (
    2  # a shorter trial that had to import a library is played again, or its time would be the import's
)


class _Task(NamedTuple):
    problem: Problem
    player: Player
    key: Key
    seed: int
    limits: Limits
    keep_at: Path | None  # where a program's run goes if it fails or asks more than...
    worst_so_far: float


class Progress(NamedTuple):
    done: int
    total: int  # without the trials that are skipped
    seconds_left: float


def kept_run(folder: Path, plan: Plan, key: Key) -> Path:
    """A program may seed itself from the clock, so its worst and failed runs are kept and not played again."""
    return folder / f"n{key.n}-pattern{plan.patterns.index(key.pattern) + 1}-trial{key.trial}.json"


def _trial(task: _Task, queries: int, outcome: Outcome) -> Trial:
    seconds = round(outcome.usage.cpu_seconds, 7) if outcome.usage else 0.0
    message = "" if outcome.accepted else clipped(outcome.message, 200)
    return Trial(*task.key, task.seed, queries, outcome.verdict, seconds, message)


def _play(task: _Task) -> tuple[Trial, float]:
    began, modules = time.perf_counter(), len(sys.modules)
    case = Case.draw(task.problem, task.key.n, task.seed, task.key.pattern, unlimited=True)
    with start_run(case, task.player, task.limits, keep=task.keep_at is not None) as run:
        outcome = run.finish()
    paid_for_imports = not task.player.is_program and len(sys.modules) > modules
    if paid_for_imports and time.perf_counter() - began < REPLAY_SECONDS:
        return _play(task)
    if task.keep_at and (not outcome.accepted or run.judge.count > task.worst_so_far):
        save_run(run.record, task.keep_at)
    return _trial(task, run.judge.count, outcome), time.perf_counter() - began


def _play_all(batch: list[_Task]) -> list[tuple[Trial, float]]:
    return list(map(_play, batch))


class Sweep:
    """Adds to `results` the trials that it lacks."""

    def __init__(
        self, results: Results, problem: Problem, program: Player | None = None, keep_in: Path | None = None
    ) -> None:
        self._results = results
        self._plan = results.plan
        self._problem = problem
        self._players: dict[str, Player] = {
            player.name: program if player.program and program else Player(player.name)
            for player in self._plan.solvers
        }
        self._keep_in = keep_in if program else None
        self._worst_kept: dict[tuple[str, int], Trial] = {}
        self._costs: dict[str, dict[int, float]] = defaultdict(dict)  # the latest trial's wall time
        self._jobs = 1

    def run(self, jobs: int | None = None) -> Generator[Trial, None, None]:
        if self._keep_in:
            with reporting_os_errors("make", self._keep_in):
                self._keep_in.mkdir(exist_ok=True)
        for trial in self._results.trials:
            self._drop_outdone_run(trial)
        done = {trial.key for trial in self._results.trials}
        keys = self._plan.keys()
        suspects: list[_Task] = []  # from a batch whose worker died, to be tried again one by one
        with Pool(_play_all, self._plan.limits, jobs) as pool:
            self._jobs = pool.jobs
            for batches in self._batches(key for key in keys if key not in done), ([t] for t in suspects):
                for batch, played in pool.results(batches, self._is_wanted):
                    if not isinstance(played, Lost):
                        for trial, cost in played:
                            self._costs[trial.solver][trial.n] = cost
                            yield self._add(trial)
                    elif len(batch) == 1:
                        yield self._add(_trial(batch[0], 0, played.outcome))
                    else:
                        suspects += batch

    def progress(self) -> Progress:
        pending = {solver: self._results.pending(solver) for solver in self._players}
        done = len(self._results.trials)
        left = sum(sum(counts.values()) for counts in pending.values())
        seconds = sum(self._seconds_for(solver, counts) for solver, counts in pending.items())
        return Progress(done, done + left, seconds / self._jobs)

    def _seconds_for(self, solver: str, counts: dict[int, int]) -> float:
        """Carries the growth of the cost so far on to the sizes still to come."""
        costs = sorted(self._costs[solver].items())
        if not costs:
            return 0
        last_n, last_cost = costs[-1]
        earlier_n, earlier_cost = next(
            ((n, cost) for n, cost in reversed(costs) if 2 * n <= last_n), costs[0]
        )
        power = 1.0
        if earlier_n < last_n and earlier_cost > 0 and last_cost > 0:
            power = min(3, max(1, math.log(last_cost / earlier_cost) / math.log(last_n / earlier_n)))
        longest = self._plan.limits.longest_seconds
        return sum(count * min(longest, last_cost * (n / last_n) ** power) for n, count in counts.items())

    def _batches(self, keys: Iterable[Key]) -> Iterator[list[_Task]]:
        """A trial goes alone until one of the same solver and size has shown what it costs."""
        batch: list[_Task] = []
        seconds = 0.0
        for key in filterfalse(self._results.skips, keys):
            if batch and seconds + self._cost(key) > BATCH_SECONDS:
                yield batch
                batch, seconds = [], 0.0
            batch.append(self._task(key))
            seconds += self._cost(key)
        if batch:
            yield batch

    def _cost(self, key: Key) -> float:
        return self._costs[key.solver].get(key.n, math.inf)

    def _is_wanted(self, batch: list[_Task]) -> bool:
        return not all(self._results.skips(task.key) for task in batch)

    def _add(self, trial: Trial) -> Trial:
        self._drop_outdone_run(trial)
        self._results.add(trial)
        return trial

    def _task(self, key: Key) -> _Task:
        player = self._players[key.solver]
        keep_at = kept_run(self._keep_in, self._plan, key) if self._keep_in and player.is_program else None
        worst = self._worst_kept.get((key.pattern, key.n))
        limits = replace(self._plan.limits, unlimited=True)
        # Of equal counts, the first trial is the worst, whichever finishes first.
        to_beat = worst.queries - (key < worst.key) if worst else -1
        return _Task(self._problem, player, key, self._plan.seed_of(key), limits, keep_at, to_beat)

    def _drop_outdone_run(self, trial: Trial) -> None:
        if self._keep_in is None or not self._players[trial.solver].is_program or not trial.solved:
            return
        worst = self._worst_kept.setdefault((trial.pattern, trial.n), trial)
        if worst is not trial:
            outdone, self._worst_kept[trial.pattern, trial.n] = sorted(
                (trial, worst), key=lambda t: (t.queries, -t.trial)
            )
            kept_run(self._keep_in, self._plan, outdone.key).unlink(missing_ok=True)
