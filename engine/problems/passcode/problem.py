"""Dormitory Passcode: a query is a row of numbers never used before, and the reply its dot product mod p."""

import re
from collections.abc import Mapping
from operator import mul

import numpy as np

from engine.collaborators import Deducer
from engine.errors import Fault
from engine.line import Line, write_words
from engine.problem import Pattern, Problem, Secret
from engine.problems.passcode.deduction import deduce, find_rival, foresee
from engine.problems.passcode.fast_paths import P, PasscodePaths, Row
from engine.problems.passcode.used_numbers import UsedNumbers
from engine.ranges import read_ranges
from engine.shapes import Row as RowOfNumbers
from engine.wording import counted
from resources.files import rules_of


class Passcode(Problem):
    name = "passcode"
    title = "Dormitory Passcode"
    min_n, max_n, unlimited_max_n = 2, 2500, 5000
    fast_paths_class, deducer = PasscodePaths, Deducer(deduce, find_rival, foresee)
    secret_shape = RowOfNumbers(0, P - 1)
    default_solver = textbook_solver = "constructed"
    textbook_pattern = "digits"
    awkward_sizes = (2, 3, 2500)
    original_seconds, original_megabytes = 2.0, 1024
    shorthand_help = "N numbers never used before; 11-18 stands for 11 12 … 18"

    def rules(self) -> str:
        return rules_of(self.name)

    def query_limit(self, n: int) -> int:
        return n

    def reply_count(self, n: int) -> int:
        return P

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            "random": self.random_secret,
            "sorted": lambda n, rng: sorted(self.random_secret(n, rng)),
            "reversed": lambda n, rng: sorted(self.random_secret(n, rng), reverse=True),
            "digits": lambda n, rng: rng.integers(10, size=n),
            "zeros": lambda n, rng: [0] * n,
            "largest": lambda n, rng: [P - 1] * n,
        }

    def read_query(self, n: int, line: Line) -> Row:
        return line.array(n, 0, P - 1).astype(np.uint32)

    def expand_shorthand(self, n: int, text: str) -> str:
        if not re.search(r"[0-9](-|–|\.\.)[0-9]", text):
            return text
        ranges = read_ranges(text)
        if (count := sum(map(len, ranges))) != n:
            raise Fault(f"expected {counted(n, 'argument')}, found {count:,}")
        return write_words(ranges)

    def history_rule(self, n: int) -> UsedNumbers:
        return UsedNumbers(n)

    def reply(self, secret: Secret, query: Row) -> int:
        return int(sum(map(mul, secret, map(int, query)))) % P
