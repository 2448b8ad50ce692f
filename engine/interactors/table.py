"""Solutions by tests: the results so far, and what they say of each solution."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.interactors.expectations import Seen
from engine.interactors.suite import Result, Solution, Suite
from engine.limits import Limits
from engine.verdict import Verdict


class Graded(NamedTuple):
    row: int
    test: int
    result: Result


class NotBuilt(NamedTuple):
    row: int
    why: str


class Timed(NamedTuple):
    """The time limit that the accepted solutions have given."""

    limits: Limits


Event = Graded | NotBuilt | Timed


@dataclass(eq=False)
class Row:
    """It stops at its first failed test, unless what its authors expect is then still open."""

    solution: Solution
    tests: dict[int, str]  # those that it takes, by their place in the suite
    runs_all: bool
    results: dict[int, Result] = field(default_factory=dict)
    error: str = ""  # why it did not build
    first_failed: int | None = None
    stopped_at: int | None = None
    _seen: dict[str, Seen] = field(default_factory=dict)  # the results up to the first that has not come

    def __post_init__(self) -> None:
        self._order = list(self.tests)
        self._judged: tuple[int, bool | None] = -1, None  # `as_expected`, after so many results

    def wants(self, test: int) -> bool:
        return test in self.tests and test not in self.results and not self.error and self.stopped_at is None

    def add(self, test: int, result: Result) -> None:
        """The row comes out the same in whatever order the results come."""
        if not self.wants(test):
            return
        self.results[test], expectation = result, self.solution.expectation
        while not self.is_done and (test := self._order[len(self._seen)]) in self.results:
            outcome = self.results[test].outcome
            self._seen[self.tests[test]] = Seen(outcome.verdict, outcome.message)
            if self.first_failed is None and not outcome.accepted:
                self.first_failed = test
            may_stop = self.first_failed is not None and not self.runs_all
            if may_stop and (expectation.is_met(self._seen) or expectation.is_broken(self._seen)):
                self.stopped_at = test
                self.results = {each: kept for each, kept in self.results.items() if each <= test}

    @property
    def is_done(self) -> bool:
        return bool(self.error) or self.stopped_at is not None or len(self._seen) == len(self.tests)

    @property
    def verdict(self) -> Verdict | None:
        """Of its first failed test."""
        if self.first_failed is not None:
            return self.results[self.first_failed].outcome.verdict
        return Verdict.ACCEPTED if self.is_done and self.results else None

    @property
    def as_expected(self) -> bool | None:
        """None while that is open."""
        if self.error:
            return False
        if self._judged[0] != len(self._seen):
            expectation = self.solution.expectation
            is_open = not (self.is_done or expectation.is_broken(self._seen))
            self._judged = len(self._seen), None if is_open else expectation.is_met(self._seen)
        return self._judged[1]

    def is_unexpected(self, test: int) -> bool:
        return not self.solution.expectation.permits(self.tests[test], self.results[test].outcome.verdict)

    def has_passed(self, tests: frozenset[str]) -> bool:
        return all(test in self._seen and self._seen[test].verdict is Verdict.ACCEPTED for test in tests)


class Table:
    def __init__(self, suite: Suite, limits: Limits, *, runs_all: bool) -> None:
        self.suite, self.limits, self.runs_all = suite, limits, runs_all
        self.is_timed = False  # whether the accepted solutions gave the time limit
        self.rows = [
            Row(
                solution,
                {at: test.name for at, test in enumerate(suite.tests) if suite.takes(solution, test)},
                runs_all,
            )
            for solution in suite.solutions
        ]

    def take(self, event: Event) -> None:
        if isinstance(event, Graded):
            self.rows[event.row].add(event.test, event.result)
        elif isinstance(event, NotBuilt):
            self.rows[event.row].error = event.why
        else:
            self.limits, self.is_timed = event.limits, True

    def carried_to(self, suite: Suite, runs_all: bool) -> "Table":
        """With the results so far, for a suite that has the same tests and starts with the same solutions."""
        table = Table(suite, self.limits, runs_all=runs_all)
        table.is_timed = self.is_timed
        for old, new in zip(self.rows, table.rows, strict=False):
            new.error = old.error
            for test, result in old.results.items():
                new.add(test, result)
        return table

    @cached_property
    def short_names(self) -> list[str]:
        """Without their folders, where that leaves them apart."""
        names = [row.solution.name for row in self.rows]
        ends = [
            name.rpartition("/")[2] if row.solution.expectation.name else name
            for name, row in zip(names, self.rows, strict=True)
        ]
        uses = Counter(ends)
        return [end if uses[end] == 1 else name for name, end in zip(names, ends, strict=True)]

    def points(self, row: Row) -> int | None:
        """Those of the subtasks that it has passed, where the problem has any."""
        subtasks = self.suite.subtasks
        return sum(each.points for each in subtasks if row.has_passed(each.tests)) if subtasks else None

    def progress(self) -> tuple[int, int]:
        done = sum(len(row.tests) if row.is_done else len(row.results) for row in self.rows)
        return done, sum(len(row.tests) for row in self.rows)
