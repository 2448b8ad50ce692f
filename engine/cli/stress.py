import time
from contextlib import closing

import typer

from engine.case import fresh_seed
from engine.cli import options
from engine.cli.output import exit_with, progress_bar, remark, run_facts, run_lines, say, say_json
from engine.disk import check_outputs
from engine.errors import QueryscopeError
from engine.experiments.stress import Stress
from engine.files.runs import save_run
from engine.registry import find_problem
from engine.wording import counted


def stress(
    problem_name: options.ProblemName,
    program: options.ProgramWords = None,
    seconds: options.Budget = 30,
    seed: options.Seed = None,
    adversary: options.Adversary = False,
    solver: options.SolverName = None,
    save: options.Save = None,
    json: options.Json = False,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Hunt for the smallest case on which your program fails."""
    problem = find_problem(problem_name)
    limits = options.make_limits(time_limit, memory_limit, query_limit, unlimited)
    if not (program or solver):
        raise QueryscopeError("give the program to stress after --, or a --solver")
    seed = fresh_seed() if seed is None else seed
    player = options.make_player(problem, solver, program)
    check_outputs([save], options.files_read(problem, player))
    hunt = Stress(problem, player, limits, seconds, seed, adversary)
    remark(f"stress seed {seed}")
    finished = _search(hunt, seconds)
    report = hunt.report
    shown = report.failure or report.worst
    if shown is None and not finished:
        raise typer.Exit(130)
    if shown is None:
        raise QueryscopeError(f"{solver} takes no size that {problem.name} allows")
    if save and report.failure:
        save_run(report.failure.record, save)
    elif save:
        remark("nothing failed, so nothing was saved")
    if json:
        subtasks = [score._asdict() for score in report.scores()]
        extra = {
            "runs": report.runs,
            "lucky": report.lucky_wins,
            "beaten_by_adversary": report.beaten and run_facts(report.beaten.record, report.beaten.used),
            "subtasks": subtasks,
            "report": report.lines(),
        }
        say_json(run_facts(shown.record, shown.used) | extra)
    else:
        say(*(run_lines(shown.record, shown.used) if report.failure else []), *report.lines())
    if not finished:
        remark("stopped early")
        raise typer.Exit(130)
    exit_with(shown.record.last.outcome)


def _search(hunt: Stress, seconds: float) -> bool:
    """Returns False if Ctrl-C cut it short."""
    began = time.monotonic()
    try:
        with progress_bar() as bar, closing(hunt.run()) as reports:
            task = bar.add_task("starting", total=seconds)
            for report in reports:
                bar.update(task, completed=time.monotonic() - began, description=counted(report.runs, "run"))
    except KeyboardInterrupt:
        return False
    return True
