"""The work that the Scaling tab hands to a worker process. Each job is a generator, and none touches Qt."""

import time
from collections.abc import Iterator
from pathlib import Path

from engine.experiments.plan import Plan, Trial
from engine.experiments.results import Results
from engine.experiments.sweep import Progress, Sweep
from engine.experiments.sweep_file import open_sweep
from engine.player import Player
from engine.problem import Problem

BATCH_TRIALS = 250


def load_sweep(path: Path) -> Iterator[Plan | list[Trial]]:
    results = open_sweep(path)
    yield results.plan
    for start in range(0, len(results.trials), BATCH_TRIALS):
        yield results.trials[start : start + BATCH_TRIALS]


def build(player: Player) -> Iterator[Player]:
    yield player.built()


def sweep(plan: Plan, problem: Problem, program: Player | None, keep_in: Path) -> Iterator[Trial | Progress]:
    running, due = Sweep(Results(plan), problem, program, keep_in), 0.0
    for trial in running.run():
        yield trial
        if time.monotonic() > due:
            yield running.progress()
            due = time.monotonic() + 0.25
