"""Knowledge for any problem, and what it says of an answer."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault
from engine.knowledge.listing import as_rows, check_listed, list_secrets
from engine.knowledge.model import MAX_COUNT, Knowledge
from engine.knowledge.stated import facts_of
from engine.opponent import FixedSecret, as_reply
from engine.problem import Answer, Secret
from engine.shapes import Graph
from engine.transcript import Transcript
from engine.wording import clipped


def analyse(transcript: Transcript) -> Knowledge:
    """The problem's own deduction, made exact wherever the secrets can be listed."""
    problem, steps = transcript.problem, len(transcript)
    listing = list_secrets(transcript)
    knowledge: Knowledge = problem.deduce(transcript, listing) or Knowledge.nothing(steps)
    knowledge.revealed = _revealed(transcript) if problem.defines("reveals") else None
    if listing is None:
        _complete_bounds(knowledge, transcript)
    else:
        knowledge.listing = listing
        knowledge.count = listing.counts(steps)
        knowledge.bits = np.log2(knowledge.count)
        knowledge.exact[:] = True
        knowledge.wasted[1:] = np.diff(knowledge.count) == 0
    if problem.has_state:  # a query whose reply is certain may still be a needed move
        knowledge.wasted[:] = False
    if steps and problem.wins(transcript.reply(steps)):
        knowledge.wasted[steps] = False
    return knowledge


def _complete_bounds(knowledge: Knowledge, transcript: Transcript) -> None:
    problem, n = transcript.problem, transcript.n
    if not problem.n_is_hidden and (total := problem.secret_count(n)):
        knowledge.bits[0], knowledge.exact[0] = math.log2(total), True
        knowledge.count[0] = total if total <= MAX_COUNT else 0
        knowledge.bits = np.fmin.accumulate(knowledge.bits)
    revealed = knowledge.revealed
    if (
        revealed is not None
        and not problem.n_is_hidden
        and 0 < len(revealed) == problem.secret_shape.facts_in(n)
    ):
        knowledge.bits[revealed[-1, 0] :] = 0
    settled = knowledge.bits < 1 - 1e-9  # fewer than two secrets is one
    knowledge.bits[settled], knowledge.exact[settled], knowledge.count[settled] = 0, True, 1
    knowledge.wasted[1:] |= settled[:-1]


def _revealed(transcript: Transcript) -> Ints:
    problem = transcript.problem
    steps: dict[tuple[int, int], int] = {}
    is_edge = isinstance(problem.secret_shape, Graph)
    for step, (query, reply) in enumerate(transcript, 1):
        for a, b in facts_of(problem, query, reply):
            steps.setdefault((min(a, b), max(a, b)) if is_edge else (a, b), step)
    return (
        as_rows((step, *fact) for fact, step in steps.items()).reshape(-1, 3)
        if steps
        else np.zeros((0, 3), int)
    )


def first_contradiction(transcript: Transcript, secret: Secret) -> tuple[int, str] | None:
    """The first step whose reply this secret would not give, and the reply that it would."""
    opponent = FixedSecret(transcript.problem, secret)
    for step, (query, reply) in enumerate(transcript, 1):
        if (other := as_reply(opponent.reply(query))) != reply:
            return step, str(other)
    return None


@dataclass(frozen=True)
class Certainty:
    """Whether the replies leave only the right answer."""

    determined: bool | None  # None where that is not known
    rival: Secret | None = None  # a secret that fits every reply and wants another answer
    rival_text: str = ""

    def __str__(self) -> str:
        if self.determined is None:
            return "Whether the replies determine the answer is not known."
        if self.determined:
            return "Determined by the replies."
        if self.rival is None:
            return "Lucky: another secret fits every reply too."
        return f"Lucky: this other secret fits every reply too: {self.rival_text}"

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
        fitting = knowledge.listing.at(len(transcript))
        check_listed(problem, transcript.n, fitting, secret)
        others = map(tuple, fitting.tolist())
        rival = next((other for other in others if not problem.is_correct(other, answer)), None)
        return (
            Certainty(True) if rival is None else Certainty(False, rival, problem.secret_shape.brief(rival))
        )
    if knowledge.count[-1] == 1:
        return Certainty(True)
    rival = problem.find_rival(transcript, secret, knowledge)
    if rival and not problem.is_correct(rival, answer) and not first_contradiction(transcript, rival):
        return Certainty(False, rival, problem.secret_shape.brief(rival))
    names_secret = problem.secret_shape.claimed(answer) == secret
    return Certainty(False if knowledge.exact[-1] and names_secret else None)


def explain_wrong_answer(transcript: Transcript, secret: Secret, answer: Answer) -> tuple[int | None, str]:
    """The first step that contradicts the answer, if one does, and a sentence on it."""
    problem = transcript.problem
    shape = problem.secret_shape
    claimed = shape.claimed(answer)
    if claimed is None or tuple(problem.answer_for(secret)) != shape.answer(secret):
        return None, ""  # the answer is not a claim about the whole secret
    try:
        problem.check_shape_and_secret(transcript.n, claimed)
    except Fault as fault:
        return None, f"The answer is not a possible secret: {fault}."
    found = first_contradiction(transcript, claimed)
    if found is None:
        return None, "The answer fits every reply, so the queries were too few to tell it from the secret."
    step, other = found
    was, would_be = (clipped(str(reply).replace("\n", " / ")) for reply in (transcript.reply(step), other))
    return step, f"It contradicts query {step}: the reply was {was}, and would be {would_be}."
