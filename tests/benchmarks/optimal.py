"""The search for the optimum, from a cold start and with no kept result."""

import json
import resource
import subprocess

from tests.benchmarks.report import report
from tests.helpers import CLI


def proved(problem, n):
    """The optimum, and the CPU time of the whole command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [CLI, "optimal", problem, "--n", str(n), "--afresh", "--seconds", "3600", "--json"]
    found = json.loads(subprocess.check_output(command))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert found["lower"] == found["upper"], found
    return found["upper"], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    for problem, target in ("and-password", 3), ("zamboni", 3), ("sorting", 30):
        for n in range(3, 9):
            optimum, seconds = proved(problem, n)
            report(f"{problem}, N = {n}: {optimum} queries", seconds, "s", under=target if n <= 7 else None)
