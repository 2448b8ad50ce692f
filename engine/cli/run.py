from engine.cli import options
from engine.cli.output import exit_with, run_facts, run_lines, say, say_json
from engine.disk import check_outputs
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
    public: options.PublicText = None,
    cases: options.Cases = 1,
    adversary: options.Adversary = False,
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
    case = options.make_case(
        problem, n, pattern, secret, secret_file, seed, unlimited, public, cases, adversary
    )
    player = options.make_player(problem, solver, program)
    check_outputs([save], options.files_read(problem, player, secret_file=secret_file))
    # Unlimited and unsaved, a solver is only counted, as in a sweep, and so cannot outgrow a transcript.
    keep = bool(save or program or not unlimited)
    with start_run(case, player, limits, keep=keep) as played:
        played.finish()
    if save:
        save_run(played.record, save)
    if json:
        say_json(run_facts(played.record, played.referee.used))
    else:
        say(*run_lines(played.record, played.referee.used))
    exit_with(played.outcome)
