"""The table of links between the first few groups, which `message-passing` measures directly."""

import numpy as np

from engine import Draw, Play
from solvers.zamboni.colourings import colour
from solvers.zamboni.commentary.message_passing import first_count
from solvers.zamboni.halving import Halving, Table
from solvers.zamboni.ring import Ring


def count_first_links(ring: Ring, halving: Halving) -> Play[Table]:
    """The first table, at a query for each entry. The last group's entries follow from the others."""
    last = halving.first_groups - 1
    members = np.split(halving.row, halving.groups(0)[1:])
    counts = np.zeros((last + 1, last + 1), np.intp)
    for one in range(last):
        colouring = colour(ring.n, members[one])
        reason = f"Colour group {one + 1} alone, to count the links inside it."
        counts[one, one] = yield from ring.links_within(colouring, reason)
        yield Draw(first_count, halving, counts, one, one)
        for other in range(one):
            both = colouring | colour(ring.n, members[other])
            reason = f"Colour groups {other + 1} and {one + 1}, to count the links between them."
            within = yield from ring.links_within(both, reason)
            counts[other, one] = within - counts[one, one] - counts[other, other]
            yield Draw(first_count, halving, counts, other, one)
    counts[:last, last] = (2 * halving.sizes(0) - counts.sum(axis=0) - counts.sum(axis=1))[:last]
    counts[last, last] = ring.n - counts.sum()
    return Table(0, halving.groups(0)[np.array(counts.nonzero())], counts[counts > 0])
