"""What a user names, as a suite: its judge, some of its tests, and the programs to grade."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

from engine.errors import QueryscopeError
from engine.interactors.building import Source
from engine.interactors.suite import Solution, Suite, Test
from engine.player import Player
from engine.programs.named import Words, find_programs, name_programs
from engine.wording import listed, quoted

AnySuite = TypeVar("AnySuite", bound=Suite)


def with_programs(
    suite: AnySuite, paths: Iterable[Path], command: Words = (), *, keep_own: bool = False
) -> AnySuite:
    """One of a package's own solutions keeps its name, and what is expected of it."""
    own = {each.source.path.resolve(): each for each in suite.solutions if isinstance(each.source, Source)}
    solutions, others = list(suite.solutions) if keep_own else [], []
    known = [each.source.words for each in solutions if isinstance(each.source, Player)]
    for words in find_programs(paths, skip=suite.files()):
        file = Path(words[0]).resolve()
        if solution := own.get(file) or own.get(file.parent):
            solutions += [solution] * (solution not in solutions)
        elif words not in known:
            others.append(words)
    named = name_programs(others + [command] * bool(command), taken=[each.name for each in solutions])
    solutions += [Solution(name, Player(name, words)) for name, words in named.items()]
    return replace(suite, solutions=tuple(solutions), time_factor=suite.time_factor if keep_own else None)


def with_tests(suite: AnySuite, names: Sequence[str]) -> AnySuite:
    """A name is that of a test or of a group, whole or its last part, and may hold `*`."""
    for name in names:
        if not any(_is_named(test, name) for test in suite.tests):
            raise QueryscopeError(
                f"there is no test {quoted(name)}; there are {listed([t.name for t in suite.tests])}"
            )
    tests = tuple(test for test in suite.tests if any(_is_named(test, name) for name in names))
    if len(tests) == len(suite.tests):
        return suite
    solutions = tuple(replace(each, expectation=each.expectation.on_some_tests()) for each in suite.solutions)
    return replace(suite, tests=tests, solutions=solutions, subtasks=(), time_factor=None)


def _is_named(test: Test, name: str) -> bool:
    name = name.strip("/")
    if name.isdecimal() and name.lstrip("0") == test.name.rpartition("/")[2].lstrip("0"):
        return True
    wanted = {name, name.removesuffix(".in").removeprefix("data/")}
    return name in (test.name, test.group) or any(
        fnmatchcase(f"/{test.name}/", f"*/{each}/*") for each in wanted
    )
