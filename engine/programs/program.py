"""An outside program that is ready to play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Program:
    """Made by `engine.programs.build.prepare`."""

    command: tuple[str, ...]  # its first word is an absolute path
    folder: str  # where it runs, so that relative arguments mean the same in every worker
    fingerprint: str  # changes with the command and with the files that it names
