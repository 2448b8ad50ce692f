"""The table of a sweep: a row per player."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats
from engine.experiments.growth import Growth, fit_growth
from engine.experiments.plan import Plan, PlannedPlayer, Trial
from engine.experiments.results import Results
from engine.experiments.sample import Curve, Sample

STEPS = np.linspace(0, 1, 500)
MARGIN = 0.05  # a fit must pass the limit by this share, and by its own error, to be said to cross it


class Row(NamedTuple):
    plan: Plan
    player: PlannedPlayer
    of_time: bool
    growth: Growth | None
    worst: Trial | None
    first_over_limit: int | None
    estimated_over_limit: int | None  # where it seems to cross, at a size that was not measured
    measured_up_to: int | None
    covers_the_statement: bool  # it was measured on the way up to the statement's largest N, and there
    sizes: int
    has_limit: bool
    trials: int
    failures: int
    remarks: tuple[str, ...]  # the failures' verdicts
    left_out: str  # why larger sizes are missing

    def cells(self) -> tuple[str, ...]:
        if self.player.error:
            return self.player.name, "–", "–", "–", "did not build"
        growth = (
            f"{'µs: ' if self.of_time else ''}{self.growth}"
            if self.growth
            else "–"
            if self.plan.one_size
            else "too few sizes"
        )
        failures = f"{self.failures:,} of {self.trials:,}" + f" ({', '.join(self.remarks)})" * bool(
            self.remarks
        )
        left_out = f"; {self.left_out}" if self.left_out else ""
        return self.player.name, growth, self._worst(), self._over_limit(), failures + left_out

    def facts(self) -> Mapping[str, object]:
        growth, worst = self.growth, self.worst
        return {
            "name": self.player.name,
            "growth": growth and growth.law,
            "growth_constant": growth and growth.constant,
            "growth_error": growth and growth.error,
            "growth_rivals": growth.rivals if growth else (),
            "worst": worst and worst.spent,
            "worst_n": worst and worst.n,
            "worst_pattern": worst and worst.pattern,
            "first_over_limit": self.first_over_limit,
            "estimated_over_limit": self.estimated_over_limit,
            "measured_up_to": self.measured_up_to,
            "failures": self.failures,
            "trials": self.trials,
            "error": self.player.error or None,
        }

    def _worst(self) -> str:
        if (worst := self.worst) is None:
            return "–"
        pattern = "" if worst.pattern == "random" else f", {worst.pattern}"
        return f"{f'{worst.seconds:.3g} s' if self.of_time else f'{worst.spent:,}'}{self.plan.at(worst.n)}{pattern}"

    def _over_limit(self) -> str:
        first, last, estimate = self.first_over_limit, self.measured_up_to, self.estimated_over_limit
        if first is not None and self.plan.one_size:
            return "yes"
        if first is not None:
            return f"from N = {first}" + f" (estimate: {estimate})" * bool(estimate)
        if last is None or not self.has_limit:
            return "–"
        if self.covers_the_statement:
            return "never"
        if self.sizes == 1:
            return f"not at N = {last}"
        return f"not up to N = {last}" + f"; from N ≈ {estimate} (estimate)" * bool(estimate)


def headings(plan: Plan | None) -> tuple[str, ...]:
    return "Solver", "Growth", "Worst cost" if plan and plan.has_cost else "Worst", "Over limit", "Failures"


def summarise(
    results: Results, pattern: str | None = None, limit: int | None = None, of_time: bool = False
) -> list[Row]:
    """`limit` replaces the sweep's own. With `of_time`, growth and worst are of CPU time and not of queries."""
    limits, planned = _limits(results, limit), np.array([size.n for size in results.plan.sizes], float)
    rows = []
    for player in results.plan.solvers:
        sample = results.sample(player.name, pattern)
        counts = sample.curve(limit=limit)
        # Only the plan's sizes are fitted: a search crowds its own where the player does worst.
        fitted = planned[np.searchsorted(planned, counts.n).clip(max=len(planned) - 1)] == counts.n
        growth = fit_growth(counts.n[fitted], counts.mean[fitted])
        over, solved = sample.n[sample.over(limit)], sample.n[sample.solved]
        first_over = int(over.min()) if len(over) else None
        last, largest = int(solved.max()) if len(solved) else None, results.plan.largest
        failures = sample.failures()
        rows.append(
            Row(
                results.plan,
                player,
                of_time,
                fit_growth(counts.n[fitted], 1e6 * sample.curve(True, limit).mean[fitted])
                if of_time
                else growth,
                sample.highest(sample.values(of_time)),
                first_over,
                _crossing(counts, growth, first_over, limits),
                last,
                last is not None
                and largest is not None
                and last >= largest.n
                and (len(counts.n) > 1 or results.plan.one_size),
                len(counts.n),
                len(limits) > 0,
                len(sample),
                len(failures),
                tuple(dict.fromkeys(trial.verdict for trial in failures)),
                _left_out(results, player, sample),
            )
        )
    return rows


def _limits(results: Results, other: int | None) -> Floats:
    """Rows of N and the limit there, by rising N, as far as the statement goes."""
    largest = results.plan.largest
    sizes = {**({largest.n: largest} if largest else {}), **results.sizes}
    known = [(n, size.limit if other is None else other) for n, size in sorted(sizes.items())]
    return np.array([(max(n, 1), max(limit, 1)) for n, limit in known if limit is not None], float)


def _crossing(counts: Curve, growth: Growth | None, first_over: int | None, limits: Floats) -> int | None:
    """Follows the worst case from the last size within the limit: to the first over it, or else along the fit."""
    within = (counts.most > 0) & (counts.n > 1) & (counts.n < (np.inf if first_over is None else first_over))
    if not within.any() or not len(limits):
        return None
    start, worst = counts.n[within][-1], counts.most[within][-1]
    end = limits[-1, 0] if first_over is None else first_over
    if end < 1.15 * start:
        return None
    sizes = start * (end / start) ** STEPS
    line = np.exp(np.interp(np.log(sizes), *np.log(limits).T))
    if first_over is not None and (reached := counts.most[counts.n == first_over][0]) > 0:
        guess, margin = worst * (reached / worst) ** STEPS, 0.0
    elif growth and first_over is None:
        guess, margin = worst * growth.at(sizes) / growth.at(sizes[:1]), MARGIN + growth.error
    else:
        return None
    if guess[-1] <= line[-1] * (1 + margin):
        return None
    estimate = int(float(f"{np.ceil(sizes[np.argmax(guess > line)]):.2g}"))
    return estimate if start < estimate and (first_over is None or estimate < 0.95 * first_over) else None


def _left_out(results: Results, player: PlannedPlayer, sample: Sample) -> str:
    name, plan = player.name, results.plan
    if player.was:
        return f"{player.was} has since changed"
    measured = sample.n.max(initial=-1)
    beyond = next((n for n in plan.sizes_of(player) if n > measured), None)
    if beyond is None:
        return ""
    if beyond > results.timed_out_at.get(name, beyond):
        return f"skipped from N = {beyond}"
    if beyond > results.far_over_at.get(name, beyond):
        return f"dropped from N = {beyond}, far over"
    return "no time for larger N" if plan.quick else ""
