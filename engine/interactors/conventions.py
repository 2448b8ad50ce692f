"""How each kind of interactor is started, and how it says what it decided."""

import math
import os
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.errors import QueryscopeError
from engine.interactors.choices import Convention
from engine.interactors.processes import called, run_to_end
from engine.programs.messages import ending
from engine.programs.program import Program
from engine.verdict import Verdict
from engine.wording import clipped, counted, quoted

MAX_PASSES = 100
MESSAGE_BYTES = 4000

_POINTS = re.compile(r"^(?:points |partially correct \()([^\s)]+)", re.MULTILINE)
_UNCAUGHT = re.compile(r"^Traceback \(most recent call last\)|^Exception in thread ", re.MULTILINE)
# A plain judge may reject by raising an exception, but nothing that a program writes causes these.
_OWN_MISTAKE = re.compile(
    r"^(Syntax|Indentation|Name|UnboundLocal|Import|ModuleNotFound|FileNotFound|Attribute)Error\b.*\s*\Z",
    re.MULTILINE,
)
_TESTLIB_REJECTIONS = {
    1: Verdict.WRONG_ANSWER,
    2: Verdict.INVALID_OUTPUT,
    4: Verdict.INVALID_OUTPUT,
    8: Verdict.INVALID_OUTPUT,
}


@dataclass(frozen=True)
class Interactor:
    """A judge that is built and ready."""

    program: Program
    convention: Convention
    checker: Program | None = None
    passes: int = MAX_PASSES  # ICPC: the most that it may ask for; testlib: how many there are
    seconds: float | None = None  # of its own time, where a package states it


class Ruling(NamedTuple):
    verdict: Verdict
    message: str
    score: float | None = None
    again: bool = False  # another pass follows


class Calls(ABC):
    """The interactor's passes over one test, with their files in `scratch`."""

    def __init__(
        self, interactor: Interactor, files: tuple[Path | None, Path | None], scratch: Path, seconds: float
    ) -> None:
        self._interactor, self._scratch, self._seconds = interactor, scratch, seconds
        self._input, self._answer = files
        self._first_input = self._input
        self._pass = 1

    @abstractmethod
    def arguments(self, extra: tuple[str, ...]) -> list[str]: ...

    @abstractmethod
    def ruling(self, status: int, stderr: str) -> Ruling: ...

    def _or_empty(self, file: Path | None) -> str:
        if file is None:
            (file := self._scratch / "empty").touch()
        return str(file)

    def _next_pass_on(self, file: Path) -> None:
        self._pass += 1
        self._input = file.replace(self._scratch / f"pass-{self._pass}.in")


class _Plain(Calls):
    def arguments(self, extra: tuple[str, ...]) -> list[str]:
        return [*extra, str(self._input)] if self._input else [*extra]

    def ruling(self, status: int, stderr: str) -> Ruling:
        if status == 0:
            return _decided(Verdict.ACCEPTED, stderr)
        if not 0 < status < 256 or _OWN_MISTAKE.search(stderr):
            return _failed(f"the judge {ending(status)}", stderr)
        return _decided(Verdict.WRONG_ANSWER, stderr)


class _Icpc(Calls):
    def arguments(self, extra: tuple[str, ...]) -> list[str]:
        self._feedback = self._scratch / "feedback"
        self._feedback.mkdir(exist_ok=True)
        return [
            self._or_empty(self._input),
            self._or_empty(self._answer),
            f"{self._feedback}{os.sep}",
            *extra,
        ]

    def ruling(self, status: int, stderr: str) -> Ruling:
        said = "\n".join(filter(None, map(self._read, ("teammessage.txt", "judgemessage.txt"))))
        if status == 43:
            return _decided(Verdict.WRONG_ANSWER, said or stderr)
        if status != 42:
            rule = ", where an ICPC validator exits with 42 or 43" if status >= 0 else ""
            said = "\n".join(filter(None, [said, self._read("judgeerror.txt"), stderr]))
            return _failed(f"the judge {ending(status)}{rule}", said)
        if (following := self._feedback / "nextpass.in").is_file():
            if self._pass >= self._interactor.passes:
                return _failed(f"the judge asked for more than {counted(self._pass, 'pass', 'passes')}", said)
            self._next_pass_on(following)
            return Ruling(Verdict.ACCEPTED, said, again=True)
        score = self._read("score.txt") or self._read("score_multiplier.txt")
        return _scored(score, said) if score else _decided(Verdict.ACCEPTED, said)

    def _read(self, name: str) -> str:
        """The end of a feedback file, since a validator adds to it as it goes."""
        if not (path := self._feedback / name).is_file():
            return ""
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - MESSAGE_BYTES))
            return file.read(MESSAGE_BYTES).decode(errors="replace").strip()


class _Testlib(Calls):
    def arguments(self, extra: tuple[str, ...]) -> list[str]:
        self._output = self._scratch / "output"
        self._output.touch()
        answer = [str(self._answer)] if self._answer else []
        return [self._or_empty(self._input), str(self._output), *answer, *extra]

    def ruling(self, status: int, stderr: str) -> Ruling:
        ruling, checker = self._read("judge", status, stderr), self._interactor.checker
        if status == 0 and self._pass < self._interactor.passes:
            self._next_pass_on(self._output)
            return ruling._replace(again=True)
        if status != 0 or checker is None:
            return ruling
        files = self._or_empty(self._first_input), str(self._output), self._or_empty(self._answer)
        try:
            checked, said = run_to_end(called(checker, files, self._scratch / "checker"), self._seconds)
        except QueryscopeError as error:
            return _failed(f"the checker failed: {error}", "")
        return ruling if checked == 0 and not said.strip() else self._read("checker", checked, said)

    def _read(self, who: str, status: int, said: str) -> Ruling:
        if (
            status >= 0
            and (points := _POINTS.search(said))
            and (status == 7 or points[0].endswith(f"({status}"))
        ):
            return _scored(points[1], said)
        if status in (0, 7):
            return _decided(Verdict.ACCEPTED, said)
        if status in _TESTLIB_REJECTIONS and not _UNCAUGHT.search(said):
            return _decided(_TESTLIB_REJECTIONS[status], said)
        return _failed(f"the {who} {'reported its own failure' if status == 3 else ending(status)}", said)


CALLS: dict[Convention, type[Calls]] = {
    Convention.PLAIN: _Plain,
    Convention.ICPC: _Icpc,
    Convention.TESTLIB: _Testlib,
}


def _decided(verdict: Verdict, said: str) -> Ruling:
    """A judge gives its reason last, and a message is known by its first line."""
    *before, reason = said.strip().splitlines() or [""]
    silent = f"the judge {'accepted' if verdict is Verdict.ACCEPTED else 'rejected'} it with no message"
    earlier = "\n".join(["", "Before that, the judge wrote:", *before]) if before else ""
    return Ruling(verdict, (clipped(reason, 1000) or silent) + earlier)


def _failed(what: str, said: str) -> Ruling:
    return Ruling(Verdict.JUDGE_ERROR, f"{what}; it wrote:\n{said.strip()}" if said.strip() else what)


def _scored(text: str, said: str) -> Ruling:
    try:
        score = float(text)
    except ValueError:
        score = math.nan
    if not math.isfinite(score):
        return _failed(f"the judge gave the score {quoted(text)}, which is not a number", said)
    return _decided(Verdict.ACCEPTED, said)._replace(score=score)
