"""Ask every pair. A value is the OR of all the replies that it took part in."""

import numpy as np

from engine import Ask, Belief, Phase, Play, solver

MOST_BELIEFS = 100


@solver(
    "and-password",
    "all-pairs",
    summary="Ask every pair. Each bit of a value shows when it meets another value with that bit.",
    bound="N(N−1)/2 queries: within the limit up to N = 101",
    proved=True,
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    yield Phase("ask every pair")
    ones = [0] * (n + 1)
    for i in range(1, n):
        reason = f"Position {i} meets every later position, so each bit that it shares with one will show."
        for j in range(i + 1, n + 1):
            reply = yield Ask((i, j), reason)
            ones[i] |= reply
            ones[j] |= reply
        if i % (n // MOST_BELIEFS + 1) == 0:
            yield Belief("The OR of each position's replies so far.", values=[v or -1 for v in ones[1:]])
    # Only a power of two at the very top shares no bit with another value, and that is N.
    return [value or n for value in ones[1:]]
