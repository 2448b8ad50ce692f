"""Read each position with a single query, and let the deduction work out the bits that the query hid.

A probe shows another value's bits only where it has ones itself. The hidden bits mostly follow from the values
being all different, unless two positions could trade values unseen: a swap. So a query is chosen for the entropy
of its reply and the swaps that it prevents. The odds only choose queries. The answer is the deduction's.
"""

from itertools import islice

import numpy as np

from engine import Belief, Draw, Phase, Play, solver
from solvers.and_password.choices import best_pairs, best_probes
from solvers.and_password.game import Game

# Weighing the odds is slow, so each weighing serves a round of queries, which is at most these shares.
SHARE_OF_ASKED = 0.2
SHARE_OF_UNTOUCHED = 0.05
SHARE_OF_OPEN = 0.15


@solver(
    "and-password",
    "entropy",
    summary="Read each position once through the most telling probe, and deduce the hidden bits by elimination.",
    bound="about 1.02 N queries near a power of two, and up to about 1.25 N between; measured, not proved",
    proved=True,
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    game = Game(n, rng)
    yield from open_with_pairs(game)
    yield from scan(game)
    yield from settle(game)
    values: list[int] = game.proved_values().tolist()
    yield Belief("The values that it will answer with.", values=values)
    return values


def open_with_pairs(game: Game) -> Play[None]:
    """There is no probe yet, and a reply with many ones makes two."""
    yield Phase("open with pairs")
    for _ in range(game.n.bit_length() // 2):
        i, j = game.next_untouched(), game.next_untouched()
        reason = f"Positions {i + 1} and {j + 1} are both new. A reply with many ones makes probes of them."
        yield from game.ask(i, j, reason)


def scan(game: Game) -> Play[None]:
    """Each query takes a new position, which needs one anyway. Only the probe is chosen."""
    yield Phase("scan")
    while game.deduction.untouched:
        yield from game.catch_up()
        odds = yield from game.weigh()
        quota = 1 + int(min(SHARE_OF_ASKED * game.asked, SHARE_OF_UNTOUCHED * odds.untouched))
        for probe in islice(best_probes(odds, game.deduction), quota):
            new = game.next_untouched()
            yield Draw(game.show.why_probe, odds, probe, new)
            yield from game.ask(probe, new)


def settle(game: Game) -> Play[None]:
    """Each query is now an extra one, so it should settle a swap at both of its ends."""
    yield Phase("settle the swaps")
    while not (yield from game.catch_up()):
        odds = yield from game.weigh()
        quota = 1 + int(SHARE_OF_OPEN * odds.open)
        for i, j in islice(best_pairs(odds, game.deduction, game.rng), quota):
            yield Draw(game.show.why_pair, i, j)
            yield from game.ask(i, j)
