"""And Password: a query names two positions, and the reply is the bitwise AND of their values."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from types import MappingProxyType

from engine.collaborators import Deducer
from engine.errors import Fault
from engine.line import Line
from engine.permutation import PermutationProblem
from engine.problem import Answer, Pattern, Secret, Subtask
from engine.problems.and_password.fast_paths import AndPasswordPaths, Pair
from engine.problems.and_password.history import deduce
from engine.problems.and_password.rival import find_rival
from resources.files import rules_of


class AndPassword(PermutationProblem):
    name = "and-password"
    title = "And Password"
    min_n, max_n, unlimited_max_n = 3, 2048, 20_480
    refusal = "-1"
    fast_paths_class, deducer = AndPasswordPaths, Deducer(deduce, find_rival)
    default_solver, textbook_solver = "entropy", "two-probes"
    default_solver_up_to = MappingProxyType({8: "most-informative"})
    awkward_sizes = (129, 192, 254, 255, 256, 1025, 1536, 2046, 2047, 2048)
    original_seconds, original_megabytes = 1.0, 64
    subtasks = (
        Subtask("N ≤ 20", 30, lambda n: n <= 20),
        Subtask("N one less than a power of two", 30, lambda n: n & (n + 1) == 0),
        Subtask("any N", 40, lambda n: True),
    )

    def rules(self) -> str:
        return rules_of(self.name)

    def query_limit(self, n: int) -> int:
        return 5120

    def reply_count(self, n: int) -> int:
        return n  # the AND of two different values is below the larger

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            **super().patterns(),
            "few-ones-first": lambda n, rng: sorted(self.values(n), key=int.bit_count),
            "many-ones-first": lambda n, rng: sorted(self.values(n), key=int.bit_count, reverse=True),
            "complements": lambda n, rng: sorted(
                self.values(n), key=lambda v: min(v, ~v % 2 ** n.bit_length())
            ),
        }

    def read_query(self, n: int, line: Line) -> Pair:
        i, j = line.integers(2, 1, n)
        if i == j:
            raise Fault(f"both positions are {i}, and they must differ")
        return i, j

    def reply(self, secret: Secret, query: Pair) -> int:
        return secret[query[0] - 1] & secret[query[1] - 1]

    def read_answer(self, n: int, line: Line) -> Answer:
        line.also_split_on(",")  # the statement writes commas, and its sample spaces
        return super().read_answer(n, line)

    def all_queries(self, n: int) -> Iterable[Pair]:
        return combinations(self.values(n), 2)
