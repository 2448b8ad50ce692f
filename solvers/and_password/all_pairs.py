"""Ask every pair. A value is the OR of all the replies that it took part in."""

import numpy as np

from engine import Ask, Draw, Phase, Play, is_watched, solver
from solvers.and_password.commentary.all_pairs import met


@solver(
    "and-password",
    "all-pairs",
    summary="Ask every pair. Each bit of a value shows when it meets another value with that bit.",
    bound="N(N−1)/2 queries: within the limit up to N = 101",
    proved=True,
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    yield Phase("ask every pair")
    ones, watched = [0] * (n + 1), (yield from is_watched())
    for i in range(1, n):
        reason = f"Position {i} meets every later position, so each bit that it shares with one will show."
        for j in range(i + 1, n + 1):
            reply = yield Ask((i, j), reason)
            ones[i] |= reply
            ones[j] |= reply
            if watched:
                yield Draw(met, ones, i, j, reply)
    # Only a power of two at the very top shares no bit with another value, and that is N.
    return [value or n for value in ones[1:]]
