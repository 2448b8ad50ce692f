"""Shared by the tests and the benchmarks."""

import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent

import psutil

from engine import Case, find_problem
from engine.judge import Judge
from engine.programs.system import EXECUTABLE_SUFFIX

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "resources" / "examples"
GUESS = str(DATA / "guess_number.py")
CLI = str(Path(sys.executable).with_name(f"queryscope-cli{EXECUTABLE_SUFFIX}"))


def judged(problem, secret, lines=(), n=None):
    """A judge without a query limit that has heard these lines."""
    judge = Judge(Case.given(find_problem(problem), secret, n=n, unlimited=True), None)
    for line in lines:
        judge.hear(line)
    return judge


def written(path, text):
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return str(path)


def eventually(condition):
    """The first true value of `condition`. The bound is only there to end a test that has failed."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def cli(*arguments, **options):
    return subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)
