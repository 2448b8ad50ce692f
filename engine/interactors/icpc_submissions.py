"""The solutions of an ICPC package, and what its folders and submissions.yaml expect of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, Literal

import msgspec

from engine.errors import QueryscopeError
from engine.interactors.building import LINKED_SUFFIXES, Source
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
from engine.interactors.package_files import converted, entries, files_under, read_yaml
from engine.interactors.suite import Solution, Test
from engine.verdict import Verdict

MAX_CHOICES = 1000  # that the braces of one pattern may stand for

_KINDS = {"AC": ACCEPTED, "WA": WRONG, "TLE": SLOW, "RTE": CRASHED}
_FOLDERS = {
    "accepted": Expectation(Verdict.ACCEPTED),
    "rejected": expecting("rejected", REJECTED),
    "wrong_answer": expecting(Verdict.WRONG_ANSWER, WRONG),
    "time_limit_exceeded": expecting(Verdict.TIME_LIMIT, SLOW),
    "run_time_error": expecting(Verdict.RUNTIME_ERROR, CRASHED),
    "brute_force": expecting("brute-force", SLOW | CRASHED),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": expecting(Verdict.TIME_LIMIT, SLOW, WRONG),
    "run_time_error": expecting(Verdict.RUNTIME_ERROR, CRASHED, REJECTED),
}
# The names of the languages' folders under include/.
_LANGUAGES = dict.fromkeys(LINKED_SUFFIXES, "cpp") | {
    ".c": "c",
    ".py": "python3",
    ".java": "java",
    ".kt": "kotlin",
    ".rs": "rust",
    ".go": "go",
    ".js": "javascript",
}
_NOT_PROGRAMS = (".md", ".txt", ".yaml", ".h", ".hpp", ".class")

Kind = Literal["AC", "WA", "TLE", "RTE"]


class _Demands(msgspec.Struct):
    permitted: list[Kind] | None = None
    required: list[Kind] | None = None
    message: str = ""
    score: Any = None
    entrypoint: str = ""
    language: Any = None
    authors: Any = None
    model_solution: Any = None
    use_for_time_limit: Any = None

    def over(self, rule: Rule) -> Rule:
        permitted, required = (
            own if kinds is None else frozenset().union(*(_KINDS[kind] for kind in kinds))
            for own, kinds in ((rule.permitted, self.permitted), (rule.required, self.required))
        )
        return Rule(permitted, required, rule.tests, self.message)


class Submissions:
    def __init__(
        self, root: Path, tests: Sequence[Test], is_legacy: bool, constants: tuple[tuple[str, str], ...]
    ) -> None:
        self._root, self._tests, self._constants = root, tests, constants
        self._folders = _LEGACY_FOLDERS if is_legacy else _FOLDERS
        self._file = root / "submissions" / "submissions.yaml"
        self._patterns = read_yaml(self._file, dict[str, dict[str, Any] | None])

    def solutions(self, notes: list[str]) -> tuple[Solution, ...]:
        return tuple(
            self._solution(path, notes)
            for folder in entries(self._root / "submissions")
            for path in entries(folder)
            if path.suffix not in _NOT_PROGRAMS
        )

    def _solution(self, path: Path, notes: list[str]) -> Solution:
        folder, entry = path.parent.name, ""
        expectation = self._of_folder(folder)
        rules = list(expectation.rules)
        for pattern, settings in self._patterns.items():
            if not _matches(pattern, f"{folder}/{path.name}"):
                continue
            for demands, tests in self._demands(settings or {}):
                entry = demands.entrypoint or entry
                if demands.score is not None:
                    notes.append("the scores that submissions.yaml expects are not checked")
                if pattern == folder and tests is None:
                    rules[0] = demands.over(rules[0])
                else:
                    rules.append(demands.over(Rule(tests=tests)))
        source = Source(path, self._included(path), self._constants, entry)
        return Solution(
            path.relative_to(self._root).as_posix(), source, replace(expectation, rules=tuple(rules))
        )

    def _of_folder(self, folder: str) -> Expectation:
        if folder != "partially_accepted":
            return self._folders.get(folder) or Expectation(folder.replace("_", "-"), (Rule(ANY),))
        groups: dict[str, set[str]] = {}
        secret = [test for test in self._tests if test.name.startswith("secret/")]
        for test in secret:
            groups.setdefault(test.name if test.group == "secret" else test.group, set()).add(test.name)
        return Expectation("partially-accepted", (Rule(ANY),), tuple(map(frozenset, groups.values())))

    def _demands(self, settings: dict[str, Any]) -> Iterator[tuple[_Demands, frozenset[str] | None]]:
        """Any key that the format does not define names some tests."""
        yield converted(settings, _Demands, self._file), None
        for pattern in settings.keys() - _Demands.__struct_fields__:
            tests = frozenset(test.name for test in self._tests if _matches(pattern, test.name))
            yield converted(settings[pattern], _Demands, self._file), tests

    def _included(self, path: Path) -> Path | None:
        suffixes = (file.suffix.lower() for file in files_under(path) or [path])
        language = next(filter(None, map(_LANGUAGES.get, suffixes)), "default")
        include = self._root / "include"
        return next(filter(Path.is_dir, (include / language, include / "default")), None)


def _matches(pattern: str, path: str) -> bool:
    """Whether the pattern names the path, or a folder above it."""
    parts = path.split("/")
    return any(
        len(wanted := choice.strip("/").split("/")) <= len(parts) and all(map(fnmatchcase, parts, wanted))
        for choice in _choices(pattern)
    )


def _choices(pattern: str) -> list[str]:
    """`a.{py,cpp}` stands for `a.py` and `a.cpp`."""
    choices = [""]
    for index, part in enumerate(re.split(r"\{([^{}]*)\}", pattern)):
        choices = [start + end for start in choices for end in (part.split(",") if index % 2 else [part])]
        if len(choices) > MAX_CHOICES:
            raise QueryscopeError(f"a pattern in submissions.yaml stands for more than {MAX_CHOICES:,} names")
    return choices
