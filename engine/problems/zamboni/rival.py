"""A bounded search for another path that fits every reply: cut the secret in two or three gaps and rejoin it."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, combinations, pairwise

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import Knowledge
from engine.problem import Secret
from engine.problems.zamboni.deduction import ZamboniFacts
from engine.transcript import Transcript

# How the pieces between the cuts are put back: each piece's number, and whether it is turned round.
Move = tuple[tuple[int, bool], ...]
MOVES: tuple[Move, ...] = (
    ((0, True),),
    ((1, False), (0, False)),
    ((1, True), (0, False)),
    ((1, False), (0, True)),
    ((0, True), (1, True)),
)
WORD = 64  # queries that are tested at once, a bit each
KEPT_WORDS = 400
MAX_CANDIDATES = 500_000  # for each move
BATCH = 8192
MAX_EFFORT = 5_000_000  # for each move, in candidates × words
EFFORT_PER_WORD = 500


def find_rival(transcript: Transcript, secret: Secret, knowledge: Knowledge[ZamboniFacts]) -> Secret | None:
    """Gap g lies before place g of the path, so gaps 0 and N are beyond its ends. Proved links are never cut."""
    assert knowledge.facts is not None
    n, path = transcript.n, np.array(secret) - 1
    gaps = np.setdiff1d(np.arange(n + 1), np.argsort(path)[knowledge.facts.links].max(axis=1))
    colours = lru_cache(KEPT_WORDS)(partial(_colours_along, transcript, path))
    # Queries close in time tend to be alike, so a shuffled order refutes a candidate sooner.
    words = np.random.default_rng(0).permutation(math.ceil(len(transcript) / WORD)).tolist()
    for move in MOVES:
        for cuts in _fitting_cuts(n, gaps, move, colours, words):
            pieces = [secret[start:stop] for start, stop in pairwise(cuts)]
            middle = [molecule for k, turned in move for molecule in pieces[k][:: -1 if turned else 1]]
            rival = (*secret[: cuts[0]], *middle, *secret[cuts[-1] :])
            if rival not in (secret, secret[::-1]):
                return rival
    return None


def _fitting_cuts(
    n: int, gaps: Ints, move: Move, colours: Callable[[int], Ints], words: list[int]
) -> Iterator[list[int]]:
    effort = 0
    for cuts in _candidates(gaps, len(move) + 1):
        for word in words:
            if not len(cuts):
                break
            effort += len(cuts) + EFFORT_PER_WORD
            if effort > MAX_EFFORT:
                cuts = cuts[:8]  # what is left of the budget goes to checking a few to the end
            along = colours(word)
            before = _colour_changes(n, along, [(gap - 1, gap) for gap in cuts.T])
            after = _colour_changes(n, along, _joints(cuts, move))
            cuts = cuts[(before == after).all(axis=0)]
        yield from cuts.tolist()
        if effort > MAX_EFFORT:
            return


def _candidates(gaps: Ints, count: int) -> Iterator[Ints]:
    """Batches of `count` gaps in rising order: every choice, or a random sample where they are too many."""
    rng = np.random.default_rng(0)
    if math.comb(len(gaps), count) <= MAX_CANDIDATES + BATCH:
        every = np.fromiter(chain.from_iterable(combinations(gaps.tolist(), count)), np.int32).reshape(
            -1, count
        )
        yield from np.array_split(every[rng.permutation(len(every))], len(every) // BATCH + 1)
        return
    for _ in range(MAX_CANDIDATES // BATCH):
        cuts = np.sort(rng.choice(gaps, (BATCH, count)))
        yield cuts[np.diff(cuts).all(axis=1)]


def _joints(cuts: Ints, move: Move) -> list[tuple[Ints, Ints]]:
    """The places that become neighbours."""
    tips = [cuts[:, 0] - 1]
    for piece, turned in move:
        tips += [cuts[:, piece], cuts[:, piece + 1] - 1][:: -1 if turned else 1]
    tips.append(cuts[:, -1])
    return list(zip(tips[::2], tips[1::2], strict=True))


def _colour_changes(n: int, colours: Ints, joints: list[tuple[Ints, Ints]]) -> Ints:
    """How many of up to three joints each query cuts, as a word of low bits and a word of high bits."""
    low = high = np.zeros(len(joints[0][0]), np.uint64)
    for one, other in joints:
        inside = (np.minimum(one, other) >= 0) & (np.maximum(one, other) < n)
        differ = (colours.take(one, mode="clip") ^ colours.take(other, mode="clip")) * inside
        low, high = low ^ differ, high | low & differ
    return np.stack([low, high])


def _colours_along(transcript: Transcript, path: Ints, word: int) -> Ints:
    """For each place of the path, its colours in one word of queries."""
    start = word * WORD
    count = min(WORD, len(transcript) - start)
    packed = np.frombuffer(transcript.packed(start, start + count), np.uint8).reshape(count, -1)
    colours = np.zeros((transcript.n, WORD), np.uint8)
    colours[:, :count] = np.unpackbits(packed, axis=1, count=transcript.n).T
    return np.packbits(colours).view(np.uint64).take(path)
