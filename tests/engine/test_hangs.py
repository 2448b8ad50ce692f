"""Code in a problem's file that nothing can interrupt, under the real command."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.helpers import CLI, cli, eventually, is_gone, written
from tests.programs import on_unix
from tests.protocols import halving

IN_C = "sum(range(10**13))"
REPLY = "return int(secret[0] <= query)"
BLAMED = (
    "error: a mistake in the problem's file, not in the player: halving.py, line {}: it was still running"
)


@pytest.mark.parametrize(
    ("stuck", "command"),
    [
        ("10**10**9", "run --n 5"),
        ("__import__('hashlib').pbkdf2_hmac('sha1', b'', b'', 2**31 - 1)", "run --n 5"),  # other threads run
        (IN_C, "sweep --sizes 4 --trials 1 --jobs 1"),
    ],
)
def test_a_reply_that_cannot_be_interrupted_is_the_files_mistake(tmp_path, stuck, command):
    (folder := tmp_path / "größe").mkdir()
    done = cli(*command.split(), halving(folder, "", REPLY, stuck), "--time-limit", 1)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, f"{BLAMED.format(18)} after 0.5 s")


def test_the_program_does_not_outlive_such_a_reply(tmp_path):
    source = f"import os; open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid())); print('? 1'); input(); input()"
    program = written(tmp_path / "mine.py", source)
    done = cli("run", halving(tmp_path, "", REPLY, IN_C), "--n", 5, "--time-limit", 1, "--", program)
    assert done.stderr.startswith(BLAMED.format(18))
    assert is_gone(int((tmp_path / "pid").read_text()))


def test_a_solver_has_its_whole_time_for_one_such_call(tmp_path):
    file = halving(tmp_path, "", "low, high = 1, n", IN_C)
    done = cli("run", file, "--n", 5, "--time-limit", 1)
    assert (
        "the solver was killed in one long call: halving.py, line 23: it was still running after 1 s"
        in done.stderr
    )


def test_a_program_that_calls_the_command_stays_in_its_own_process(tmp_path):
    code = f"""
import atexit, os, sys
from resources.launchers import command_line
atexit.register(lambda pid=os.getpid(): print(pid == os.getpid()))
sys.argv = ["queryscope-cli", "run", {halving(tmp_path)!r}, "--n", "3"]
command_line()
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stdout.split()[-1] == b"True"


@on_unix
@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 130), (9, -9)])
def test_a_signal_to_the_command_reaches_the_process_that_does_its_work(tmp_path, number, status):
    command = [CLI, "judge", halving(tmp_path), "--n", "5"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as judge:
        assert judge.stdout.readline() == b"5\n"
        (child,) = psutil.Process(judge.pid).children()
        os.kill(judge.pid, number)
        assert judge.wait(60) == status
        eventually(lambda: is_gone(child.pid))


@on_unix
def test_a_crash_of_the_process_that_does_the_work_is_named(tmp_path):
    done = cli("run", halving(tmp_path, "", REPLY, "__import__('ctypes').string_at(0)"), "--n", 5)
    assert done.returncode == 128 + signal.SIGSEGV
    assert "the process that ran the command was killed by SIGSEGV" in done.stderr


@on_unix
def test_a_closed_stdin_and_stdout_count_as_empty(tmp_path):
    command = ["sh", "-c", '"$@" <&- >&-', "sh", CLI, "judge", halving(tmp_path), "--n", "5"]
    assert subprocess.run(command, capture_output=True, text=True).stderr.startswith("no-answer")
