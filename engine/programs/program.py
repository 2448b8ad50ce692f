"""An outside program that is ready to play."""

from dataclasses import dataclass

from engine.judge import Judge
from engine.limits import Limits
from engine.programs.run import ProgramRun


@dataclass(frozen=True)
class Program:
    """Made by `engine.programs.build.prepare`."""

    name: str  # what the user gave
    command: tuple[str, ...]  # its first word is an absolute path
    folder: str  # where it runs, so that relative arguments mean the same in every worker
    fingerprint: str  # changes with the command and with the files that it names

    def start(self, judge: Judge, limits: Limits) -> ProgramRun:
        return ProgramRun(judge, self, limits)
