"""The search for a case on which a player fails."""

import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from engine.case import ADVERSARY, Case, derive_seed, most_cases
from engine.debugging.crash_line import add_line
from engine.experiments.plan import spread_sizes
from engine.experiments.pool import Lost, Pool
from engine.experiments.stress_report import Finding, Strain, StressReport, rank_of
from engine.knowledge.analysis import analyse, certainty
from engine.knowledge.listing import all_secrets
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem, Subtask
from engine.record import Record, Used
from engine.registry import find_solver
from engine.run import start_run
from engine.transcript import Transcript

EXHAUSTIVE_SECRETS = 720
ADVERSARY_SECRETS = 5040
ADVERSARY_SEEDS = 2
LUCK_CHECKED_CASES = 3
MOST_CASES = 100
LUCK_CHECKED_UP_TO = (
    64  # values in a secret; beyond it, working out what the replies prove would take longer than the run
)


class _Task(NamedTuple):
    order: int
    case: Case
    player: Player
    limits: Limits


def _play(task: _Task) -> Finding:
    with start_run(task.case, task.player, task.limits, draw=False) as run:
        outcome = run.finish()
    whole, lucky = run.record, False
    strain = max((_strain(record) for record in whole.records), key=lambda each: each.share)
    if outcome.accepted:
        lucky = any(map(_was_lucky, whole.records[:LUCK_CHECKED_CASES]))
        for record in whole.records:  # nobody opens it, so it need not travel
            record.transcript = Transcript(record.case.problem, record.case.n)
            record.notes.drain()
    return Finding(task.order, whole, run.referee.used, strain, lucky)


def _strain(record: Record) -> Strain:
    count = len(record.transcript)
    return Strain(count, record.transcript.spent(count), record.limit, record.case.n)


def _was_lucky(record: Record) -> bool:
    answer = record.outcome.answer if record.outcome else None
    if answer is None or len(record.case.secret) > LUCK_CHECKED_UP_TO:
        return False
    return (
        certainty(record.transcript, record.case.secret, analyse(record.transcript), answer).determined
        is False
    )


