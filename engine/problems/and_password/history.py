"""Replays a transcript through the deduction, and stamps each fact with the step that gives it."""

import math
from array import array

import numpy as np

from engine.knowledge.model import NEVER, Knowledge, Listing
from engine.problems.and_password.deduction import Deduction
from engine.problems.and_password.facts import AndFacts
from engine.problems.and_password.fast_paths import pairs_of
from engine.problems.and_password.value_sets import members
from engine.transcript import Transcript

# The search for Hall sets runs at every step while it stays within this many positions visited...
MATCHING_WORK = 200_000
MATCHING_WORK_PER_STEP = 50  # ...and this many more for each step that teaches something
MAX_STRIKES = 1_000_000  # 12 MB; without the later ones, `candidates` only lists too many
UNIT = 2**40  # bits are summed as whole multiples of 1/UNIT, so that no rounding error builds up


def deduce(transcript: Transcript, listing: Listing | None) -> Knowledge[AndFacts]:
    knowledge = Knowledge[AndFacts].nothing(len(transcript))
    if listing is None:
        _replay(transcript, knowledge)
    else:
        counts = listing.counts(len(transcript))
        knowledge.bits, knowledge.wasted[1:] = np.log2(counts), np.diff(counts) == 0
        knowledge.facts = _exact_facts(transcript.n, listing)
    return knowledge


def _replay(transcript: Transcript, knowledge: Knowledge[AndFacts]) -> None:
    deduction = Deduction(transcript.n)
    history = _History(deduction)
    knowledge.bits[:] = history.bits_left()
    firsts, seconds = (
        array("H", column.astype(np.uint16).tobytes()) for column in (pairs_of(transcript) - 1).T
    )
    allowance = MATCHING_WORK
    for step, (i, j, reply) in enumerate(zip(firsts, seconds, transcript.replies, strict=True), 1):
        if deduction.solved:
            knowledge.bits[step:], knowledge.wasted[step:] = 0, True
            break
        if deduction.foresees(i, j):
            knowledge.wasted[step] = True
        else:
            deduction.record(i, j, int(reply))
            allowance += MATCHING_WORK_PER_STEP
            if deduction.matching_work <= allowance:
                deduction.match()
        if step == len(transcript):
            deduction.conclude()
        if deduction.changed:
            history.stamp(step)
            knowledge.bits[step] = history.bits_left()
    knowledge.bits = np.minimum.accumulate(knowledge.bits)
    knowledge.facts = history.facts()


class _History:
    """Compares each changed row of the deduction with how it last saw it."""

    def __init__(self, deduction: Deduction) -> None:
        n = deduction.n
        self._deduction = deduction
        self._seen = {deduction.pool: (deduction.free, 0, 0)}  # candidates, ones and zeros
        self._one_from = np.full((n + 1, n.bit_length()), NEVER, np.int32)
        self._zero_from = self._one_from.copy()
        self._value_from = np.full(n, NEVER, np.int32)
        self._asked_from = np.full(n, NEVER, np.int32)
        self._reserved_from = np.full(n + 1, NEVER, np.int32)
        self._strikes = array("i")
        # Bregman: at most the product of (k!)^(1/k) permutations fit, for positions with k candidates each.
        self._share = [0] + [math.ceil(UNIT * math.lgamma(k + 1) / math.log(2) / k) for k in range(1, n + 1)]
        self._asked_total = 0

    def bits_left(self) -> float:
        deduction = self._deduction
        pooled = len(deduction.untouched) * self._share[deduction.size[deduction.pool]]
        return (self._asked_total + pooled) / UNIT

    def stamp(self, step: int) -> None:
        deduction = self._deduction
        for row in sorted(deduction.changed):  # the pool last, since a new row starts from how it was
            if row not in self._seen:
                self._leave_pool(row, step)
            self._stamp_row(row, step)
        deduction.changed.clear()

    def facts(self) -> AndFacts:
        deduction = self._deduction
        for table in self._one_from, self._zero_from:
            table[list(deduction.untouched)] = table[deduction.pool]
        value = np.where(self._value_from < NEVER, deduction.ones[:-1], 0).astype(np.int32)
        strikes = np.array(self._strikes, np.int32).reshape(-1, 3)
        strikes = np.ascontiguousarray(strikes[np.argsort(strikes[:, 0])].T)
        one_from, zero_from = self._one_from[:-1], self._zero_from[:-1]
        return AndFacts(
            one_from, zero_from, self._value_from, value, strikes, self._asked_from, self._reserved_from
        )

    def _leave_pool(self, position: int, step: int) -> None:
        pool = self._deduction.pool
        self._seen[position] = self._seen[pool]
        self._asked_from[position] = step
        self._asked_total += self._share[self._seen[pool][0].bit_count()]
        for table in self._one_from, self._zero_from:
            table[position] = table[pool]

    def _stamp_row(self, row: int, step: int) -> None:
        deduction, patterns = self._deduction, self._deduction.patterns
        before, old_ones, old_zeros = self._seen[row]
        now, ones, zeros = self._seen[row] = (
            deduction.candidates[row],
            deduction.ones[row],
            deduction.zeros[row],
        )
        for bit in members(ones ^ old_ones):
            self._one_from[row, bit] = step
        for bit in members(zeros ^ old_zeros):
            self._zero_from[row, bit] = step
        if row == deduction.pool:
            for value in members(before ^ now):
                self._reserved_from[value] = step
            return
        self._asked_total += self._share[deduction.size[row]] - self._share[before.bit_count()]
        if deduction.size[row] == 1:
            self._value_from[row] = step
        elif (struck := (before ^ now) & deduction.free) and len(self._strikes) < 3 * MAX_STRIKES:
            for value in members(struck & patterns.having(ones) & patterns.lacking(zeros)):
                self._strikes.extend((row, value, step))


def _exact_facts(n: int, listing: Listing) -> AndFacts:
    out_from = np.zeros((n, n + 1), np.int32)  # [position, value]: when the last secret with it there goes
    for position in range(n):
        np.maximum.at(out_from[position], listing.secrets[:, position], listing.out_from)
    has_bit = np.arange(n + 1)[:, None] >> np.arange(n.bit_length()) & 1 == 1
    one_from = np.where(has_bit, 0, out_from[:, :, None]).max(axis=1)
    zero_from = np.where(has_bit, out_from[:, :, None], 0).max(axis=1)
    value_from = np.sort(out_from, axis=1)[:, -2]
    value = np.where(value_from < NEVER, out_from.argmax(axis=1), 0).astype(np.int32)
    struck = np.nonzero(out_from < NEVER)
    strikes = np.array([*struck, out_from[struck]], np.int32)
    never = np.full(n + 1, NEVER, np.int32)
    return AndFacts(one_from, zero_from, value_from, value, strikes, never[:n], never)
