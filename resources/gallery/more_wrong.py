"""The judge hides a permutation of 1..n. Find the position of its largest value.

The run opens with the number of cases, and each case with n. `? l r`, with l < r, gets the number of inversions among
positions l..r: the pairs in which the earlier value is the larger. That query costs (r − l)², and a case may cost
5n² in all. It ends with `! i`.

The rules are those of Codeforces 1856D.
"""

from bisect import bisect

from numpy.random import Generator

from engine import Answer, Ask, Conclusion, Line, Mark, Next, Play, Problem, Secret, shapes, solver


class MoreWrong(Problem):
    name, title = "more-wrong", "Inversions at a price"
    min_n, max_n, max_cases, max_total_n = 2, 2000, 100, 2000
    secret_shape = shapes.Permutation()

    def query_limit(self, n: int) -> int:
        return 5 * n * n

    def query_cost(self, query: tuple[int, int]) -> int:
        return (query[1] - query[0]) ** 2

    def read_query(self, n: int, line: Line) -> tuple[int, int]:
        left = line.integer(1, n - 1)
        return left, line.integer(left + 1, n)

    def reply(self, secret: Secret, query: tuple[int, int]) -> int:
        seen: list[int] = []
        inversions = 0
        for value in secret[query[0] - 1 : query[1]]:
            seen.insert(place := bisect(seen, value), value)
            inversions += len(seen) - 1 - place
        return inversions

    def answer_for(self, secret: Secret) -> Answer:
        return (secret.index(len(secret)) + 1,)

    def named_items(self, n: int, query: tuple[int, int]) -> range:
        return range(query[0], query[1] + 1)


@solver(
    "more-wrong",
    "halves",
    summary="Find the largest of each half. The right one wins just when it adds no inversion.",
    bound="a cost of at most 4n²",
    proved=True,
)
def halves(n: int, rng: Generator) -> Play[list[int]]:
    """Let a and b hold the largest values of two neighbouring stretches, and count inversions in a..b−1 and in a..b.

    The counts are equal just when b is larger than all before it. Halving makes the dear, long queries few.
    """
    return [(yield from largest(1, n))]


def largest(first: int, last: int) -> Play[int]:
    if first == last:
        return first
    middle = (first + last) // 2
    a, b = (yield from largest(first, middle)), (yield from largest(middle + 1, last))
    yield Next(Mark("best", [a, b]))
    reason = f"{a} is the largest of {first}..{middle}, and {b} of {middle + 1}..{last}."
    without = (yield Ask((a, b - 1), f"{reason} Count the inversions without {b}.")) if b > a + 1 else 0
    added = (yield Ask((a, b), f"{reason} Without {b} the count is {without}. Does it add any?")) - without
    winner = a if added else b
    yield Conclusion(f"Position {b} adds {added}, so {winner} is the largest of {first}..{last}.")
    return winner
