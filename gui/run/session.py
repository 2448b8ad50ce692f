"""A run and a cursor. Every view of the Run tab is a function of these two, and nothing here knows Qt."""

from dataclasses import dataclass, replace

from msgspec.structs import replace as replace_fields

from engine.case import Case
from engine.hand import Hand
from engine.knowledge.model import Knowledge
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.record import Record
from engine.solver import Belief, Solver
from engine.unloaded import UnloadedProblem
from engine.verdict import Outcome
from gui.boards.scene import Scene
from gui.run.jobs import Batch, Insight

END = 2**31 - 1


@dataclass(eq=False)
class Session:
    """The cursor is 0 before the first query, k at query k, and one further at the verdict."""

    record: Record
    player: Player | None  # None for a run that came from a file
    limits: Limits
    wanted: int = 0  # where the cursor goes once the run has got that far
    insight: Insight | None = None
    running: bool = False
    notice: str = ""  # something wrong that is not a verdict
    hand: Hand | None = None
    origin: "Session | None" = None  # the run that was taken over
    draft: str = ""
    unsaved: bool = False
    hides_future: bool = False  # nothing after the cursor is shown
    beside: "Session | None" = None  # another player's run on the same case, which shares the cursor

    @property
    def case(self) -> Case:
        return self.record.case

    @property
    def problem(self) -> Problem:
        return self.record.case.problem

    @property
    def solver(self) -> Solver | None:
        """The solver that played, if one did and it is still there."""
        is_program = self.player and self.player.is_program
        return None if is_program else self.problem.solvers.get(self.record.player)

    @property
    def has_rules(self) -> bool:
        return not isinstance(self.problem, UnloadedProblem)

    @property
    def count(self) -> int:
        return len(self.record.transcript)

    @property
    def last(self) -> int:
        return self.count + (self.record.outcome is not None)

    @property
    def cursor(self) -> int:
        return min(self.wanted, self.last)

    @property
    def shown_last(self) -> int:
        return self.cursor if self.hides_future else self.last

    @property
    def furthest(self) -> int:
        """That the shared cursor can go. It waits for a person who is still playing."""
        return max(self.last, self.beside.last if self.beside and not self.takes_moves else 0)

    @property
    def shared_cursor(self) -> int:
        return min(self.wanted, self.furthest)

    @property
    def step(self) -> int:
        return min(self.wanted, self.count)

    @property
    def ending(self) -> Outcome | None:
        """The outcome, if the cursor is on it."""
        return self.record.outcome if self.wanted > self.count else None

    @property
    def can_advance(self) -> bool:
        return self.running or bool(self.beside and self.beside.running) or self.wanted < self.furthest

    @property
    def takes_moves(self) -> bool:
        return self.hand is not None and self.record.outcome is None

    @property
    def knowledge(self) -> Knowledge | None:
        return self.insight.knowledge if self.insight else None

    def knowledge_at(self, step: int) -> Knowledge | None:
        """The knowledge, if it reaches this step."""
        knowledge = self.knowledge
        return knowledge if knowledge and step <= knowledge.steps else None

    @property
    def warning(self) -> str:
        warning = self.knowledge and self.knowledge.warning
        return warning[1] if warning and warning[0] <= self.step else ""

    def next_phase(self, direction: int) -> int:
        starts = [0, *(step for step, _ in self.record.notes.phases), END]
        if direction > 0:
            return min(step for step in starts if step > self.cursor)
        return max((step for step in starts if step < self.cursor), default=0)

    def receive(self, batch: Batch) -> None:
        self.record.transcript.extend(batch.steps)
        self.record.notes.extend(batch.notes)
        self.record.outcome = batch.outcome

    def follow_hand(self) -> None:
        """After a move or an undo. What was proved up to the steps that remain still holds."""
        assert self.hand is not None
        self.record, self.wanted = self.hand.record, END
        self.unsaved = self.hand.can_undo
        if self.insight:
            self.insight = Insight(_cut(self.insight.knowledge, self.count))

    def scene(self, face_down: bool) -> Scene:
        record, step, ending = self.record, self.step, self.ending
        belief = (record.notes.belief(self.cursor) or Belief("")) if record.notes.beliefs else None
        return Scene(
            record.transcript,
            len(record.case.secret),
            None if face_down else record.case.secret,
            step,
            record.transcript.query(step) if step and not ending else None,
            replace_fields(ending, answer=None) if ending and face_down else ending,
            self.knowledge,
            belief,
            self.draft if self.takes_moves else None,
            record.notes.drawings.at(self.cursor),
            self.hides_future,
        )


def _cut(knowledge: Knowledge, step: int) -> Knowledge:
    warning = knowledge.warning
    return replace(
        knowledge,
        bits=knowledge.bits[: step + 1],
        exact=knowledge.exact[: step + 1],
        count=knowledge.count[: step + 1],
        wasted=knowledge.wasted[: step + 1],
        warning=warning if warning and warning[0] <= step else None,
    )
