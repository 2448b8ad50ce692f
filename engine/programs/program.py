"""An outside program that is ready to play."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    """Made by `engine.programs.build.prepare`."""

    command: tuple[str, ...]  # its first word is an absolute path
    folder: str  # where it runs, so that relative arguments mean the same in every worker
    fingerprint: str  # changes with the command and with the files that it names
    sources: tuple[Path, ...] = ()  # the main one, then the local files that it uses
    is_debug: bool = False
    is_sanitised: bool = False  # a debug build is not, if the compiler has no sanitisers
    warning: str = ""  # how it falls short of the debug build that was asked for
    is_judged_by_heap: bool = False  # it runs on Java's virtual machine
    passes_overflows: bool = False  # a debug build reports a signed overflow, but goes on
