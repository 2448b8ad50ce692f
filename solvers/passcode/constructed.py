"""Count 0, 1, 2, … through the queries, and lift one argument in each so that it exposes one value.

With rows i and places j counted from 0, argument j of row i is i·N + j, and from row 2 on argument i is
lifted by N². For S = Σ x_j and T = Σ j·x_j, the reply to row i is then

    T + i·N·S            for i = 0 and 1,
    T + i·N·S + N²·x_i   for i ≥ 2.

Legal: the plain arguments are different and below N², the lifted ones different and in N²..2N² − 1, and
2N² < p for every N up to 22,341.

Invertible: p is a prime above N, so N and N² have inverses. Rows 0 and 1 give T and S, and row i gives x_i.
What is then left of T is x_1, and what is left of S is x_0. The replies fix x, so the matrix has rank N.
"""

import numpy as np

from engine import Ask, Draw, Phase, Play, solver
from engine.arrays import Ints
from engine.problems.passcode import P
from solvers.passcode.commentary import constructed as show


@solver(
    "passcode",
    "constructed",
    summary="Count upwards, and lift one argument per query so that its reply gives away one value.",
    bound="N queries, which is the least possible; decoding takes O(N)",
    proved=True,
)
def constructed(n: int, rng: np.random.Generator) -> Play[list[int]]:
    yield Phase("measure two sums")
    total, weighted = yield from measure_sums(n)

    yield Phase("read one value per query")
    x = yield from read_values(n, total, weighted)

    # The first two values are what the others leave of the two sums.
    x[1] = (weighted - sum(j * x[j] for j in range(2, n))) % P
    x[0] = (total - sum(x[1:])) % P
    yield Draw(show.found_first_two, total, weighted, x)
    return x


def measure_sums(n: int) -> Play[tuple[int, int]]:
    weighted = yield Ask(counting_row(n, 0), "Counting from 0 gives the weighted sum T = 0·x1 + 1·x2 + …")
    yield Draw(show.found_t, n, weighted)
    shifted = yield Ask(
        counting_row(n, 1), f"Every argument is {n} more, so the reply is T + {n}·S, where S = x1 + x2 + …"
    )
    total = (shifted - weighted) * pow(n, -1, P) % P
    yield Draw(show.found_s, n, weighted, shifted, total)
    return total, weighted


def read_values(n: int, total: int, weighted: int) -> Play[list[int]]:
    x = [-1] * n
    lift = n * n
    inverse_of_lift = pow(lift, -1, P)
    for i in range(2, n):
        row = counting_row(n, i)
        row[i] += lift
        reason = (
            f"Counting on would give T + {i * n}·S; lifting argument {i + 1} by {lift} adds {lift}·x{i + 1}."
        )
        reply = yield Ask(row, reason)
        x[i] = (reply - weighted - i * n * total) * inverse_of_lift % P
        yield Draw(show.found_value, i, total, weighted, reply, x)
    return x


def counting_row(n: int, i: int) -> Ints:
    return np.arange(i * n, (i + 1) * n)
