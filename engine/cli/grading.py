"""The parts of `test`, which are loaded only when it runs."""

from contextlib import closing
from pathlib import Path

from engine.cli.output import progress_bar, say, say_table
from engine.disk import check_outputs, reporting_os_errors
from engine.errors import QueryscopeError
from engine.interactors.choices import Convention
from engine.interactors.contest import Contest, bare_interactor
from engine.interactors.grading import Saving, grade, run_file
from engine.interactors.packages import is_package, is_problem_file, open_package
from engine.interactors.problem_suite import problem_suite
from engine.interactors.reading import Reading
from engine.interactors.report import describe_limits, summary_of, tally_of
from engine.interactors.suite import Suite
from engine.interactors.table import Table
from engine.player import Player
from engine.programs.sources import is_file
from engine.registry import find_problem
from engine.wording import counted


def find_suite(
    judge: str,
    seed: int | None,
    convention: Convention | None,
    inputs: list[Path],
    answers: list[Path],
    checker: Path | None,
    arguments: list[str],
) -> Suite:
    path, describes_interactor = Path(judge), any((convention, inputs, answers, checker, arguments))
    if is_package(path):
        if describes_interactor:
            raise QueryscopeError(
                "a package has its own tests and judge: --input, --answer, --checker, --convention and --judge-arg "
                "are for an interactor's source file"
            )
        return open_package(path)
    if describes_interactor or (is_file(path) and not is_problem_file(path)):
        return bare_interactor(path, convention, inputs, answers, checker, arguments)
    try:
        return problem_suite(find_problem(judge), seed or 0)
    except QueryscopeError:
        if not path.is_dir():
            raise
    return open_package(path)  # which says what the folder lacks


def check_saving(suite: Suite, judge: str, save: Path | None, csv: Path | None) -> None:
    if isinstance(suite, Contest):
        for path in filter(None, (save, csv)):
            suite.check_outside(path)
    programs = [
        word for each in suite.solutions if isinstance(each.source, Player) for word in each.source.words
    ]
    inputs: list[Path | str] = [judge, *suite.files(), *programs]
    check_outputs([csv], inputs)
    if save:
        with reporting_os_errors("make the folder", save):
            save.mkdir(parents=True, exist_ok=True)
        runs = (run_file(save, each.name, test.name) for each in suite.solutions for test in suite.tests)
        for file in filter(Path.exists, runs):
            check_outputs([file], inputs)


def fill(table: Table, jobs: int | None, saving: Saving | None) -> None:
    with progress_bar() as bar, closing(grade(table, jobs, saving)) as events:
        task = bar.add_task("building", total=None)
        for _ in events:
            done, total = table.progress()
            bar.update(task, completed=done, total=total, description=f"{done:,} of {total:,}")


def say_results(table: Table, reading: Reading) -> None:
    suite = table.suite
    say(f"{suite.title}: {counted(len(suite.tests), 'test')}, {describe_limits(table)}")
    summaries = [summary_of(table, row, reading) for row in table.rows]
    headings = [heading for heading in summaries[0] if any(summary[heading] for summary in summaries)]
    say_table(headings, ([summary[heading] for heading in headings] for summary in summaries))
    for row in table.rows:
        if row.error:
            say(f"{row.solution.name}: {row.error}")
        elif row.first_failed is not None:
            message = row.results[row.first_failed].outcome.message
            shown = message.partition("\n")[0] if row.as_expected else message
            say(f"{row.solution.name} on {row.tests[row.first_failed]}: {shown}")
    if isinstance(suite, Contest):
        say(f"{reading}.")
    if suite.subtasks and any(len(row.results) < len(row.tests) for row in table.rows if not row.error):
        say("A solution that was stopped at its first failed test may earn more points with --all.")
    say(tally_of(table))
