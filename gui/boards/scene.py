"""All that a board is told. Face down, the secret is simply not in it."""

from dataclasses import dataclass
from typing import Generic

import numpy as np

from engine.arrays import Ints
from engine.drawings import Drawing
from engine.grammar import answer_in
from engine.knowledge.model import Facts, Knowledge
from engine.problem import Answer, Problem, Query, Reply, Secret
from engine.solver import Belief
from engine.transcript import Transcript
from engine.verdict import Outcome


@dataclass(frozen=True)
class Scene(Generic[Facts]):
    transcript: Transcript
    length: int  # of the secret; face down, 0 if that is part of what is hidden
    secret: Secret | None
    step: int
    query: Query | None  # None before the first query, and at the end
    ending: Outcome | None  # only at the end; face down, without its answer
    knowledge: Knowledge[Facts] | None  # it may lag behind the transcript
    belief: Belief | None  # its caption is empty if the solver has beliefs, but none yet
    draft: str | None  # what is typed so far; None unless a person is playing
    drawing: Drawing | None = None  # None if the player draws nothing in the whole run
    hides_future: bool = False  # nothing may show what comes after this step

    @property
    def problem(self) -> Problem:
        return self.transcript.problem

    @property
    def n(self) -> int:
        return self.transcript.n

    @property
    def reply(self) -> Reply:
        return self.transcript.reply(self.step)

    @property
    def answer(self) -> Answer | None:
        return self.ending.answer if self.ending else None

    @property
    def facts(self) -> Facts | None:
        return self.knowledge.facts if self.knowledge else None

    @property
    def known_step(self) -> int:
        return min(self.step, self.knowledge.steps) if self.knowledge else 0

    def gained(self, holds_from: Ints) -> list[int]:
        """The rows that have a fact which the current query proved."""
        if self.query is None or self.known_step < self.step:
            return []
        new = holds_from == self.step
        rows: list[int] = np.flatnonzero(new if new.ndim == 1 else new.any(axis=1)).tolist()
        return rows

    def known_note(self, note: str) -> str:
        lagging = self.step > (self.knowledge.steps if self.knowledge else 0)
        return "working it out…" if lagging else note

    @property
    def drafted_answer(self) -> list[str] | None:
        words = (
            answer_in(self.problem, self.draft.strip(), len(self.transcript))
            if self.draft is not None
            else None
        )
        return None if words is None else words.replace(",", " ").split()

    @property
    def drafted_query(self) -> str | None:
        """Its arguments, as typed."""
        if self.draft is None or self.drafted_answer is not None:
            return None
        return self.draft.strip().partition("\n")[0].removeprefix(self.problem.query_marker).strip()