class Stress:
    def __init__(
        self,
        problem: Problem,
        player: Player,
        limits: Limits,
        seconds: float,
        seed: int,
        adversary: bool = False,
    ) -> None:
        """With `adversary` every run is against it, and a loss to it is a failure like any other."""
        self._adversary = adversary
        self.report = StressReport(problem, seed)
        self._problem = problem
        self._player = player
        self._limits = limits
        self._seconds = seconds
        self._order = count()
        self._began = time.monotonic()
        only = None if player.is_program else find_solver(problem, player.name).sizes
        # Later cases may have any smaller size.
        self._is_picky = only is not None and list(only) != list(
            range(problem.min_n, problem.min_n + len(only))
        )
        self._sizes = (
            range(problem.min_n, problem.max_n + 1)
            if only is None
            else [n for n in only if n <= problem.max_n]
        )

    def run(self, jobs: int | None = None) -> Generator[StressReport, None, None]:
        """Yields the growing report after every run.

        A stage starts runs only within its share of the time. One that has started is seen to its end, or a
        program that hangs would never be caught.
        """
        with Pool(_play, self._limits, jobs) as pool:
            yield from self._stage(pool, "every small secret", self._exhaustive(), 0.25)
            yield from self._stage(pool, ADVERSARY, self._adaptive(), 0.32)
            yield from self._stage(pool, "several cases", self._several(), 0.35)
            yield from self._stage(pool, "patterns", self._patterned(self._spread(self._sizes, 12)), 0.45)
            yield from self._stage(pool, "awkward sizes", self._awkward(), 0.65)
            yield from self._stage(pool, "random secrets", self._random(), 0.85)
            # A failure that took all of the time to show must still be reduced and scored.
            self._began = max(self._began, time.monotonic() - 0.85 * self._seconds)
            before = None
            while self.report.failure is not before:
                before = self.report.failure
                yield from self._stage(pool, "fewer cases", self._fewer(), 0.92)
                yield from self._stage(pool, "smaller sizes", self._smaller(), 0.92)
            for subtask in self._problem.subtasks:
                yield from self._stage(pool, "subtasks", self._covering(subtask), 1, subtask)
        if self.report.failure:
            add_line(self.report.failure.record, self._player, self._limits)

    def _stage(
        self,
        pool: Pool[_Task, Finding],
        name: str,
        cases: Iterable[Case],
        share: float,
        subtask: Subtask | None = None,
    ) -> Iterator[StressReport]:
        report = self.report

        def wanted(task: _Task) -> bool:
            if subtask:
                return not report.fails(subtask)
            return report.failure is None or rank_of(task.case, task.order) < report.failure.rank

        def deadline() -> float:
            # A report of no run at all would say nothing, so the first is waited for.
            return self._began + share * self._seconds if report.runs else float("inf")

        if report.failure and name not in ("fewer cases", "smaller sizes", "subtasks"):
            return
        tasks = (_Task(next(self._order), case, self._player, self._limits) for case in cases)
        for task, result in pool.results(tasks, wanted, deadline):
            report.add(name, self._lost(task, result) if isinstance(result, Lost) else result)
            yield report

    def _lost(self, task: _Task, lost: Lost) -> Finding:
        case = task.case
        limit = self._limits.query_limit(case.problem, case.n)
        empty = Transcript(case.problem, case.n)
        record = Record(case, task.player.name, limit, empty, outcome=lost.outcome)
        return Finding(task.order, record, Used(0, None), _strain(record), False)

    def _draw(self, n: int, pattern: str = "random", cases: int = 1) -> Case:
        pattern = ADVERSARY if self._adversary else pattern
        case = Case.draw(self._problem, n, derive_seed(self.report.seed, next(self._order)) % 10**9, pattern)
        return (
            case if cases == 1 or self._is_picky else case.first_of(min(cases, most_cases(self._problem, n)))
        )

    def _spread(self, sizes: Sequence[int], how_many: int) -> list[int]:
        return (
            [sizes[min(place, len(sizes)) - 1] for place in spread_sizes(1, len(sizes), how_many)]
            if sizes
            else []
        )

    def _until_failure(self, cases: Iterable[Case]) -> Iterator[Case]:
        for case in cases:
            if self.report.failure:
                return
            yield case

    def _exhaustive(self) -> Iterator[Case]:
        for n in self._sizes[: 0 if self._adversary else 16]:
            secrets = all_secrets(self._problem, n)
            if secrets is None or self._problem.n_is_hidden or len(secrets) > EXHAUSTIVE_SECRETS:
                return
            self.report.secrets_at[n] = len(secrets)
            yield from self._until_failure(
                Case(self._problem.typical(n), n, tuple(secret), self.report.seed)
                for secret in secrets.tolist()
            )

    def _adaptive(self) -> Iterator[Case]:
        for n in self._sizes[: 0 if self._adversary else 16]:
            secrets = all_secrets(self._problem, n)
            if secrets is None or len(secrets) > ADVERSARY_SECRETS or self.report.beaten:
                return
            yield from (self._draw(n, ADVERSARY) for _ in range(ADVERSARY_SEEDS))

    def _several(self) -> Iterator[Case]:
        sizes = self._spread(self._sizes[:64], 6) if self._problem.max_cases > 1 else []
        return self._until_failure(
            self._draw(n, cases=count) for count in (2, 3, 10, MOST_CASES) for n in sizes
        )

    def _patterned(self, sizes: Iterable[int]) -> Iterator[Case]:
        return self._until_failure(
            self._draw(n, pattern) for n in sizes for pattern in self._problem.patterns()
        )

    def _awkward(self) -> Iterator[Case]:
        near_powers = [2**k + step for k in range(2, self._problem.max_n.bit_length()) for step in (-1, 0, 1)]
        sizes = dict.fromkeys([self._problem.max_n, *self._problem.awkward_sizes, *near_powers])
        return self._until_failure(self._draw(n) for n in sizes if n in self._sizes)

    def _random(self) -> Iterator[Case]:
        rng = np.random.default_rng(self.report.seed)
        while not self.report.failure:
            place = min(len(self._sizes), int((len(self._sizes) + 1) ** rng.random()))  # mostly small
            cases = int(rng.choice([1, 1, 2, 5])) if self._problem.max_cases > 1 else 1
            yield self._draw(self._sizes[place - 1], cases=cases)

    def _fewer(self) -> Iterator[Case]:
        """The case that failed, alone and then after fewer of those before it."""
        if self.report.failure is None:
            return
        whole = self.report.failure.record
        *before, failed = whole.case.cases[: len(whole.records)]
        half = len(before) // 2
        choices = [[], *([case] for case in before[::-1][:12]), before[half:], before[:half], before]
        for earlier in choices if whole.case.later else ():
            yield Case.in_turn(replace(case, pattern=None) for case in (*earlier, failed))

    def _smaller(self) -> Iterator[Case]:
        """Sizes below the failure, from the smallest up: a fault may need a special size, or only a large one."""
        if self.report.failure is None:
            return
        case = self.report.failure.record.case
        below, count = self._sizes[: self._sizes.index(max(each.n for each in case.cases))], len(case.cases)
        evenly = below[:: max(1, len(below) // 12)]
        for n in sorted({*below[:12], *self._spread(below, 12), *evenly, *below[-3:]}):
            for _ in range(12 if n <= 20 else 2):
                yield self._draw(n, cases=count)
            yield self._draw(n, case.pattern or "random", count)

    def _covering(self, subtask: Subtask) -> Iterator[Case]:
        sizes = self._spread([n for n in self._sizes if subtask.covers(n)], 20)
        for n in sizes[::-1]:
            if not self.report.fails(subtask) and n not in self.report.passed_sizes:
                yield self._draw(n)
