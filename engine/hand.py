"""A person as the player: a mistake costs nothing, and moves can be undone."""

from dataclasses import replace

from engine.errors import Fault
from engine.grammar import Move, after_marker, answer_in
from engine.limits import Limits
from engine.line import NextLine
from engine.notes import Notes
from engine.problem import Secret
from engine.record import BY_HAND, Record
from engine.referee import Referee

BLANK = "_"  # in a draft, a value still to be filled in


class Hand:
    def __init__(self, start: Record, step: int, case_number: int = 1, limits: Limits | None = None) -> None:
        """Carries on from a step of a run, which is left as it is. `limits` are for the cases still to come."""
        self._limits = limits or Limits()
        self._undone: list[tuple[str, Record]] = []  # each move, and the record that it was taken from
        self._rewind(start.records[:case_number], step)

    @property
    def record(self) -> Record:
        """Of the case in hand."""
        return self._referee.record

    @property
    def whole(self) -> Record:
        return self._referee.whole

    def check(self, typed: str, more: NextLine | None = None) -> Move:
        """Raises `Fault` if the move could not be played now."""
        if self.record.outcome:
            raise Fault("the run is over; undo the answer to go on")
        judge, problem, text = self._referee.judge, self.record.case.problem, typed.strip()
        if BLANK in text.split():
            raise Fault(f"fill in each {BLANK} ({text.split().count(BLANK):,} left)")
        if answer_in(problem, text, judge.count) is None:
            arguments = after_marker(text, problem.query_marker)
            expanded = problem.expand_shorthand(self.record.case.n, text if arguments is None else arguments)
            text = f"{problem.query_marker} {expanded}"
        return judge.read(text, more)

    def play(self, typed: str, more: NextLine | None = None) -> None:
        self._make(typed, more)
        self._undone.clear()

    def change_secret(self, secret: Secret, reason: str) -> None:
        """How the adversary plays: before a move, it picks a secret that fits every reply so far."""
        record, count = self.record, len(self.record.transcript)
        record.case = replace(record.case, secret=secret)
        record.reply_reasons = {step: why for step, why in record.reply_reasons.items() if step <= count}
        if reason:
            record.reply_reasons[count + 1] = reason
        self._rewind(self.whole.records, count)

    @property
    def can_undo(self) -> bool:
        return bool(self.record.outcome or len(self.record.transcript) or self.whole.later)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        records = self.whole.records
        self.whole.undos += 1
        if not (self.record.outcome or len(self.record.transcript)):
            records.pop()
        record, count = records[-1], len(records[-1].transcript)
        answer = record.outcome.answer if record.outcome else None
        line = record.transcript.line(count) if answer is None else record.case.problem.answer_line(answer)
        self._undone.append((line, record))
        self._rewind(records, count - (answer is None))

    def redo(self) -> None:
        line, before = self._undone.pop()
        if before.case.has_adversary:  # a later case has begun anew, with the secret that was first drawn
            self.change_secret(
                before.case.secret, before.reply_reasons.get(len(self.record.transcript) + 1, "")
            )
        self._make(line)

    def _make(self, typed: str, more: NextLine | None = None) -> None:
        # How a person spelled a line is of no concern to a stricter judge.
        self._referee.judge.make(self.check(typed, more)._replace(warnings=[]))
        if not self._referee.go_on():
            self._referee.close_record(self._referee.outcome)

    def _rewind(self, records: list[Record], step: int) -> None:
        self._referee = Referee(records[0].case, BY_HAND, self._limits)
        self._referee.resume(records, step)
        self.whole.hints, self.whole.undos = records[0].hints, records[0].undos
        kept = self.record.notes
        notes = self.record.notes = Notes(kept.reasons, phases=kept.phases, stderr=kept.stderr)
        if step and (records[-1].player != BY_HAND or (notes.phases and notes.phase(step) != "by hand")):
            notes.begin_phase(step + 1, "by hand")
