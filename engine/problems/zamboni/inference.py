"""The rules that turn Zamboni's replies into facts about the ring. Sets of molecules are bitsets."""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from engine.problems.zamboni.bitsets import largest, members
from engine.problems.zamboni.ring import FEW, Ring

# Step k looks back over LOOK_BACK / k queries: all of a short run, and a few of a long one.
LOOK_BACK = 3000
FLIP_REACH = 8  # comparing two queries is cheap, so that rule looks this many times as far
MAX_MISSING = 4  # a tally that lacks more links than this seldom proves anything


@dataclass(slots=True)
class Cut:
    """A query and its reply."""

    small: int  # the molecules of the rarer colour
    large: int
    reply: int
    proved_inside: int = 0  # links inside `small`,
    proved_in_all: int = 0  # when the ring had this many


class Flip(NamedTuple):
    """Two queries that differ in one molecule: the reply grows by `growth` when it joins `others`."""

    molecule: int
    others: int
    growth: int


@dataclass(slots=True)
class Tally:
    """Counts the links from `left` to `right`, which are the two sides of a cut or one side twice."""

    cut: Cut
    left: int
    right: int
    tried_at: int = -1  # the ring's `changes`
    links_awaited: int = 0  # it is not worth trying until the ring has this many


class Reader:
    """Feeds the queries to a ring, one at a time."""

    def __init__(self, ring: Ring) -> None:
        self.ring = ring
        self.focus: int | None = None  # the molecule whose neighbours were last counted
        self._molecules = (1 << ring.n) - 1
        self._cuts: deque[Cut] = deque(maxlen=LOOK_BACK)  # the latest first
        self._waiting: list[Tally] = []  # those that may say more once more is known, the latest first

    def read(self, step: int, coloured: int, reply: int, *, thorough: bool) -> bool:
        """Returns whether the reply was certain beforehand. Unless thorough, it costs a few operations."""
        ring = self.ring
        ring.step = step
        small, large = sorted((coloured, self._molecules ^ coloured), key=int.bit_count)
        cut = Cut(small, large, reply)
        look_back = LOOK_BACK // step + 1 if thorough else 0
        flips = self._flips(cut, FLIP_REACH * look_back + 1)
        self._cuts.appendleft(cut)
        tallies = [Tally(cut, small, small)] if thorough or small.bit_count() <= FEW else []
        if thorough:
            tallies += [Tally(cut, small, large), Tally(cut, large, large)]
        certain = any(map(self._is_known, tallies)) or any(map(self._flip_is_known, flips))

        if ring.open_to(ring.outside):
            # The colour changes an odd number of times just when the two ends differ.
            ring.count_neighbours(ring.outside, small, (1,) if reply % 2 else (0, 2))
        for flip in flips:
            self._apply_flip(flip)
        ring.settle()
        self._waiting = tallies + self._waiting[: 3 * look_back]
        changes = None
        while changes != ring.changes:
            changes = ring.changes
            self._waiting = [tally for tally in self._waiting if not self._apply(tally)]
        return certain

    # Two queries that differ in one molecule

    def _flips(self, cut: Cut, look_back: int) -> list[Flip]:
        flips = {}  # a query that was asked many times counts once
        self.ring.effort += min(look_back, len(self._cuts))
        one_molecule = 1, self.ring.n - 1  # the second, with the colours swapped
        for earlier in islice(self._cuts, look_back):
            if (distance := (earlier.small ^ cut.small).bit_count()) in one_molecule:
                side = earlier.small if distance == 1 else earlier.large
                moved, growth = side ^ cut.small, cut.reply - earlier.reply
                flips[moved] = Flip(
                    largest(moved), side & cut.small, growth if moved & cut.small else -growth
                )
        return list(flips.values())

    def _flip_is_known(self, flip: Flip) -> bool:
        sets = flip.others, self._molecules
        return all(len(self.ring.neighbour_counts(flip.molecule, nodes)) == 1 for nodes in sets)

    def _apply_flip(self, flip: Flip) -> None:
        """Joining the set mends the molecule's links into it, and cuts the rest of its one or two."""
        degree = 1 if flip.growth % 2 else 2
        self.ring.count_neighbours(flip.molecule, self._molecules, (degree,))
        self.ring.count_neighbours(flip.molecule, flip.others, ((degree - flip.growth) // 2,))
        self.focus = flip.molecule

    # The links across one cut, or inside one of its sides

    def _is_known(self, tally: Tally) -> bool:
        ring = self.ring
        if self._open_pairs(tally, most=0) is None:
            return False
        return tally.left != tally.right or len(ring.neighbour_counts(ring.outside, tally.left)) == 1

    def _apply(self, tally: Tally) -> bool:
        """Returns whether the tally has nothing more to say."""
        ring = self.ring
        if tally.tried_at == ring.changes or len(ring.link_from) < tally.links_awaited:
            return False
        tally.tried_at = ring.changes
        ring.effort += 10
        missing = self._missing_links(tally)
        if missing is None:
            return False
        if missing == 0:
            ring.effort += (tally.left & ring.unfinished).bit_count()
            for molecule in members(tally.left & ring.unfinished):
                ring.separate(molecule, tally.right)
        elif missing <= 2 and (centre := self._centre(tally)) is not None:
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

    def _missing_links(self, tally: Tally) -> int | None:
        """How many of the links that it counts are still unproved, if that is known and small."""
        ring, side = self.ring, tally.left
        missing = tally.cut.reply - self._proved_across(tally.cut)
        if side == tally.right:
            # Each molecule has two places. Those not taken by a proved link or by a link across go to the
            # outside, one for each end, or in twos to links inside.
            places = 2 * side.bit_count() - ring.links_touching(side) - missing
            missing = places // 2
            if places % 2 == 0 and missing <= MAX_MISSING:
                ends = self._both_ends_or_none(tally, places)
                if ends is None or tally.tried_at != ring.changes:  # a new fact outdates `places`
                    return None
                missing -= ends // 2
        if missing > MAX_MISSING:
            tally.links_awaited = len(ring.link_from) + missing - MAX_MISSING
            return None
        return missing

    def _both_ends_or_none(self, tally: Tally, places: int) -> int | None:
        """How many ends a side holds after an even reply, if that is known."""
        ring = self.ring
        counts = ring.neighbour_counts(ring.outside, tally.left)
        if len(counts) == 1:
            return counts.pop()
        if places and self._open_pairs(tally, most=0) is None:
            return None
        ring.count_neighbours(ring.outside, tally.left, (places,))  # no link inside can take them
        ring.settle()
        return places

    def _proved_across(self, cut: Cut) -> int:
        ring = self.ring
        if cut.proved_in_all != len(ring.link_from):
            cut.proved_inside, cut.proved_in_all = ring.links_inside(cut.small), len(ring.link_from)
        return ring.links_touching(cut.small) - 2 * cut.proved_inside

    def _open_pairs(self, tally: Tally, most: int) -> list[tuple[int, int]] | None:
        """The pairs that it counts and that are undecided, or None if there are more than `most`."""
        ring, right = self.ring, tally.right
        pairs: list[tuple[int, int]] = []
        for molecule in members(tally.left & ring.unfinished):
            ring.effort += 1
            if others := ring.open_to(molecule) & right:
                if len(pairs) + others.bit_count() > most:
                    return None
                pairs += [(molecule, other) for other in members(others)]
                right &= ~(1 << molecule)  # so that no pair is listed twice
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
