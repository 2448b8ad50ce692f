"""On Windows the window's program has no console, so what it would have printed is shown in a dialog."""

import ctypes
import io
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

MOST_LETTERS = 4000
ERROR_ICON, INFORMATION_ICON = 0x10, 0x40


@contextmanager
def messages_in_a_dialog() -> Iterator[None]:
    """Where there is no stderr: the reason for a failure, or else the help that was asked for."""
    if sys.stderr is not None:
        yield
        return
    printed, errors = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(printed), redirect_stderr(errors):
            yield
    except SystemExit as exit:
        if exit.code:
            _show(errors.getvalue()[-MOST_LETTERS:], ERROR_ICON)
        elif "--help" in sys.argv:
            _show(printed.getvalue(), INFORMATION_ICON)
        raise
    except Exception:
        _show(traceback.format_exc()[-MOST_LETTERS:], ERROR_ICON)
        raise


def _show(text: str, icon: int) -> None:
    """With the system's own dialog, since the failure may be that Qt cannot start."""
    if sys.platform == "win32":
        ctypes.WinDLL("user32").MessageBoxW(None, text, "Queryscope", icon)
