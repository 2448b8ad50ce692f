"""A Queryscope problem as a suite: its patterns, its awkward sizes and the ends of its subtasks."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from engine.case import Case, derive_seed
from engine.files.runs import save_run
from engine.interactors.recorder import Counts
from engine.interactors.selection import with_programs
from engine.interactors.suite import Examiner, Keeping, Result, Solution, Subtask, Suite, Test
from engine.limits import Limits
from engine.player import Player
from engine.problem import Problem
from engine.run import start_run

SMALL_N = 8
SIZES_SEARCHED = 1_000_000  # from the smallest, for the end of a subtask that does not reach the largest
SHORT_QUERIES = 5000  # a program's run that is worth keeping though it was accepted


@dataclass(frozen=True)
class DrawnTest(Test):
    n: int
    pattern: str
    seed: int

    def case(self, problem: Problem) -> Case:
        return Case.draw(problem, self.n, self.seed, self.pattern)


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
    """By rising N, so that the first failed test is a small one."""
    least, most = problem.min_n, problem.max_n
    patterned = {max(least, min(SMALL_N, most)): "patterns", most: "patterns"}
    for subtask in problem.subtasks:
        covered = (
            [most]
            if subtask.covers(most)
            else filter(subtask.covers, islice(range(least, most), SIZES_SEARCHED))
        )
        patterned[max(covered, default=most)] = subtask.name
    groups = {(n, "random"): "awkward sizes" for n in (least, *problem.awkward_sizes) if least <= n <= most}
    groups |= {(n, pattern): group for n, group in patterned.items() for pattern in problem.patterns()}
    tests = tuple(
        DrawnTest(f"{pattern}-{n}", group, (n,), n, pattern, derive_seed(seed, pattern, n) % 10**6)
        for (n, pattern), group in sorted(groups.items(), key=lambda item: item[0][0])
    )
    return ProblemSuite(
        title=problem.title or problem.name,
        tests=tests,
        solutions=tuple(Solution(name, Player(name)) for name in problem.solvers),
        subtasks=tuple(
            Subtask(each.name, each.points, frozenset(test.name for test in tests if each.covers(test.n)))
            for each in problem.subtasks
        ),
        problem=problem,
    )
