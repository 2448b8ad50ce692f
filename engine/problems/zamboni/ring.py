"""What is known of the hidden path, closed into a ring through one extra node, the outside.

In the ring every node has exactly two neighbours, and those of the outside are the path's ends. So one set of
rules serves for neighbours and ends alike. Sets of nodes are bitsets.
"""

import math
from collections.abc import Container

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import NEVER
from engine.problems.zamboni.bitsets import as_flags, largest, members
from engine.problems.zamboni.pairs import Block, holds_a_pair, narrowed, pair_count, possible_counts

MAX_TABLE_N = 2000  # above it, nothing may cost a step or a cell for every pair of molecules
FEW = 16  # up to this many nodes, a loop is quicker than NumPy


class Ring:
    def __init__(self, n: int) -> None:
        self.n = self.outside = n
        self.step = 0  # stamped on each new fact
        self.changes = 0  # grows with each new fact
        self.effort = 0  # about how many bitset operations were spent

        self.links = np.zeros((n, 2), np.intp)  # between molecules; a row for each item of `link_from`
        self.link_from: list[int] = []
        self.end_from = np.full(n, NEVER, np.int32)
        self.inner_from = np.full(n, NEVER, np.int32)
        self.apart_from: Ints | None = np.full((n, n), NEVER, np.int32) if n <= MAX_TABLE_N else None

        self.unfinished = (2 << n) - 1  # the nodes that lack a link
        self._linked = [0] * (n + 1)
        self._with_a_link = self._with_two_links = 0  # molecules, by their links to other molecules
        self._open = [self.unfinished ^ 1 << node for node in range(n + 1)]  # neither linked nor proved apart
        self._pairs: dict[int, list[Block]] = {}  # only where they say more than `_open` and `_linked` do
        self._far_tip = list(range(n + 1))  # for a tip of a fragment, its other tip
        self._fragments = n + 1
        self._long_fragments = 0  # of more than one node
        self._to_review = set(range(n + 1))
        self.settle()

    @property
    def complete(self) -> bool:
        return not self.unfinished

    def open_to(self, node: int) -> int:
        """The nodes that may yet be linked to this one."""
        return self._open[node] & self.unfinished

    def neighbour_counts(self, node: int, nodes: int) -> set[int]:
        """How many neighbours the node may have among `nodes`."""
        return possible_counts(self._blocks(node), nodes)

    def links_touching(self, molecules: int) -> int:
        """Proved links between molecules, counted once for each of their two molecules that is in the set."""
        return (self._with_a_link & molecules).bit_count() + (self._with_two_links & molecules).bit_count()

    def links_inside(self, molecules: int) -> int:
        molecules &= self._with_a_link
        if (size := molecules.bit_count()) <= FEW:
            self.effort += size
            return sum((self._linked[node] & molecules).bit_count() for node in members(molecules)) // 2
        self.effort += 2 * FEW
        inside = as_flags(molecules, self.n).take(self.links[: len(self.link_from)])
        return int(np.count_nonzero(inside[:, 0] & inside[:, 1]))

    # New facts. `settle` draws their consequences.

    def count_neighbours(self, node: int, nodes: int, counts: Container[int]) -> None:
        """The node has one of `counts` neighbours among `nodes`."""
        blocks = self._blocks(node)
        if (fewer := narrowed(blocks, nodes, counts)) != blocks:
            self._pairs[node] = fewer
            self._to_review.add(node)

    def separate(self, node: int, others: int) -> None:
        """None of `others` is a neighbour of the node, beyond those already linked to it."""
        others &= self.open_to(node) if self.apart_from is None else self._open[node]
        if not others:
            return
        self.changes += 1
        self._open[node] ^= others
        self._to_review.add(node)
        if self.apart_from is None and node != self.outside and others.bit_count() > FEW:
            others &= 1 << self.outside  # the molecules are not told, which loses deductions but is sound
        listed, bit = list(members(others)), 1 << node
        self.effort += 1 + len(listed)
        for other in listed:
            self._open[other] &= ~bit
            if other in self._pairs or self._open[other].bit_count() <= 2:
                self._to_review.add(other)
        self._stamp_apart(node, listed)

    def link(self, node: int, other: int) -> None:
        if self._linked[node] >> other & 1:
            return
        self.changes += 1
        if self.outside in (node, other):
            self.end_from[min(node, other)] = self.step
        else:
            self.links[len(self.link_from)] = sorted((node, other))
            self.link_from.append(self.step)
            both = 1 << node | 1 << other
            self._with_two_links |= self._with_a_link & both
            self._with_a_link |= both
        tip, other_tip = self._far_tip[node], self._far_tip[other]
        self._far_tip[tip], self._far_tip[other_tip] = other_tip, tip
        self._fragments -= 1
        self._long_fragments += 1 - (tip != node) - (other_tip != other)

        for one, two in (node, other), (other, node):
            self._linked[one] |= 1 << two
            self._open[one] &= ~(1 << two)
        for one in node, other:
            if self._linked[one].bit_count() == 2:
                self.separate(one, self._open[one])
                self.unfinished &= ~(1 << one)
        if self._fragments > 1:  # joining the tips would close a ring that leaves nodes out
            self.separate(tip, 1 << other_tip)
        self._to_review |= {node, other, tip, other_tip, self.outside}

    def settle(self) -> None:
        while self._to_review:
            self._review(self._to_review.pop())

    def bits_left(self, focus: int | None) -> float:
        """An upper bound on log2 of the rings that fit, which counts the choices left to the ends and `focus`."""
        ends = self._choice(self.outside)
        plans = [[], [ends]]
        if focus is not None:
            neighbours = self._choice(focus)
            plans.append([neighbours])
            if not self.open_to(focus) >> self.outside:  # or one link could be chosen twice
                plans.append([neighbours, ends])
        return min(map(self._bits_after_choosing, plans))

    def _choice(self, node: int) -> tuple[int, int]:
        """How many links the node lacks, and in how many ways it can get them."""
        return 2 - self._linked[node].bit_count(), max(1, sum(map(pair_count, self._blocks(node))))

    def _bits_after_choosing(self, choices: list[tuple[int, int]]) -> float:
        """Make these choices, then choose an order and a direction for the fragments."""
        bits, fragments, long_fragments = 0.0, self._fragments, self._long_fragments
        for missing, ways in choices:
            bits += math.log2(ways)
            fragments -= missing
            long_fragments += missing == 2
        if fragments <= 1:
            return bits
        return bits + math.lgamma(fragments) / math.log(2) + min(long_fragments, fragments) - 1

    def _blocks(self, node: int) -> list[Block]:
        linked, candidates = self._linked[node], self.open_to(node)
        blocks = self._pairs.get(node)
        if linked.bit_count() == 2:
            return [(linked, linked)]
        if blocks is None:
            return [(linked or candidates, candidates)]
        self.effort += 8 * len(blocks)
        candidates |= linked
        blocks = [(first & candidates, second & candidates) for first, second in blocks]
        return narrowed(blocks, linked, (1,)) if linked else [b for b in blocks if holds_a_pair(*b)]

    def _review(self, node: int) -> None:
        """Rules out the nodes that are in no possible pair, and links those that are in every one."""
        self.effort += 4
        if not self.unfinished >> node & 1:
            self._pairs.pop(node, None)
            return
        blocks = [block for block in self._blocks(node) if not self._closes_early(block)]
        possible = 0
        for first, second in blocks:
            possible |= first | second
        if len(blocks) == 1 and (self._linked[node] or blocks[0][0] == blocks[0][1]):
            self._pairs.pop(node, None)
        else:
            self._pairs[node] = blocks
        self.separate(node, ~possible)
        if len(blocks) == 1:
            for side in blocks[0]:
                if side.bit_count() == 1 or possible.bit_count() == 2:
                    for other in members(side):
                        self.link(node, other)

    def _closes_early(self, block: Block) -> bool:
        """Whether the block is just the two tips of one fragment, while other fragments remain."""
        both = block[0] | block[1]
        if self._fragments <= 2 or both.bit_count() != 2 or both & ~self.unfinished:
            return False
        return both == 1 << largest(both) | 1 << self._far_tip[largest(both)]

    def _stamp_apart(self, node: int, others: list[int]) -> None:
        if node == self.outside:
            self.inner_from[others] = self.step
            return
        if others and others[0] == self.outside:
            self.inner_from[node] = self.step
            others = others[1:]
        if self.apart_from is not None and others:
            places = others[0] if len(others) == 1 else np.array(others)
            self.apart_from[node, places] = self.apart_from[places, node] = self.step
