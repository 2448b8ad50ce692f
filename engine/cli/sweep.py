import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from engine.case import fresh_seed
from engine.cli import options
from engine.cli.output import progress_bar, remark, say, say_table
from engine.disk import check_writable
from engine.errors import QueryscopeError
from engine.experiments.plan import make_plan, read_sizes
from engine.experiments.pool import MAX_JOBS
from engine.experiments.results import Results
from engine.experiments.summary import HEADINGS, summarise
from engine.experiments.sweep import Sweep
from engine.experiments.sweep_file import (
    check_same_sweep,
    export_csv,
    open_sweep,
    runs_folder,
    saving_as_it_goes,
)
from engine.player import Player
from engine.registry import find_problem
from engine.wording import counted, duration


def sweep(
    problem_name: options.ProblemName,
    sizes: Annotated[str, typer.Option(metavar="N,N,...", help="Such as 16,64,256 or 3-20.")],
    program_words: options.ProgramWords = None,
    solver: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="May repeat; by default, all.")
    ] = None,
    trials: Annotated[int, typer.Option(min=1, metavar="K", help="Per solver, pattern and size.")] = 5,
    pattern: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="May repeat; by default, random.")
    ] = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MAX_JOBS, metavar="J", help="Workers; one per core.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save as it goes, or carry on from it.")
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row per trial.")] = None,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Measure query count against N."""
    problem = find_problem(problem_name)
    limits = options.make_limits(time_limit, memory_limit, query_limit, unlimited)
    for path in filter(None, (save, csv)):
        check_writable(path)
    if save and csv and save.resolve() == csv.resolve():
        raise QueryscopeError("--save and --csv name the same file")
    saved = open_sweep(save) if save and save.exists() and save.stat().st_size else None
    if seed is None:
        seed = saved.plan.seed if saved else fresh_seed()
    program = Player.of_program(program_words).built() if program_words else None
    plan = make_plan(problem, solver or [], program, read_sizes(sizes), pattern or [], trials, seed, limits)
    if save and saved:
        check_same_sweep(saved.plan, plan, save)
        remark(f"carrying on from the {counted(len(saved.trials), 'trial')} in {save}")
    results = saved or Results(plan)
    finished = _run(
        Sweep(results, problem, program, runs_folder(save) if save else None), results, jobs, save
    )
    say(f"{problem.name}, seed {seed}, {counted(len(results.trials), 'trial')}")
    say_table(HEADINGS, summarise(results))
    if csv:
        export_csv(results, csv)
    if not finished:
        remark("stopped early" + ("; the same command carries on from here" if save else ""))
        raise typer.Exit(130)


def _run(running: Sweep, results: Results, jobs: int | None, save: Path | None) -> bool:
    with ExitStack() as stack:
        append = stack.enter_context(saving_as_it_goes(results, save)) if save else None
        bar = stack.enter_context(progress_bar())
        task, shown = bar.add_task("starting", total=None), 0.0
        try:
            for trial in stack.enter_context(closing(running.run(jobs))):
                if append:
                    append(trial)
                if time.monotonic() > shown + 0.2:
                    (done, total, left), shown = running.progress(), time.monotonic()
                    text = f"{done:,} of {total:,}, N = {trial.n}, about {duration(left)} left"
                    bar.update(task, completed=done, total=total, description=text)
        except KeyboardInterrupt:
            return False
    return True
