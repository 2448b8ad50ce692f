"""A sweep's results as the numbers to plot. Nothing here knows Qt."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.experiments.plan import Plan
from engine.experiments.results import Results
from engine.experiments.sample import Curve, Sample
from engine.wording import clipped, counted

LIMIT, OPTIMUM = "limit", "optimal worst case"


class Measure(StrEnum):
    QUERIES = "queries"
    PER_N = "per-n"
    BOUND = "bound"
    TIME = "time"

    def title_for(self, unit: str) -> str:
        """`unit` is what a trial spends."""
        others = {Measure.BOUND: "multiples of the counting bound", Measure.TIME: "CPU seconds"}
        return others.get(self, unit + " per N" * (self is Measure.PER_N))


class Point(NamedTuple):
    solver: str
    n: int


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

    def sample_at(self, results: Results, point: Point) -> Sample:
        return results.sample(point.solver, self.pattern).at(point.n)


def telling_view(plan: Plan, measure: Measure | None = None) -> View:
    """Where the limit is the bound, every solver asks the same, and only time tells them apart."""
    no_room = all(size.limit is not None and size.limit == size.bound for size in plan.sizes)
    sizes = [size.n for size in plan.sizes]
    every_size = sizes[-1] - sizes[0] < len(sizes) <= 30
    return View(measure or (Measure.TIME if no_room else Measure.QUERIES), not every_size, len(sizes) > 1)


def title_of(results: Results, view: View) -> str:
    plan = results.plan
    each = plan.trials if view.pattern else plan.trials_per_point
    if len(results.trials) == plan.total and not any(trial.extra for trial in results.trials[-1:]):
        trials = counted(each, "trial") + (" at each N" if len(plan.sizes) > 1 else " each")
    else:
        trials = counted(len(results.trials), "trial") + " in all"
    return f"{clipped(plan.title, 50)}: {trials}" + (f"; {clipped(view.pattern)}" if view.pattern else "")


class Sizes:
    """All of a sweep's sizes, with what a view makes of each."""

    def __init__(self, results: Results, view: View) -> None:
        self._results, self._view = results, view
        rows = [(size.n, size.limit, size.bound, size.optimum) for size in results.sizes.values()]
        table = np.array(rows, float)
        self.n, limit, bound, optimum = table[np.argsort(table[:, 0])].T
        divisors = {Measure.BOUND: bound, Measure.PER_N: self.n}.get(view.measure, np.ones_like(self.n))
        self._units = np.where(divisors > 0, divisors, np.nan)
        self._lines = {
            LIMIT: limit if view.limit is None else np.full_like(limit, view.limit),
            "counting bound": bound,
            OPTIMUM: optimum,
        }

    def guides(self) -> dict[str, Floats]:
        """The lines that the counts are held against, with a value per size: NaN where it is not known."""
        lines = {} if self._view.of_time else {name: line / self._units for name, line in self._lines.items()}
        return {name: line for name, line in lines.items() if not np.isnan(line).all()}

    def curve(self, solver: str) -> Curve:
        view = self._view
        n, mean, least, most, over, failed = self._results.sample(solver, view.pattern).curve(
            view.of_time, view.limit
        )
        units = self._units[np.searchsorted(self.n, n)]
        return Curve(n, mean / units, least / units, most / units, over, failed / units)


def describe(results: Results, point: Point, view: View) -> str:
    sample = view.sample_at(results, point)
    lines, solved = (
        [f"{point.solver}{results.plan.at(point.n)}, {counted(len(sample), 'trial')}"],
        sample.where(sample.solved),
    )
    if len(solved):
        spent, seconds = solved.spent, solved.seconds
        lines.append(
            f"{results.plan.unit}: mean {spent.mean():,.1f}, from {spent.min():,.0f} to {spent.max():,.0f}"
        )
        lines.append(f"CPU: mean {seconds.mean():.3g} s, at most {seconds.max():.3g} s")
        if over := int(solved.over(view.limit).sum()):
            lines.append(f"{over:,} over the limit")
    if (worst := sample.worst()) and not worst.solved:
        lines.append(
            f"{len(sample) - len(solved):,} failed, and not in the mean. {worst.verdict}: {worst.message}"
        )
    return "\n".join(lines)
