"""The entry point of queryscope-cli."""

import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from engine.cli.output import remark, stdout_for_results
from engine.cli.supervisor import supervise_if_needed
from engine.errors import QueryscopeError
from engine.registry import read_so_far
from engine.threads import use_one_thread
from engine.wording import OUT_OF_MEMORY

# Each is a function in the module of the same name.
COMMANDS = {
    "list": "list_problems",
    **{
        name: name
        for name in ("run", "solve", "judge", "replay", "sweep", "stress", "optimal", "test", "new", "check")
    },
}
PLAIN: dict[str, Any] = {"add_completion": False, "pretty_exceptions_enable": False, "rich_markup_mode": None}


class _Commands(TyperGroup):
    """Imports only the command that is called, to keep the start quick."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        function = getattr(import_module(f"engine.cli.{COMMANDS[cmd_name]}"), COMMANDS[cmd_name])
        alone = typer.Typer(**PLAIN)
        alone.command(cmd_name)(stdout_for_results()(function))
        return typer.main.get_command(alone)


app = typer.Typer(cls=_Commands, no_args_is_help=True, **PLAIN)


@app.callback()
def _about() -> None:
    """Judge, replay and measure interactive query problems. The window is `queryscope`."""


def main() -> None:
    use_one_thread()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a program's processes are ended too
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # it was closed, as by `>&-`
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # For a pipe or a file, Windows would choose an old code page, which has no ≤.
    encoding = "utf-8" if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ else None
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    supervise_if_needed()
    try:
        app(prog_name="queryscope-cli")
    except (QueryscopeError, OSError) as error:  # the help, too, may meet a full disk
        remark(f"error: {error}")
        sys.exit(2)
    except MemoryError:
        remark(f"error: {OUT_OF_MEMORY}")
        sys.exit(2)
    finally:
        for failure in read_so_far().failures:  # some come to light only as a command runs
            remark(f"warning: {failure}")
        _flush_or_drop_stdout()
        gc.freeze()  # Python would otherwise search every object for garbage, several times, as it exits


def _flush_or_drop_stdout() -> None:
    try:
        sys.stdout.flush()
    except OSError:  # it has been reported, and Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
