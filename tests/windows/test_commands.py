"""The two commands and the real window, on Windows."""

import ctypes
import subprocess
import sys

import psutil
import pytest

from tests.helpers import CLI, ROOT, eventually, is_gone, written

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
