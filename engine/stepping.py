"""A run advances a player through the referee, one move per step."""

from abc import ABC, abstractmethod
from typing import Self

from engine.judge import Judge
from engine.notes import Notes
from engine.record import Record
from engine.referee import Referee
from engine.verdict import Outcome


class Run(ABC):
    """Use it in a `with` block, which lets go of the player however the run ends."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.outcome: Outcome | None = None  # the referee's, completed with what only the run can see

    @abstractmethod
    def step(self) -> bool:
        """Has one more query answered or case won and returns True, or sets `outcome` and returns False."""

    @abstractmethod
    def close(self) -> None: ...

    def finish(self) -> Outcome:
        while self.step():
            pass
        assert self.outcome is not None
        return self.outcome

    @property
    def record(self) -> Record:
        """Of the first case, with the later ones."""
        return self.referee.whole

    @property
    def judge(self) -> Judge:
        """Of the case in hand."""
        return self.referee.judge

    @property
    def notes(self) -> Notes:
        """Of the case in hand."""
        return self.referee.record.notes

    def _end_with(self, outcome: Outcome) -> None:
        self.outcome = outcome
        self.referee.close_record(outcome)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
