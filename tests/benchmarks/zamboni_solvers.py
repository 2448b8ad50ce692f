"""Zamboni's solvers against their targets: python -m tests.benchmarks.zamboni_solvers [PART ...] [--sizes 8,20-30]"""

import argparse
import resource
import sys
import time
from statistics import mean, stdev
from typing import NamedTuple

from engine import Case, find_problem
from engine.errors import Fault
from engine.limits import Limits
from engine.player import Player
from engine.ranges import read_ranges
from engine.registry import default_solver
from engine.run import start_run
from engine.threads import use_one_thread

ZAMBONI = find_problem("zamboni")
MEAN_QUERIES = {8: 7.2, 16: 18.5, 32: 46, 64: 107, 100: 180, 200: 420, 300: 700, 1000: 2300}
MEGABYTES = 500
FIRST_SEED = 6100
EVERY_SIZE = (*range(2, 301), 301, 384, 511, 512, 513, 600, 700, 768, 850, 999)
HAND_OVER = {
    160: ("list-decoding", "message-passing"),
    200: ("message-passing", "list-decoding"),
}  # better first


class Trial(NamedTuple):
    queries: int
    seconds: float  # of CPU, the judge's included
    accepted: bool
    seed: int


class Benchmark:
    def __init__(self):
        self.trials = []
        self.misses = 0

    def run(self, solver, n, count, pattern="random"):
        """A trial's seed does not depend on what else is measured. With no solver, the default plays."""
        solver = solver or default_solver(ZAMBONI, n).name
        for trial in range(count):
            case = Case.draw(ZAMBONI, n, FIRST_SEED + 1000 * n + trial, pattern)
            began = time.process_time()
            with start_run(case, Player(solver), Limits(), keep=False) as run:
                accepted = run.finish().accepted
            self.trials.append(Trial(run.judge.count, time.process_time() - began, accepted, case.seed))
        return self.trials[-count:]

    def report(self, what, figure, target=None, digits=0):
        missed = target is not None and figure > target
        self.misses += missed
        verdict = "" if target is None else f"{'MISSES' if missed else 'within'} {target:,.{digits}f}"
        print(f"{what:<62}{figure:>10,.{digits}f}   {verdict}".rstrip(), flush=True)


def counts(trials):
    return [trial.queries for trial in trials]


def measure_means(bench, sizes, quick):
    for n in sizes or MEAN_QUERIES:
        runs = max(2, 400 // n) if quick else max(20, 3000 // n)
        trials = bench.run(None, n, runs)
        what = f"{default_solver(ZAMBONI, n).name}, N = {n}, {runs} runs: mean queries"
        bench.report(what, mean(counts(trials)), MEAN_QUERIES.get(n), digits=1)
        bench.report("  standard error", stdev(counts(trials)) / runs**0.5, digits=1)
        bench.report(f"  most queries, at seed {max(trials).seed}", max(counts(trials)))
        seconds = mean(trial.seconds for trial in trials)
        bench.report("  mean CPU seconds", seconds, most_seconds(n), digits=2)


def most_seconds(n):
    return 2 if n <= 100 else 6


def measure_hand_over(bench, sizes, quick):
    """On either side of the size where the default changes, it must ask fewer than the other solver."""
    runs = 2 if quick else 10
    for n, solvers in HAND_OVER.items():
        better, worse = (mean(counts(bench.run(solver, n, runs))) for solver in solvers)
        bench.report(f"{solvers[1]}, N = {n}, {runs} runs: mean queries", worse, digits=1)
        bench.report(f"  {solvers[0]}", better, worse, digits=1)


def measure_every_size(bench, sizes, quick):
    sizes = sizes or EVERY_SIZE[:: 50 if quick else 1]
    shares = {n: bench.run(None, n, 1)[0].seconds / most_seconds(n) for n in sizes}
    slowest = max(shares, key=shares.get)
    what = f"The default, {len(sizes)} sizes run once: most CPU over its target, N = {slowest}"
    bench.report(what, shares[slowest], digits=2)


def measure_patterns(bench, sizes, quick):
    for n in sizes or (48, 200):
        compare_patterns(bench, default_solver(ZAMBONI, n).name, n, 2 if quick else 10)


def compare_patterns(bench, solver, n, runs):
    """A pattern counts as worse than random if its mean is higher by three standard errors."""
    at_random = counts(bench.run(solver, n, 3 * runs))
    allowed = mean(at_random) + 3 * stdev(at_random) * (1 / runs + 1 / len(at_random)) ** 0.5
    bench.report(f"{solver}, N = {n}, {3 * runs} runs: mean queries", mean(at_random))
    for pattern in ZAMBONI.patterns():
        if pattern != "random":
            trials = bench.run(solver, n, runs, pattern)
            bench.report(f"  {pattern}, {runs} runs: mean queries", mean(counts(trials)), allowed)


def measure_others(bench, sizes, quick):
    runs = 2 if quick else 10
    for solver, target in ("coin-weighing", 5000), ("insertion", 8400), ("binary-search", 25_000):
        trials = bench.run(solver, 1000, runs)
        bench.report(f"{solver}, N = 1000, {runs} runs: mean queries", mean(counts(trials)))
        bench.report("  most queries", max(counts(trials)), target)
        patterned = [bench.run(solver, 1000, 1, name)[0] for name in ZAMBONI.patterns() if name != "random"]
        bench.report("  most queries, with each other pattern run once", max(counts(patterned)), target)


def read_sizes(text):
    try:
        return [n for sizes in read_ranges(text) for n in sizes]
    except Fault as fault:
        raise argparse.ArgumentTypeError(str(fault)) from None


PARTS = {
    "means": measure_means,
    "hand-over": measure_hand_over,
    "every-size": measure_every_size,
    "patterns": measure_patterns,
    "others": measure_others,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all if none is named")
    parser.add_argument("--sizes", type=read_sizes, help="for means, every-size and patterns")
    parser.add_argument("--quick", action="store_true", help="fewer runs and sizes")
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    use_one_thread()
    bench = Benchmark()

    for part in options.parts or PARTS:
        PARTS[part](bench, options.sizes, options.quick)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    bench.report("Peak memory, MB", peak / 1e6, MEGABYTES)
    bench.report(f"All {len(bench.trials)} runs: not accepted", sum(not t.accepted for t in bench.trials), 0)
    print("The chance of a wrong answer is 0: each of these solvers proves its answer.")
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
