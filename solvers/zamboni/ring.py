"""The chain closed into a ring, by an imaginary link between its two ends.

Going round a ring, the colour changes an even number of times. So a reply rounded up to even is the reply for
the ring, and it is odd exactly when the imaginary link is cut. In the ring every molecule has two links, and
the ends need no special care until the ring is opened again.
"""

from collections.abc import Iterator

import numpy as np

from engine import Ask, Conclusion, Draw, Play
from engine.arrays import Ints
from engine.problems.zamboni import Colouring
from engine.wording import counted
from solvers.zamboni.colourings import colour


class Ring:
    """Asks about the ring of N ≥ 3 molecules, and remembers enough to open it."""

    def __init__(self, n: int, watched: bool = False) -> None:
        self.n, self.watched = n, watched
        self._history: list[tuple[Colouring, int]] = []  # packed colourings, and their replies

    def links_within(self, colouring: Colouring, reason: str) -> Play[int]:
        """How many links of the ring join two molecules of colour 1."""
        reply: int = yield Ask(colouring, reason)
        self._history.append((np.packbits(colouring), reply))
        # Each coloured molecule has two link ends. A cut link takes one of them, and a link within takes two.
        coloured = int(np.count_nonzero(colouring))
        if self.watched:
            yield Draw(ring_count, coloured, reply)
        return coloured - (reply + 1) // 2

    def open(self, order: Ints) -> Play[Ints]:
        """The chain, given the order round the ring. Link i is the one that leads to `order[i]`."""
        before = np.roll(order, 1)
        suspects = np.arange(self.n)
        for colouring, reply in self._latest_first():
            if len(suspects) <= 1:
                break
            suspects = suspects[(colouring[order[suspects]] ^ colouring[before[suspects]]) == reply % 2]
        while len(suspects) > 1:
            cut = np.zeros(self.n, np.uint8)
            cut[suspects[: len(suspects) // 2]] = 1
            # A ring is cut an even number of times, so cut a cleared link too if there is one.
            if cut.sum() % 2:
                cut[np.append(np.setdiff1d(np.arange(self.n), suspects), suspects[-1])[0]] = 1
            reason = f"{len(suspects):,} links may be the imaginary one. Cut half: an odd reply says it is among them."
            reply = yield Ask(colour(self.n, order[np.cumsum(cut) % 2 == 1]), reason)
            suspects = suspects[cut[suspects] == reply % 2]
            parity = "odd, so it was" if reply % 2 else "even, so it was not"
            yield Conclusion(f"That is {parity} cut, which leaves {counted(len(suspects), 'link')}.")
        if self.watched and len(suspects):
            link = f"{before[suspects[0]] + 1}–{order[suspects[0]] + 1}"
            yield Conclusion(
                f"Only {link} is cut whenever the reply is odd, and only then: the ring opens there."
            )
        return np.roll(order, -suspects[0]) if len(suspects) else order

    def _latest_first(self) -> Iterator[tuple[Colouring, int]]:
        for packed, reply in reversed(self._history):
            yield np.unpackbits(packed, count=self.n), reply


def walk_round(n: int, links: Ints) -> Ints | None:
    """The order of the molecules, given two links for each. None if they make several rings and not one."""
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for one, other in links.tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)
    order = [0, neighbours[0][0]]
    while len(order) < n:
        order.append(sum(neighbours[order[-1]]) - order[-2])
    return np.array(order) if len(set(order)) == n else None


def ring_count(coloured: int, reply: int) -> Conclusion:
    cut = reply + reply % 2
    ring = f"Closing the chain into a ring, by an imaginary link, makes that {cut:,}. " if reply % 2 else ""
    return Conclusion(
        f"{ring}The {coloured:,} coloured have {2 * coloured:,} link ends, so "
        f"({2 * coloured:,} − {cut:,}) / 2 = {counted(coloured - cut // 2, 'link')} among them."
    )
