import pickle
import signal
import sys
from functools import partial
from multiprocessing.connection import Connection

import pytest

from engine.watchdog import watchdog
from engine.wording import OUT_OF_MEMORY
from gui import main
from gui.kit.worker import Worker
from gui.kit.worker_process import LAST_FOLLOWS
from tests.helpers import DATA

TOO_MUCH = 2**62


def run_out(*arguments):
    return bytearray(TOO_MUCH)


class GrowsOnArrival:
    def __reduce__(self):
        return bytearray, (TOO_MUCH,)


@pytest.mark.parametrize("where", ["worker", "pipe", "window"])
def test_a_job_that_runs_out_of_memory_ends_with_a_message(qtbot, monkeypatch, where):
    if where != "worker":
        arriving = run_out if where == "pipe" else lambda _: pickle.dumps(GrowsOnArrival())
        messages = iter([arriving, lambda _: LAST_FOLLOWS, lambda _: b""])
        monkeypatch.setattr(Connection, "recv_bytes", lambda connection: next(messages)(connection))
    worker, said = Worker(None), []
    worker.start(partial(bytearray, TOO_MUCH), said.append, said.append)
    qtbot.waitUntil(lambda: not worker.busy, timeout=90_000)
    assert said == [OUT_OF_MEMORY]


def test_a_file_too_large_for_memory_ends_the_command_with_a_message(monkeypatch, capsys):
    monkeypatch.setattr(main, "open_judged_or_as_saved", run_out)
    monkeypatch.setattr(sys, "argv", ["queryscope", str(DATA / "run_v1.json")])
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(watchdog, "seconds", watchdog.seconds)  # which `main` lowers
    monkeypatch.setattr(main, "load_files_with", lambda loader: None)
    with pytest.raises(SystemExit, match="2"):
        main.main()
    assert capsys.readouterr().err == f"error: {OUT_OF_MEMORY}\n"
