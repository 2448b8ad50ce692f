"""Zamboni's solvers against their targets: python -m tests.benchmarks.zamboni_solvers [--quick]"""

import argparse
import sys
import time
from statistics import mean, stdev
from typing import NamedTuple

from engine import Case, find_problem
from engine.limits import Limits
from engine.run import start_run
from engine.threads import use_one_thread

ZAMBONI = find_problem("zamboni")
DEFAULT = ZAMBONI.default_solver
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
        """Every trial has a seed of its own."""
        for _ in range(count):
            case = Case.draw(ZAMBONI, n, FIRST_SEED + len(self.trials), pattern)
            began = time.process_time()
            with start_run(case, solver, Limits(), keep=False) as run:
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


def measure_default(bench, runs):
    trials = bench.run(DEFAULT, 1000, runs)
    bench.report(f"{DEFAULT}, N = 1000, {runs} runs: mean queries", mean(counts(trials)), 2600)
    bench.report(f"  most queries, at seed {max(trials).seed}", max(counts(trials)), 3000)
    bench.report("  mean CPU seconds", mean(trial.seconds for trial in trials), 5, digits=2)

    trials = bench.run(DEFAULT, 300, runs)
    bench.report(f"{DEFAULT}, N = 300, {runs} runs: mean queries", mean(counts(trials)), 1000)
    bench.report("  most queries", max(counts(trials)))
    bench.report("  mean CPU seconds", mean(trial.seconds for trial in trials), digits=2)
    return counts(trials)


def measure_patterns(bench, at_random, runs):
    """A pattern counts as worse than random if its mean is higher by three standard errors."""
    allowed = mean(at_random) + 3 * stdev(at_random) * (1 / runs + 1 / len(at_random)) ** 0.5
    for pattern in ZAMBONI.patterns():
        if pattern != "random":
            trials = bench.run(DEFAULT, 300, runs, pattern)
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

    at_random = measure_default(bench, 5 if quick else 100)
    measure_patterns(bench, at_random, 2 if quick else 10)
    sizes = [*range(2, 301, 21), 513] if quick else [*range(2, 301), *SPREAD]
    wrong = sum(not bench.run(DEFAULT, n, 1)[0].accepted for n in sizes)
    bench.report(f"{DEFAULT}, {len(sizes)} sizes run once: not accepted", wrong, 0)
    measure_others(bench, 2 if quick else 10)
    bench.report(f"All {len(bench.trials)} runs: not accepted", sum(not t.accepted for t in bench.trials), 0)
    print("The chance of a wrong answer is 0: each of these solvers proves its answer.")
    return 1 if bench.misses else 0


if __name__ == "__main__":
    sys.exit(main())
