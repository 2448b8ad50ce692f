"""What a stress test found, and how it is told."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.case import Case
from engine.problem import Problem, Subtask
from engine.record import Record
from engine.wording import counted, listed, queries, spaced


class Finding(NamedTuple):
    order: int
    record: Record  # with its transcript only if it failed
    queries: int
    lucky: bool

    @property
    def rank(self) -> tuple[int, int]:
        return self.record.case.n, self.order

    @property
    def strain(self) -> tuple[float, int]:
        return self.queries / (self.record.limit or 1), self.record.case.n


class Score(NamedTuple):
    subtask: str
    points: int
    out_of: int
    result: str


def describe_case(case: Case) -> str:
    if case.pattern is None or len(case.secret) <= 12:
        return f"N = {case.n}, secret {spaced(case.secret)}"
    return f"N = {case.n}, pattern {case.pattern}, seed {case.seed}"


@dataclass
class StressReport:
    problem: Problem
    seed: int
    stages: Counter[str] = field(default_factory=Counter)
    secrets_at: dict[int, int] = field(default_factory=dict)  # at the sizes meant to be tried exhaustively
    passed_sizes: Counter[int] = field(default_factory=Counter)
    failed_sizes: set[int] = field(default_factory=set)
    exhausted: Counter[int] = field(default_factory=Counter)
    failure: Finding | None = None  # the smallest
    worst: Finding | None = None  # the win that came closest to its limit
    first_lucky: Finding | None = None
    lucky_wins: int = 0

    @property
    def runs(self) -> int:
        return self.stages.total()

    def add(self, stage: str, finding: Finding) -> None:
        case, outcome = finding.record.case, finding.record.outcome
        self.stages[stage] += 1
        if not (outcome and outcome.accepted):
            self.failed_sizes.add(case.n)
            if self.failure is None or finding.rank < self.failure.rank:
                self.failure = finding
            return
        self.passed_sizes[case.n] += 1
        self.exhausted[case.n] += case.pattern is None
        if self.worst is None or finding.strain > self.worst.strain:
            self.worst = finding
        self.lucky_wins += finding.lucky
        if finding.lucky and (self.first_lucky is None or finding.rank < self.first_lucky.rank):
            self.first_lucky = finding

    def fails(self, subtask: Subtask) -> bool:
        return any(map(subtask.covers, self.failed_sizes))

    def scores(self) -> list[Score]:
        scores = []
        for subtask in self.problem.subtasks:
            largest = max(filter(subtask.covers, range(self.problem.min_n, self.problem.max_n + 1)))
            if self.fails(subtask):
                points, result = 0, f"fails at N = {min(filter(subtask.covers, self.failed_sizes))}"
            elif largest in self.passed_sizes:
                points, result = subtask.points, "passed"
            else:
                points, result = 0, f"not tried at N = {largest}"
            scores.append(Score(subtask.name, points, subtask.points, result))
        return scores

    def lines(self) -> list[str]:
        """Everything but the failure's own verdict."""
        tried = listed([f"{stage} ({runs:,})" for stage, runs in self.stages.items()])
        lines = [f"Tried {counted(self.runs, 'run')}: {tried}."]
        if self.failure:
            lines.insert(0, f"The smallest failure found: {describe_case(self.failure.record.case)}.")
        else:
            lines.insert(0, "No failure found.")
            lines.append(self._reach())
        if self.worst and not self.failure:
            record = self.worst.record
            limit = "" if record.limit is None else f" of {record.limit:,} allowed"
            lines.append(
                f"Worst count: {queries(self.worst.queries)}{limit}, at {describe_case(record.case)}."
            )
        if self.first_lucky:
            lines.append(
                f"Only lucky: {counted(self.lucky_wins, 'win')} where another secret fitted every reply too, "
                f"the first at {describe_case(self.first_lucky.record.case)}."
            )
        if scores := self.scores():
            lines.append(f"Score: {sum(s.points for s in scores)} of {sum(s.out_of for s in scores)}.")
            lines += [f"  {s.subtask}: {s.points} of {s.out_of}, {s.result}" for s in scores]
        return lines

    def _reach(self) -> str:
        complete = [n for n, total in self.secrets_at.items() if self.exhausted[n] == total]
        every = f"Every secret was tried up to N = {max(complete)}. " if complete else ""
        largest = max(self.passed_sizes, default=0)
        short = f", short of the largest, {self.problem.max_n}" if largest < self.problem.max_n else ""
        return f"{every}Sizes reached N = {largest}{short}."
