"""The options that several commands share. The window's command line uses them too."""

import math
from pathlib import Path
from typing import Annotated

import typer

from engine.case import ADVERSARY, MAX_SEED, Case, fresh_seed
from engine.errors import QueryscopeError
from engine.files.secrets import case_from_text, read_numbers, read_secret_file
from engine.limits import MAX_SECONDS, PROGRAM_MEGABYTES, Limits
from engine.player import Player
from engine.problem import Problem
from engine.registry import files_of, find_solver


def _positive(seconds: float | None) -> float | None:
    if seconds is not None and not (math.isfinite(seconds) and 0 < seconds <= MAX_SECONDS):
        raise typer.BadParameter(f"it must be above 0 and at most {MAX_SECONDS}")
    return seconds


ProblemName = Annotated[
    str,
    typer.Argument(metavar="PROBLEM", help="A name from `list`, or a Python file that defines a problem."),
]
ProgramWords = Annotated[
    list[str] | None,
    typer.Argument(metavar="[-- PROGRAM...]", help="A command and its arguments, or one source file."),
]
N = Annotated[int | None, typer.Option("--n", metavar="N", help="The size, where the problem has several.")]
Pattern = Annotated[
    str | None, typer.Option(metavar="NAME", help="How the secret is drawn; by default, random.")
]
SecretText = Annotated[str | None, typer.Option("--secret", help='The secret itself, such as "2 1 3".')]
PublicText = Annotated[
    str | None,
    typer.Option("--public", metavar="VALUES", help="The public input, where the problem has one."),
]
Cases = Annotated[int, typer.Option(min=1, metavar="T", help="How many cases, where a run may have several.")]
Adversary = Annotated[
    bool,
    typer.Option(
        "--adversary", help="An adaptive judge, which fixes no secret and keeps the player longest."
    ),
]
SecretFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A file that holds the secret.")]
Seed = Annotated[
    int | None,
    typer.Option(min=0, max=MAX_SEED, metavar="S", help="Fixes the secret and the solver's choices."),
]
SolverName = Annotated[str | None, typer.Option("--solver", metavar="NAME", help="A solver from `list`.")]
Save = Annotated[Path | None, typer.Option(metavar="FILE", help="Save it to this file.")]
Replies = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the judge's lines, as input for a debugger.")
]
Debug = Annotated[bool, typer.Option("--debug", help="Use a debug build, which stops at the first fault.")]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Budget = Annotated[float, typer.Option("--seconds", callback=_positive, help="How long to search.")]
TimeLimit = Annotated[
    float | None,
    typer.Option(
        callback=_positive, metavar="SECONDS", help="CPU time of a run: 10 for a program, 60 for a solver."
    ),
]
MemoryLimit = Annotated[
    int | None, typer.Option(min=1, max=2**30, metavar="MB", help="A program's memory: 2048.")
]
QueryLimit = Annotated[
    int | None, typer.Option(min=0, max=2**53, metavar="Q", help="In place of the problem's own.")
]
Unlimited = Annotated[bool, typer.Option("--unlimited", help="No query limit, and N past the statement's.")]


def make_case(
    problem: Problem,
    n: int | None,
    pattern: str | None,
    secret: str | None,
    secret_file: Path | None,
    seed: int | None,
    unlimited: bool = False,
    public: str | None = None,
    cases: int = 1,
    adversary: bool = False,
) -> Case:
    seed = fresh_seed() if seed is None else seed
    if sum(option is not None for option in (pattern, secret, secret_file)) > 1:
        raise QueryscopeError("give only one of --pattern, --secret and --secret-file")
    if adversary and any(option is not None for option in (pattern, secret, secret_file)):
        raise QueryscopeError("the adversary fixes no secret, so give it only --n and perhaps --seed")
    pattern = ADVERSARY if adversary else pattern
    text = secret if secret_file is None else read_secret_file(secret_file)
    shown = None if public is None else read_numbers(public, "in --public")
    if text is not None:
        case = case_from_text(problem, text, seed, n, unlimited=unlimited, public=shown)
    elif n is None and problem.min_n < problem.max_n:
        raise QueryscopeError("give the case with --n, --secret or --secret-file")
    else:
        n, pattern = problem.min_n if n is None else n, "random" if pattern is None else pattern
        case = Case.draw(problem, n, seed, pattern, unlimited=unlimited, public=shown)
    return case if cases == 1 else case.first_of(cases, unlimited=unlimited)


def files_read(
    problem: Problem, *players: Player, secret_file: Path | None = None
) -> list[Path | str | None]:
    """What no output of the command may overwrite."""
    sources = [source for player in players if player.program for source in player.program.sources]
    words = [word for player in players for word in player.words]
    return [*files_of(problem), secret_file, *words, *sources]


def make_limits(seconds: float | None, megabytes: int | None, queries: int | None, unlimited: bool) -> Limits:
    if queries is not None and unlimited:
        raise QueryscopeError("give --query-limit or --unlimited, not both")
    return Limits(seconds, megabytes or PROGRAM_MEGABYTES, queries, unlimited)


def make_player(
    problem: Problem, solver: str | None, program: list[str] | None, debug: bool = False
) -> Player:
    if solver and program:
        raise QueryscopeError("give --solver or a program, not both")
    if program:
        return Player.of_program(program, debug=debug).built()
    return Player(find_solver(problem, solver).name)
