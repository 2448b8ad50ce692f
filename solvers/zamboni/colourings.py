"""Writing a query, and the words for it. Solvers count molecules from 0, and whatever they say from 1."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints
from engine.problems.zamboni import Colouring
from engine.wording import listed

Molecules = Sequence[int] | Ints


def colour(n: int, molecules: Molecules) -> Colouring:
    """These molecules in colour 1, and the others in colour 0."""
    colouring = np.zeros(n, np.uint8)
    colouring[np.asarray(molecules, np.intp)] = 1
    return colouring


def labels(molecules: Molecules) -> list[int]:
    return [int(molecule) + 1 for molecule in molecules]


def named(molecules: Molecules) -> str:
    """`2, 5 and 7`, or `the 40 candidates between 2 and 77` for a long rising list."""
    if len(molecules) <= 4:
        return listed(labels(molecules))
    return f"the {len(molecules):,} candidates between {molecules[0] + 1} and {molecules[-1] + 1}"
