"""Watches a window for freezes, and its processes for memory."""

import os
import tempfile
import threading
import time
from contextlib import suppress

import psutil
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from engine.threads import use_one_thread
from gui.kit.qt import start_qt


def start():
    """On the display if there is one, and with settings of its own."""
    os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()
    use_one_thread()
    return start_qt(offscreen=not os.environ.get("DISPLAY"))


def painted(action):
    """Milliseconds from an action until the window has been drawn."""
    began = time.perf_counter()
    action()
    QApplication.processEvents()
    QApplication.processEvents()
    return 1000 * (time.perf_counter() - began)


class Watch:
    def __enter__(self):
        self.freeze_ms = self.megabytes = 0
        self._beat, self._over = time.perf_counter(), threading.Event()
        self._timer = QTimer(interval=2)
        self._timer.timeout.connect(self._pulse)
        self._timer.start()
        self._weigher = threading.Thread(target=self._weigh)
        self._weigher.start()
        return self

    def __exit__(self, *error):
        self._pulse()
        self._timer.stop()
        self._over.set()
        self._weigher.join()

    def _pulse(self):
        now = time.perf_counter()
        self.freeze_ms, self._beat = max(self.freeze_ms, 1000 * (now - self._beat)), now

    def _weigh(self):
        me, family, listed_at = psutil.Process(), [], 0
        while not self._over.wait(0.02):
            with suppress(psutil.NoSuchProcess):
                if time.monotonic() > listed_at + 0.5:
                    family, listed_at = [me, *me.children(recursive=True)], time.monotonic()
                self.megabytes = max(self.megabytes, sum(each.memory_info().rss for each in family) / 2**20)
