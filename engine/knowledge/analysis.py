"""Knowledge for any problem, and what it says of an answer."""

import math
from dataclasses import dataclass

import numpy as np

from engine.errors import Fault
from engine.judge import as_reply
from engine.knowledge.listing import list_secrets
from engine.knowledge.model import MAX_COUNT, Knowledge
from engine.problem import Answer, Secret
from engine.transcript import Transcript
from engine.unloaded import UnloadedProblem
from engine.wording import spaced


def analyse(transcript: Transcript) -> Knowledge:
    """The problem's own deduction, made exact wherever the secrets can be listed."""
    problem, steps = transcript.problem, len(transcript)
    listing = list_secrets(transcript)
    knowledge: Knowledge = problem.deduce(transcript, listing) or Knowledge.nothing(steps)
    if listing is not None:
        knowledge.listing = listing
        knowledge.count = listing.counts(steps)
        knowledge.bits = np.log2(np.maximum(knowledge.count, 1))
        knowledge.exact[:] = True
        knowledge.wasted[1:] = np.diff(knowledge.count) == 0
        return knowledge
    if total := problem.secret_count(transcript.n):
        knowledge.bits[0], knowledge.exact[0] = math.log2(total), True
        knowledge.count[0] = total if total <= MAX_COUNT else 0
        knowledge.bits = np.minimum.accumulate(knowledge.bits)
    settled = knowledge.bits < 1 - 1e-9  # fewer than two secrets is one
    knowledge.bits[settled], knowledge.exact[settled], knowledge.count[settled] = 0, True, 1
    knowledge.wasted[1:] |= settled[:-1]
    return knowledge


def first_contradiction(transcript: Transcript, secret: Secret) -> tuple[int, str] | None:
    """The first step whose reply this secret would not give, and the reply that it would."""
    oracle = transcript.problem.fast_paths.oracle(secret)
    for step, (query, reply) in enumerate(transcript, 1):
        if (other := as_reply(oracle(query))) != reply:
            return step, str(other)
    return None


@dataclass(frozen=True)
class Certainty:
    """Whether the replies leave only the right answer."""

    determined: bool | None  # None where that is not known
    rival: Secret | None = None  # a secret that fits every reply and wants another answer

    def __str__(self) -> str:
        if self.determined is None:
            return "Whether the replies determine the answer is not known."
        if self.determined:
            return "Determined by the replies."
        if self.rival is None:
            return "Lucky: another secret fits every reply too."
        return f"Lucky: this other secret fits every reply too: {spaced(self.rival)}"

    def midway(self) -> str:
        """The same, where no right answer has been given."""
        return str(self).replace("Lucky:", "Not determined:")


def certainty(
    transcript: Transcript, secret: Secret, knowledge: Knowledge, answer: Answer | None = None
) -> Certainty:
    """Of a right answer at the end of the transcript; by default, of the one that the problem would give."""
    problem = transcript.problem
    answer = tuple(problem.answer_for(secret)) if answer is None else answer
    if knowledge.listing is not None:
        others = map(tuple, knowledge.listing.at(len(transcript)).tolist())
        rival = next((other for other in others if not problem.is_correct(other, answer)), None)
        return Certainty(rival is None, rival)
    if knowledge.count[-1] == 1:
        return Certainty(True)
    rival = problem.find_rival(transcript, secret, knowledge)
    if rival and not problem.is_correct(rival, answer) and not first_contradiction(transcript, rival):
        return Certainty(False, rival)
    return Certainty(False if knowledge.exact[-1] and answer == secret else None)


def explain_wrong_answer(transcript: Transcript, secret: Secret, answer: Answer) -> tuple[int | None, str]:
    """The first step that contradicts the answer, if one does, and a sentence on it."""
    problem = transcript.problem
    if isinstance(problem, UnloadedProblem):
        return None, ""
    claimed = tuple(value for value in answer if isinstance(value, int))
    if tuple(problem.answer_for(secret)) != secret or claimed != answer:
        return None, ""  # the answer is not a claim about the whole secret
    try:
        problem.check_secret(transcript.n, claimed)
    except Fault as fault:
        return None, f"The answer is not a possible secret: {fault}."
    found = first_contradiction(transcript, claimed)
    if found is None:
        return None, "The answer fits every reply, so the queries were too few to tell it from the secret."
    step, other = found
    return step, f"It contradicts query {step}: the reply was {transcript.reply(step)}, and would be {other}."
