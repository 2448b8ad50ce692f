"""What the window shows first."""

from dataclasses import dataclass
from pathlib import Path

from engine.case import Case
from engine.dialogue import Dialogue
from engine.experiments.results import Results
from engine.player import Player
from engine.problem import Problem
from engine.record import Record
from gui.scaling.series import Measure


@dataclass
class FirstView:
    """With nothing set, it is the case from last time."""

    problem: Problem | None = None
    case: Case | None = None
    solver: str | None = None
    step: int | None = None
    file: Path | None = None
    record: Record | None = None
    dialogue: Dialogue | None = None
    package: Path | None = None
    results: Results | None = None
    measure: Measure | None = None
    program: Player | None = None
    beside: Player | None = None
