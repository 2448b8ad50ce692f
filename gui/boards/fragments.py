"""Putting linked items in a row, fragment by fragment."""

import struct
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.arrays import Ints
from gui.boards.content import Joint


def lay_out(n: int, links: Ints, ends: Sequence[int] = ()) -> tuple[Ints, Ints]:
    """The items 0..n-1 in order, with the known ends outermost, and the joint after each but the last."""
    return _lay_out(n, links.astype(np.int32).tobytes(), tuple(ends))


@lru_cache(maxsize=4)  # most steps add no link
def _lay_out(n: int, packed_links: bytes, ends: tuple[int, ...]) -> tuple[Ints, Ints]:
    fragments = _fragments(packed_links, ends)
    has_second_end = len(ends) > 1 and len(fragments) > 1 and fragments[1][0] == ends[1]
    closing = fragments.pop(1)[::-1] if has_second_end else []
    linked = np.array([item for fragment in fragments for item in fragment] + closing, int)
    is_alone = np.ones(n, bool)
    is_alone[linked] = False
    opening = len(linked) - len(closing)
    order = np.concatenate([linked[:opening], np.flatnonzero(is_alone), linked[opening:]])
    joints = np.full(n, Joint.LINK)
    joints[np.cumsum([len(fragment) for fragment in fragments], dtype=int) - 1] = Joint.NONE
    joints[opening : n - len(closing)] = Joint.NONE
    return order, joints[:-1]


def _fragments(packed_links: bytes, ends: tuple[int, ...]) -> list[list[int]]:
    """A solver's belief may branch or loop, and then some of its links are left out."""
    unplaced: dict[int, list[int]] = defaultdict(list, {end: [] for end in ends})
    for a, b in struct.iter_unpack("ii", packed_links):
        unplaced[a].append(b)
        unplaced[b].append(a)
    tips = sorted(item for item, others in unplaced.items() if len(others) == 1)
    fragments = []
    for start in *ends, *tips, *unplaced:
        if start in unplaced:
            fragments.append(fragment := [start])
            for reached in fragment:  # which grows as it is walked
                for other in unplaced.pop(reached):
                    if other in unplaced:
                        fragment.append(other)
                        break
    return fragments
