"""Judging a program, beside `oj test-reactive`: python -m tests.benchmarks.programs

It needs Linux and g++, and installs online-judge-tools into a temporary environment unless `oj` is on the search path.
"""

import json
import os
import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from functools import partial
from pathlib import Path
from statistics import median

from engine.programs.build import prepare
from tests.benchmarks.report import report
from tests.helpers import CLI, EXAMPLES

CONTEST = Path(__file__).with_name("contest")
PAIRS_N = 600
REPEATS = 7


def install_oj(folder):
    if not (oj := shutil.which("oj")):
        venv.create(folder, with_pip=True)
        subprocess.run([folder / "bin/pip", "install", "-q", "online-judge-tools", "setuptools"], check=True)
        oj = folder / "bin/oj"
    # With a fresh entry in its cache, oj does not go online to look for an update.
    checked = {"time": time.time(), "version": "0.0.0"}
    cache = folder / "cache" / "online-judge-tools" / "pypi.json"
    cache.parent.mkdir(parents=True)
    cache.write_text(json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked}))
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    return oj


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


def rounds_of(judges, problem, n, contestant):
    """Each judge's times. They take turns, so that a change in the machine's load meets both."""
    rounds = [[cpu_seconds(judge(problem, n, contestant)) for judge in judges] for _ in range(REPEATS)]
    return zip(*rounds, strict=True)


def report_ratio(what, ours, theirs, **target):
    ratios = [their / our for our, their in zip(ours, theirs, strict=True)]
    report(f"  {what}, from {min(ratios):.2f} to {max(ratios):.2f}", median(ratios), "×", **target)


def compare(oj):
    judges = with_queryscope, partial(with_oj, oj)
    (all_pairs,) = prepare([str(CONTEST / "all_pairs.cpp")]).command
    (passcode,) = prepare([str(EXAMPLES / "passcode.cpp")]).command
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    print(f"Pinned to one core; CPU time of judge and contestant, the median of {REPEATS} rounds")

    starts = list(map(median, rounds_of(judges, "and-password", 3, all_pairs)))
    report("Start-up, Queryscope", starts[0], "s")
    report("Start-up, oj", starts[1], "s")

    def without_start(*times):
        return [[each - start for each in own] for own, start in zip(times, starts, strict=True)]

    ours, theirs = without_start(*rounds_of(judges, "and-password", PAIRS_N, all_pairs))
    trips = PAIRS_N * (PAIRS_N - 1) / 2
    report("Round trips without start-up, Queryscope", trips / median(ours), "/s")
    report("Round trips without start-up, oj", trips / median(theirs), "/s")
    report_ratio("Queryscope against oj", ours, theirs, at_least=1)

    ours, theirs = rounds_of(judges, "passcode", 2500, passcode)
    report("Passcode at N = 2500, the whole command, Queryscope", median(ours), "s")
    report("Passcode at N = 2500, the whole command, oj", median(theirs), "s")
    report_ratio("Queryscope against oj", ours, theirs, at_least=3)
    report_ratio("the same without start-up", *without_start(ours, theirs))


if __name__ == "__main__":
    for setting in "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE":  # each would slow one side only
        os.environ.pop(setting, None)
    with tempfile.TemporaryDirectory() as scratch:
        compare(install_oj(Path(scratch)))
