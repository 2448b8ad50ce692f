"""Every reply is a linear equation mod p. Ask N random ones, and solve them by Gaussian elimination.

Each argument is drawn from about p/N numbers, so the last row falls in the span of the others with a chance
of at most about N/p, and an earlier row far less often. The solver then gives no answer; it never guesses.
"""

import numpy as np

from engine import Ask, Belief, Draw, Phase, Play, solver
from engine.arrays import Ints
from engine.problems.passcode import P
from solvers.passcode.commentary.elimination import Commentary


@solver(
    "passcode",
    "elimination",
    summary="Ask N rows of random unused numbers, and solve the equations by Gaussian elimination.",
    bound="N queries; the rows are dependent with a chance of at most about N/p; solving takes O(N³)",
    proved=False,
)
def elimination(n: int, rng: np.random.Generator) -> Play[list[int] | None]:
    yield Phase("collect equations")
    rows, replies, show = [], [], Commentary(n)
    for i in range(n):
        row = random_row(n, i, rng)
        reason = (
            f"Equation {i + 1:,} of {n:,}: a random row is almost surely independent of the rest. "
            f"Its numbers are all {i:,} mod {n:,}, so none was used before."
        )
        reply = yield Ask(row, reason)
        rows.append(row)
        replies.append(reply)
        yield Draw(show.heard, i + 1, row, reply)

    x = eliminate(rows, replies)
    if x is not None:
        yield Belief("Elimination leaves one solution.", values=x)
    return x


def random_row(n: int, i: int, rng: np.random.Generator) -> Ints:
    """N different numbers that leave remainder i when divided by N, so that no other row has any of them."""
    return (rng.choice(P // n, size=n, replace=False) * n + i).astype(np.uint32)


def eliminate(rows: list[Ints], replies: list[int]) -> list[int] | None:
    """Reduces [rows | replies] to [identity | x], or gives None if the rows are dependent."""
    from flint import nmod_mat

    n = len(rows)
    system = nmod_mat(n, n + 1, P)
    for i, (row, reply) in enumerate(zip(rows, replies, strict=True)):
        for j, value in enumerate([*row.tolist(), reply]):
            system[i, j] = value
    _, rank = system.rref(inplace=True)
    return [int(system[i, n]) for i in range(n)] if rank == n else None
