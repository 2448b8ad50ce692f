"""A sweep's trials so far, gathered into a point per solver and size."""

from dataclasses import dataclass, field

from engine.experiments.plan import Key, Plan, Trial
from engine.verdict import Verdict


@dataclass
class Spread:
    """One measure over the solved trials of a point."""

    total: float = 0
    least: float = float("inf")
    most: float = float("-inf")
    worst: Trial | None = None

    def add(self, value: float, trial: Trial) -> None:
        self.total += value
        self.least = min(self.least, value)
        # Ties go to the first trial, whichever finished first.
        if value > self.most or (value == self.most and self.worst and trial.key < self.worst.key):
            self.most, self.worst = value, trial


@dataclass
class Point:
    """Failed trials are listed, and never averaged: their counts are not the cost of an answer."""

    solver: str
    n: int
    solved: list[Trial] = field(default_factory=list)
    failed: list[Trial] = field(default_factory=list)
    queries: Spread = field(default_factory=Spread)
    seconds: Spread = field(default_factory=Spread)

    def add(self, trial: Trial) -> None:
        (self.solved if trial.solved else self.failed).append(trial)
        if trial.solved:
            self.queries.add(trial.queries, trial)
            self.seconds.add(trial.seconds, trial)

    def __len__(self) -> int:
        return len(self.solved) + len(self.failed)


class Results:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.sizes = {size.n: size for size in plan.sizes}
        self.trials: list[Trial] = []
        self.timed_out_at: dict[str, int] = {}  # for each solver, the smallest N
        self._points: dict[tuple[str, str | None], dict[int, Point]] = {}

    def add(self, trial: Trial) -> None:
        self.trials.append(trial)
        for pattern in None, trial.pattern:
            points = self._points.setdefault((trial.solver, pattern), {})
            if trial.n not in points:
                points[trial.n] = Point(trial.solver, trial.n)
            points[trial.n].add(trial)
        if trial.verdict is Verdict.TIME_LIMIT:
            self.timed_out_at[trial.solver] = min(trial.n, self.timed_out_at.get(trial.solver, trial.n))

    def points(self, solver: str, pattern: str | None = None) -> list[Point]:
        """By rising N; of one pattern, or of all together."""
        return [point for _, point in sorted(self._points.get((solver, pattern), {}).items())]

    def point(self, solver: str, n: int, pattern: str | None = None) -> Point:
        return self._points.get((solver, pattern), {}).get(n) or Point(solver, n)

    def skips(self, key: Key) -> bool:
        return key.n > self.timed_out_at.get(key.solver, key.n)

    def missing(self, solver: str) -> dict[int, int]:
        """How many trials are not there, at each size that lacks some. It includes those skipped."""
        player = next(player for player in self.plan.solvers if player.name == solver)
        points = self._points.get((solver, None), {})
        counts = {n: self.plan.trials_per_point - len(points.get(n, ())) for n in player.sizes or self.sizes}
        return {n: count for n, count in counts.items() if count > 0}

    def pending(self, solver: str) -> dict[int, int]:
        return {
            n: count for n, count in self.missing(solver).items() if n <= self.timed_out_at.get(solver, n)
        }

    def skipped_sizes(self, solver: str) -> list[int]:
        last = self.timed_out_at.get(solver)
        return [] if last is None else [n for n in self.missing(solver) if n > last]

    def verdict_under_limit(self, trial: Trial) -> Verdict:
        """`query-limit` for a right answer that took too many queries."""
        limit = self.sizes[trial.n].limit
        over = trial.solved and limit is not None and trial.queries > limit
        return Verdict.QUERY_LIMIT if over else trial.verdict
