"""A run advances a player through the judge, exactly one query per step."""

from abc import ABC, abstractmethod
from typing import Self

from engine.judge import Judge
from engine.notes import Notes
from engine.record import Record
from engine.verdict import Outcome


class Run(ABC):
    """Use it in a `with` block, which lets go of the player however the run ends."""

    def __init__(self, judge: Judge, player: str) -> None:
        self.judge = judge
        self.player = player
        self.notes = Notes()
        self.outcome: Outcome | None = None  # the judge's, completed with what only the run can see

    @abstractmethod
    def step(self) -> bool:
        """Has one more query answered and returns True, or sets `outcome` and returns False."""

    @abstractmethod
    def close(self) -> None: ...

    def finish(self) -> Outcome:
        while self.step():
            pass
        assert self.outcome is not None
        return self.outcome

    @property
    def record(self) -> Record:
        judge = self.judge
        return Record(judge.case, self.player, judge.limit, judge.transcript, self.notes, self.outcome)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
