"""Shared by the tests and the benchmarks."""

import subprocess
import sys
from pathlib import Path

from engine import Case, find_problem
from engine.judge import Judge

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "resources" / "examples"
GUESS = str(DATA / "guess_number.py")
CLI = str(Path(sys.executable).with_name("queryscope-cli"))


def judged(problem, secret, lines=(), n=None):
    """A judge without a query limit that has heard these lines."""
    judge = Judge(Case.given(find_problem(problem), secret, n=n, unlimited=True), None)
    for line in lines:
        judge.hear(line)
    return judge


def cli(*arguments, **options):
    return subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)
