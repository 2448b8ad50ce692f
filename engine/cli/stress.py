import time

from engine.case import fresh_seed
from engine.cli import options
from engine.cli.output import exit_with, progress_bar, remark, run_facts, run_lines, say, say_json
from engine.errors import QueryscopeError
from engine.experiments.stress import Stress
from engine.files.disk import check_writable
from engine.files.runs import save_run
from engine.registry import find_problem
from engine.wording import counted


def stress(
    problem_name: options.ProblemName,
    program: options.ProgramWords = None,
    seconds: options.Budget = 30,
    seed: options.Seed = None,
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
    if save:
        check_writable(save)
    seed = fresh_seed() if seed is None else seed
    hunt, began = (
        Stress(problem, options.make_player(problem, solver, program), limits, seconds, seed),
        time.monotonic(),
    )
    remark(f"stress seed {seed}")
    with progress_bar() as bar:
        task = bar.add_task("starting", total=seconds)
        for report in hunt.run():
            bar.update(task, completed=time.monotonic() - began, description=counted(report.runs, "run"))
    report = hunt.report
    shown = report.failure or report.worst
    if shown is None:
        raise QueryscopeError(f"{solver} takes no size that {problem.name} allows")
    if json:
        subtasks = [score._asdict() for score in report.scores()]
        extra = {
            "runs": report.runs,
            "lucky": report.lucky_wins,
            "subtasks": subtasks,
            "report": report.lines(),
        }
        say_json(run_facts(shown.record, shown.queries) | extra)
    else:
        say(*(run_lines(shown.record, shown.queries) if report.failure else []), *report.lines())
    if save and report.failure:
        save_run(report.failure.record, save)
    elif save:
        remark("nothing failed, so nothing was saved")
    exit_with(shown.record.outcome)
