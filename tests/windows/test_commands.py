"""The two commands and the real window, on Windows."""

import ctypes
import subprocess
import sys

import psutil
import pytest

from engine.experiments.pool import all_cores
from tests.helpers import CLI, EXAMPLES, ROOT, eventually, is_gone, written

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it is for Windows")

PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
WM_CLOSE = 0x10


def python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], timeout=600, cwd=ROOT, **PIPES)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def test_the_real_window_runs_a_program_and_reruns_it_on_save(tmp_path):
    assert python("-m", "tests.windows.smoke", tmp_path).split() == ["windows", "wrong-answer", "accepted"]


def test_a_picture_without_a_screen_has_real_letters():
    code = """if True:
        from PySide6.QtGui import QFont, QFontMetrics
        from gui.kit.qt import start_qt
        from gui.kit.theme import fixed_font
        application = start_qt(offscreen=True)
        text, fixed = QFontMetrics(QFont()), QFontMetrics(fixed_font())
        print(text.inFont("a"), *(font.horizontalAdvance("i") < font.horizontalAdvance("m") for font in (text, fixed)))
    """
    assert python("-c", code).split() == ["True", "True", "False"]


def test_an_error_of_the_window_s_command_comes_in_a_dialog():
    user = ctypes.WinDLL("user32")
    user.FindWindowW.restype = user.FindWindowExW.restype = ctypes.c_void_p
    start = "import sys; sys.stdout = sys.stderr = None; from gui.main import main; main()"  # as in pythonw
    with subprocess.Popen([sys.executable, "-c", start, "--problem", "nope"], **PIPES) as process:
        dialog = ctypes.c_void_p(eventually(lambda: user.FindWindowW("#32770", "Queryscope")))
        text = ctypes.create_unicode_buffer(500)
        eventually(
            lambda: (
                user.GetDlgItemTextW(dialog, 0xFFFF, text, 500)
                or user.GetDlgItemTextW(dialog, 100, text, 500)
            )
        )
        user.PostMessageW(dialog, WM_CLOSE, 0, 0)
        assert process.wait(60) == 2
    assert "there is no problem 'nope'" in text.value


def test_piped_output_is_utf8(tmp_path):
    source = written(tmp_path / "a.py", "input(); print('? 1 2'); input(); exit(3)")
    done = subprocess.run([CLI, "run", "and-password", "--n", "3", "--", source], timeout=600, **PIPES)
    assert "'? 1 2' → " in done.stdout.decode()


def test_a_closed_pipe_is_no_error():
    with subprocess.Popen([CLI, "list"], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_killed_queryscope_takes_the_program_with_it(tmp_path):
    pids = tmp_path / "pids"
    code = f"import os, time; open({str(pids)!r}, 'w').write(str(os.getpid())); time.sleep(600)"
    start = "import os; print(os.getpid(), flush=True); from engine.cli.app import main; main()"
    command = [
        sys.executable,
        "-c",
        start,
        "run",
        "and-password",
        "--n",
        "3",
        "--",
        written(tmp_path / "a.py", code),
    ]
    with subprocess.Popen(command, **PIPES) as process:
        pid = int(eventually(lambda: pids.exists() and pids.read_text()))
        psutil.Process(int(process.stdout.readline())).kill()
    assert eventually(lambda: is_gone(pid))


def test_ctrl_c_ends_a_stress_with_its_report(tmp_path):
    reached = tmp_path / "reached"
    tally = f"open({str(reached)!r}, 'a').write('x')\n"
    program = written(tmp_path / "a.py", tally + (EXAMPLES / "zamboni.py").read_text())
    # Ctrl-C goes to every process of a console, so this one has a console to itself.
    console = """if True:
        import ctypes, signal, subprocess, sys
        signal.signal(signal.SIGINT, lambda *_: None)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
        process = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=sys.stdout, stderr=sys.stderr)
        sys.stdin.read()
        ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
        try:
            print(process.wait(30))
        finally:
            process.kill()
    """
    command = [sys.executable, "-c", console, CLI, "stress", "zamboni", "--seconds", "600", "--", program]
    with subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_CONSOLE, **PIPES) as process:
        eventually(lambda: reached.exists() and len(reached.read_text()) > 2 * all_cores())
        report, errors = process.communicate(timeout=60)
    assert (b"No failure found" in report, report.split()[-1:]) == (True, [b"130"])
    assert errors.splitlines()[1:] == [b"stopped early"]
