"""Each reply is a linear equation mod p, and each independent one removes a factor p."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.knowledge.model import MAX_COUNT, NEVER, Knowledge, Listing
from engine.problem import Secret
from engine.problems.passcode.elimination import combinations_of, eliminate
from engine.problems.passcode.fast_paths import P, matrix_of
from engine.transcript import Transcript


@dataclass(frozen=True)
class PasscodeFacts:
    rank: Ints  # at each step
    fixed_from: Ints  # for each coordinate, a step from which it is fixed, or NEVER
    value: Ints  # for each coordinate, what it is fixed to, or -1
    blind_spot: Ints | None  # a non-zero vector to which every query replies 0; None at full rank


def deduce(transcript: Transcript, listing: Listing | None) -> Knowledge[PasscodeFacts]:
    n, steps = transcript.n, len(transcript)
    found = eliminate(matrix_of(transcript), np.array(transcript.replies, np.int64))
    adds_rank = np.zeros(steps + 1, bool)
    adds_rank[np.array(found.independent, np.intp) + 1] = True
    rank = np.cumsum(adds_rank, dtype=np.int32)

    knowledge = Knowledge[PasscodeFacts].nothing(steps)
    knowledge.bits = (n - rank) * math.log2(P)
    knowledge.exact[:] = True
    for freedom in range(int(math.log(MAX_COUNT, P)) + 1):
        knowledge.count[rank == n - freedom] = P**freedom
    knowledge.wasted[1:] = ~adds_rank[1:]
    knowledge.fixed_by = combinations_of(matrix_of(transcript)) if knowledge.wasted.any() else {}
    knowledge.warning = _warning(n, knowledge)
    value = np.where(found.fixed_from == NEVER, -1, found.value)
    knowledge.facts = PasscodeFacts(rank, found.fixed_from, value, found.blind_spot)
    return knowledge


def find_rival(transcript: Transcript, secret: Secret, knowledge: Knowledge[PasscodeFacts]) -> Secret | None:
    facts = knowledge.facts
    if facts is None or facts.blind_spot is None:
        return None
    return tuple(((np.array(secret) + facts.blind_spot) % P).tolist())


def foresee(transcript: Transcript, query: Ints) -> tuple[str, bool]:
    rows = np.vstack([matrix_of(transcript), query])
    independent = eliminate(rows, np.zeros(len(rows), np.int64)).independent  # rank needs no replies
    if independent[-1:] == [len(transcript)]:
        return f"This query adds rank, making it {len(independent):,} of {transcript.n:,}.", False
    return "This query adds no rank: its reply is already certain.", True


def _warning(n: int, knowledge: Knowledge[PasscodeFacts]) -> tuple[int, str] | None:
    step = int(np.argmax(knowledge.wasted))
    if not 0 < step <= n:  # after N independent queries there is nothing left to lose
        return None
    return step, (
        f"Query {step} adds no rank: its reply follows from the earlier ones, "
        f"so the run can no longer be won for certain within {n:,} queries."
    )
