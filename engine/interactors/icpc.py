"""A package in the ICPC format, in its legacy layout or the current one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec

from engine.errors import QueryscopeError
from engine.interactors.building import SCRIPTS, Source
from engine.interactors.choices import Convention
from engine.interactors.contest import Contest, file_test
from engine.interactors.conventions import MAX_PASSES
from engine.interactors.icpc_submissions import Submissions
from engine.interactors.package_files import (
    broken_links,
    entries,
    files_under,
    find_statement,
    read_yaml,
    start_of,
)
from engine.interactors.suite import FileTest
from engine.limits import MAX_SECONDS, PROGRAM_MEGABYTES, Limits
from engine.wording import listed

Seconds = Annotated[float, msgspec.Meta(gt=0, le=MAX_SECONDS)]
Factor = Annotated[float, msgspec.Meta(ge=1, le=1000)]
Word = str | int | float
Words = Word | list[Word] | dict[str, Word] | None


class _Multipliers(msgspec.Struct):
    ac_to_time_limit: Factor | None = None


class _Limits(msgspec.Struct):
    time_limit: Seconds | None = None
    time_multiplier: Factor | None = None
    time_multipliers: _Multipliers | None = None
    memory: Annotated[int, msgspec.Meta(ge=1, le=2**30)] = PROGRAM_MEGABYTES
    validation_time: Seconds | None = None
    validation_passes: Annotated[int, msgspec.Meta(ge=1, le=MAX_PASSES)] = 2


class _Problem(msgspec.Struct):
    problem_format_version: Word = "legacy"
    name: Word | dict[Any, Word] | None = None
    type: str | list[str] | None = None
    validation: str | None = None
    validator_flags: Words = None
    limits: _Limits | None = None
    constants: dict[str, Word | dict[str, Word]] | None = None


class _Settings(msgspec.Struct):
    """Of a group of tests, or of one test."""

    output_validator_flags: Words = None
    output_validator_args: Words = None
    args: Words = None
    grading: str = ""


@dataclass(frozen=True)
class _Inherited:
    flags: tuple[str, ...]  # of the whole problem
    constants: tuple[tuple[str, str], ...]
    judge: tuple[str, ...] = ()
    program: tuple[str, ...] = ()

    def under(self, settings: _Settings) -> "_Inherited":
        given = settings.output_validator_args
        given = settings.output_validator_flags if given is None else given
        judge = self.judge if given is None else self._filled(given)
        program = self.program if settings.args is None else self._filled(settings.args)
        return _Inherited(self.flags, self.constants, judge, program)

    def _filled(self, given: Words) -> tuple[str, ...]:
        words = _words(given)
        for name, value in self.constants:
            words = tuple(word.replace("{{" + name + "}}", value) for word in words)
        return words


def read_icpc(root: Path, name: str) -> Contest:
    problem = read_yaml(root / "problem.yaml", _Problem)
    kinds = {*_words(problem.type), *_words(problem.validation)}
    if "interactive" not in kinds:
        raise QueryscopeError(
            f"{name} is not an interactive problem: its problem.yaml does not say `interactive`"
        )
    is_legacy = str(problem.problem_format_version).startswith("legacy")
    limits, constants, notes = problem.limits or _Limits(), _constants(problem), list[str]()
    judge = Source(_validator(root, name, notes), constants=constants)
    settings = _Inherited(_words(problem.validator_flags), constants).under(
        _group_settings(root / "data", notes)
    )
    tests = [
        test for top in ("sample", "secret") for test in _tests(root, root / "data" / top, settings, notes)
    ]
    if not tests:
        raise QueryscopeError(f"{name} has no tests: there is no .in file under data/sample or data/secret")
    if broken := [link.relative_to(root).as_posix() for link in broken_links(root / "data")]:
        notes.append(f"it lacks the files behind these links, which are left out: {listed(broken)}")
    if entries(root / "static_validator"):
        notes.append("its static validator is not run")
    if entries(root / "include"):
        notes.append("the files under include are added only to its own solutions")
    if kinds & {"scoring", "score"}:
        notes.append("each test has its score, but they are not added up by group")
    factor = limits.time_multiplier or (limits.time_multipliers and limits.time_multipliers.ac_to_time_limit)
    statements = [*entries(root / "statement"), *entries(root / "problem_statement")]
    return Contest(
        title=_title(problem) or _latex_title(statements) or name,
        tests=tuple(tests),
        solutions=Submissions(root, tests, is_legacy, constants).solutions(notes),
        limits=Limits(limits.time_limit or _time_file(root), limits.memory),
        time_factor=factor or (5 if is_legacy else 2),
        notes=tuple(dict.fromkeys(notes)),
        judge=judge,
        convention=Convention.ICPC,
        passes=limits.validation_passes if "multi-pass" in kinds else 1,
        judge_seconds=limits.validation_time,
        root=root,
        statement=find_statement([file for file in statements if file.name.startswith("problem.")]),
    )


def _words(given: Words | list[str]) -> tuple[str, ...]:
    if isinstance(given, dict):
        given = given.get("flags")
    if isinstance(given, list):
        return tuple(map(str, given))
    return () if given is None else tuple(str(given).split())


def _title(problem: _Problem) -> str:
    name = problem.name
    return str((name.get("en") or next(iter(name.values()), "") if isinstance(name, dict) else name) or "")


def _latex_title(statements: list[Path]) -> str:
    """Where the legacy layout usually has it."""
    english = (
        file for file in statements if file.name in ("problem.tex", "problem.en.tex") and file.is_file()
    )
    named = re.search(r"\\problemname\{([^{}\\$]+)\}", start_of(next(english, None)))
    return named[1] if named else ""


def _constants(problem: _Problem) -> tuple[tuple[str, str], ...]:
    return tuple(
        (name, str(value.get("value", "") if isinstance(value, dict) else value))
        for name, value in (problem.constants or {}).items()
    )


def _time_file(root: Path) -> float | None:
    """Where DOMjudge keeps the limit of a legacy package."""
    file = root / ".timelimit"
    try:
        seconds = float(start_of(file, 40)) if file.is_file() and not file.is_symlink() else 0
    except ValueError:
        raise QueryscopeError(f"{file} does not hold a number of seconds") from None
    return seconds if 0 < seconds <= MAX_SECONDS else None


def _validator(root: Path, name: str, notes: list[str]) -> Path:
    """The current layout has one validator as a folder; the legacy one has a folder of validators."""
    if found := entries(folder := root / "output_validator"):
        return found[0] if len(found) == 1 and found[0].is_dir() else folder
    found = entries(folder := root / "output_validators")
    if not found:
        raise QueryscopeError(
            f"{name} has no interactor: output_validator and output_validators are missing or empty"
        )
    folders = [path for path in found if path.is_dir()]
    if not folders or any((folder / script).is_file() for script in SCRIPTS):
        return folder
    if len(folders) > 1:
        notes.append(
            f"of its validators only {folders[0].name} is run, not {listed([each.name for each in folders[1:]])}"
        )
    return folders[0]


def _group_settings(folder: Path, notes: list[str]) -> _Settings:
    current = folder / "test_group.yaml"
    settings = read_yaml(current if current.is_file() else folder / "testdata.yaml", _Settings)
    if settings.grading == "custom":
        notes.append("its custom grader is not run")
    return settings


def _tests(root: Path, top: Path, inherited: _Inherited, notes: list[str]) -> Iterator[FileTest]:
    data, groups = root / "data", {root / "data": inherited}

    def settings_of(folder: Path) -> _Inherited:
        if folder not in groups:
            groups[folder] = settings_of(folder.parent).under(_group_settings(folder, notes))
        return groups[folder]

    inputs = [file.relative_to(data) for file in files_under(top) if file.suffix == ".in"]
    for path in sorted(inputs, key=lambda path: path.with_suffix("").parts):
        file = data / path
        if any(part.endswith(".files") for part in path.parts):
            continue
        if file.with_suffix(".files").is_dir():
            notes.append("the .files folders of its tests are not given to the solutions")
        settings = settings_of(file.parent)
        if (own := file.with_suffix(".yaml")).is_file():
            settings = settings.under(read_yaml(own, _Settings))
        name, files = path.with_suffix("").as_posix(), (file, file.with_suffix(".ans"))
        yield file_test(
            name, path.parent.as_posix(), files, settings.flags + settings.judge, settings.program
        )
