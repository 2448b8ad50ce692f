"""Everything there is to show or save of one case of a run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.case import Case
from engine.notes import Notes
from engine.transcript import Transcript
from engine.verdict import Outcome
from engine.wording import spending

BY_HAND = "me"


class Used(NamedTuple):
    """By all the cases of a run."""

    queries: int
    cost: int | None  # None unless the problem's queries have one

    def __str__(self) -> str:
        return spending(*self)


@dataclass
class Record:
    case: Case
    player: str  # a solver's name, a program's command line, or BY_HAND; only ever shown, never run
    limit: int | None
    transcript: Transcript
    notes: Notes = field(default_factory=Notes)
    outcome: Outcome | None = None  # None while the run is unfinished
    later: list["Record"] = field(default_factory=list)  # on the first of T cases, the others that were begun
    reply_reasons: dict[int, str] = field(default_factory=dict)  # by step, why the adversary chose a reply
    hints: int = 0  # that a person took, in all cases
    undos: int = 0

    @property
    def records(self) -> list["Record"]:
        return [self, *self.later]

    @property
    def last(self) -> "Record":
        """Its outcome is that of the whole run."""
        return self.later[-1] if self.later else self

    @property
    def used(self) -> Used:
        """As far as the transcripts were kept."""
        kept = [record.transcript for record in self.records]
        cost = sum(each.spent(len(each)) for each in kept) if self.case.problem.has_cost else None
        return Used(sum(map(len, kept)), cost)
