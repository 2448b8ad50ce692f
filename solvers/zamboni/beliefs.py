"""What the solvers show on the board and the timeline."""

from collections.abc import Sequence

import numpy as np

from engine import Belief, Phase
from engine.arrays import Ints

MOST_BELIEFS = 1000
MOST_MOLECULES_DRAWN = 1_000_000  # in all the beliefs of a run, since each of them is kept


def worth_showing(change: int, n: int) -> bool:
    """Of about N changes in a run: all of them at small N, and an even sample at large N."""
    stride = -(-n // min(MOST_BELIEFS, MOST_MOLECULES_DRAWN // n))
    return change % stride == 0 or change >= n - 1


def chain_so_far(chain: Sequence[int], n: int) -> Belief:
    labels = np.array(chain) + 1
    links = np.column_stack([labels[:-1], labels[1:]])
    return Belief(f"The chain so far: {len(chain):,} of {n:,} molecules.", links=links)


def links_so_far(links: Ints, inserted: int) -> Belief:
    caption = f"Every link among molecules 1 to {inserted:,}, with the chain closed into a ring."
    return Belief(caption, links=links + 1)


def halving_phase(largest_group: int) -> Phase:
    if largest_group > 16:
        return Phase("halve large groups")
    return Phase(f"halve groups of up to {1 << (largest_group - 1).bit_length()}")
