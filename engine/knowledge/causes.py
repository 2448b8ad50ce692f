"""Which earlier replies had already fixed a wasted one, where the secrets are listed."""

import numpy as np

from engine.knowledge.listing import fitting
from engine.knowledge.model import Knowledge
from engine.transcript import Transcript

MAX_REPLIES = 5_000_000  # secrets × queries, each of which is answered again
MAX_STEPS = 500


def fixing_replies(transcript: Transcript, knowledge: Knowledge) -> dict[int, tuple[int, ...]]:
    """For each wasted step within reach, earlier steps that fix its reply, none of which can be left out."""
    if knowledge.listing is None:
        return {}
    secrets = knowledge.listing.secrets
    wasted = np.flatnonzero(knowledge.wasted[: min(MAX_STEPS, MAX_REPLIES // len(secrets)) + 1]).tolist()
    ruled_out = {}  # by each reply alone, with a bit for each secret
    for step in range(1, max(wasted, default=0) + 1):
        fits = fitting(transcript.problem, secrets, transcript.query(step), transcript.reply(step))
        ruled_out[step] = int.from_bytes(np.packbits(~fits).tobytes())
    return {step: _cover(ruled_out, step) for step in wasted}


def _cover(ruled_out: dict[int, int], step: int) -> tuple[int, ...]:
    """Earlier steps that between them rule out every secret which would have replied otherwise."""
    left = ruled_out[step]
    chosen: list[int] = []
    while left and len(chosen) < step - 1:
        gains = [(ruled_out[earlier] & left).bit_count() for earlier in range(1, step)]
        chosen.append(gains.index(max(gains)) + 1)
        left &= ~ruled_out[chosen[-1]]
    for spare in chosen.copy():
        left = ruled_out[step]
        for other in chosen:
            left &= -1 if other == spare else ~ruled_out[other]
        if not left:
            chosen.remove(spare)
    return tuple(sorted(chosen))
