"""A package from Polygon, which its problem.xml describes."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element

from engine.errors import QueryscopeError
from engine.interactors.building import Source
from engine.interactors.choices import Convention
from engine.interactors.contest import Contest, file_test
from engine.interactors.conventions import MAX_PASSES
from engine.interactors.expectations import (
    ACCEPTED,
    ANY,
    CRASHED,
    REJECTED,
    SLOW,
    WRONG,
    Expectation,
    Rule,
    expecting,
)
from engine.interactors.package_files import MAX_FILES, find_statement, inside, read_xml
from engine.interactors.suite import FileTest, Solution
from engine.limits import MAX_SECONDS, PROGRAM_MEGABYTES, Limits
from engine.verdict import Verdict
from engine.wording import listed, quoted

_MEMORY = frozenset({Verdict.MEMORY_LIMIT})
_TAGS = {
    "main": Expectation(Verdict.ACCEPTED),
    "accepted": Expectation(Verdict.ACCEPTED),
    "rejected": expecting("rejected", REJECTED),
    "wrong-answer": expecting(Verdict.WRONG_ANSWER, WRONG),
    "presentation-error": expecting(Verdict.INVALID_OUTPUT, frozenset({Verdict.INVALID_OUTPUT})),
    "time-limit-exceeded": expecting(Verdict.TIME_LIMIT, SLOW),
    "memory-limit-exceeded": expecting(Verdict.MEMORY_LIMIT, _MEMORY),
    "runtime-error": expecting(Verdict.RUNTIME_ERROR, CRASHED),
    "time-limit-exceeded-or-accepted": Expectation("time-limit-or-accepted", (Rule(ACCEPTED | SLOW),)),
    "time-limit-exceeded-or-memory-limit-exceeded": expecting("time-or-memory-limit", SLOW | _MEMORY),
    "failed": Expectation("failed", (Rule(ANY | {Verdict.JUDGE_ERROR}, REJECTED | {Verdict.JUDGE_ERROR}),)),
}


def read_polygon(root: Path, name: str) -> Contest:
    problem, notes = read_xml(root / "problem.xml"), list[str]()
    if problem.find("assets/interactor") is None:
        raise QueryscopeError(f"{name} is not an interactive problem: its problem.xml names no interactor")
    resources = _files(root, problem, "files/resources/file")
    headers = tuple(sorted({file.parent for file in resources if file.suffix in (".h", ".hpp")}))
    judge, checker = (_source(root, problem, f"assets/{role}", headers) for role in ("interactor", "checker"))
    if judge is None or not judge.path.is_file():
        raise QueryscopeError(f"{name} lacks its interactor: the source that problem.xml names is not there")
    if checker and not checker.path.is_file():
        raise QueryscopeError(f"{name} lacks its checker: {checker.path.name} is not there")
    sets = problem.findall("judging/testset")
    main = next(
        (each for each in sets if each.get("name") == "tests"), sets[0] if sets else Element("testset")
    )
    if others := [each.get("name") for each in sets if each is not main]:
        notes.append(f"only its main set of tests is run, not {listed(others)}")
    if main.find("groups/group") is not None or main.find("tests/test[@points]") is not None:
        notes.append("the points of its tests and groups are not added up")
    if problem.find("files/resources/file/assets/asset[@name='solution']") is not None:
        notes.append("the grader files that it adds to solutions are not built with them")
    names = {each.get("language"): each.get("value") for each in problem.findall("names/name")}
    return Contest(
        title=names.get("english") or next(iter(names.values()), None) or name,
        tests=_tests(root, main, name, notes),
        solutions=tuple(
            Solution(
                source.path.relative_to(root).as_posix(), source, _TAGS.get(tag, Expectation(tag, (Rule(),)))
            )
            for each in problem.findall("assets/solutions/solution")
            if (tag := each.get("tag", "accepted")) != "do-not-run"
            and (source := _source(root, each, ".", headers))
        ),
        limits=Limits(
            _number(main.findtext("time-limit"), "time-limit", 1000 * MAX_SECONDS) / 1000 or None,
            _number(main.findtext("memory-limit"), "memory-limit", 2**50) >> 20 or PROGRAM_MEGABYTES,
        ),
        passes=_passes(problem, name, notes),
        notes=tuple(notes),
        judge=judge,
        convention=Convention.TESTLIB,
        checker=checker,
        root=root,
        statement=find_statement(_files(root, problem, "statements/statement")),
    )


def _passes(problem: Element, name: str, notes: list[str]) -> int:
    """Polygon can also give a pass a plain file to read, in place of the interactor."""
    count = next((each.get("run-count") for each in problem.findall("judging")), None)
    passes = _number(count, "run-count", MAX_PASSES) or 1
    with_interactor = len(problem.findall("assets/interactor/runs/run"))
    if 0 < with_interactor < passes:
        raise QueryscopeError(
            f"{name} has a pass without its interactor, and Queryscope runs only interactive passes"
        )
    if passes > 1 and not with_interactor:
        notes.append("its problem.xml does not say which passes have the interactor, so each is run with it")
    return passes


def _files(root: Path, parent: Element, where: str) -> list[Path]:
    return [inside(root, Path(path)) for each in parent.findall(where) if (path := each.get("path"))]


def _source(root: Path, parent: Element, where: str, headers: tuple[Path, ...]) -> Source | None:
    return next((Source(file, headers=headers) for file in _files(root, parent, f"{where}/source")), None)


def _number(text: str | None, what: str, most: int) -> int:
    """0 where it is not given."""
    text = (text or "0").strip()
    if not (text.isdecimal() and len(text) < 20 and int(text) <= most):
        raise QueryscopeError(
            f"the {what} in problem.xml must be a whole number up to {most:,}, not {quoted(text)}"
        )
    return int(text)


def _tests(root: Path, tests: Element, name: str, notes: list[str]) -> tuple[FileTest, ...]:
    def file(kind: str, number: int) -> Path | None:
        pattern = (tests.findtext(f"{kind}-path-pattern") or "").strip()
        return inside(root, Path(pattern % number)) if re.fullmatch(r"[^%]*%(0\d)?d[^%]*", pattern) else None

    groups = [each.get("group", "") for each in tests.findall("tests/test")[:MAX_FILES]]
    groups += [""] * (_number(tests.findtext("test-count"), "test-count", MAX_FILES) - len(groups))
    found = tuple(
        file_test(f"{number:02}", group, (given, file("answer", number)))
        for number, group in enumerate(groups, 1)
        if (given := file("input", number)) and given.is_file()
    )
    remedy = "download the full package, which holds the generated ones"
    if not found:
        raise QueryscopeError(f"{name} has no tests: {remedy}")
    if len(found) < len(groups):
        notes.append(f"it lacks {len(groups) - len(found):,} of its {len(groups):,} tests: {remedy}")
    return found
