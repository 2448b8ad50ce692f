"""Renamings that leave a game as it is, so that positions which differ only in names are searched once.

Renamings are guessed from the form of the secrets, and kept only if the table bears them out.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.arrays import Ints
from engine.optimal.game import Game
from engine.optimal.goal import first_alike

MAX_CELLS = 32_000_000  # renamings × blocks, at two bytes each
MAX_BLOCKS = 2**16
MAX_SWAPS = 16


class Symmetry:
    def __init__(self, game: Game) -> None:
        blocks = int(game.starts[-1])
        self._starts = game.starts[:-1]
        self._images: Ints | None = None  # by block and renaming: the label of the block that it becomes
        if blocks <= MAX_BLOCKS and (renamings := list(_renamings(game))):
            # Scattered labels, so that different sets of blocks seldom have the same sum.
            labels = np.array([pow(3, 40_503 * block, 2**16 + 1) - 1 for block in range(blocks)], np.uint16)
            self._images = labels[_group(renamings, blocks)]

    @property
    def size(self) -> int:
        return 1 if self._images is None else self._images.shape[1]

    def standard_form(self, certain: Ints) -> tuple[bytes, Ints | None]:
        """Takes the blocks that hold the whole of a position, and so define it.

        Returns a key that only renamings of the position can share, and the renamings that lead to that key.
        """
        if self._images is None:
            return certain.astype("<u4").tobytes(), None
        images = self._images[certain]
        sums = images.sum(axis=0, dtype=np.uint32)
        least = np.flatnonzero(sums == sums.min())
        forms = np.sort(images[:, least], axis=0)
        return forms[:, 0].astype("<u2").tobytes(), least[(forms == forms[:, :1]).all(axis=0)]

    def distinct(self, queries: Ints, renamings: Ints | None) -> Ints:
        """Without the queries that are an earlier one renamed, in the position that gave these renamings."""
        if self._images is None or renamings is None or len(renamings) == 1:
            return queries
        kinds = np.minimum.reduceat(self._images[:, renamings].min(axis=1), self._starts)
        return queries[np.sort(np.unique(kinds[queries], return_index=True)[1])]


def _renamings(game: Game) -> Iterator[Ints]:
    """Each as the block that every block becomes."""
    if game.secrets.dtype.kind != "i":
        return
    columns = game.blocks.T.copy()
    splits = {first_alike(column).tobytes(): query for query, column in enumerate(columns)}
    for renamed in _renamed_secrets(game.secrets):
        moved = _row_numbers(renamed, game.secrets)
        if moved is None or not game.goal.is_kept_by(moved):
            continue
        images = np.empty(game.starts[-1], np.uint16)
        for query, column in enumerate(columns):
            other = splits.get(first_alike(column[moved]).tobytes())
            if other is None or game.costs[other] != game.costs[query]:
                break
            images[column[moved]] = columns[other]
        else:
            yield images


def _renamed_secrets(secrets: Ints) -> Iterator[Ints]:
    """Two neighbouring places or values swapped, and all places or values reversed."""
    values, ranks = np.unique(secrets, return_inverse=True)
    for order in _reorderings(secrets.shape[1]):
        yield secrets[:, order]
    for order in _reorderings(len(values)):
        yield values[order][ranks.reshape(secrets.shape)]


def _reorderings(count: int) -> Iterator[list[int]]:
    for first, second in pairwise(range(count if count <= MAX_SWAPS else 0)):
        yield [*range(first), second, first, *range(second + 1, count)]
    if count > 2:
        yield list(reversed(range(count)))


def _row_numbers(renamed: Ints, secrets: Ints) -> Ints | None:
    weights = np.random.default_rng(0).integers(2**62, size=secrets.shape[1])
    listed = secrets @ weights
    order = listed.argsort()
    # Where a secret and its reverse are the same to the judge, only one of them is listed.
    wanted = np.where(np.isin(renamed @ weights, listed), renamed @ weights, renamed[:, ::-1] @ weights)
    if not np.array_equal(np.sort(wanted), listed[order]):
        return None
    numbers = np.empty_like(order)
    numbers[wanted.argsort()] = order
    return numbers


def _group(renamings: list[Ints], blocks: int) -> Ints:
    """A column for every product of the renamings, or of as many of them as there is room for (Dimino's method)."""
    weights = np.random.default_rng(0).integers(2**62, size=blocks)

    def hashes(members: Ints) -> list[int]:
        found: list[int] = np.einsum("b,bg->g", weights, members).tolist()
        return found

    group: Ints = np.arange(blocks, dtype=np.uint16)[:, None]
    known = set(hashes(group))
    for used in range(1, len(renamings) + 1):
        cosets: list[Ints] = [group]
        for coset in cosets:
            for renaming in renamings[:used]:
                if hashes(renaming[coset[:, :1]])[0] not in known:
                    if (len(cosets) + 1) * group.size > MAX_CELLS:
                        return group
                    cosets.append(renaming[coset])
                    known.update(hashes(cosets[-1]))
        group = np.hstack(cosets) if len(cosets) > 1 else group
    return group
