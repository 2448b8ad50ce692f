"""Starts the tests' worker processes by forking one that has done the importing, which is most of a spawn.

Commands that the tests run as programs still spawn theirs.
"""

import multiprocessing
import os
import sys
from multiprocessing import context, forkserver
from pathlib import Path

from resources.launchers import command_line


class _Process(context.ForkServerProcess):
    """With the environment of the moment, as a spawned one has."""

    def start(self):
        self._environment = dict(os.environ)
        super().start()

    def run(self):
        os.environ.clear()
        os.environ.update(self._environment)
        super().run()


class _Context(context.ForkServerContext):
    Process = _Process


def use():
    forkserver.set_forkserver_preload([__name__, "tests.preloaded"])
    forkserver.ensure_running()
    multiprocessing.get_context = _quick_context


def forked_cli(words, folder, environment):
    """The exit status of `queryscope-cli`, and all that it wrote."""
    process = _Process(target=_be_the_command, args=(words, folder, environment))
    process.start()
    process.join(240)
    process.kill()
    return process.exitcode, Path(folder, ".output").read_text()


def _quick_context(method=None):
    return _Context()


def _be_the_command(words, folder, environment):
    multiprocessing.get_context = _quick_context
    os.chdir(folder)
    os.environ.update(environment)
    output = os.open(".output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
    for stream in 1, 2:
        os.dup2(output, stream)
    sys.argv = ["queryscope-cli", *words]
    command_line()
