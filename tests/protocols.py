"""Problems with other protocols, and a way to play lines to them."""

from textwrap import dedent, indent

from engine import Case, find_problem
from engine.limits import Limits
from engine.referee import Referee
from tests.helpers import DATA, written

MEDIAN, CIRCLES, GUESSES = (
    str(DATA / "protocols" / f"{name}.py") for name in ("median_sort", "going_in_circles", "guess")
)

HALVING = """
import numpy as np
from engine import Fault, Problem, shapes, solver

class Halving(Problem):
    name = "halving"
    min_n, max_n = 2, 100

    def query_limit(self, n):
        return 70

    def random_secret(self, n, rng):
        return [rng.integers(1, n + 1)]

    def read_query(self, n, line):
        return line.integer(1, n)

    def reply(self, secret, query):
        return int(secret[0] <= query)
{methods}

@solver("halving", "bisect")
def bisect(n, rng):
    low, high = 1, n
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if (yield middle) == 1 else (middle + 1, high)
    return [low]
"""

NO_REPEATS = """
class NoRepeats(set):
    def check(self, query):
        if query in self:
            raise Fault("asked before")
def history_rule(self, n):
    return self.NoRepeats()
"""


def halving(folder, methods="", *changes):
    """A small problem's file, with more methods, and with pairs of texts to replace."""
    source = HALVING.format(methods=indent(dedent(methods), "    "))
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return written(folder / "halving.py", source)


def given(name, *secrets, n=None, public=None):
    return Case.in_turn(Case.given(find_problem(name), secret, n=n, public=public) for secret in secrets)


def converse(case, text, limits=None):
    """The referee after hearing these lines as a program's, and all that it said."""
    referee, lines = Referee(case, "test", limits or Limits()), iter(text.split("\n"))
    said = [referee.opening] if referee.opening else []
    while referee.outcome is None and (line := next(lines, None)) is not None:
        reply = referee.hear(line, lambda: next(lines, None))
        said += [] if reply is None else [reply]
    referee.close_record(referee.outcome)
    return referee, "\n".join(said).split("\n")
