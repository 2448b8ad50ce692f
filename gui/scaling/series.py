"""A sweep's results as the numbers to plot. Nothing here knows Qt."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.arrays import Bools, Floats
from engine.experiments.plan import Plan, Size, Trial
from engine.experiments.results import Point, Results
from engine.wording import clipped, counted


class Measure(StrEnum):
    QUERIES = "queries"
    PER_N = "per-n"
    BOUND = "bound"
    TIME = "time"


TITLES = {
    Measure.QUERIES: "queries",
    Measure.PER_N: "queries per N",
    Measure.BOUND: "multiples of the counting bound",
    Measure.TIME: "CPU seconds",
}


@dataclass(frozen=True)
class View:
    measure: Measure = Measure.QUERIES
    log_x: bool = True
    log_y: bool = True
    pattern: str | None = None  # None for all together
    limit: int | None = None  # in place of the sweep's own
    hidden: frozenset[str] = frozenset()

    @property
    def of_time(self) -> bool:
        return self.measure is Measure.TIME

    def limit_at(self, size: Size) -> int | None:
        return size.limit if self.limit is None else self.limit

    def unit(self, size: Size) -> float:
        """What a count is divided by."""
        if self.measure is Measure.BOUND:
            return size.bound or np.nan
        return size.n if self.measure is Measure.PER_N else 1


class Series(NamedTuple):
    """An item per point. The values are NaN where no trial was solved, and `failed` where none failed."""

    points: list[Point]
    n: Floats
    mean: Floats
    least: Floats
    most: Floats
    over: Bools
    failed: Floats


def telling_measure(plan: Plan) -> Measure:
    """Where the limit is the bound, every solver asks the same, and only time tells them apart."""
    no_room = all(size.limit is not None and size.limit == size.bound for size in plan.sizes)
    return Measure.TIME if no_room else Measure.QUERIES


def title_of(plan: Plan, view: View) -> str:
    trials = counted(plan.trials if view.pattern else plan.trials_per_point, "trial")
    return f"{clipped(plan.title, 50)}: {trials} at each N" + (
        f", {clipped(view.pattern)}" if view.pattern else ""
    )


def series_of(results: Results, solver: str, view: View) -> Series:
    points, rows, of_time = results.points(solver, view.pattern), [], view.of_time
    for point in points:
        size, spread = results.sizes[point.n], point.seconds if of_time else point.queries
        limit, solved = view.limit_at(size), len(point.solved)
        values = (spread.total / solved, spread.least, spread.most) if solved else (np.nan,) * 3
        failed = value_of(point.failed[0], view) if point.failed else np.nan
        rows.append(
            (point.n, view.unit(size), limit is not None and point.queries.most > limit, *values, failed)
        )
    n, unit, over, mean, least, most, failed_at = np.array(rows, float).reshape(-1, 7).T
    return Series(points, n, mean / unit, least / unit, most / unit, over > 0, failed_at / unit)


def guides_of(results: Results, view: View) -> dict[str, Floats]:
    """The lines that the counts are held against, with a value per size of the plan."""
    sizes = results.plan.sizes
    units = np.array([view.unit(size) for size in sizes])
    lines = {
        "query limit": np.array([view.limit_at(size) for size in sizes], float) / units,
        "counting bound": np.array([size.bound for size in sizes], float) / units,
    }
    return {} if view.of_time else {name: line for name, line in lines.items() if not np.isnan(line).all()}


def value_of(trial: Trial, view: View) -> float:
    return trial.seconds if view.of_time else trial.queries


def worst_trial(point: Point, view: View) -> Trial | None:
    """A failure is worse than any count."""
    if point.failed:
        return min(point.failed, key=lambda trial: trial.key)
    return (point.seconds if view.of_time else point.queries).worst


def describe(results: Results, point: Point, view: View) -> str:
    lines = [f"{point.solver} at N = {point.n:,}, {counted(len(point), 'trial')}"]
    if solved := len(point.solved):
        counts, size = point.queries, results.sizes[point.n]
        lines.append(f"queries: mean {counts.total / solved:,.1f}, from {counts.least:,} to {counts.most:,}")
        lines.append(f"CPU: mean {point.seconds.total / solved:.3g} s, at most {point.seconds.most:.3g} s")
        limit = view.limit_at(size)
        if limit is not None and counts.most > limit:
            over = sum(trial.queries > limit for trial in point.solved)
            lines.append(f"{over:,} over the limit of {limit:,}")
    if point.failed:
        first = point.failed[0]
        lines.append(f"{len(point.failed):,} failed, and not in the mean. {first.verdict}: {first.message}")
    return "\n".join(lines)
