import sys
from contextlib import redirect_stdout

from engine.cli import options
from engine.cli.output import exit_with, run_facts, run_lines, say, say_json
from engine.disk import check_writable
from engine.files.runs import save_run
from engine.registry import find_problem
from engine.run import start_run


def run(
    problem_name: options.ProblemName,
    program: options.ProgramWords = None,
    n: options.N = None,
    pattern: options.Pattern = None,
    secret: options.SecretText = None,
    secret_file: options.SecretFile = None,
    seed: options.Seed = None,
    solver: options.SolverName = None,
    save: options.Save = None,
    json: options.Json = False,
    time_limit: options.TimeLimit = None,
    memory_limit: options.MemoryLimit = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Judge one run of a solver, or of your program."""
    problem = find_problem(problem_name)
    limits = options.make_limits(time_limit, memory_limit, query_limit, unlimited)
    case = options.make_case(problem, n, pattern, secret, secret_file, seed, unlimited)
    if save:
        check_writable(save)
    player = options.make_player(problem, solver, program)
    # Unlimited and unsaved, a solver is only counted, as in a sweep, and so cannot outgrow a transcript.
    keep = bool(save or program or not unlimited)
    with redirect_stdout(sys.stderr), start_run(case, player, limits, keep=keep) as played:
        played.finish()
    if json:
        say_json(run_facts(played.record, played.judge.count))
    else:
        say(*run_lines(played.record, played.judge.count))
    if save:
        save_run(played.record, save)
    exit_with(played.outcome)
