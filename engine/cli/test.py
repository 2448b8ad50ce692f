import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import remark, say_json
from engine.errors import QueryscopeError
from engine.interactors.choices import Convention, CountFrom, SizeFrom

Files = list[Path] | None


def test(
    judge: Annotated[
        str,
        typer.Argument(metavar="JUDGE", help="A package (a folder or a zip), a PROBLEM, or an interactor."),
    ],
    command: options.ProgramWords = None,
    program: Annotated[
        Files, typer.Option(metavar="FILE|FOLDER", help="May repeat; by default, the judge's own solutions.")
    ] = None,
    names: Annotated[
        list[str] | None, typer.Option("--test", metavar="NAME", help="A test or a group; may repeat.")
    ] = None,
    runs_all: Annotated[bool, typer.Option("--all", help="Go on after a failed test.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, metavar="J", help="Workers; one per core.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Save every run there.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a row per solution and test.")
    ] = None,
    json: options.Json = False,
    inputs: Annotated[
        Files, typer.Option("--input", metavar="FILE", help="An interactor's test; may repeat.")
    ] = None,
    answers: Annotated[
        Files, typer.Option("--answer", metavar="FILE", help="One for each --input, or none.")
    ] = None,
    checker: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Follows a testlib interactor.")
    ] = None,
    convention: Annotated[Convention | None, typer.Option(help="How the interactor is started.")] = None,
    judge_arg: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="For the interactor; may repeat.")
    ] = None,
    n_from: Annotated[SizeFrom | None, typer.Option(help="Where a test's N is read.")] = None,
    count: Annotated[CountFrom, typer.Option(help="What is counted as the queries.")] = CountFrom.TURNS,
    seed: options.Seed = None,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Run solutions on the tests of a package, an interactor or a problem."""
    from engine.cli import grading
    from engine.interactors.contest import Contest
    from engine.interactors.grading import Saving
    from engine.interactors.reading import Reading, likely_size
    from engine.interactors.report import export_table, facts_of
    from engine.interactors.selection import with_programs, with_tests
    from engine.interactors.table import Table

    with redirect_stdout(sys.stderr):
        suite = grading.find_suite(
            judge, seed, convention, inputs or [], answers or [], checker, judge_arg or []
        )
    if isinstance(suite, Contest) and (query_limit is not None or unlimited):
        raise QueryscopeError(
            "an interactor keeps its own query limit, so --query-limit and --unlimited do not apply"
        )
    if program or command:
        suite = with_programs(suite, program or [], tuple(command or ()))
    if not suite.solutions:
        raise QueryscopeError(f"{suite.title} has no solutions of its own: give one with --program")
    reading = Reading(n_from or likely_size(suite.tests), count)
    if names:
        suite = with_tests(suite, names)
    limits = options.make_limits(
        time_limit or suite.limits.seconds, memory_limit or suite.limits.megabytes, query_limit, unlimited
    )
    grading.check_saving(suite, judge, save, csv)
    table = Table(suite, limits, runs_all=runs_all)
    for note in suite.notes:
        remark(f"note: {note}")
    grading.fill(table, jobs, Saving(save, every_run=True) if save else None)
    if json:
        say_json(facts_of(table, reading))
    else:
        grading.say_results(table, reading)
    if csv:
        export_table(table, reading, csv)
    raise typer.Exit(0 if all(row.as_expected for row in table.rows) else 1)
