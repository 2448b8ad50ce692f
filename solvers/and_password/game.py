"""One run of `entropy`: the queries go out, and the replies go into the engine's deduction.

Positions count from 0 here, and from 1 in queries and reasons.
"""

import numpy as np

from engine import Ask, Draw, Play
from engine.arrays import Ints
from engine.problems.and_password.deduction import Deduction
from solvers.and_password.candidates import Candidates
from solvers.and_password.commentary.entropy import Commentary
from solvers.and_password.odds import Odds, Scales

MOST_BELIEFS = 100
MATCHED_OFTEN = 1024  # among many more open positions than this, matching is too slow for every round


class Game:
    def __init__(self, n: int, rng: np.random.Generator) -> None:
        self.n = n
        self.rng = rng
        self.asked = 0
        self.deduction = Deduction(n)
        self.show = Commentary(self.deduction)
        self._candidates = Candidates(self.deduction)
        self._scales = Scales(self.deduction, self._candidates)
        self._order: list[int] = rng.permutation(n).tolist()  # so that no secret is worse than another
        self._next_belief = self._next_match = 0

    def next_untouched(self) -> int:
        return self._order.pop()

    def ask(self, i: int, j: int, reason: str = "") -> Play[None]:
        reply = yield Ask((i + 1, j + 1), reason)
        self.asked += 1
        self.deduction.record(i, j, reply)
        yield Draw(self.show.heard, i, j)

    def catch_up(self) -> Play[bool]:
        """Runs the deduction's slower rules, and says whether every value is proved."""
        if self.asked >= self._next_match:
            self.deduction.match()
            self._next_match = self.asked + (len(self.deduction.open) // MATCHED_OFTEN) ** 2
            yield Draw(self.show.deduced)
        self._candidates.update()
        return self.deduction.solved

    def weigh(self) -> Play[Odds]:
        """The odds as of the last `catch_up`."""
        odds = self._scales.weigh()
        if self.asked >= self._next_belief:
            self._next_belief = self.asked + self.n // MOST_BELIEFS
            yield Draw(lambda: self.show.believed(odds, self.proved_values()))
        return odds

    def proved_values(self) -> Ints:
        return self._candidates.proved_values()
