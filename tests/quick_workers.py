"""Starts the tests' worker processes by forking one that has done the importing, which is most of a spawn.

Commands that the tests run as programs still spawn theirs.
"""

import multiprocessing
import os
from multiprocessing import context, forkserver

import gui.run.jobs
import gui.scaling.jobs
import gui.stand_in.problem  # noqa: F401
from engine.registry import installed

installed()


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
    forkserver.set_forkserver_preload([__name__])
    forkserver.ensure_running()
    multiprocessing.get_context = lambda method=None, quick=_Context(): quick  # noqa: B008
