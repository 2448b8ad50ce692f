"""Builds a suite's judge and solutions, and runs each on the tests, in worker processes."""

import math
import re
import tempfile
from collections.abc import Callable, Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError
from engine.experiments.pool import Lost, Pool
from engine.interactors.building import Source, build
from engine.interactors.recorder import Counts
from engine.interactors.suite import Examiner, Keeping, Result, Solution
from engine.interactors.table import Event, Graded, NotBuilt, Table, Timed
from engine.limits import MAX_SECONDS, Limits
from engine.player import Player
from engine.programs.compilers import BUILD_SECONDS
from engine.verdict import Verdict

PACING_SECONDS = 60.0  # for the accepted solutions, while their times are to give the limit

_UNSAFE = re.compile(r"^\.|[^\w .+-]")  # in the name of a file


class Saving(NamedTuple):
    folder: Path
    every_run: bool  # otherwise only those that failed or are short


class _Task(NamedTuple):
    row: int
    test: int
    work: Callable[[], Any]


def grade(
    table: Table, jobs: int | None = None, saving: Saving | None = None
) -> Generator[Event, None, None]:
    """Fills the table, and yields each event once it is in it."""
    patience = Limits(max(BUILD_SECONDS, 2 * table.limits.longest_seconds))
    with (
        tempfile.TemporaryDirectory(prefix="queryscope-", ignore_cleanup_errors=True) as scratch,
        Pool(partial(_perform, scratch), patience, jobs) as pool,
    ):
        for event in _Grading(table, pool, saving).events():
            table.take(event)
            yield event


def built(solution: Solution) -> Player:
    source = solution.source
    if isinstance(source, Source):
        return Player(solution.name, (str(source.path),), build(source))
    return source.built()


def run_file(folder: Path, solution: str, test: str) -> Path:
    parts = [
        _UNSAFE.sub(lambda sign: f"%{ord(sign[0]):02X}", part)
        for part in f"{solution}/{test}.json".split("/")
    ]
    return folder.joinpath(*parts)


def _perform(scratch: str, task: _Task) -> Any:
    tempfile.tempdir = scratch  # a worker that is killed removes nothing itself
    try:
        return task.work()
    except QueryscopeError as error:
        return error


class _Grading:
    def __init__(self, table: Table, pool: Pool[_Task, Any], saving: Saving | None) -> None:
        self._table, self._pool, self._saving = table, pool, saving
        self._players: dict[int, Player] = {}
        self._examiner: Examiner | None = None
        self._twins: dict[object, list[int]] = {}
        for index, test in enumerate(table.suite.tests):
            self._twins.setdefault(test.identity, []).append(index)

    def events(self) -> Iterator[Event]:
        table, factor = self._table, self._table.suite.time_factor
        yield from self._build()
        rows = sorted(self._players)
        pacers = [row for row in table.rows if row.solution.expectation.name == Verdict.ACCEPTED]
        if factor and table.limits.seconds is None:
            ample = replace(table.limits, seconds=PACING_SECONDS)
            yield from self._run([row for row in rows if table.rows[row] in pacers], ample)
            if times := [
                result.seconds for row in pacers if row.as_expected for result in row.results.values()
            ]:
                seconds = min(MAX_SECONDS, max(1, math.ceil(factor * max(times))))
                yield Timed(replace(table.limits, seconds=seconds))
        yield from self._run(rows, table.limits)

    def _build(self) -> Iterator[Event]:
        tasks = [
            _Task(index, -1, partial(built, row.solution))
            for index, row in enumerate(self._table.rows)
            if not row.is_done
        ]
        for task, made in self._pool.results(
            [_Task(-1, -1, self._table.suite.build), *tasks], lambda task: True
        ):
            if isinstance(made, Player):
                self._players[task.row] = made
            elif isinstance(made, Examiner):
                self._examiner = made
            else:
                why = made.outcome.message if isinstance(made, Lost) else str(made)
                if task.row < 0:
                    raise QueryscopeError(f"the judge cannot run: {why}")
                yield NotBuilt(task.row, why)

    def _run(self, rows: list[int], limits: Limits) -> Iterator[Event]:
        """Test by test, so that two workers seldom run one solution, and waste a run if it fails."""
        table = self._table
        tasks = (self._task(row, twins[0], limits) for twins in self._twins.values() for row in rows)
        for task, result in self._pool.results(tasks, lambda task: table.rows[task.row].wants(task.test)):
            if isinstance(result, QueryscopeError):
                raise result
            if isinstance(result, Lost):
                result = Result(result.outcome, Counts())
            for test in self._twins[table.suite.tests[task.test].identity]:
                yield Graded(task.row, test, result)

    def _task(self, row: int, index: int, limits: Limits) -> _Task:
        assert self._examiner is not None
        table, keeping = self._table, None
        test, name = table.suite.tests[index], table.rows[row].solution.name
        if self._saving and table.rows[row].wants(index):
            keeping = Keeping(run_file(self._saving.folder, name, test.name), self._saving.every_run)
            with reporting_os_errors("write", keeping.file):
                keeping.file.parent.mkdir(parents=True, exist_ok=True)
        return _Task(row, index, partial(self._examiner.run, test, self._players[row], limits, keeping))
