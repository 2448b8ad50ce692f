"""What a query is worth, in bits: the entropy of its reply, plus a price for each swap that it would prevent."""

import numpy as np

from engine.arrays import Floats, Ints
from solvers.and_password.odds import Odds

SCAN_PRICE = 1.5
NEW_PRICE = 1.4
SETTLE_PRICE = 0.6
SCARCE = 1.3
FUTURE_BLINDNESS = 0.13
VAGUE_BITS = 4.2
PROMISE = 8.0
MOST_PROMISE = 2
HORIZON = 300
NEW = -1  # the row of the untouched positions
SOFTNESS = 5


def probe_scores(odds: Odds) -> Floats:
    """For each row but the last, the worth of asking it against a new position."""
    stakes = SCAN_PRICE * swap_risk(odds)
    stakes[NEW] *= NEW_PRICE
    rows = np.arange(len(odds.positions) - 1)
    return worth(odds, stakes, rows, np.array([NEW]))[:, 0] + promise(odds, stakes)[rows]


def worth(odds: Odds, stakes: Floats, left: Ints, right: Ints) -> Floats:
    """[left row, right row]. A bit at one end shows if the other end has a one there."""
    shown = stakes[left] @ odds.one[right].T + odds.one[left] @ stakes[right].T
    return reply_entropy(odds, left, right) + shown


def reply_entropy(odds: Odds, left: Ints, right: Ints) -> Floats:
    """Summed bit by bit, then shared between the two ends, since neither can tell more than it hides."""
    one, doubt = odds.one, coin_entropy(odds.one)
    total = coin_entropy(one[left, None] * one[right]).sum(axis=2)
    of_left, of_right = doubt[left] @ one[right].T, one[left] @ doubt[right].T
    from_left = total * of_left / (of_left + of_right)
    return soft_min(from_left, odds.entropy[left, None]) + soft_min(total - from_left, odds.entropy[right])


def soft_min(amount: Floats, limit: Floats) -> Floats:
    return amount * limit / (amount**SOFTNESS + limit**SOFTNESS + 1e-12) ** (1 / SOFTNESS)


def coin_entropy(chance: Floats) -> Floats:
    return -chance * np.log2(chance) - (1 - chance) * np.log2(1 - chance)


def swap_risk(odds: Odds) -> Floats:
    """[row, bit]: the chance that the bit is hidden both here and where the value with that bit flipped lies."""
    hidden = 4 * odds.one * (1 - odds.one)  # 1 at even odds, 0 at certainty
    rivals = hidden.copy()
    if odds.untouched:
        hidden[NEW], rivals[NEW] = 1, FUTURE_BLINDNESS * odds.untouched
    values, bits = odds.has_bit.shape
    hidden_at_value = np.zeros((2 << bits, bits), np.float32)
    hidden_at_value[:values] = odds.chance.T @ rivals
    flipped = np.arange(values)[:, None] ^ 1 << np.arange(bits)
    own = np.minimum(odds.repeat, 0.5)[:, None]  # a row is no rival to itself
    risk = hidden * ((odds.chance @ hidden_at_value[flipped, np.arange(bits)] - own) / (1 - own)).clip(0, 1)
    risk[: odds.open] *= (VAGUE_BITS / np.maximum(VAGUE_BITS, odds.entropy[: odds.open, None])) ** 2
    share = risk[: odds.open].sum(axis=0)
    return risk * (1 + SCARCE * share / (share.sum() + 20))


def promise(odds: Odds, stakes: Floats) -> Floats:
    """[row]: a reward for trying a position that may turn out a better probe than any at hand."""
    bit_worth = coin_entropy(odds.one[NEW]) + stakes[NEW]
    excess = np.maximum(0, odds.has_bit @ bit_worth - (odds.one @ bit_worth).max())
    return np.minimum(MOST_PROMISE, PROMISE * (odds.chance @ excess)) * min(1, odds.untouched / HORIZON)
