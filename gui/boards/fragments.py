"""Putting linked items in a row, fragment by fragment."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from engine.arrays import Ints
from gui.boards.content import Joint


def lay_out(n: int, links: Ints, ends: Sequence[int] = ()) -> tuple[Ints, Ints]:
    """The items 0..n-1 in order, with the known ends outermost, and the joint after each but the last."""
    return _lay_out(n, links.astype(np.int32).tobytes(), tuple(ends))


@lru_cache(maxsize=4)  # most steps add no link
def _lay_out(n: int, packed_links: bytes, ends: tuple[int, ...]) -> tuple[Ints, Ints]:
    fragments = _fragments(n, np.frombuffer(packed_links, np.int32).reshape(-1, 2), ends)
    has_second_end = len(ends) > 1 and len(fragments) > 1 and fragments[1][0] == ends[1]
    closing = fragments.pop(1)[::-1] if has_second_end else []
    linked = np.array([*chain.from_iterable(fragments), *closing], int)
    is_alone = np.ones(n, bool)
    is_alone[linked] = False
    opening = len(linked) - len(closing)
    order = np.concatenate([linked[:opening], np.flatnonzero(is_alone), linked[opening:]])
    joints = np.full(n, Joint.LINK)
    joints[np.cumsum([len(fragment) for fragment in fragments], dtype=int) - 1] = Joint.NONE
    joints[opening : n - len(closing)] = Joint.NONE
    return order, joints[:-1]


def _fragments(n: int, links: Ints, ends: tuple[int, ...]) -> list[list[int]]:
    """A solver's belief may branch or loop, and then some of its links are left out."""
    one, other = np.full(n, n), np.full(n, n)  # two neighbours of each item; n stands for none
    here, there = links.ravel(), links[:, ::-1].ravel()
    other[here], one[here[::-1]] = there, there[::-1]
    degrees = np.bincount(here, minlength=n)
    ones, others, is_placed = one.tolist(), other.tolist(), [False] * n + [True]
    fragments: list[list[int]] = []
    for item in *ends, *np.flatnonzero(degrees == 1).tolist(), *np.flatnonzero(degrees > 1).tolist():
        if not is_placed[item]:
            fragments.append([])
            while not is_placed[item]:
                fragments[-1].append(item)
                is_placed[item] = True
                item = others[item] if is_placed[ones[item]] else ones[item]
    return fragments
