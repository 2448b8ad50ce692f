from typing import Annotated

import typer

from engine.cli import options
from engine.cli.judged_run import JudgedRun
from engine.cli.output import exit_with
from engine.disk import check_outputs
from engine.errors import QueryscopeError
from engine.player import Player
from engine.programs.edits import Edits
from engine.registry import default_solver, find_problem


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
    replies: options.Replies = None,
    watch: Annotated[bool, typer.Option("--watch", help="Run it again whenever it is saved.")] = False,
    debug: options.Debug = False,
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
    if (watch or debug) and not program:
        raise QueryscopeError("--watch and --debug are for your program: name it after --")
    judged = JudgedRun(case, limits, save, replies, json)
    if watch and program and not solver:  # it is built at each save, and need not build now
        player, edits = Player.of_program(program, debug=debug), Edits(program)
        if not edits.files:
            player.built()
            raise QueryscopeError("--watch needs a command that names a file")
        check_outputs([save, replies], [*options.files_read(problem, secret_file=secret_file), *edits.files])
        judged.watch(player, edits)
    if not (solver or program):
        solver = default_solver(problem, *(each.n for each in case.cases)).name
    player = options.make_player(problem, solver, program, debug)
    check_outputs([save, replies], options.files_read(problem, player, secret_file=secret_file))
    exit_with(judged.once(player).last.outcome)
