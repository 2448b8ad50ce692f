"""A short search for a second permutation that fits every reply. Finding none proves nothing."""

from functools import cache

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import NEVER, Knowledge
from engine.problem import Secret
from engine.problems.and_password.facts import AndFacts
from engine.problems.and_password.fast_paths import pairs_of
from engine.transcript import Transcript

CYCLE_LENGTHS = (2, 3, 4, 8, 64)
MAX_WORK = 200_000  # moves tried and replies checked, for each length


def find_rival(transcript: Transcript, secret: Secret, knowledge: Knowledge[AndFacts]) -> Secret | None:
    facts = knowledge.facts
    assert facts is not None
    unsolved = np.flatnonzero(facts.value_from == NEVER)
    pairs = pairs_of(transcript) - 1
    pairs = np.concatenate([pairs, pairs[:, ::-1]])
    if rival := _unseen_swap(np.array(secret), pairs, unsolved):
        return rival
    search = _CycleSearch(secret, pairs[facts.value_from[pairs[:, 0]] == NEVER], facts, len(transcript))
    for length in CYCLE_LENGTHS:
        if rival := search.run(unsolved.tolist(), length):
            return rival
    return None


def _unseen_swap(secret: Ints, pairs: Ints, unsolved: Ints) -> Secret | None:
    """Two positions can swap if their values differ only in bits that none of their partners has."""
    shown = np.zeros_like(secret)
    np.bitwise_or.at(shown, pairs[:, 0], secret[pairs[:, 1]])
    values, shown = secret[unsolved], shown[unsolved]
    for k in range(1, len(unsolved)):
        twins = np.flatnonzero((values[:k] ^ values[k]) & (shown[:k] | shown[k]) == 0)
        if len(twins):
            rival = secret.copy()
            rival[unsolved[[k, twins[0]]]] = values[[twins[0], k]]
            return tuple(rival.tolist())
    return None


class _CycleSearch:
    """A position takes another's value, that one takes a third's, and so on until one takes the first's."""

    def __init__(self, secret: Secret, pairs: Ints, facts: AndFacts, step: int) -> None:
        self._secret = secret
        self._holder = {value: position for position, value in enumerate(secret)}
        self._candidates = cache(lambda position: facts.candidates(position, step))
        self._pairs = pairs[np.argsort(pairs[:, 0])]
        self._first = np.searchsorted(self._pairs[:, 0], np.arange(len(secret) + 1))
        self._partners = cache(self._find_partners)
        self._moved: dict[int, int] = {}
        self._work = 0

    def run(self, starts: list[int], length: int) -> Secret | None:
        self._work = 0
        if any(self._work < MAX_WORK and self._move(start, start, length) for start in starts):
            return tuple(self._moved.get(position, value) for position, value in enumerate(self._secret))
        return None

    def _move(self, position: int, start: int, moves_left: int) -> bool:
        candidates = self._candidates(position)
        if moves_left == 1:
            candidates = candidates[candidates == self._secret[start]]
        for value in candidates.tolist():
            self._work += 1
            if self._work > MAX_WORK:
                break
            evicted = self._holder[value]
            if evicted == position or (evicted in self._moved and evicted != start):
                continue
            self._moved[position] = value
            if self._fits(position, unsettled=None if evicted == start else evicted) and (
                evicted == start or self._move(evicted, start, moves_left - 1)
            ):
                return True
            del self._moved[position]
        return False

    def _fits(self, position: int, unsettled: int | None) -> bool:
        secret, moved, partners = self._secret, self._moved, self._partners(position)
        self._work += len(partners)
        return all(
            moved[position] & moved.get(other, secret[other]) == secret[position] & secret[other]
            for other in partners
            if other != unsettled
        )

    def _find_partners(self, position: int) -> set[int]:
        return set(self._pairs[self._first[position] : self._first[position + 1], 1].tolist())
