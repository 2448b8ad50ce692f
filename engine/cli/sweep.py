import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from engine.case import fresh_seed
from engine.cli import options
from engine.cli.output import progress_bar, remark
from engine.cli.sweep_report import Questions, print_report
from engine.disk import check_outputs
from engine.experiments.limit_report import MAX_TESTS, USUAL_TESTS
from engine.experiments.planning import Built, Request, build_programs, make_plan
from engine.experiments.pool import MAX_JOBS
from engine.experiments.quick import Quick
from engine.experiments.renewal import changed_players, check_same_sweep, renewed
from engine.experiments.results import Results
from engine.experiments.schedule import More, Schedule, Whole
from engine.experiments.sizes import read_sizes
from engine.experiments.sweep import Sweep, able_players
from engine.experiments.sweep_csv import export_csv
from engine.experiments.sweep_file import SweepWriter, open_sweep, runs_folder
from engine.experiments.worst_n import WorstN
from engine.player import Player
from engine.problem import Problem
from engine.programs.build import files_of
from engine.programs.named import find_programs, name_programs
from engine.registry import defining_file, find_problem
from engine.wording import counted


def _names(flag: str, what: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar="NAME", help=f"May repeat; {what}.")
    return option


def sweep(
    problem_name: options.ProblemName,
    program_words: options.ProgramWords = None,
    sizes: Annotated[
        str | None,
        typer.Option(
            metavar="N,N,...", help="Such as 16,64,256 or 3-20; by default, up to the statement's largest."
        ),
    ] = None,
    solver: Annotated[list[str] | None, _names("--solver", "by default, all")] = None,
    program: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE|FOLDER", help="May repeat; a program, or a folder of them."),
    ] = None,
    trials: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Per solver, pattern and size: 5.")
    ] = None,
    pattern: Annotated[list[str] | None, _names("--pattern", "by default, random")] = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, metavar="J", help="Workers; one per core.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save as it goes, or carry on from it.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row per trial.")] = None,
    as_json: options.Json = False,
    passing: Annotated[
        list[str] | None, _names("--pass", "report on the limit, with this one meant to pass")
    ] = None,
    failing: Annotated[list[str] | None, _names("--fail", "with this one meant to fail")] = None,
    at: Annotated[int | None, typer.Option(metavar="N", help="Report on the limit at this size.")] = None,
    try_limit: Annotated[
        int | None,
        typer.Option(min=0, max=2**53, metavar="Q", help="Hold the table and the report to this limit."),
    ] = None,
    tests: Annotated[
        int, typer.Option(min=1, max=MAX_TESTS, metavar="K", help="The report's number of tests in a set.")
    ] = USUAL_TESTS,
    more: Annotated[
        int, typer.Option(min=0, metavar="K", help="Add this many trials at the report's size.")
    ] = 0,
    worst_n: Annotated[
        int,
        typer.Option(min=0, max=86_400, metavar="SECONDS", help="Search this long for each one's worst N."),
    ] = 0,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Measure query count against N, and see which limits separate the players."""
    problem = find_problem(problem_name)
    limits = options.make_limits(time_limit, memory_limit, query_limit, unlimited)
    wanted_sizes = None if sizes is None else read_sizes(sizes)
    players = _programs(problem, program or [], program_words, solver or [])
    check_outputs(
        (save, csv),
        [*options.files_read(problem), *(file for each in players for file in files_of(each.words))],
    )
    with ExitStack() as stack:
        writer = stack.enter_context(closing(SweepWriter(save))) if save else None
        saved = open_sweep(save) if save and save.is_file() and save.stat().st_size else None
        if seed is None:
            seed = saved.plan.seed if saved else fresh_seed()
        request = Request(
            problem, solver or [], _build(players), wanted_sizes, pattern or [], trials, seed, limits
        )
        results = _carry_on(saved, request, save) if saved and save else Results(make_plan(request))
        questions = Questions(passing or [], failing or [], at, try_limit, tests, more, worst_n)
        questions.apply_to(results, problem)
        if writer:
            writer.write(results)  # which also drops a line that a kill left half written
        finished = _run(_schedules(results, request, questions), request, writer, jobs)
    if csv:
        export_csv(results, csv)
    print_report(results, questions, as_json)
    if not finished:
        remark("stopped early" + ("; the same command carries on from here" if save else ""))
        raise typer.Exit(130)


def _programs(
    problem: Problem, paths: list[Path], words: list[str] | None, solvers: list[str]
) -> list[Player]:
    file = defining_file(problem)
    found = [*find_programs(paths, skip=[Path(file)] if file else []), *([words] if words else [])]
    return [Player(name, words) for name, words in name_programs(found, taken=solvers).items()]


def _build(players: Sequence[Player]) -> list[Built]:
    if not players:
        return []
    with progress_bar() as bar:
        return list(bar.track(build_programs(players), len(players), description="building"))


def _carry_on(saved: Results, request: Request, path: Path) -> Results:
    check_same_sweep(saved.plan, request, path)
    remark(f"carrying on from the {counted(len(saved.trials), 'trial')} in {path}")
    changed = changed_players(saved, request.problem, request.programs)
    for player in changed:
        remark(
            f"{player.name} has changed since, so it starts afresh; any earlier trials stay in a row of their own"
        )
    return renewed(saved, changed) if changed else saved


def _schedules(results: Results, request: Request, questions: Questions) -> Iterator[Schedule]:
    if request.programs or not any(
        player.is_program and results.pending(player) for player in results.plan.solvers
    ):
        yield Quick(results) if request.is_quick and results.plan.quick else Whole(results)
    else:  # a saved file never makes a program run
        remark("trials are left; to run them, name the sweep's players again")
    if questions.search_seconds:
        names = [name for name in able_players(results, request.problem) if questions.searches(name)]
        yield WorstN(results, request.problem, names, questions.search_seconds)
    if questions.more:
        n = questions.size(results)
        yield More(
            results, able_players(results, request.problem, n), n, results.plan.patterns, questions.more
        )


def _run(
    schedules: Iterator[Schedule], request: Request, writer: SweepWriter | None, jobs: int | None
) -> bool:
    keep_in = runs_folder(writer.path) if writer else None
    with progress_bar() as bar:
        task, shown = bar.add_task("starting", total=1), 0.0
        try:
            for schedule in schedules:
                running = Sweep(schedule, request.problem, request.programs, keep_in, jobs)
                with closing(running.run()) as trials:
                    for trial in trials:
                        if writer:
                            writer.append(trial)
                        if time.monotonic() > shown + 0.2:
                            progress, shown = running.progress(), time.monotonic()
                            bar.update(task, completed=progress.share, description=str(progress))
        except KeyboardInterrupt:
            return False
    return True
