"""The rules that turn Zamboni's replies into facts about the ring. Sets of molecules are bitsets."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from engine.knowledge.bitsets import largest, members
from engine.knowledge.zamboni_ring import FEW, Ring

# Step k looks back over LOOK_BACK / k queries: all of a short run, and a few of a long one.
LOOK_BACK = 4000
MIN_LOOK_BACK = 2


class Cut(NamedTuple):
    small: int  # the molecules of the rarer colour
    large: int
    reply: int


class Tally(NamedTuple):
    """Counts the links from `left` to `right`, which are the two sides of a cut or one side twice."""

    left: int
    right: int
    reply: int


class Reader:
    """Feeds the queries to a ring, one at a time."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.focus: int | None = None  # the molecule whose neighbours were last counted
        self._molecules = (1 << ring.n) - 1
        self._cuts: deque[Cut] = deque(maxlen=LOOK_BACK)  # the latest first
        self._waiting: deque[Tally] = deque()  # those that may say more once more is known, the latest first

    def read(self, step: int, coloured: int, reply: int, *, thorough: bool) -> bool:
        """Returns whether the reply was certain beforehand."""
        ring = self.ring
        ring.step, changes = step, ring.changes
        small, large = sorted((coloured, self._molecules ^ coloured), key=int.bit_count)
        cut = Cut(small, large, reply)
        look_back = max(MIN_LOOK_BACK, LOOK_BACK // step) if thorough else 1
        flips = self._flips(cut, look_back)
        self._cuts.appendleft(cut)
        tallies = [Tally(small, small, reply), Tally(small, large, reply), Tally(large, large, reply)]
        if not thorough:
            tallies = tallies[:1] if small.bit_count() <= FEW else []
        certain = any(map(self._is_known, tallies)) or any(self._flip_is_known(*flip[:2]) for flip in flips)

        # The colour changes an odd number of times just when the two ends differ.
        ring.count_neighbours(ring.outside, small, (1,) if reply % 2 else (0, 2))
        for flip in flips:
            self._apply_flip(*flip)
        ring.settle()
        fresh = [tally for tally in tallies if not self._apply(tally)]
        self._waiting.extendleft(reversed(fresh))
        while len(self._waiting) > 3 * look_back:
            self._waiting.pop()
        while thorough and ring.changes != changes:
            changes = ring.changes
            self._waiting = deque(tally for tally in self._waiting if not self._apply(tally))
        return certain

    # Two queries that differ in one molecule

    def _flips(self, cut: Cut, look_back: int) -> list[tuple[int, int, int]]:
        """A molecule, a set without it, and how much the reply grows when the molecule joins the set."""
        flips = []
        self.ring.effort += min(look_back, len(self._cuts))
        for earlier in islice(self._cuts, look_back):
            for side in earlier.small, earlier.large:
                if (moved := side ^ cut.small).bit_count() == 1:
                    growth = cut.reply - earlier.reply
                    flips.append((largest(moved), side & cut.small, growth if moved & cut.small else -growth))
        return flips

    def _flip_is_known(self, molecule: int, others: int) -> bool:
        ring = self.ring
        return all(len(ring.neighbour_counts(molecule, nodes)) == 1 for nodes in (others, self._molecules))

    def _apply_flip(self, molecule: int, others: int, growth: int) -> None:
        """Joining the set mends the molecule's links into it, and cuts the rest of its one or two."""
        degree = 1 if growth % 2 else 2
        self.ring.count_neighbours(molecule, self._molecules, (degree,))
        self.ring.count_neighbours(molecule, others, ((degree - growth) // 2,))
        self.focus = molecule

    # The links across one cut, or inside one of its sides

    def _is_known(self, tally: Tally) -> bool:
        ring = self.ring
        if tally.left == tally.right and len(ring.neighbour_counts(ring.outside, tally.left)) > 1:
            return False
        return self._open_pairs(tally, most=0) is not None

    def _apply(self, tally: Tally) -> bool:
        """Returns whether the tally has nothing more to say."""
        ring = self.ring
        counts = self._missing_links(tally)
        if len(counts) != 1:
            return False
        missing = counts[0]
        if missing == 0:
            for molecule in members(tally.left & ring.unfinished):
                ring.separate(molecule, tally.right)
            ring.effort += tally.left.bit_count()
        elif (centre := self._centre(tally)) is not None:
            others = tally.right if tally.left >> centre & 1 else tally.left
            ring.count_neighbours(centre, others & ring.open_to(centre), (missing,))
            self.focus = centre
        elif pairs := self._open_pairs(tally, most=missing):
            for pair in pairs:
                ring.link(*pair)
        else:
            return False
        ring.settle()
        return True

    def _missing_links(self, tally: Tally) -> list[int]:
        """How many of the links that it counts may be still unproved."""
        ring, (left, right, reply) = self.ring, tally
        proved = ring.links_between(left, right)
        if left != right:
            return [reply - proved]
        # Each molecule of a side has two places, filled by the outside, the other side, or its own side.
        places = 2 * left.bit_count() - reply - 2 * proved
        ends = [count for count in ring.neighbour_counts(ring.outside, left) if (places - count) % 2 == 0]
        if len(ends) > 1 and (places == 0 or self._open_pairs(tally, most=0) is not None):
            ends = [places]
            ring.count_neighbours(ring.outside, left, ends)
            ring.settle()
            return self._missing_links(tally)
        return [(places - count) // 2 for count in ends]

    def _open_pairs(self, tally: Tally, most: int) -> list[tuple[int, int]] | None:
        """The pairs that it counts and that are undecided, or None if there are more than `most`."""
        ring, right = self.ring, tally.right
        pairs: list[tuple[int, int]] = []
        for molecule in members(tally.left & ring.unfinished):
            ring.effort += 1
            right &= ~(1 << molecule)
            if others := ring.open_to(molecule) & right:
                if len(pairs) + others.bit_count() > most:
                    return None
                pairs += [(molecule, other) for other in members(others)]
                ring.effort += others.bit_count()
        return pairs

    def _centre(self, tally: Tally) -> int | None:
        """A molecule that is in every undecided pair that the tally counts."""
        ring, common = self.ring, -1
        for molecule in members(tally.left & ring.unfinished):
            ring.effort += 1
            if others := ring.open_to(molecule) & tally.right:
                common &= 1 << molecule | (others if others.bit_count() == 1 else 0)
                if not common:
                    return None
        return largest(common) if common > 0 else None
