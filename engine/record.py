"""Everything there is to show or save of one run."""

from dataclasses import dataclass, field

from engine.case import Case
from engine.notes import Notes
from engine.transcript import Transcript
from engine.verdict import Outcome

BY_HAND = "me"


@dataclass
class Record:
    case: Case
    player: str  # a solver's name, a program's command line, or BY_HAND; only ever shown, never run
    limit: int | None
    transcript: Transcript
    notes: Notes = field(default_factory=Notes)
    outcome: Outcome | None = None  # None while the run is unfinished
