"""A person as the player: a mistake costs nothing, and moves can be undone."""

from engine.errors import Fault
from engine.judge import Judge, Move, after_marker
from engine.notes import Notes
from engine.record import BY_HAND, Record

BLANK = "_"  # in a draft, a value still to be filled in


class Hand:
    def __init__(self, start: Record, step: int) -> None:
        """Carries on from a step of a run, which is left as it is."""
        self._undone: list[str] = []
        self._rewind(start, step)

    def check(self, typed: str) -> Move:
        """Raises `Fault` if the line could not be played now."""
        if self.record.outcome:
            raise Fault("the run is over; undo the answer to go on")
        problem, text = self.record.case.problem, typed.strip()
        if BLANK in text.split():
            raise Fault(f"fill in each {BLANK} ({text.split().count(BLANK):,} left)")
        if after_marker(text, problem.answer_marker) is not None:
            return self._judge.read(text)
        arguments = after_marker(text, problem.query_marker)
        expanded = problem.expand_shorthand(self.record.case.n, text if arguments is None else arguments)
        return self._judge.read(f"{problem.query_marker} {expanded}")

    def play(self, typed: str) -> None:
        self._make(typed)
        self._undone.clear()

    @property
    def can_undo(self) -> bool:
        return bool(self.record.outcome or len(self.record.transcript))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        record, problem = self.record, self.record.case.problem
        count = len(record.transcript)
        if record.outcome:
            self._undone.append(problem.answer_line(record.outcome.answer or ()))
        else:
            self._undone.append(problem.query_line(record.transcript.query(count)))
        self._rewind(record, count if record.outcome else count - 1)

    def redo(self) -> None:
        self._make(self._undone.pop())

    def _make(self, typed: str) -> None:
        # How a person spelled a line is of no concern to a stricter judge.
        self._judge.make(self.check(typed)._replace(warnings=[]))
        self.record.outcome = self._judge.outcome

    def _rewind(self, record: Record, step: int) -> None:
        self._judge = Judge(record.case, record.limit)
        self._judge.resume(record.transcript.part(0, step))
        kept = record.notes.until(step)
        notes = Notes(kept.reasons, phases=kept.phases, stderr=kept.stderr)
        if step and (record.player != BY_HAND or (notes.phases and notes.phase(step) != "by hand")):
            notes.begin_phase(step + 1, "by hand")
        self.record = Record(record.case, BY_HAND, record.limit, self._judge.transcript, notes)
