"""These tests hold what release 1 promised. They use only its public names, and pass on release 1 itself.

Release 1 wrote the files in `kept`. Never write them again with a later version.
"""

import gc
import signal
import sys
from importlib.metadata import entry_points
from subprocess import CompletedProcess

import pytest


@pytest.fixture
def cli(capsys, monkeypatch):
    """Calls `queryscope-cli` in this process, which saves starting one."""
    (script,) = entry_points(group="console_scripts", name="queryscope-cli")
    handler = signal.getsignal(signal.SIGTERM)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["queryscope-cli", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            script.load()()
        return CompletedProcess(arguments, ended.value.code or 0, *capsys.readouterr())

    yield call
    signal.signal(signal.SIGTERM, handler)
    gc.unfreeze()
