"""The work that the Scaling tab hands to a worker process. Each job is a generator, and none touches Qt."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.errors import QueryscopeError
from engine.experiments.plan import Plan, PlannedPlayer, Trial
from engine.experiments.planning import Built, Request, build_programs, make_plan
from engine.experiments.quick import Quick
from engine.experiments.renewal import changed_players, renewed
from engine.experiments.results import Results
from engine.experiments.schedule import Progress, Schedule, Whole
from engine.experiments.sweep import Sweep
from engine.experiments.sweep_file import open_sweep, runs_folder
from engine.player import Player
from engine.problem import Problem

BATCH_TRIALS = 250


class Building(NamedTuple):
    name: str
    share: float

    def __str__(self) -> str:
        return f"Building {self.name}"


class Changed(NamedTuple):
    players: list[PlannedPlayer]


News = Building | Plan | Changed | Trial | Progress


def load_sweep(path: Path) -> Iterator[Plan | list[Trial]]:
    results = open_sweep(path)
    yield results.plan
    for start in range(0, len(results.trials), BATCH_TRIALS):
        yield results.trials[start : start + BATCH_TRIALS]


def begin(request: Request, programs: Sequence[Player], path: Path) -> Iterator[News]:
    """The window writes the file at `path`. Here only the runs beside it are written."""
    built = yield from _build(programs)
    results = Results(make_plan(request._replace(programs=built)))
    yield results.plan
    yield from _run(Quick(results) if results.plan.quick else Whole(results), request.problem, built, path)


def extend(
    path: Path, problem: Problem, programs: Sequence[Player], schedule: Callable[[Results], Schedule]
) -> Iterator[News]:
    results = open_sweep(path)
    built = yield from _build(programs)
    playing = {player.name for player in results.plan.solvers if player.plays}
    for player, error in built:
        if error and player.name in playing:
            raise QueryscopeError(error)
    if changed := changed_players(results, problem, built):
        results = renewed(results, changed)
        yield Changed(changed)
    yield from _run(schedule(results), problem, built, path)


def _build(programs: Sequence[Player]) -> Generator[Building, None, list[Built]]:
    built: list[Built] = []
    for player in programs:
        yield Building(player.name, len(built) / len(programs))
        built += build_programs([player])
    return built


def _run(schedule: Schedule, problem: Problem, programs: Sequence[Built], path: Path) -> Iterator[News]:
    running, due = Sweep(schedule, problem, programs, runs_folder(path)), 0.0
    yield running.progress()
    for trial in running.run():
        yield trial
        if time.monotonic() > due:
            yield running.progress()
            due = time.monotonic() + 0.25
