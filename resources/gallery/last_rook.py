"""On a board of N by N squares stand N − 1 rooks, no two in a row or a column. Find the square for one more.

The run opens with N. `? A B C D`, with A ≤ B and C ≤ D, gets the number of rooks in rows A..B and columns C..D. You may
ask 20 times. End with `! X Y`, the row and the column.

The rules are those of AtCoder ABC269 E.
"""

from collections.abc import Callable

from numpy.random import Generator

from engine import (
    Answer,
    Ask,
    Conclusion,
    Fault,
    Line,
    Mark,
    Next,
    Phase,
    Play,
    Problem,
    Secret,
    shapes,
    solver,
)

Rectangle = tuple[int, int, int, int]


class LastRook(Problem):
    name, title, refusal = "last-rook", "The last rook", "-1"
    min_n, max_n = 2, 1000
    secret_shape = shapes.SparseGrid(".R", marks=lambda n: n - 1)

    def query_limit(self, n: int) -> int:
        return 20

    def random_secret(self, n: int, rng: Generator) -> list[int]:
        return list(map(int, rng.permuted([range(1, n + 1)] * 2, axis=1).T[1:].flat))

    def check_secret(self, n: int, secret: Secret) -> None:
        if len(set(secret[::2])) + len(set(secret[1::2])) < len(secret):
            raise Fault("two rooks share a row or a column")

    def read_query(self, n: int, line: Line) -> Rectangle:
        return (a := line.integer(1, n)), line.integer(a, n), (c := line.integer(1, n)), line.integer(c, n)

    def reply(self, secret: Secret, query: Rectangle) -> int:
        rows, columns = self.named_items(0, query)
        return sum(x in rows and y in columns for x, y in zip(secret[::2], secret[1::2], strict=True))

    def answer_for(self, secret: Secret) -> Answer:
        return tuple(sum(range(len(taken) + 2)) - sum(taken) for taken in (secret[::2], secret[1::2]))

    def named_items(self, n: int, query: Rectangle) -> tuple[range, range]:
        return range(query[0], query[1] + 1), range(query[2], query[3] + 1)


@solver(
    "last-rook",
    "two-searches",
    summary="A band of rows with a rook too few has the empty row. Halve for the row, then for the column.",
    bound="2 ⌈log₂ N⌉",
    proved=True,
)
def two_searches(n: int, rng: Generator) -> Play[tuple[int, int]]:
    """Every row but one has a rook, so k whole rows hold k rooks unless the empty row is among them.

    That is a binary search, and the columns are another, which owes nothing to the first.
    """
    row = yield from search(n, "row", lambda first, last: (first, last, 1, n))
    column = yield from search(n, "column", lambda first, last: (1, n, first, last))
    return row, column


def search(n: int, kind: str, band: Callable[[int, int], Rectangle]) -> Play[int]:
    yield Phase(f"find the {kind}")
    first, last = 1, n
    while first < last:
        yield Next(Mark(f"{kind}s left", range(first, last + 1)))
        middle = (first + last) // 2
        full = middle - first + 1
        reason = f"The empty {kind} is one of {first}..{last}. Unless it is in {first}..{middle}, the reply is {full}."
        first, last = (
            (middle + 1, last) if (yield Ask(band(first, middle), reason)) == full else (first, middle)
        )
        yield Conclusion(f"It is {kind} {first}." if first == last else f"It is one of {first}..{last}.")
    return first
