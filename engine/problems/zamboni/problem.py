"""Dr Zamboni's Molecules: the secret is a hidden path, and a query measures a cut through it."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, product
from types import MappingProxyType

import numpy as np

from engine.collaborators import Deducer
from engine.errors import Fault
from engine.line import Line
from engine.permutation import PermutationProblem
from engine.problem import Answer, Pattern, Secret
from engine.problems.zamboni.deduction import deduce
from engine.problems.zamboni.fast_paths import Colouring, ZamboniPaths
from engine.problems.zamboni.rival import find_rival
from engine.ranges import read_ranges
from engine.wording import clipped, counted, quoted
from resources.files import rules_of


class Zamboni(PermutationProblem):
    name = "zamboni"
    title = "Dr Zamboni's Molecules"
    min_n, max_n, unlimited_max_n = 2, 1000, 10_000
    fast_paths_class, deducer = ZamboniPaths, Deducer(deduce, find_rival)
    default_solver, textbook_solver = "message-passing", "binary-search"
    default_solver_up_to = MappingProxyType({7: "most-informative", 165: "list-decoding"})
    lists_every_query = True
    awkward_sizes = (2, 3, 513, 1000)
    shorthand_help = "a digit per molecule, or the molecules to colour 1, such as 1-4 7"

    def rules(self) -> str:
        return rules_of(self.name)

    def query_limit(self, n: int) -> int:
        return 25_000

    def secret_count(self, n: int) -> int:
        return math.factorial(n) // 2

    def reply_count(self, n: int) -> int:
        return n

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            **super().patterns(),
            "zigzag": lambda n, rng: [n - k // 2 if k % 2 else k // 2 + 1 for k in range(n)],
            "odds-then-evens": lambda n, rng: [*range(1, n + 1, 2), *range(2, n + 1, 2)],
            "ends-last": lambda n, rng: [n, *(rng.permutation(n - 2) + 1), n - 1],
        }

    def all_secrets(self, n: int) -> Iterable[Sequence[int]]:
        return (path for path in super().all_secrets(n) if path[0] < path[-1])

    def all_queries(self, n: int) -> Iterable[Colouring]:
        # Swapping the two colours changes nothing, so the last molecule keeps colour 0.
        return (np.array((*digits[::-1], 0), np.uint8) for digits in product((0, 1), repeat=n - 1))

    def read_query(self, n: int, line: Line) -> Colouring:
        words = line.rest()
        digits = "".join(words)
        colouring = np.frombuffer(digits.encode("ascii", "replace"), np.uint8) - np.uint8(ord("0"))
        if colouring.max(initial=0) > 1:
            place = int(np.argmax(colouring > 1))
            raise Fault(f"digit {place + 1} is {quoted(digits[place])}, not 0 or 1")
        if len(digits) != n:
            raise Fault(f"expected {counted(n, 'digit')}, found {len(digits):,}")
        if len(words) > 1:
            line.warn("the colouring has spaces in it")
        return colouring

    def write_query(self, query: Colouring) -> str:
        if isinstance(query, np.ndarray) and query.dtype == np.uint8 and query.max(initial=0) <= 1:
            return (query + ord("0")).tobytes().decode()
        return super().write_query(query).replace(" ", "")

    def expand_shorthand(self, n: int, text: str) -> str:
        digits = "".join(text.split())
        is_one_label = re.fullmatch("1[01]{0,4}", text.strip()) and int(text) <= n
        if not digits.strip("01") and (len(digits) == n or not is_one_label):
            return digits
        colouring = np.zeros(n, np.uint8)
        for labels in read_ranges(text):
            if labels[0] < 1 or labels[-1] > n:
                raise Fault(f"there is no molecule {labels[-1] if labels[0] else 0}; they are 1..{n}")
            colouring[labels[0] - 1 : labels[-1]] = 1
        return self.write_query(colouring)

    def reply(self, secret: Secret, query: Colouring) -> int:
        return sum(int(query[a - 1] != query[b - 1]) for a, b in pairwise(secret))

    def is_correct(self, secret: Secret, answer: Answer) -> bool:
        return answer in (secret, secret[::-1])

    def describe_mistake(self, secret: Secret, answer: Answer) -> str:
        """By links, since a chain may be given from either end."""
        links = set(map(frozenset, pairwise(secret)))
        wrong = [(a, b) for a, b in pairwise(answer) if {a, b} not in links]
        if not wrong:
            return "a molecule is named twice"
        others = f", the first of {len(wrong):,} wrong links" if len(wrong) > 1 else ""
        return f"{clipped(str(wrong[0][0]))} and {clipped(str(wrong[0][1]))} are not neighbours{others}"
