"""A Queryscope problem as a suite: its patterns, its awkward sizes and the ends of its subtasks."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from string import ascii_lowercase

from engine.case import Case, derive_seed, most_cases
from engine.files.runs import save_run
from engine.interactors.recorder import Counts
from engine.interactors.selection import with_programs
from engine.interactors.suite import Examiner, Keeping, Result, Solution, Subtask, Suite, Test
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.run import start_run

SMALL_N = 8
SMALL_SECRETS, SECRETS_OF_ONE_SIZE = 3, 20  # random ones at that size
CASES = 5  # in the one test that has several
SIZES_SEARCHED = 1_000_000  # from the smallest, for the end of a subtask that does not reach the largest
SHORT_QUERIES = 5000  # a program's run that is worth keeping though it was accepted


@dataclass(frozen=True)
class DrawnTest(Test):
    n: int
    pattern: str
    seed: int
    cases: int

    def case(self, problem: Problem) -> Case:
        case = Case.draw(problem, self.n, self.seed, self.pattern)
        return case.first_of(self.cases) if self.cases > 1 else case


@dataclass(frozen=True)
class ProblemExaminer(Examiner):
    problem: Problem

    def run(self, test: Test, player: Player, limits: Limits, keeping: Keeping | None) -> Result:
        assert isinstance(test, DrawnTest)
        if keeping and not (keeping.always or player.is_program):
            keeping = None  # a solver plays the same again
        with start_run(
            test.case(self.problem), player, limits, keep=bool(keeping) or player.is_program
        ) as run:
            outcome = run.finish()
        count, file = run.referee.used.queries, None
        if keeping and (keeping.always or not outcome.accepted or count < SHORT_QUERIES):
            save_run(run.record, file := keeping.file)
        return Result(outcome, Counts(count, count, count, count), file=file)


@dataclass(frozen=True, kw_only=True)
class ProblemSuite(Suite):
    problem: Problem

    def build(self) -> ProblemExaminer:
        return ProblemExaminer(self.problem)

    def files(self) -> list[Path]:
        return [Path(self.problem.source)]

    def takes(self, solution: Solution, test: Test) -> bool:
        source = solution.source
        assert isinstance(source, Player)
        assert isinstance(test, DrawnTest)
        return source.is_program or self.problem.solvers[source.name].takes(test.n)


def programs_on_problem(problem: Problem, folder: Path) -> ProblemSuite:
    return with_programs(problem_suite(problem), [folder])


def problem_suite(problem: Problem, seed: int = 0) -> ProblemSuite:
    tests = sorted(_tests(problem, seed), key=lambda test: test.n)  # so that the first to fail is a small one
    return ProblemSuite(
        title=problem.title or problem.name,
        tests=tuple(tests),
        solutions=tuple(
            Solution(name, Player(name)) for name, each in problem.solvers.items() if not each.on_request
        ),
        subtasks=tuple(
            Subtask(each.name, each.points, frozenset(test.name for test in tests if each.covers(test.n)))
            for each in problem.subtasks
        ),
        problem=problem,
    )


def _tests(problem: Problem, seed: int) -> Iterator[DrawnTest]:
    def test(group: str, n: int, pattern: str = "random", ending: str = "", cases: int = 1) -> DrawnTest:
        name, shown = (f"{pattern}-{n}{ending}", n) if problem.has_n else (pattern + ending, None)
        return DrawnTest(name, group, (shown,), n, pattern, derive_seed(seed, name) % 10**6, cases)

    least, most = problem.min_n, problem.max_n
    small = max(least, min(SMALL_N, most))
    patterned = {small: "patterns", most: "patterns"}
    for subtask in problem.subtasks:
        sizes = [most] if subtask.covers(most) else islice(range(least, most), SIZES_SEARCHED)
        patterned[max(filter(subtask.covers, sizes), default=most)] = subtask.name
    for n in sorted({least, *problem.awkward_sizes} - set(patterned)):
        if least <= n <= most:
            yield test("awkward sizes", n)
    for n, group in patterned.items():
        yield from (test(group, n, pattern) for pattern in problem.patterns())
    for letter in ascii_lowercase[1 : SECRETS_OF_ONE_SIZE if least == most else SMALL_SECRETS]:
        yield test("patterns", small, ending=f"-{letter}")
    if (cases := min(CASES, most_cases(problem, small))) > 1:
        yield test("several cases", small, ending="-cases", cases=cases)
