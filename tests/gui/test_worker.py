"""The process that works for the window."""

import random
from functools import partial

from PySide6.QtCore import QObject

from gui.kit.worker import PIECE_BYTES, Worker


def test_a_long_job_arrives_as_it_was_when_it_was_started(qtbot):
    owner, text, heard = QObject(), bytearray(random.Random(1).randbytes(20 * PIECE_BYTES + 7)), []
    expected = [bytes(text), b"after"]
    worker = Worker(owner)
    worker.start(partial(iter, [text, b"after"]), heard.append, heard.append)
    text += b"a run that goes on"
    qtbot.waitUntil(lambda: not worker.busy, timeout=30_000)
    assert heard == expected
