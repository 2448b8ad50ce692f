"""One run of `entropy`: the queries go out, and the replies go into the engine's deduction.

Positions count from 0 here, and from 1 in queries and reasons.
"""

import numpy as np

from engine import Ask, Belief, Play
from engine.knowledge.and_password.deduction import Deduction
from solvers.and_password.odds import Odds, Scales

MOST_BELIEFS = 100


class Game:
    def __init__(self, n: int, rng: np.random.Generator) -> None:
        self.n = n
        self.rng = rng
        self.asked = 0
        self.deduction = Deduction(n)
        self._scales = Scales(self.deduction)
        self._order: list[int] = rng.permutation(n).tolist()  # so that no secret is worse than another
        self._next_belief = 0

    def next_untouched(self) -> int:
        return self._order.pop()

    def ask(self, i: int, j: int, reason: str) -> Play[None]:
        reply = yield Ask((i + 1, j + 1), reason)
        self.asked += 1
        self.deduction.record(i, j, reply)

    def weigh(self) -> Play[Odds]:
        self.deduction.match()
        self.deduction.changed.clear()
        odds = self._scales.weigh()
        if self.asked >= self._next_belief:
            self._next_belief = self.asked + self.n // MOST_BELIEFS
            yield self.belief(odds)
        return odds

    def catch_up(self) -> bool:
        """Runs the slower rules, and says whether every value is proved."""
        self.deduction.match()
        return self.deduction.solved

    def is_solved(self, position: int) -> bool:
        return self.deduction.size[position] == 1

    def proved_values(self) -> list[int]:
        """For each position its value, or -1."""
        return [self.deduction.ones[i] if self.is_solved(i) else -1 for i in range(self.n)]

    def belief(self, odds: Odds | None = None) -> Belief:
        values = np.array(self.proved_values())
        if odds is None:
            return Belief("Every value is proved.", values=values)
        values[odds.positions[: odds.open]] = odds.likeliest()
        return Belief(
            f"The likeliest values. Still open: {odds.open:,}; untouched: {odds.untouched:,}.", values=values
        )

    def describe(self, position: int) -> str:
        """`7 (1?01)`: the position and its proved bits."""
        ones, zeros = self.deduction.ones[position], self.deduction.zeros[position]
        bits = reversed(range(self.n.bit_length()))
        return f"{position + 1} ({''.join('1' if ones >> b & 1 else '0' if zeros >> b & 1 else '?' for b in bits)})"
