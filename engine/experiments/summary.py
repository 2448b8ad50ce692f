"""The table of a sweep: a row per solver."""

from collections import Counter
from typing import NamedTuple

from engine.experiments.growth import fit_growth
from engine.experiments.results import Point, Results

HEADINGS = ("Solver", "Growth", "Worst", "Over limit", "Failures")


class Row(NamedTuple):
    solver: str
    growth: str
    worst: str
    over_limit: str
    failures: str


def summarise(
    results: Results, pattern: str | None = None, limit: int | None = None, of_time: bool = False
) -> list[Row]:
    """`limit` replaces the sweep's own. With `of_time`, growth and worst are of CPU time and not of queries."""
    rows = []
    for solver in results.plan.solvers:
        points = results.points(solver.name, pattern)
        solved = [point for point in points if point.solved]
        rows.append(
            Row(
                solver.name,
                _growth(solved, of_time),
                _worst(solved, of_time),
                _first_over(results, points, limit),
                _failures(results, solver.name, points),
            )
        )
    return rows


def _growth(points: list[Point], of_time: bool) -> str:
    means = [
        (1e6 * point.seconds.total if of_time else point.queries.total) / len(point.solved)
        for point in points
    ]
    growth = fit_growth([point.n for point in points], means)
    return "too few sizes" if growth is None else f"{'µs: ' if of_time else ''}{growth}"


def _worst(points: list[Point], of_time: bool) -> str:
    if not points:
        return "–"
    spread = max(
        (point.seconds if of_time else point.queries for point in points), key=lambda spread: spread.most
    )
    assert spread.worst is not None
    pattern = "" if spread.worst.pattern == "random" else f", {spread.worst.pattern}"
    return f"{f'{spread.most:.3g} s' if of_time else f'{spread.most:,}'} at N = {spread.worst.n}{pattern}"


def _first_over(results: Results, points: list[Point], other_limit: int | None) -> str:
    for point in points:
        limit = results.sizes[point.n].limit if other_limit is None else other_limit
        if (
            limit is not None
            and max([point.queries.most, *(trial.queries for trial in point.failed)]) > limit
        ):
            return f"from N = {point.n}"
    return "never" if points else "–"


def _failures(results: Results, solver: str, points: list[Point]) -> str:
    verdicts = Counter(trial.verdict for point in points for trial in point.failed)
    text = f"{verdicts.total():,} of {sum(map(len, points)):,}"
    if verdicts:
        text += f" ({', '.join(verdicts)})"
    if skipped := results.skipped_sizes(solver):
        text += f"; skipped from N = {skipped[0]}"
    return text
