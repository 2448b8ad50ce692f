"""The least cost that always suffices from a position, by depth-first search under a budget.

Every bound that it keeps is proved, so the search can be dropped at any moment and taken up again later.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

import numpy as np

from engine.arrays import Ints
from engine.optimal.game import Game
from engine.optimal.symmetry import Symmetry

UNKNOWN = 2**62  # as an upper bound: no strategy has been found yet
SMALL = 24  # below this many secrets, a position is searched sooner than its standard form is found
PAUSE_EVERY = 50  # positions
MAX_SMALL = 1_000_000  # remembered at once, at about 200 bytes each
OPENING = b""  # the key of the position before any query

Work: TypeAlias = Iterator[None]  # it pauses often, so that whoever drives it can stop


@dataclass(slots=True)
class Bounds:
    lower: int
    upper: int = UNKNOWN
    effort: int = 0  # the positions visited to prove them

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def settle(self, budget: int) -> bool:
        """Whether they tell if this budget is enough."""
        return not self.lower <= budget < self.upper


WON = Bounds(0, 0)
_Visit: TypeAlias = Generator[tuple[Ints, int], Bounds, Bounds]


class Search:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.visited = 0
        self.large: dict[bytes, Bounds] = {}  # by standard form
        self._small: dict[bytes, Bounds] = {}  # by their secrets
        self._starts = game.starts[:-1]

    @cached_property
    def symmetry(self) -> Symmetry:
        return Symmetry(self.game)

    def prepare(self) -> None:
        """Finds the symmetry now, which takes a second or two at the largest sizes, and not on a search's time."""
        _ = self.symmetry

    def bounds(self, position: Ints) -> Bounds:
        """What is proved so far. Later work narrows the same object."""
        if len(position) == len(self.game.secrets) and OPENING in self.large:
            return self.large[OPENING]  # without waiting for the symmetry
        try:
            next(self._visit(position, -1, self._is_defined_by_blocks(position)))
        except StopIteration as stop:
            found: Bounds = stop.value
        return found

    def decide(self, position: Ints, budget: int) -> Work:
        """Works until the position's bounds settle this budget."""
        # A stack of its own, since a strategy can be deeper than Python lets calls nest.
        by_blocks = self._is_defined_by_blocks(position)
        stack = [self._visit(position, budget, by_blocks)]
        result: Bounds | None = None
        while stack:
            try:
                part, rest = next(stack[-1]) if result is None else stack[-1].send(result)
            except StopIteration as stop:
                stack.pop()
                result = stop.value
                continue
            stack.append(self._visit(part, rest, by_blocks))
            result = None
            self.visited += 1
            if self.visited % PAUSE_EVERY == 0:
                yield

    def narrow(self, position: Ints) -> Work:
        """Works until the bounds meet. It takes turns at each end, so that both are of use if it is stopped."""
        bounds = self.bounds(position)
        attempts: dict[int, Work] = {}
        while not bounds.exact:
            if len(self._small) > MAX_SMALL:
                self._small = {position.tobytes(): bounds}
            budgets = bounds.lower, bounds.upper - 1
            attempts = {budget: attempts.get(budget) or self.decide(position, budget) for budget in budgets}
            for budget in budgets:
                if not bounds.settle(budget):
                    next(attempts[budget], None)
                    yield

    def narrow_hardest(self, positions: list[Ints]) -> Work:
        """Works until one of the positions is known exactly, and no other needs more."""
        most = -1
        for position in positions:
            yield from self.decide(position, most)
            if self.bounds(position).upper > most:
                yield from self.narrow(position)
                most = self.bounds(position).upper

    def ranked(self, position: Ints) -> list[int]:
        """The queries that split the position, the most informative for their cost first."""
        sizes = self.game.block_sizes(position)
        useful = np.flatnonzero(np.maximum.reduceat(sizes, self._starts) < len(position))
        ranked: list[int] = self._rank(useful, sizes, len(position)).tolist()
        return ranked

    def _visit(self, position: Ints, budget: int, by_blocks: bool) -> _Visit:
        """Yields each part to be decided with its budget, and is sent that part's bounds."""
        game, total, sizes, renamings = self.game, len(position), None, None
        if (by_blocks and total >= SMALL) or total == len(game.secrets):
            sizes = game.block_sizes(position)
            key, renamings = self.symmetry.standard_form(np.flatnonzero(sizes == total))
            memo = self.large
        else:
            key, memo = position.tobytes(), self._small
        bounds = memo.get(key)
        if bounds is not None and bounds.settle(budget):
            return bounds
        needed = game.goal.answers_needed(position)
        if needed == 1:
            return WON
        if sizes is None:
            sizes = game.block_sizes(position)
        largest = np.maximum.reduceat(sizes, self._starts)
        useful = (largest < total).nonzero()[0]
        costs = game.costs[useful]
        cheapest = int(costs.min())
        steps = _steps_to_tell_apart(int(np.add.reduceat(sizes > 0, self._starts).max()), len(game.secrets))
        if bounds is None:
            bounds = memo[key] = Bounds(cheapest * int(steps[needed]))
        if bounds.settle(budget):
            return bounds

        floors = costs + cheapest * steps[largest[useful]] if game.goal.one_each else costs
        hopeful = floors <= budget
        least = int(floors.min(where=~hopeful, initial=UNKNOWN))  # that any query can do with
        began = self.visited
        for query in self.symmetry.distinct(self._rank(useful[hopeful], sizes, total), renamings).tolist():
            cost, worst = int(game.costs[query]), 0
            for part in game.parts(position, query):
                found = (yield part, budget - cost) if len(part) > 1 else WON
                if found.lower > budget - cost:
                    least = min(least, cost + found.lower)
                    bounds.lower = max(bounds.lower, found.lower)  # more secrets are never easier
                    break
                worst = max(worst, found.upper)
            else:
                bounds.upper = min(bounds.upper, cost + worst)
            if bounds.settle(budget):
                break
        else:
            bounds.lower = max(bounds.lower, least)
        bounds.effort += self.visited - began
        return bounds

    def _rank(self, queries: Ints, sizes: Ints, total: int) -> Ints:
        if len(queries) < 2:
            return queries
        price = self.game.costs[queries] / self.game.bits(sizes, total)[queries]
        return queries[price.argsort(kind="stable")]

    def _is_defined_by_blocks(self, position: Ints) -> bool:
        """It is, unless a query from outside the table led to it."""
        if len(position) < SMALL or len(position) == len(self.game.secrets):
            return len(position) >= SMALL
        blocks = self.game.blocks
        certain = (blocks[position] == blocks[position[0]]).all(axis=0)
        return int((blocks[:, certain] == blocks[position[0], certain]).all(axis=1).sum()) == len(position)


@lru_cache(maxsize=64)
def _steps_to_tell_apart(replies: int, most: int) -> Ints:
    """For each number of answers up to `most`, the queries needed if none has more replies than this."""
    return np.searchsorted(
        [replies**power for power in range(17) if replies**power < most], np.arange(most + 1)
    )
