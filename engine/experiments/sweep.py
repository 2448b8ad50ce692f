"""Running the trials of a sweep."""

import sys
import time
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.case import Case
from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError
from engine.experiments.kept_runs import KeptRuns
from engine.experiments.plan import MAX_COUNT, Key, PlannedPlayer, Size, Trial
from engine.experiments.planning import Built
from engine.experiments.pool import Lost, Pool, all_cores
from engine.experiments.results import Results
from engine.experiments.schedule import Progress, Schedule
from engine.experiments.sizes import size_of
from engine.files.runs import save_run
from engine.limits import PROGRAM_SECONDS, SOLVER_SECONDS, Limits
from engine.player import Player
from engine.problem import Problem
from engine.programs.sources import showable
from engine.programs.watch import WALL_FACTOR
from engine.run import start_run
from engine.verdict import Outcome, Verdict
from engine.watchdog import watchdog
from engine.wording import clipped

# A shorter trial that had to import a library is played again, or its time would be the import's.
REPLAY_SECONDS = 2


class _Task(NamedTuple):
    problem: Problem
    player: Player
    key: Key
    size: Size
    seed: int
    limits: Limits
    patience: float  # seconds; where it is below the time limit, running out of it is no verdict
    keep_at: Path | None  # where a program's run goes if it fails or spends more than...
    to_beat: int


def _trial(task: _Task, outcome: Outcome, queries: int = 0, cost: int | None = None) -> Trial:
    seconds = round(outcome.usage.cpu_seconds, 7) if outcome.usage else 0.0
    message = "" if outcome.accepted else showable(clipped(outcome.message, 200))
    return Trial(
        *task.key, task.seed, queries, outcome.verdict, seconds, message, cost and min(cost, MAX_COUNT)
    )


def _play(task: _Task) -> tuple[Trial | None, float]:
    """With the time that it took. None for a trial that was given up."""
    began, cpu_before, modules = time.perf_counter(), time.process_time(), len(sys.modules)
    case = Case.draw(task.problem, task.key.n, task.seed, task.key.pattern, unlimited=True)
    allowed = task.limits.seconds or (PROGRAM_SECONDS if task.player.is_program else SOLVER_SECONDS)
    limits = replace(task.limits, seconds=min(allowed, task.patience), unlimited=True)
    with start_run(case, task.player, limits, keep=task.keep_at is not None) as run:
        watchdog.fit_into(allowed)  # the problem's own code is not hurried
        outcome = run.finish()
    seconds = time.perf_counter() - began
    imported = not task.player.is_program and len(sys.modules) > modules
    if imported and time.process_time() - cpu_before < REPLAY_SECONDS:
        return _play(task)
    slept = outcome.verdict is Verdict.IDLE and seconds > WALL_FACTOR * task.patience
    if task.patience < allowed and (slept or outcome.verdict is Verdict.TIME_LIMIT):
        return None, seconds
    trial = _trial(task, outcome, run.judge.count, run.judge.cost)
    if task.problem.has_public:
        own = size_of(case.problem, case.n, task.limits).limit
        trial = trial if own == task.size.limit else replace(trial, limit=own)
    if task.keep_at and (not trial.solved or trial.spent > task.to_beat):
        save_run(run.record, task.keep_at)
    return trial, seconds


def _play_all(batch: list[_Task]) -> list[tuple[Trial | None, float]]:
    return list(map(_play, batch))


class Sweep:
    """Adds trials to a schedule's results."""

    def __init__(
        self,
        schedule: Schedule,
        problem: Problem,
        programs: Sequence[Built] = (),
        keep_in: Path | None = None,
        jobs: int | None = None,
    ) -> None:
        self._schedule = schedule
        self._results = schedule.results
        self._plan = plan = schedule.results.plan
        self._problem = problem
        self._programs = programs
        self._kept = KeptRuns(keep_in, plan) if keep_in and programs else None
        self._jobs = jobs or all_cores()
        self._planned = {planned.name: set(plan.sizes_of(planned)) for planned in plan.solvers}
        self._players: dict[str, Player] = {}

    def run(self) -> Generator[Trial, None, None]:
        if self._kept:
            with reporting_os_errors("make", self._kept.folder):
                self._kept.folder.mkdir(exist_ok=True)
            for trial in self._results.trials:
                self._kept.add(trial)
        tasks = (list(map(self._task, batch)) or None for batch in self._schedule.batches())
        suspects: list[_Task] = []  # from a batch whose worker died, to be tried again one by one
        with Pool(_play_all, self._plan.limits, self._jobs) as pool:
            for batches in tasks, ([task] for task in suspects):
                for batch, played in pool.results(batches, self._is_wanted):
                    if not isinstance(played, Lost):
                        yield from self._add(batch, played)
                    elif len(batch) == 1:
                        yield from self._add(batch, [(_trial(batch[0], played.outcome), 1.0)])
                    else:
                        suspects += batch

    def progress(self) -> Progress:
        return self._schedule.progress(self._jobs)

    def _is_wanted(self, batch: list[_Task]) -> bool:
        return any(self._schedule.wants(task.key) for task in batch)

    def _add(self, batch: list[_Task], played: Iterable[tuple[Trial | None, float]]) -> Iterable[Trial]:
        for task, (trial, seconds) in zip(batch, played, strict=True):
            self._schedule.heard(task.key, trial, seconds)
            if trial:
                trial = trial if self._is_planned(task.key) else replace(trial, extra=task.size)
                if self._kept:
                    self._kept.add(trial)
                self._results.add(trial)
                yield trial

    def _is_planned(self, key: Key) -> bool:
        plan = self._plan
        return (
            key.trial <= plan.trials and key.pattern in plan.patterns and key.n in self._planned[key.solver]
        )

    def _task(self, key: Key) -> _Task:
        if key.solver not in self._players:
            self._players[key.solver] = self._player(self._results.player(key.solver))
        plan, kept, player = self._plan, self._kept, self._players[key.solver]
        size = self._results.sizes.get(key.n) or size_of(self._problem, key.n, plan.limits)
        keep_at, to_beat = (kept.place_of(key), kept.to_beat(key)) if kept else (None, 0)
        patience = self._schedule.patience(key)
        return _Task(
            self._problem, player, key, size, plan.seed_of(key), plan.limits, patience, keep_at, to_beat
        )

    def _player(self, planned: PlannedPlayer) -> Player:
        if not planned.is_program:
            return Player(planned.name)
        # By its fingerprint, since a saved sweep may know the same program under another name.
        for player, _ in sorted(self._programs, key=lambda built: built.player.name != planned.name):
            if player.program and player.program.fingerprint == planned.program:
                return player
        raise QueryscopeError(f"to add trials of {planned.name}, give that program again")


def able_players(results: Results, problem: Problem, n: int | None = None) -> list[str]:
    """The names of those who can be given further trials, at this size or at some."""

    def can_play(planned: PlannedPlayer) -> bool:
        solver = problem.solvers.get(planned.name)
        return planned.is_program or (solver is not None and (n is None or solver.takes(n)))

    return [planned.name for planned in results.plan.solvers if planned.plays and can_play(planned)]
