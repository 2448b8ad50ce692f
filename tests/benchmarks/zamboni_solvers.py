"""Zamboni's solvers against their targets: python -m tests.benchmarks.zamboni_solvers [--quick]"""

import argparse
import resource
import sys
import time
from statistics import mean, stdev
from typing import NamedTuple

from engine import Case, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.registry import default_solver
from engine.run import start_run
from engine.threads import use_one_thread

ZAMBONI = find_problem("zamboni")
MEAN_QUERIES = {8: 7.2, 16: 18.5, 32: 46, 64: 107, 100: 180, 200: 420, 300: 700, 1000: 2300}
MEGABYTES = 500
FIRST_SEED = 6000
SPREAD = (301, 384, 511, 512, 513, 600, 700, 768, 850, 999)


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
        """Every trial has a seed of its own. With no solver, the default plays."""
        solver = solver or default_solver(ZAMBONI, n).name
        for _ in range(count):
            case = Case.draw(ZAMBONI, n, FIRST_SEED + len(self.trials), pattern)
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


def measure_default(bench, quick):
    for n, target in MEAN_QUERIES.items():
        runs = max(2, 400 // n) if quick else max(20, 4000 // n)
        trials = bench.run(None, n, runs)
        name = default_solver(ZAMBONI, n).name
        bench.report(f"{name}, N = {n}, {runs} runs: mean queries", mean(counts(trials)), target, digits=1)
        bench.report(f"  most queries, at seed {max(trials).seed}", max(counts(trials)))
        bench.report(
            "  mean CPU seconds", mean(trial.seconds for trial in trials), 2 if n <= 100 else 6, digits=2
        )


def measure_patterns(bench, solver, n, runs):
    """A pattern counts as worse than random if its mean is higher by three standard errors."""
    at_random = counts(bench.run(solver, n, 3 * runs))
    allowed = mean(at_random) + 3 * stdev(at_random) * (1 / runs + 1 / len(at_random)) ** 0.5
    bench.report(f"{solver}, N = {n}, {3 * runs} runs: mean queries", mean(at_random))
    for pattern in ZAMBONI.patterns():
        if pattern != "random":
            trials = bench.run(solver, n, runs, pattern)
            bench.report(f"  {pattern}, {runs} runs: mean queries", mean(counts(trials)), allowed)


def measure_others(bench, runs):
    for solver, target in ("coin-weighing", 5000), ("insertion", 8400), ("binary-search", 25_000):
        trials = bench.run(solver, 1000, runs)
        bench.report(f"{solver}, N = 1000, {runs} runs: mean queries", mean(counts(trials)))
        bench.report("  most queries", max(counts(trials)), target)
        patterned = [bench.run(solver, 1000, 1, name)[0] for name in ZAMBONI.patterns() if name != "random"]
        bench.report("  most queries, with each other pattern run once", max(counts(patterned)), target)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer runs and sizes")
    quick = parser.parse_args().quick
    use_one_thread()
    bench = Benchmark()

    measure_default(bench, quick)
    measure_patterns(bench, "list-decoding", 48, 2 if quick else 10)
    measure_patterns(bench, "message-passing", 300, 2 if quick else 10)
    sizes = [*range(2, 301, 49), 513] if quick else [*range(2, 301), *SPREAD]
    wrong = sum(not bench.run(None, n, 1)[0].accepted for n in sizes)
    bench.report(f"The default, {len(sizes)} sizes run once: not accepted", wrong, 0)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    bench.report("Peak memory so far, MB", peak / 1e6, MEGABYTES)
    measure_others(bench, 2 if quick else 10)
    bench.report(f"All {len(bench.trials)} runs: not accepted", sum(not t.accepted for t in bench.trials), 0)
    print("The chance of a wrong answer is 0: each of these solvers proves its answer.")
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
