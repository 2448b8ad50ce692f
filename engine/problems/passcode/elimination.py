"""Gaussian elimination mod p over a transcript: query by query while that is cheap, otherwise in one batch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import NEVER
from engine.problems.passcode.fast_paths import P

MAX_OPEN_CELLS = 256 * 257  # the cost of a step, which no transcript passes up to N = 256
MAX_STEPS = 20_000
BATCH_CELLS = 1_000_000


@dataclass
class Findings:
    fixed_from: Ints
    value: Ints
    independent: list[int] = field(default_factory=list)  # the rows, from 0, that add rank
    blind_spot: Ints | None = None

    def fix(self, coordinate: int, value: int, step: int) -> None:
        self.value[coordinate] = value
        self.fixed_from[coordinate] = min(step, self.fixed_from[coordinate])


def eliminate(rows: Ints, replies: Ints) -> Findings:
    n = rows.shape[1]
    found = Findings(np.full(n, NEVER, np.int32), np.zeros(n, np.int64))
    if not _eliminate_stepwise(rows, replies, found):
        _eliminate_in_batch(rows, replies, found)
    return found


def _eliminate_stepwise(rows: Ints, replies: Ints, found: Findings) -> bool:
    """Dates each fixed coordinate exactly. Returns False if it gave up; what it has fixed still holds.

    An equation that fixes its coordinate leaves the system, so a run that reads off one value after another
    stays cheap at any N.
    """
    n = rows.shape[1]
    system = np.zeros((0, n + 1), np.int64)  # in reduced echelon form, with the reply in the last column
    pivots = np.zeros(0, np.intp)
    for index, row in enumerate(rows):
        if len(found.independent) == n:
            break
        if system.size > MAX_OPEN_CELLS or index >= MAX_STEPS:
            return False
        equation = np.append(
            np.where(found.fixed_from == NEVER, row, 0), replies[index] - (row * found.value % P).sum()
        )
        equation = (equation - (equation[pivots, None] * system % P).sum(axis=0)) % P
        if not equation[:n].any():
            continue
        pivot = int(np.argmax(equation != 0))
        found.independent.append(index)
        equation = equation * pow(int(equation[pivot]), -1, P) % P
        system = np.vstack([(system - system[:, pivot, None] * equation) % P, equation])
        pivots = np.append(pivots, pivot)
        solved = np.count_nonzero(system[:, :n], axis=1) == 1
        for coordinate, value in zip(pivots[solved], system[solved, n], strict=True):
            found.fix(coordinate, value, index + 1)
        system, pivots = system[~solved], pivots[~solved]

    free = np.setdiff1d(np.flatnonzero(found.fixed_from == NEVER), pivots)
    if len(free):
        found.blind_spot = _blind_spot(n, int(free[0]), pivots.tolist(), system[:, free[0]].tolist())
    return True


def _eliminate_in_batch(rows: Ints, replies: Ints, found: Findings) -> None:
    """Finds every coordinate that is fixed in the end, and dates it to the last query that adds rank."""
    steps, n = rows.shape
    if steps > n:
        found.independent = _independent_rows(rows)
        _, values, found.blind_spot = _solve(rows, replies, found.independent)
    else:
        rank, values, found.blind_spot = _solve(rows, replies, range(steps))
        # Most runs waste no query, and then one echelon form has told everything.
        found.independent = list(range(steps)) if rank == steps else _independent_rows(rows)
    for coordinate, value in values.items():
        found.fix(coordinate, value, found.independent[-1] + 1)


def _solve(rows: Ints, replies: Ints, chosen: Sequence[int]) -> tuple[int, dict[int, int], Ints | None]:
    """The rank of the chosen rows, the values that they fix, and a vector that they cannot see."""
    from flint import nmod_mat

    n = rows.shape[1]
    system = nmod_mat(len(chosen), n + 1, P)
    for place, index in enumerate(chosen):  # cell by cell, since a list of them all is several times larger
        for column, value in enumerate([*rows[index].tolist(), int(replies[index])]):
            system[place, column] = value
    pivots = _reduce(system)

    free = sorted(set(range(n)) - set(pivots))
    values = {
        pivot: int(system[place, n])
        for place, pivot in enumerate(pivots)
        if not any(int(system[place, column]) for column in free)
    }
    if not free:
        return n, values, None
    first_free_column = [int(system[place, free[0]]) for place in range(len(pivots))]
    return len(pivots), values, _blind_spot(n, free[0], pivots, first_free_column)


def _independent_rows(rows: Ints) -> list[int]:
    """With a column per query, the pivots are the queries that add rank."""
    from flint import nmod_mat

    n = rows.shape[1]
    batch = n + BATCH_CELLS // n  # only a run far past its limit has a second one
    independent: list[int] = []
    for start in range(0, len(rows), batch):
        chosen = [*independent, *range(start, min(start + batch, len(rows)))]
        columns = nmod_mat(n, len(chosen), P)
        for place, index in enumerate(chosen):
            for coordinate, value in enumerate(rows[index].tolist()):
                columns[coordinate, place] = value
        independent = [chosen[pivot] for pivot in _reduce(columns)]
        if len(independent) == n:
            break
    return independent


def combinations_of(rows: Ints) -> dict[int, tuple[int, ...]]:
    """For each step whose row adds no rank, the earlier steps whose rows combine to it. Empty for a large run."""
    from flint import nmod_mat

    if rows.size > MAX_OPEN_CELLS:
        return {}
    columns = nmod_mat(rows.T.tolist(), P)
    pivots = _reduce(columns)
    return {
        index + 1: tuple(pivot + 1 for place, pivot in enumerate(pivots) if int(columns[place, index]))
        for index in set(range(len(rows))) - set(pivots)
    }


def _reduce(matrix: Any) -> list[int]:
    """Brings the matrix to reduced echelon form, and returns the pivot column of each row that is not zero."""
    _, rank = matrix.rref(inplace=True)
    pivots: list[int] = []
    for column in range(matrix.ncols()):
        if len(pivots) < rank and int(matrix[len(pivots), column]):
            pivots.append(column)
    return pivots


def _blind_spot(n: int, free: int, pivots: list[int], column: list[int]) -> Ints:
    """Raises one free coordinate by 1, and moves each pivot's coordinate so as to cancel that."""
    vector = np.zeros(n, np.int64)
    vector[pivots] = [-entry % P for entry in column]
    vector[free] = 1
    return vector
