"""What a query is worth, in bits: the entropy of its reply, plus a price for each swap that it would prevent.

Entropy alone overrates the bits that elimination will give for nothing. The constants are tuned on query counts.
"""

import numpy as np

from engine.arrays import Floats, Ints
from solvers.and_password.odds import POOL, TINY, Odds

# The price of a swap. Avoiding one at a new position is worth most, since an open one may yet be settled for free.
NEW_PRICE, OPEN_PRICE, SETTLE_PRICE = 2.6, 1.5, 0.6
HIDDEN_LATER = 0.15  # the assumed chance that a bit stays hidden when an untouched position is read
VAGUE_BITS = 4.2  # a position with more entropy than this will be asked again, swap or no swap
CROWDING, FEW_SWAPS = 3.5, 60  # a bit that holds all of many swaps costs 1 + CROWDING times as much
PROMISE, HORIZON = 16, 400  # a better probe pays its excess this many times, while this many are untouched


def probe_scores(odds: Odds) -> Floats:
    """For each row but the pool, the worth of asking it against a new position."""
    risk = swap_risk(odds)
    stakes = OPEN_PRICE * risk
    stakes[POOL] = NEW_PRICE * risk[POOL]
    rows = np.arange(len(odds.positions) - 1)
    return worth(odds, stakes, rows, np.array([POOL]))[:, 0] + promise(odds, stakes)[rows]


def pair_scores(odds: Odds, left: Ints, right: Ints) -> Floats:
    """[left row, right row], once no position is untouched."""
    return worth(odds, SETTLE_PRICE * swap_risk(odds), left, right)


def worth(odds: Odds, stakes: Floats, left: Ints, right: Ints) -> Floats:
    """The stake on a bit of one end is won if the other end has a one there."""
    won = stakes[left] @ odds.one[right].T + odds.one[left] @ stakes[right].T
    return reply_entropy(odds, left, right) + won


def reply_entropy(odds: Odds, left: Ints, right: Ints) -> Floats:
    """Summed bit by bit, then shared between the two ends, since neither can tell more than it hides."""
    one, doubt = odds.one, coin_entropy(odds.one)
    total = coin_entropy(one[left, None] * one[right]).sum(axis=2)
    left_shown, right_shown = doubt[left] @ one[right].T, one[left] @ doubt[right].T
    from_left = total * left_shown / (left_shown + right_shown)
    # The pool's values are scattered, so its replies begin to coincide well before its entropy is reached.
    cap = soft_minimum if odds.untouched else np.minimum
    from_right = cap(total - from_left, odds.entropy[right])
    entropy: Floats = np.minimum(from_left, odds.entropy[left, None]) + from_right
    return entropy


def soft_minimum(amount: Floats, limit: Floats) -> Floats:
    return amount * limit / (amount**4 + limit**4 + TINY) ** 0.25


def coin_entropy(chance: Floats) -> Floats:
    rest = 1 - chance
    rest *= np.log2(rest)
    rest += chance * np.log2(chance)
    return -rest


def swap_risk(odds: Odds) -> Floats:
    """[row, bit]: the chance that the bit stays hidden both here and at the twin, the value with that bit flipped."""
    hidden = 4 * odds.one * (1 - odds.one)  # 1 at even odds, 0 at certainty
    hiding = hidden.copy()  # how many positions of the row hide the bit
    if odds.untouched:
        hidden[POOL], hiding[POOL] = 1, HIDDEN_LATER * odds.untouched
    values, bits = odds.has_bit.shape
    hidden_at = np.zeros((2 << bits, bits), np.float32)  # [value, bit], with room for twins above N
    hidden_at[:values] = odds.chance.T @ hiding
    twin = np.arange(values)[:, None] ^ (1 << np.arange(bits))
    risk: Floats = hidden * np.minimum(1, odds.chance @ hidden_at[twin, np.arange(bits)])
    risk[: odds.open] *= (VAGUE_BITS / np.maximum(VAGUE_BITS, odds.entropy[: odds.open, None])) ** 2
    # A reply settles swaps on different bits together, but only one on each, so they should be spread out.
    swaps = risk[: odds.open].sum(axis=0)
    risk *= 1 + CROWDING * swaps / (swaps.sum() + FEW_SWAPS)
    return risk


def promise(odds: Odds, stakes: Floats) -> Floats:
    """[row]: a reward for trying a position that may turn out a better probe than any at hand."""
    bit_worth = coin_entropy(odds.one[POOL]) + stakes[POOL]
    excess = np.maximum(0, odds.has_bit @ bit_worth - (odds.one @ bit_worth).max())
    expected: Floats = odds.chance @ excess
    return expected * PROMISE * min(1, odds.untouched / HORIZON)
