"""Judging a program, beside `oj test-reactive`: python -m tests.benchmarks.programs

It needs Linux and g++, and installs online-judge-tools into a temporary environment.
"""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
import venv
from functools import partial
from pathlib import Path

from engine.programs.build import prepare
from tests.benchmarks.report import report
from tests.helpers import CLI, EXAMPLES

CONTEST = Path(__file__).with_name("contest")
PAIRS_N = 600
REPEATS = 7


def install_oj(folder):
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin" / "pip", "install", "-q", "online-judge-tools", "setuptools"], check=True)
    # With a fresh entry in its cache, oj does not go online to look for an update.
    checked = {"time": time.time(), "version": "0.0.0"}
    cache = folder / "cache" / "online-judge-tools" / "pypi.json"
    cache.parent.mkdir(parents=True)
    cache.write_text(json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked}))
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    return folder / "bin" / "oj"


def with_oj(oj, problem, n, contestant):
    interactor = shlex.join([sys.executable, str(CONTEST / "interactor.py"), problem, str(n)])
    return [oj, "test-reactive", "-c", shlex.quote(contestant), interactor]


def with_queryscope(problem, n, contestant):
    return [CLI, "run", problem, "--n", str(n), "--unlimited", "--", contestant]


def cpu_seconds(command):
    """Of the judge and the contestant together. On one idle core it is the wall time too."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def best_times(judges, problem, n, contestant):
    """The judges take turns, so that a change in the machine's load meets both."""
    rounds = [[cpu_seconds(judge(problem, n, contestant)) for judge in judges] for _ in range(REPEATS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def compare(oj):
    judges = with_queryscope, partial(with_oj, oj)
    (all_pairs,) = prepare([str(CONTEST / "all_pairs.cpp")]).command
    (passcode,) = prepare([str(EXAMPLES / "passcode.cpp")]).command
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    print(f"Pinned to one core; CPU time of judge and contestant, the best of {REPEATS} runs")

    our_start, their_start = best_times(judges, "and-password", 3, all_pairs)
    report("Start-up, Queryscope", our_start, "s")
    report("Start-up, oj", their_start, "s")

    ours, theirs = best_times(judges, "and-password", PAIRS_N, all_pairs)
    trips = PAIRS_N * (PAIRS_N - 1) / 2
    report("Round trips without start-up, Queryscope", trips / (ours - our_start), "/s")
    report("Round trips without start-up, oj", trips / (theirs - their_start), "/s")
    report("  Queryscope against oj", (theirs - their_start) / (ours - our_start), "×", at_least=1)

    ours, theirs = best_times(judges, "passcode", 2500, passcode)
    report("Passcode at N = 2500, the whole command, Queryscope", ours, "s")
    report("Passcode at N = 2500, the whole command, oj", theirs, "s")
    report("  Queryscope against oj", theirs / ours, "×", at_least=3)
    report("  the same without start-up", (theirs - their_start) / (ours - our_start), "×")


if __name__ == "__main__":
    for setting in "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE":  # each would slow one side only
        os.environ.pop(setting, None)
    with tempfile.TemporaryDirectory() as scratch:
        compare(install_oj(Path(scratch)))
