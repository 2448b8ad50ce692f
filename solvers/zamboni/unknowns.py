"""What the next split of every group will add to the table.

When two groups are halved, the links between them are shared among four pairs of halves. Three numbers, the
*leans*, describe such a sharing: the links at the one group's first half less those at its second, the same for
the other group, and the links between like halves less those between unlike. Every reply is linear in them.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from solvers.zamboni.halving import Halving, Table

ONE_HALF, OTHER_HALF = [0, 0, 1, 1], [0, 1, 0, 1]  # the four pairs of halves
LEANS = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]])
LEANS_INSIDE = np.array([[2, 0, 0, -2], [0, 0, 0, 0], [1, -1, -1, 1]])  # both ends lean on the same group


class Kind(NamedTuple):
    """Entries of the table that have the same sharings to choose from."""

    entries: Ints
    powers: Floats  # a row for each sharing: its three leans, and their squares
    log_ways: Floats  # a row for each sharing, a column for each entry


class Unknowns:
    """The leans of a table's entries, in the order of the splits that reveal them.

    Evidence about the leans is two rows, `pull` and `precision`. It multiplies the chance that a lean has the
    value x by exp(pull·x − precision·x²/2), so evidence from several sources is simply added.
    """

    def __init__(self, halving: Halving, table: Table) -> None:
        self.halving, self.table = halving, table
        self._splits = halving.next_split(table.splits)[table.pairs]
        halves, sizes = halving.halves(table.splits, table.pairs)
        self._pairs = np.sort([halves[0, ONE_HALF], halves[1, OTHER_HALF]], axis=0)  # four for each entry
        inside = table.pairs[0] == table.pairs[1]
        self._kinds = _sort_into_kinds(table.counts, inside, sizes)

        one, other = self._splits
        revealed_by = np.concatenate([one, np.where(inside, halving.splits, other), np.maximum(one, other)])
        order = np.lexsort((np.tile(np.arange(len(one)), 3), revealed_by))
        self._kept = order[: np.count_nonzero(revealed_by < halving.splits)]
        self.leans_of = np.argsort(order).reshape(3, -1).T  # each entry's; past the last if never revealed
        self.split = revealed_by[self._kept]
        self.which, self.entry = np.divmod(self._kept, len(table.counts))  # which of its entry's three leans
        self.horizon = int(self.split[-1]) + 1  # the number of splits after which all of them are revealed

    def __len__(self) -> int:
        return len(self.split)

    def revealed(self, splits: int) -> int:
        """How many leans these splits reveal."""
        return int(self.split.searchsorted(splits))

    def estimate(self, evidence: Floats) -> tuple[Floats, Floats]:
        """The mean and the variance of each lean."""
        moments = np.empty((6, len(self.table.counts)), np.float32)
        for kind, chances in zip(self._kinds, self._chances(evidence), strict=True):
            moments[:, kind.entries] = kind.powers.T @ chances
        mean, square = moments.reshape(2, -1).take(self._kept, axis=1)
        return mean, np.maximum(square - mean**2, 1e-6)

    def sharings(self, evidence: Floats, entries: Ints) -> dict[int, tuple[Floats, Floats]]:
        """For each of these entries: the three leans of each of its sharings, and the chance of each."""
        wanted = np.bincount(entries, minlength=len(self.table.counts))
        return {
            int(kind.entries[column]): (kind.powers[:, :3], chances[:, column])
            for kind, chances in zip(self._kinds, self._chances(evidence), strict=True)
            for column in wanted[kind.entries].nonzero()[0].tolist()
        }

    def table_with(self, values: Floats) -> Table:
        """The table at the horizon, if the first leans have these values and the others are 0."""
        leans = np.zeros((3, len(self.table.counts)))
        leans.flat[self._kept[: len(values)]] = values
        return Table(
            self.horizon, self._pairs.reshape(2, -1), (self.table.counts + LEANS.T @ leans).ravel() / 4
        )

    def changes(self, leans: Ints, moves: Floats, splits: int) -> tuple[Ints, Floats]:
        """Pairs of groups after these splits, and what each row of moves of these leans adds to their links."""
        n = self.halving.n
        one, other = self.halving.group_at(splits)[self._pairs[:, :, self.entry[leans]]]
        keys, columns = np.unique((one * n + other).ravel(), return_inverse=True)
        effects = np.zeros((len(leans), len(keys)), np.float32)
        np.add.at(effects, (np.arange(len(leans)), columns.reshape(4, -1)), LEANS[self.which[leans]].T / 4)
        return np.array(np.divmod(keys, n)), moves @ effects

    def _chances(self, evidence: Floats) -> list[Floats]:
        """For each kind, the chance of each sharing of each entry."""
        weights = np.zeros((6, len(self.table.counts)), np.float32)
        pulls, curvatures = weights.reshape(2, -1)
        pulls[self._kept], curvatures[self._kept] = evidence[0], evidence[1] / -2
        chances = []
        for kind in self._kinds:
            logs = kind.log_ways + kind.powers @ weights.take(kind.entries, axis=1)
            odds = np.exp(np.maximum(logs - logs.max(axis=0), -30))  # underflow is slow
            chances.append(odds / odds.sum(axis=0))
        return chances


def _sort_into_kinds(counts: Ints, inside: Ints, sizes: Ints) -> list[Kind]:
    places = sizes[0, ONE_HALF] * sizes[1, OTHER_HALF]  # pairs of molecules where a link could lie
    first, second = sizes[0][:, inside]
    places[:, inside] = first * (first - 1) // 2, first * second, 0 * first, second * (second - 1) // 2
    kinds = []
    for count, is_inside in sorted(set(zip(counts.tolist(), inside.tolist(), strict=True))):
        entries = np.flatnonzero((counts == count) & (inside == is_inside))
        sharings, powers = _sharings(count, is_inside)
        log_ways = _log_binomials(places[:, entries], count)[sharings, np.arange(4)].sum(axis=1)
        kinds.append(Kind(entries, powers, log_ways.astype(np.float32)))
    return kinds


@cache
def _sharings(count: int, inside: bool) -> tuple[Ints, Floats]:
    """Inside one group, the second and third pairs of halves are the same pair, so the third stays empty."""
    choices = product(range(count + 1), range(count + 1), range(1 if inside else count + 1))
    sharings = np.array([(*three, count - sum(three)) for three in choices if sum(three) <= count])
    leans = sharings @ (LEANS_INSIDE if inside else LEANS).T
    return sharings, np.hstack([leans, leans**2]).astype(np.float32)


def _log_binomials(places: Ints, most: int) -> Floats:
    """log C(places, k) for k in 0..most, along a new first axis."""
    taken = np.arange(most)[:, None, None]
    steps = np.log(np.maximum(places - taken, 1e-300) / (taken + 1))
    return np.concatenate([np.zeros((1, *places.shape)), np.cumsum(steps, axis=0)])
