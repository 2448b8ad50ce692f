"""And Password's solvers against their targets: python -m tests.benchmarks.and_password_solvers

The whole table takes about an hour of CPU, most of it to play every N once. With --quick it takes a minute.
"""

import argparse
import csv
import time
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from engine import Case, Verdict, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.run import start_run
from engine.threads import use_one_thread

PROBLEM = find_problem("and-password")
FIRST_SEED = 1_000_000  # tuning used none from here on
EVERY_SIZE = range(PROBLEM.min_n, PROBLEM.max_n + 1)
HARDEST_SIZES = (336, 352, 368, 672, 704, 1376)  # about a third of the way from one power of two to the next


class Trial(NamedTuple):
    n: int
    queries: int
    seconds: float


class Trials:
    """Plays each case once. With a log, results are kept as they come, and a stopped benchmark can go on."""

    def __init__(self, log):
        self._log = log
        rows = csv.reader(log.read_text().splitlines()) if log and log.exists() else []
        self._done = {tuple(row[:4]): Trial(int(row[2]), int(row[4]), float(row[5])) for row in rows}

    def play(self, solver, n, seed, pattern="random"):
        key = solver, pattern, str(n), str(seed)
        if key not in self._done:
            self._done[key] = trial = play(solver, Case.draw(PROBLEM, n, seed, pattern, unlimited=True))
            if self._log:
                with self._log.open("a") as log:
                    print(*key, trial.queries, f"{trial.seconds:.3f}", sep=",", file=log)
        return self._done[key]

    def repeat(self, solver, n, runs, pattern="random"):
        return [self.play(solver, n, FIRST_SEED + run, pattern) for run in range(runs)]

    def once_each(self, solver, sizes, pattern="random"):
        return [self.play(solver, n, 2 * FIRST_SEED + n, pattern) for n in sizes]


def play(solver, case):
    began = time.process_time()
    with start_run(case, Player(solver), Limits(unlimited=True), keep=False) as run:
        outcome = run.finish()
    assert outcome.verdict is Verdict.ACCEPTED, (solver, case.n, case.seed, case.pattern, outcome.message)
    return Trial(case.n, run.judge.count, time.process_time() - began)


def report(what, figure, target=None, note="", digits=0):
    verdict = "" if target is None else f"{'within' if figure <= target else 'MISSES'} {target:,}"
    print(f"{what:<48}{figure:>10,.{digits}f}  {verdict:<14}{note}".rstrip(), flush=True)


def report_mean(what, trials, target=None, per_n=False):
    counts = [trial.queries / (trial.n if per_n else 1) for trial in trials]
    digits, error = (3 if per_n else 1), stdev(counts) / len(counts) ** 0.5
    note = f"± {error:.{digits}f}, {len(trials)} runs, most {max(trial.queries for trial in trials):,}"
    report(what, fmean(counts), target, note, digits)


def report_most(what, trials, target):
    worst = max(trials, key=lambda trial: trial.queries)
    report(what, worst.queries, target, f"at N = {worst.n}, {len(trials):,} runs")


def largest(trials, quick):
    for n in 2047, 2048:
        runs = trials.repeat("entropy", n, 4 if quick else 60)
        report_mean(f"entropy: mean at N = {n}", runs, 2100)
        report("  mean CPU, s", fmean(trial.seconds for trial in runs), 3, digits=2)


def near_powers(trials, quick):
    for n in 1023, 1024, 1025, 2046:
        runs = trials.repeat("entropy", n, 3 if quick else 20)
        report_mean(f"entropy: mean / N at N = {n}", runs, 1.06, per_n=True)


def between_powers(trials, quick):
    for n in HARDEST_SIZES:
        runs = trials.repeat("entropy", n, 2 if quick else 12_000 // n)
        report_mean(f"entropy: mean / N at N = {n}", runs, 1.25, per_n=True)


def every_size(trials, quick):
    runs = trials.once_each("entropy", EVERY_SIZE[:: -200 if quick else -1])
    report_most("entropy: most, one run at each N", runs, 2300)
    if not quick:
        # Neighbouring sizes are alike, so a band of them stands in for many runs at one.
        bands = [[trial for trial in runs if n <= trial.n < 1.08 * n] for n in range(256, 1900, 8)]
        band = max(bands, key=lambda band: fmean(trial.queries / trial.n for trial in band))
        report_mean(f"  mean / N of the worst band, {band[-1].n}..{band[0].n}", band, 1.25, per_n=True)
        band = max(bands, key=lambda band: fmean(trial.seconds for trial in band))
        seconds = fmean(trial.seconds for trial in band)
        report(f"  mean CPU of the slowest band, {band[-1].n}..{band[0].n}, s", seconds, 3, digits=2)


def patterns(trials, quick):
    for pattern in PROBLEM.patterns():
        report_mean(
            f"entropy: mean at N = 256, {pattern}", trials.repeat("entropy", 256, 4 if quick else 40, pattern)
        )


def two_probes(trials, quick):
    for pattern in PROBLEM.patterns():
        runs = trials.once_each("two-probes", EVERY_SIZE[:: -100 if quick else -1], pattern)
        runs += trials.repeat("two-probes", 2046, 5 if quick else 100, pattern)
        report_most(f"two-probes: most, {pattern}", runs, 5120)


PARTS = {
    part.__name__: part for part in (largest, near_powers, between_powers, every_size, patterns, two_probes)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="a few runs of each kind, too few to judge a mean"
    )
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="the parts to run")
    parser.add_argument(
        "--log", type=Path, help="a CSV file that gains a row per run; runs in it are not repeated"
    )
    options = parser.parse_args()
    use_one_thread()
    play("entropy", Case.draw(PROBLEM, 16, FIRST_SEED))  # so that no measured run pays for importing SciPy
    trials = Trials(options.log)
    for name in options.only:
        PARTS[name](trials, options.quick)


if __name__ == "__main__":
    main()
