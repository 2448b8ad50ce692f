"""The judge hides a permutation P of 1..N. Find it by comparisons.

The run opens with N. `? i j`, with i ≠ j, gets `<` if P_i is the smaller and `>` if P_j is. You may ask N⌈log₂ N⌉
times. End with `! P_1 … P_N`.
"""

from numpy.random import Generator

from engine import Ask, Conclusion, Draw, Line, Play, Problem, Row, Secret, shapes, solver

MOST_SHOWN = 64


class Sorting(Problem):
    name, title = "sorting", "Sorting"
    min_n, max_n = 2, 1000
    secret_shape = shapes.Permutation()

    def query_limit(self, n: int) -> int:
        return n * (n - 1).bit_length()

    def read_query(self, n: int, line: Line) -> tuple[int, ...]:
        return line.distinct(2, 1, n)

    def reply(self, secret: Secret, query: tuple[int, int]) -> str:
        return "<" if secret[query[0] - 1] < secret[query[1] - 1] else ">"

    def reply_count(self, n: int) -> int:
        return 2


@solver(
    "sorting",
    "binary-insertion",
    summary="Keep the positions seen so far in order, and place each new one by binary search.",
    bound="⌈log₂ 2⌉ + … + ⌈log₂ N⌉, within N of the counting bound",
    proved=True,
)
def binary_insertion(n: int, rng: Generator) -> Play[list[int]]:
    """A new position belongs in one of the k + 1 gaps among k that are already in order.

    Comparing it with the middle one halves those gaps, so it takes ⌈log₂ (k + 1)⌉ queries to place.
    """
    rising = [1]
    for new in range(2, n + 1):
        low, high = 0, len(rising)
        while low < high:
            middle = (low + high) // 2
            reason = f"Position {new} has {high - low + 1} gaps left, and position {rising[middle]} parts them in half."
            if (yield Ask((new, rising[middle]), reason)) == "<":
                high = middle
            else:
                low = middle + 1
            if n <= MOST_SHOWN:
                yield Draw(Row, "rising", rising, range(low, high))
        rising.insert(low, new)
        yield Conclusion(f"Position {new} is number {low + 1} of the first {new}, from the smallest.")
        if n <= MOST_SHOWN:
            yield Draw(Row, "rising", rising, [low])
    return [rank for _, rank in sorted(zip(rising, range(1, n + 1), strict=True))]
