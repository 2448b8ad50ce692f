"""A suite that an outside interactor judges: a package, or an interactor given with its tests."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from engine.dialogue import Dialogue
from engine.errors import QueryscopeError
from engine.files.dialogues import save_dialogue
from engine.interactors.building import Source, build, uses_testlib
from engine.interactors.choices import Convention
from engine.interactors.conventions import MAX_PASSES, Interactor
from engine.interactors.match import ProgramMatch
from engine.interactors.package_files import first_numbers, read_statement, start_of
from engine.interactors.suite import Examiner, FileTest, Keeping, Result, Suite, Test
from engine.limits import Limits
from engine.player import Player
from engine.programs.build import SOURCE_SUFFIXES
from engine.programs.sources import is_file, local_files

SHORT_BYTES = 2**18  # a dialogue that is worth keeping though it was accepted

_JUDGE_NAMES = re.compile(r"interactor|testing.?tool|^judge$", re.IGNORECASE)
_JUDGE_WORDS = re.compile(r"\bregisterInteraction\b|exit ?\( ?43 ?\)")


@dataclass(frozen=True)
class OutsideExaminer(Examiner):
    interactor: Interactor
    title: str
    statement: Path | None

    def begin(self, test: FileTest, player: str) -> Dialogue:
        return Dialogue(self.title, player, test.name, start_of(test.input), read_statement(self.statement))

    def run(self, test: Test, player: Player, limits: Limits, keeping: Keeping | None) -> Result:
        assert isinstance(test, FileTest)
        assert player.program is not None
        match, pieces = ProgramMatch(self.interactor, test, player.program, limits), []
        for piece in match.pieces():
            if keeping:
                pieces.append(piece)
        outcome, recorder, file = piece.outcome, match.recorder, None
        assert outcome is not None
        if keeping and (keeping.always or not outcome.accepted or recorder.offset < SHORT_BYTES):
            dialogue, file = self.begin(test, player.name), keeping.file
            while pieces:
                dialogue.extend(pieces.pop(0))
            save_dialogue(dialogue, file)
        return Result(outcome, recorder.counts, piece.score, recorder.opening_number, file)


@dataclass(frozen=True, kw_only=True)
class Contest(Suite):
    judge: Source | tuple[str, ...]
    convention: Convention
    checker: Source | tuple[str, ...] | None = None
    passes: int = 1
    judge_seconds: float | None = None
    root: Path | None = None  # of the package
    statement: Path | None = None

    def build(self) -> OutsideExaminer:
        checker = build(self.checker) if self.checker else None
        interactor = Interactor(build(self.judge), self.convention, checker, self.passes, self.judge_seconds)
        return OutsideExaminer(interactor, self.title, self.statement)

    def files(self) -> list[Path]:
        programs = [Path(each[0]) for each in (self.judge, self.checker) if isinstance(each, tuple)]
        tests = [(test.input, test.answer) for test in self.tests if isinstance(test, FileTest)]
        return programs + [file for pair in tests for file in pair if file]

    def check_outside(self, output: Path) -> None:
        if self.root and output.resolve().is_relative_to(self.root):
            raise QueryscopeError(f"cannot write {output}: nothing is written into the package")


def file_test(
    name: str,
    group: str,
    files: tuple[Path | None, Path | None],
    judge_arguments: Sequence[str] = (),
    program_arguments: Sequence[str] = (),
) -> FileTest:
    """`files` are its input and its answer."""
    given, answer = (file.resolve() if file and file.is_file() else None for file in files)
    return FileTest(
        name, group, first_numbers(given), given, answer, (*judge_arguments,), (*program_arguments,)
    )


def looks_like_interactor(file: Path) -> bool:
    """For a dropped source, which is far more often a solution."""
    if not is_file(file) or file.suffix.lower() not in SOURCE_SUFFIXES:
        return False
    texts = [start_of(each) for each in local_files(file)]
    return bool(_JUDGE_NAMES.search(file.stem) or _JUDGE_WORDS.search(texts[0])) or any(
        "judgemessage.txt" in text for text in texts
    )


def bare_interactor(
    file: Path,
    convention: Convention | None,
    inputs: Sequence[Path] = (),
    answers: Sequence[Path] = (),
    checker: Path | None = None,
    arguments: Sequence[str] = (),
) -> Contest:
    for path in filter(None, (file, checker, *inputs, *answers)):
        if not is_file(path):
            raise QueryscopeError(f"there is no file {path}")
    if convention is None and not uses_testlib(file):
        raise QueryscopeError(
            f"it is not clear how {file.name} is started and gives its verdict: "
            "add --convention testlib, icpc or plain"
        )
    convention = convention or Convention.TESTLIB
    if not inputs and convention is not Convention.PLAIN:
        raise QueryscopeError(
            f"a judge of the {convention} convention needs an input file for each test (--input)"
        )
    if answers and len(answers) != len(inputs):
        raise QueryscopeError("give an answer file for each input file, or none")
    if checker and convention is not Convention.TESTLIB:
        raise QueryscopeError(
            f"only a testlib interactor has a checker, and the {convention} convention has none"
        )
    is_distinct = len({path.name for path in inputs}) == len(inputs)
    tests = {
        (name := path.name if is_distinct else str(path)): file_test(name, "", (path, answer), arguments)
        for path, answer in zip_longest(inputs, answers)
    }
    return Contest(
        title=file.name,
        tests=(*tests.values(),) or (file_test(" ".join(arguments) or "1", "", (None, None), arguments),),
        judge=(str(file.absolute()),),
        convention=convention,
        checker=(str(checker.absolute()),) if checker else None,
        passes=MAX_PASSES if convention is Convention.ICPC else 1,
    )
