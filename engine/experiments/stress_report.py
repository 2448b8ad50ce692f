"""What a stress test found, and how it is told."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.case import ADVERSARY, Case
from engine.problem import Problem, Subtask
from engine.record import Record, Used
from engine.wording import counted, listed, queries, spaced


class Strain(NamedTuple):
    """Of the case that came closest to its limit."""

    queries: int
    spent: int
    limit: int | None
    n: int

    @property
    def share(self) -> tuple[float, int]:
        return self.spent / (self.limit or 1), self.n


class Finding(NamedTuple):
    order: int
    record: Record  # with its transcripts only if it failed
    used: Used
    strain: Strain
    lucky: bool

    @property
    def rank(self) -> tuple[int, int, int]:
        return rank_of(self.record.case, self.order)


def rank_of(case: Case, order: int) -> tuple[int, int, int]:
    """The smaller, the better a failure shows its cause."""
    return max(each.n for each in case.cases), len(case.later), order


class Score(NamedTuple):
    subtask: str
    points: int
    out_of: int
    result: str


def describe_case(case: Case) -> str:
    problem = case.problem
    if case.later and (case.pattern is None or len(case.later) < 3):
        shown = [describe_case(replace(each, pattern=None, later=())) for each in case.cases[:3]]
        return f"{len(case.cases):,} cases: {'; then '.join(shown)}{'; …' * (len(case.later) > 2)}"
    parts = [f"{len(case.cases):,} cases"] * bool(case.later) + [f"N = {case.n}"] * problem.has_n
    if case.has_adversary:
        return ", ".join([*parts, f"seed {case.seed}, against the adversary"])
    if case.later or (case.pattern is not None and len(case.secret) > 12):
        return ", ".join([*parts, f"pattern {case.pattern}, seed {case.seed}"])
    public = [f"public input {spaced(case.public)}"] * bool(case.public)
    return ", ".join([*parts, *public, f"secret {problem.secret_shape.brief(case.secret)}"])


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
    beaten: Finding | None = None  # the smallest loss to the adversary, which is no failure
    hardest: Finding | None = None  # the win against it at the largest size

    @property
    def runs(self) -> int:
        return self.stages.total()

    def add(self, stage: str, finding: Finding) -> None:
        case, outcome = finding.record.case, finding.record.last.outcome
        self.stages[stage] += 1
        if stage == ADVERSARY:
            self._add_adaptive(finding, bool(outcome and outcome.accepted))
            return
        if not (outcome and outcome.accepted):
            self.failed_sizes.add(finding.rank[0])
            if self.failure is None or finding.rank < self.failure.rank:
                self.failure = finding
            return
        self.passed_sizes[case.n] += 1
        self.exhausted[case.n] += case.pattern is None and not case.later
        if self.worst is None or finding.strain.share > self.worst.strain.share:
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
            strain, case = self.worst.strain, self.worst.record.case
            limit = "" if strain.limit is None else f" of {strain.limit:,} allowed"
            worst = (
                f"cost: {strain.spent:,}" if self.problem.has_cost else f"count: {queries(strain.queries)}"
            )
            lines.append(
                f"Worst {worst}{limit}, {'in one of' if case.later else 'at'} {describe_case(case)}."
            )
        if self.first_lucky:
            lines.append(
                f"Only lucky: {counted(self.lucky_wins, 'win')} where another secret fitted every reply too, "
                f"the first at {describe_case(self.first_lucky.record.case)}."
            )
        lines += self._adaptive_lines()
        if scores := self.scores():
            lines.append(f"Score: {sum(s.points for s in scores)} of {sum(s.out_of for s in scores)}.")
            lines += [f"  {s.subtask}: {s.points} of {s.out_of}, {s.result}" for s in scores]
        return lines

    def _add_adaptive(self, finding: Finding, is_won: bool) -> None:
        if is_won:
            self.hardest = max(
                self.hardest or finding, finding, key=lambda each: (each.strain.n, each.strain.spent)
            )
        else:
            self.beaten = min(self.beaten or finding, finding, key=lambda each: each.rank)

    def _adaptive_lines(self) -> list[str]:
        if self.beaten and (outcome := self.beaten.record.outcome):
            case, why = self.beaten.record.case, outcome.message.partition("\n")[0]
            return [
                f"Apart from that, the adversary wins at N = {case.n}, seed {case.seed}: {why}. "
                "That matters most if the real judge is adaptive; --adversary repeats it."
            ]
        if self.hardest:
            return [
                f"It beat the adversary up to N = {self.hardest.strain.n}, there with {self.hardest.used}."
            ]
        return []

    def _reach(self) -> str:
        if not self.problem.has_n:
            return "Every secret was tried." * (self.exhausted[1] == self.secrets_at.get(1))
        complete = [n for n, total in self.secrets_at.items() if self.exhausted[n] == total]
        public = ", with one public input each" * self.problem.has_public
        every = f"Every secret was tried up to N = {max(complete)}{public}. " if complete else ""
        largest = max(self.passed_sizes, default=0)
        short = f", short of the largest, {self.problem.max_n}" if largest < self.problem.max_n else ""
        return f"{every}Sizes reached N = {largest}{short}."
