"""A run and a cursor. Every view of the Run tab is a function of these two, and nothing here knows Qt."""

from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec.structs import replace as replace_fields

from engine.case import Case
from engine.debugging.difference import Change
from engine.hand import Hand
from engine.knowledge.model import Knowledge
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.record import Record
from engine.solver import Belief, Solver
from engine.transcript import Transcript
from engine.verdict import Outcome, Verdict
from engine.wording import queries
from gui.boards.scene import Scene
from gui.run.jobs import Insight, Part

END = 2**31 - 1


@dataclass(eq=False)
class Session:
    """The cursor is 0 before the first query, k at query k, and one further at the verdict."""

    whole: Record  # of the first case, with the later ones
    player: Player | None  # None for a run that came from a file
    limits: Limits
    wanted: int = 0  # where the cursor goes once the run has got that far
    case_number: int = 1  # of the case in view
    insight: Insight | None = None  # of that case
    running: bool = False
    notice: str = ""  # something wrong that is not a verdict
    is_stalled: bool = False  # its program seems to be waiting for input
    change: Change | None = None  # from the run before, once a program has been run again
    hand: Hand | None = None
    origin: "Session | None" = None  # the run that was taken over
    draft: str = ""
    unsaved: bool = False
    score: str = ""  # par, slips, hints and undos, for the ending
    hides_future: bool = False  # nothing after the cursor is shown
    beside: "Session | None" = None  # another player's run on the same case, which shares the cursor

    @property
    def record(self) -> Record:
        """Of the case in view."""
        return self.whole.later[self.case_number - 2] if self.case_number > 1 else self.whole

    @property
    def cases_begun(self) -> int:
        return len(self.whole.later) + 1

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
    def opening(self) -> str:
        """What the judge says first in this case, in the words that the window uses."""
        text = self.problem.opening(self.case.n)
        is_n = self.problem.has_n and not self.problem.n_is_hidden and text in ("", str(self.case.n))
        return f"N = {self.case.n}" if is_n else text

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
        if self.case_number < self.cases_begun:
            return True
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

    def turn_to(self, case_number: int, wanted: int) -> None:
        if case_number != self.case_number:
            self.case_number, self.insight = case_number, None
        self.wanted = wanted

    def hides_n(self, face_down: bool) -> bool:
        return face_down and self.problem.n_is_hidden

    def next_phase(self, direction: int) -> int:
        starts = [0, *(step for step, _ in self.record.notes.phases), END]
        if direction > 0:
            return min(step for step in starts if step > self.cursor)
        return max((step for step in starts if step < self.cursor), default=0)

    def receive(self, batch: list[Part]) -> None:
        """A cursor that waits for the verdict follows the run into each new case."""
        follows = self.wanted == END and self.case_number == self.cases_begun
        for part in batch:
            if part.number > self.cases_begun:
                case = self.whole.case.later[part.number - 2]
                self.whole.later.append(
                    Record(case, self.whole.player, None, Transcript(case.problem, case.n))
                )
            record = self.whole.last
            record.transcript.extend(part.steps)
            record.notes.extend(part.notes)
            record.limit, record.outcome = part.limit, part.outcome
            if part.adversary:
                secret, record.reply_reasons = part.adversary
                record.case = replace(record.case, secret=secret)
        if follows:
            self.turn_to(self.cases_begun, END)

    def follow_hand(self) -> None:
        """After a move or an undo. What was proved up to the steps that remain still holds."""
        assert self.hand is not None
        self.whole, self.notice = self.hand.whole, ""
        self.turn_to(self.cases_begun, END)
        self.unsaved = self.hand.can_undo and self.record.outcome is None
        if self.insight:
            self.insight = Insight(_cut(self.insight.knowledge, self.count))

    def scene(self, face_down: bool) -> Scene:
        record, step, ending = self.record, self.step, self.ending
        face_down |= record.case.has_adversary and not ending  # until then it has fixed no secret
        belief = (record.notes.belief(self.cursor) or Belief("")) if record.notes.beliefs else None
        return Scene(
            record.transcript,
            0 if face_down and _hides_length(self.problem, record.case.n) else len(record.case.secret),
            None if face_down else record.case.secret,
            step,
            record.transcript.query(step) if step and not ending else None,
            without_secret(ending, self) if ending and face_down else ending,
            self.knowledge,
            belief,
            self.draft if self.takes_moves else None,
            record.notes.drawings.at(self.cursor),
            self.hides_future,
        )


def without_secret(ending: Outcome, session: Session) -> Outcome:
    """The judge's word on a wrong answer says what the right one is."""
    if ending.verdict is not Verdict.WRONG_ANSWER:
        return replace_fields(ending, answer=None)
    return replace_fields(ending, answer=None, message=f"a wrong answer, after {queries(session.count)}")


@lru_cache(maxsize=8)
def _hides_length(problem: Problem, n: int) -> bool:
    return problem.n_is_hidden or problem.length_varies(n)


def _cut(knowledge: Knowledge, step: int) -> Knowledge:
    warning, revealed = knowledge.warning, knowledge.revealed
    return replace(
        knowledge,
        bits=knowledge.bits[: step + 1],
        exact=knowledge.exact[: step + 1],
        count=knowledge.count[: step + 1],
        wasted=knowledge.wasted[: step + 1],
        revealed=None if revealed is None else revealed[revealed[:, 0] <= step],
        warning=warning if warning and warning[0] <= step else None,
    )
