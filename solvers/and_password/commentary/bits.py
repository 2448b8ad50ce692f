"""Words and pictures for bits, which all four solvers use."""

from collections.abc import Iterable

from engine import Belief

MOST_BELIEFS = 100  # each is a copy of N values


def binary(n: int, bits: int) -> str:
    return f"{bits:0{n.bit_length()}b}"


def pattern(n: int, ones: int, zeros: int = 0) -> str:
    """`1?01`: with a question mark for each bit that is not known."""
    return "".join("?10"[(ones >> b & 1) + 2 * (zeros >> b & 1)] for b in reversed(range(n.bit_length())))


def is_due(count: int, n: int) -> bool:
    """Of about N changes: every one at small N, and an even sample at large N."""
    return count % (n // MOST_BELIEFS + 1) == 0 or count >= n


def ones_so_far(ones: Iterable[int]) -> Belief:
    return Belief("The OR of each position's replies so far.", values=[bits or -1 for bits in ones])
