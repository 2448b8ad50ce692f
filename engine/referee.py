"""The referee of a whole run: a judge for each case in turn, and the record of each. It does no I/O.

The next case opens as soon as one is won, so the run is over just when the judge in hand has an outcome.
"""

from collections.abc import Callable

from msgspec.structs import replace

from engine.case import Case
from engine.judge import Judge
from engine.limits import Limits
from engine.line import NextLine
from engine.opponent import FixedSecret, Opponent
from engine.record import Record, Used
from engine.verdict import Outcome


def fixed_secret(case: Case) -> Opponent:
    return FixedSecret(case.problem, case.secret)


def run_opening(first: Case) -> str:
    """What comes before the first case's own opening."""
    return first.problem.run_opening(len(first.later) + 1, first.n) if first.problem.max_cases > 1 else ""


class Referee:
    def __init__(
        self,
        first: Case,
        player: str,
        limits: Limits,
        *,
        keep: bool = True,
        opponent_of: Callable[[Case], Opponent] = fixed_secret,
    ) -> None:
        """With `keep` off, nothing is stored that grows with the queries."""
        self.judge: Judge  # of the case in hand
        self.record: Record  # of that case
        self.whole: Record  # of the first case, with the later ones
        self.number = 0  # of the case in hand, from 1
        self._cases = first.cases
        self._player, self._limits, self._keep, self._opponent_of = player, limits, keep, opponent_of
        self._shared_limit = limits.shared_limit(first.problem, len(self._cases), first.n)
        self._count = self._spent = 0  # in the cases that are over
        self._warnings: dict[str, str] = {}
        self._begin_case()

    @property
    def opening(self) -> str:
        """Empty where the judge says nothing first."""
        return "\n".join(filter(None, (run_opening(self._cases[0]), self.judge.opening)))

    @property
    def used(self) -> Used:
        return Used(
            self._count + self.judge.count, None if self.judge.cost is None else self._spent + self.judge.cost
        )

    @property
    def has_more_cases(self) -> bool:
        return self.number < len(self._cases)

    @property
    def outcome(self) -> Outcome | None:
        """Of the whole run."""
        outcome, total = self.judge.outcome, len(self._cases)
        if outcome is None or total == 1:
            return outcome
        message = self.naming_case(outcome.message)
        if outcome.accepted:
            message = f"all {total:,} cases are right, after {self.used}"
        self._gather_warnings(outcome)
        return replace(outcome, message=message, warnings=tuple(self._warnings.values()))

    def naming_case(self, message: str) -> str:
        return f"case {self.number:,} of {len(self._cases):,}: {message}" if self._cases[0].later else message

    def hear(self, text: str, more: NextLine | None = None) -> str | None:
        """Like `Judge.hear`, and after a case that is won it opens the next."""
        reply = self.judge.hear(text, more)
        if self.judge.outcome is None or not self.go_on():
            return reply
        return "\n".join(filter(None, (reply, self.judge.opening))) or None

    def go_on(self) -> bool:
        """Begins the next case, if there is one and this one is won."""
        outcome = self.judge.outcome
        if not (outcome and outcome.accepted and self.has_more_cases):
            return False
        self.close_record(outcome)
        self._gather_warnings(outcome)
        self._count, self._spent = self._count + self.judge.count, self._spent + self.judge.spent
        self._begin_case()
        return True

    def close_record(self, outcome: Outcome | None) -> None:
        self.record.case, self.record.outcome = self.judge.case, outcome

    def resume(self, records: list[Record], step: int) -> None:
        """Before any move: takes over cases that have been judged already, the last of them only up to `step`."""
        for saved in records:
            is_last = saved is records[-1]
            until = step if is_last else len(saved.transcript)
            self.judge = Judge(saved.case, saved.limit, opponent=self._opponent_of(saved.case))
            self.judge.resume(saved.transcript.part(0, until) if is_last else saved.transcript)
            self.record.limit, self.record.transcript = saved.limit, self.judge.transcript
            self.record.case, self.record.reply_reasons = saved.case, dict(saved.reply_reasons)
            self.record.notes = saved.notes.until(until) if is_last else saved.notes
            if not is_last:
                self.judge.outcome = saved.outcome
                self.go_on()

    def _begin_case(self) -> None:
        case = self._cases[self.number]
        limit = self._limits.query_limit(case.problem, case.n)
        if limit is not None and self._shared_limit is not None:
            limit = min(limit, self._shared_limit - self._spent)
        self.judge = Judge(case, limit, keep_transcript=self._keep, opponent=self._opponent_of(case))
        self.record = Record(case, self._player, limit, self.judge.transcript)
        self.record.reply_reasons = self.judge.opponent.reasons
        if self.number:
            self.whole.later.append(self.record)
        else:
            self.whole = self.record
        self.number += 1

    def _gather_warnings(self, outcome: Outcome) -> None:
        for warning in outcome.warnings:
            self._warnings.setdefault(warning.partition(": ")[2], f"case {self.number:,}, {warning}")
