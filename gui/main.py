"""The entry point of `queryscope`. Worker processes import it again, so it loads Qt only when it is called."""

import math
import shutil
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.cli import options
from engine.cli.output import remark
from engine.cli.replay import read_step
from engine.dialogue import Dialogue
from engine.disk import check_outputs
from engine.errors import QueryscopeError
from engine.experiments.sweep_file import open_sweep
from engine.files.as_saved import open_judged_or_as_saved
from engine.files.formats import is_sweep
from engine.player import PERSON, Player
from engine.programs.build import SOURCE_SUFFIXES
from engine.registry import find_problem, find_solver, installed, load_files_with
from engine.threads import use_one_thread
from engine.watchdog import watchdog
from engine.wording import OUT_OF_MEMORY
from gui.kit.sizes import first_size
from gui.run.session import END
from gui.scaling.series import Measure
from gui.shell.first_view import FirstView
from gui.shell.no_console import messages_in_a_dialog
from gui.slides.steps import check_suffix
from gui.stand_in.host import host
from gui.stand_in.problem import load_stand_in

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.command()
def queryscope(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE | -- PROGRAM...]", help="A saved run or sweep, a package, or your program."
        ),
    ] = None,
    problem: Annotated[
        str | None, typer.Option("--problem", metavar="PROBLEM", help="A problem's name, or a Python file.")
    ] = None,
    n: options.N = None,
    pattern: options.Pattern = None,
    secret: options.SecretText = None,
    secret_file: options.SecretFile = None,
    public: options.PublicText = None,
    cases: options.Cases = 1,
    adversary: options.Adversary = False,
    seed: options.Seed = None,
    solver: options.SolverName = None,
    beside: Annotated[
        str | None, typer.Option(metavar="SOLVER", help="A second player on the same secret.")
    ] = None,
    step: Annotated[str | None, typer.Option(metavar="K|end", help="Open at this query.")] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="OUT.png", help="Write the window as a picture, and exit.")
    ] = None,
    export: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT",
            help="Write a run as .pdf slides or a .gif, or a saved sweep's plot as .png or .svg.",
        ),
    ] = None,
    steps: Annotated[str | None, typer.Option(metavar="A-B", help="The steps of a run to export.")] = None,
    measure: Annotated[Measure | None, typer.Option(help="What a sweep's plot shows.")] = None,
) -> None:
    """A workbench for interactive query problems. Without a window, use `queryscope-cli`."""
    from engine.interactors.packages import is_package  # not for the workers

    first = FirstView(measure=measure, problem=find_problem(problem) if problem else None)
    file = Path(words[0]) if words and not _is_program(words) else None
    if words and not file:
        if solver:
            raise QueryscopeError("give --solver or a program, not both")
        first.program = Player.of_program(words)
    about_a_case = (
        any(option is not None for option in (n, pattern, secret, secret_file, public, seed, solver))
        or cases > 1
        or adversary
    )
    if file and about_a_case:
        raise QueryscopeError("a saved file holds its own case and player, so give FILE or those, not both")
    if file and is_package(file):
        first.package = file
    elif file and is_sweep(file):
        first.file, first.results = file, open_sweep(file)
    elif file:
        with host.allowing(math.inf):  # there is no window to hold up yet
            first.file, run = file, open_judged_or_as_saved(file, first.problem)
        first.record, first.dialogue = (None, run) if isinstance(run, Dialogue) else (run, None)
    elif problem or about_a_case or beside:
        chosen = first.problem = first.problem or next(iter(installed().problems.values()))
        if n is None and secret is None and secret_file is None:
            n = first_size(chosen)
            if pattern is None and seed is None and not adversary:
                pattern = chosen.textbook_pattern
        first.case = options.make_case(
            chosen, n, pattern, secret, secret_file, seed, False, public, cases, adversary
        )
        first.solver = solver and find_solver(chosen, solver, first.case.n).name
    if beside is not None:
        case = first.record.case if first.record else first.case
        if case is None:
            raise QueryscopeError("--beside needs a case, or a saved run whose problem is loaded")
        first.beside = (
            PERSON if beside == PERSON.name else Player(find_solver(case.problem, beside, case.n).name)
        )
    if step is not None:
        last = (
            len(first.record.transcript) if first.record else first.dialogue.last if first.dialogue else END
        )
        first.step = END if step.lower() == "end" else read_step(step, last)
    if measure and first.results is None:
        raise QueryscopeError("--measure needs a saved sweep as FILE")
    if steps is not None and (export is None or first.results):
        raise QueryscopeError("--steps needs a run and --export")
    if export and (first.dialogue or first.package):
        raise QueryscopeError("slides need a run with a board; for a problem from a file, add --problem")
    if export and first.results is None:
        check_suffix(export)
    check_outputs([screenshot, export], [*(words or ()), secret_file, problem])
    try:
        from gui.shell.application import launch
    except ImportError as error:
        raise QueryscopeError(
            f"Qt cannot start ({error}); the README says how to install its libraries, and queryscope-cli needs none"
        ) from None
    launch(first, screenshot, export, steps)


def _is_program(words: list[str]) -> bool:
    suffix = Path(words[0]).suffix.lower()
    is_command = suffix not in (".json", ".jsonl") and shutil.which(words[0]) is not None
    return len(words) > 1 or suffix in SOURCE_SUFFIXES or is_command


@messages_in_a_dialog()
def main() -> None:
    use_one_thread()
    watchdog.seconds = host.seconds  # for installed plug-ins, which run here
    load_files_with(load_stand_in)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on it; the workers follow their parent
    try:
        app(prog_name="queryscope")
    except (QueryscopeError, OSError) as error:
        remark(f"error: {error}")
        sys.exit(2)
    except MemoryError:
        remark(f"error: {OUT_OF_MEMORY}")
        sys.exit(2)
