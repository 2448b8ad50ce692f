"""The entry point of queryscope-cli."""

import gc
import os
import signal
import sys
from collections.abc import Callable

import typer

from engine.cli import check, judge, list_problems, new, optimal, replay, run, solve, stress, sweep, test
from engine.cli.output import remark, stdout_for_results
from engine.errors import QueryscopeError
from engine.registry import installed
from engine.threads import use_one_thread

app = typer.Typer(
    help="Judge, replay and measure interactive query problems. The window is `queryscope`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: dict[str, Callable[..., None]] = {
    "list": list_problems.list_problems,
    "run": run.run,
    "solve": solve.solve,
    "judge": judge.judge,
    "replay": replay.replay,
    "sweep": sweep.sweep,
    "stress": stress.stress,
    "optimal": optimal.optimal,
    "test": test.test,
    "new": new.new,
    "check": check.check,
}
for name, command in COMMANDS.items():
    app.command(name)(stdout_for_results()(command))


def main() -> None:
    use_one_thread()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a program's processes are ended too
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="queryscope-cli")
    except QueryscopeError as error:
        remark(f"error: {error}")
        sys.exit(2)
    except MemoryError:
        remark("error: there is not enough memory for this")
        sys.exit(2)
    finally:
        for failure in installed().failures:  # some come to light only as a command runs
            remark(f"warning: {failure}")
        _flush_or_drop_stdout()
        gc.freeze()  # Python would otherwise search every object for garbage, several times, as it exits


def _flush_or_drop_stdout() -> None:
    try:
        sys.stdout.flush()
    except OSError:  # it has been reported, and Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
