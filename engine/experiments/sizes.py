"""Choosing the sizes of a sweep."""

import math

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_COUNT, MAX_SIZES, Size, spread_sizes
from engine.limits import Limits
from engine.problem import Problem
from engine.ranges import read_ranges

FEW_SIZES = 24  # a problem with no more is measured at all of them, and plotted on an even axis
FIRST_SIZE = 8
MOST_STEPS = 9


def read_sizes(text: str) -> list[int]:
    """`16,64,256`, or with ranges, `3-20 64`."""
    ranges = read_ranges(text.replace(";", " "))
    if sum(map(len, ranges)) > MAX_SIZES:
        raise QueryscopeError(f"a sweep takes at most {MAX_SIZES:,} sizes")
    return [n for span in ranges for n in span]


def default_sizes(problem: Problem) -> list[int]:
    """Up to the statement's largest N: powers of two, and the problem's awkward sizes."""
    least, last = problem.min_n, min(problem.max_n, MAX_COUNT)
    if last - least < FEW_SIZES:
        return list(range(least, last + 1))
    first = max(least, FIRST_SIZE)
    if last < 8 * first:
        sizes = spread_sizes(first, last, MOST_STEPS)
    else:
        stride = math.ceil(math.log2(last / first) / MOST_STEPS)
        powers = (2**power for power in range(first.bit_length() - 1 + stride, last.bit_length(), stride))
        sizes = [first, *(n for n in powers if 1.3 * n < last), last]
    return sorted({*sizes, *(n for n in problem.awkward_sizes if first < n < last)})


def size_of(problem: Problem, n: int, limits: Limits) -> Size:
    limit = limits.query_limit(problem, n)
    return Size(n, None if limit is None else min(limit, MAX_COUNT), problem.counting_bound(n))
