"""However Queryscope is stopped, no process of the user's program stays behind."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from engine import Verdict, find_problem
from engine.experiments.planning import Built, Request, make_plan
from engine.experiments.pool import Pool
from engine.experiments.results import Results
from engine.experiments.schedule import Whole
from engine.experiments.sweep import Sweep
from engine.player import Player
from tests.helpers import CLI, eventually, is_gone, written

if sys.platform == "win32":
    pytest.skip("it uses fork and signals", allow_module_level=True)

COMMANDS = {
    "run": ["run", "and-password", "--n", "4"],
    "sweep": ["sweep", "and-password", "--sizes", "4", "--jobs", "1"],
    "stress": ["stress", "zamboni"],
}


@pytest.fixture
def clinging(tmp_path):
    """A program that ignores signals and starts a child, and a function that waits for both process ids."""
    (tmp_path / "pids").mkdir()
    file = written(
        tmp_path / "clinging.py",
        f"""
        import os, signal, time
        if input() == "3":
            raise SystemExit
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN)
        if os.fork() == 0:
            os.setsid()
        open(f"{tmp_path}/pids/{{os.getpid()}}", "w").close()
        time.sleep(600)
        """,
    )

    def pids():
        found = [int(path.name) for path in (tmp_path / "pids").iterdir()]
        return found if len(found) >= 2 else []

    return file, lambda: eventually(pids)


@pytest.mark.parametrize(
    ("command", "number"),
    [
        ("run", signal.SIGINT),
        ("run", signal.SIGKILL),
        ("sweep", signal.SIGINT),
        ("sweep", signal.SIGTERM),
        ("sweep", signal.SIGKILL),
        ("stress", signal.SIGINT),
    ],
)
def test_after_ctrl_c_or_a_kill(clinging, command, number):
    file, pids = clinging
    arguments = [CLI, *COMMANDS[command], "--", file]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        try:
            started = pids() + [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        finally:
            # A terminal sends Ctrl-C to the whole group, and `kill` to the one process.
            (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        said = process.communicate(timeout=60)[1]
    assert eventually(lambda: all(map(is_gone, started)))
    assert "Traceback" not in said
    assert process.returncode == (-number if number == signal.SIGKILL else 130)


def sweep_of(file, sizes):
    request = Request(
        find_problem("and-password"), [], [Built(Player.of_program([file]).built())], sizes, trials=1
    )
    return Sweep(Whole(Results(make_plan(request))), request.problem, request.programs, jobs=len(sizes))


def test_after_cancel(clinging):
    file, pids = clinging
    with closing(sweep_of(file, [3, 4]).run()) as trials:
        next(trials)
        started = pids()
    assert all(map(is_gone, started))


def test_after_a_stuck_worker_is_killed(clinging, monkeypatch):
    file, pids = clinging
    # Time is up as soon as the program has started, however long that takes.
    monkeypatch.setattr(Pool, "_is_stuck", lambda pool, age: pids())
    (trial,) = sweep_of(file, [4]).run()
    assert (trial.verdict, "stuck" in trial.message) == (Verdict.TIME_LIMIT, True)
    assert all(map(is_gone, pids()))
