"""The pairs that may still be the two neighbours of one node, given how many of them lie in various sets."""

from collections.abc import Container
from typing import TypeAlias

# Two bitsets: one neighbour lies in each. They are either equal or disjoint, and no node is in two blocks.
Block: TypeAlias = tuple[int, int]


def pair_count(block: Block) -> int:
    first, second = block
    size = first.bit_count()
    return size * (size - 1) // 2 if first == second else size * second.bit_count()


def holds_a_pair(first: int, second: int) -> bool:
    return first.bit_count() > 1 if first == second else bool(first and second)


def narrowed(blocks: list[Block], nodes: int, counts: Container[int]) -> list[Block]:
    """The pairs that have one of `counts` members among `nodes`. The counts must be all odd or all even."""
    kept = []
    for first, second in blocks:
        first_in, second_in = first & nodes, second & nodes
        first_out, second_out = first ^ first_in, second ^ second_in
        if 0 in counts:
            kept.append((first_out, second_out))
        if 2 in counts:
            kept.append((first_in, second_in))
        if 1 in counts:
            kept.append((first_in, second_out))
            if first != second:
                kept.append((first_out, second_in))
    return [block for block in kept if holds_a_pair(*block)]


def possible_counts(blocks: list[Block], nodes: int) -> set[int]:
    """How many of the two neighbours may lie among `nodes`."""
    counts = set()
    for first, second in blocks:
        first_in, second_in = first & nodes, second & nodes
        first_out, second_out = first ^ first_in, second ^ second_in
        if holds_a_pair(first_out, second_out):
            counts.add(0)
        if (first_in and second_out) or (first_out and second_in):
            counts.add(1)
        if holds_a_pair(first_in, second_in):
            counts.add(2)
    return counts
