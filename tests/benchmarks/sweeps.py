"""The cost of a query, and what a second worker gains: python -m tests.benchmarks.sweeps

The second figure is wall time, so it needs two idle cores.
"""

import subprocess
import time

from engine import Case, find_problem, solver
from engine.limits import Limits
from engine.referee import Referee
from engine.solver_run import SolverRun
from tests.benchmarks.report import report
from tests.helpers import CLI

N = 2048
QUERIES = 500_000
LEAST_SWEEP_SECONDS = 20


@solver("and-password", "no-thinking")
def no_thinking(n, rng):
    for _ in range(QUERIES):
        yield 1, n
    return range(1, n + 1)


def microseconds_a_query(keep):
    case = Case.draw(find_problem("and-password"), N, 1, "sorted")
    run = SolverRun(
        Referee(case, "no-thinking", Limits(unlimited=True), keep=keep), no_thinking, take_notes=keep
    )
    began = time.process_time()
    assert run.finish().accepted
    return (time.process_time() - began) / QUERIES * 1e6


def sweep_seconds(trials, jobs):
    command = (
        f"sweep and-password --solver all-pairs --solver two-probes --sizes 16,64,256,512 --trials {trials}"
    )
    began = time.perf_counter()
    subprocess.run(
        [CLI, *command.split(), "--seed", "1", "--jobs", str(jobs)], check=True, capture_output=True
    )
    return time.perf_counter() - began


def main():
    for keep, what in (False, "as in a sweep"), (True, "with transcript and notes"):
        best = min(microseconds_a_query(keep) for _ in range(5))
        report(f"CPU of judge and run a query, {what}", best, "µs", under=5)

    trials = 20
    while (alone := sweep_seconds(trials, 1)) < LEAST_SWEEP_SECONDS:
        trials = round(trials * 1.5 * LEAST_SWEEP_SECONDS / alone)
    paired = sweep_seconds(trials, 2)
    report(f"A sweep of {8 * trials:,} trials, the whole command, one worker", alone, "s")
    report("The same, two workers", paired, "s")
    report("  two against one", alone / paired, "×", at_least=1.8)


if __name__ == "__main__":
    main()
