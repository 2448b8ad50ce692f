"""The judge hides n numbers in 0..10⁹. Find the k-th smallest.

The run opens with `n k`. `and i j` and `or i j`, with i ≠ j, get the bitwise AND or OR of the two numbers. You may ask
2n times. End with `finish x`.

The rules are those of Codeforces 1556D.
"""

from numpy.random import Generator

from engine import (
    Answer,
    Ask,
    Belief,
    Conclusion,
    Draw,
    Fault,
    Line,
    Phase,
    Play,
    Problem,
    Secret,
    shapes,
    solver,
)

MOST_BELIEFS = 100


class AndOrRank(Problem):
    name, title = "and-or-rank", "AND, OR and rank"
    min_n, max_n = 3, 10_000
    secret_shape = shapes.Row(0, 10**9)
    query_marker, answer_marker, refusal = "", "finish", "-1"

    def random_public(self, n: int, rng: Generator) -> list[int]:
        return [int(rng.integers(1, n + 1))]

    def check_public(self, n: int, public: tuple[int, ...]) -> None:
        if len(public) != 1 or not 1 <= public[0] <= n:
            raise Fault(f"it is k, one number in 1..{n}")

    def query_limit(self, n: int) -> int:
        return 2 * n

    def read_query(self, n: int, line: Line) -> tuple[int | str, ...]:
        return line.word("and", "or"), *line.distinct(2, 1, n)

    def reply(self, secret: Secret, query: tuple[str, int, int]) -> int:
        a, b = secret[query[1] - 1], secret[query[2] - 1]
        return a & b if query[0] == "and" else a | b

    def answer_for(self, secret: Secret) -> Answer:
        return (sorted(secret)[self.public[0] - 1],)


@solver(
    "and-or-rank",
    "sums",
    summary="AND plus OR is the sum. Three sums give the first three numbers, and one more each of the rest.",
    bound="2n",
    proved=True,
)
def sums(n: int, rng: Generator, public: tuple[int]) -> Play[int]:
    """A bit that both numbers have counts in the AND and in the OR, and any other once, so the two add up to a + b.

    The three sums among the first three numbers give those. Any other is its sum with the first, less the first.
    """
    yield Phase("the first three")
    ab, ac, bc = (yield from add(1, 2)), (yield from add(1, 3)), (yield from add(2, 3))
    first = (ab + ac - bc) // 2
    values = [first, ab - first, ac - first] + [-1] * (n - 3)
    yield Conclusion(f"So the first number is ({ab} + {ac} − {bc}) / 2 = {first}.")
    yield Phase("the rest")
    for place in range(3, n + 1):
        if place > 3:
            values[place - 1] = (yield from add(1, place)) - first
        if place == n or place % (n // MOST_BELIEFS + 1) == 0:
            yield Draw(Belief, "Each sum, less the first number.", values)
    return sorted(values)[public[0] - 1]


def add(i: int, j: int) -> Play[int]:
    both: int = yield Ask(("and", i, j), f"The AND is the first half of the sum of numbers {i} and {j}.")
    either: int = yield Ask(("or", i, j), f"The OR, added to {both}, completes that sum.")
    yield Conclusion(f"Numbers {i} and {j} add up to {both + either}.")
    return both + either
