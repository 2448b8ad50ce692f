"""A process that does one job at a time for the window, and can be killed at any moment."""

import multiprocessing
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess
from queue import SimpleQueue
from types import SimpleNamespace
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from engine.errors import QueryscopeError
from engine.programs.lookout import Lookout
from engine.programs.system import kill_tree
from engine.wording import OUT_OF_MEMORY
from gui.kit.worker_process import END_OF_JOB, LAST_FOLLOWS, Done, Failed, Message, Yielded, serve

Item = TypeVar("Item")

PIECE_BYTES = 2**18

# Python tidies up the locks of a killed pool by itself, but would warn about it at exit.
sys.warnoptions.append("ignore:resource_tracker")


class Worker(QObject):
    def __init__(self, parent: QObject, *, linger: bool = False) -> None:
        """With `linger` the process waits for the next job, which then starts at once."""
        super().__init__(parent)
        self._linger = linger
        self._process: tuple[SpawnProcess, Connection, Lookout] | None = None
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._on_item: Callable[[Any], object]
        self._on_error: Callable[[str], object]
        self._on_done: Callable[[], object]
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(
        self,
        job: Callable[[], Iterator[Item]],
        on_item: Callable[[Item], object],
        on_error: Callable[[str], object],
        on_done: Callable[[], object] = lambda: None,
    ) -> None:
        """Replaces the job in hand. `job` is a `partial` of a generator. The callbacks run on the window's thread."""
        self.stop()
        if self._process is None or not self._process[0].is_alive():
            self.close()
            context, lookout = multiprocessing.get_context("spawn"), Lookout()
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs, lookout.path))
            process.start()
            theirs.close()
            self._process = process, ours, lookout
        self._inbox = SimpleQueue()
        self._on_item, self._on_error, self._on_done = on_item, on_error, on_done
        request = _pickled(job)
        threading.Thread(target=_converse, args=(self._process[1], request, self._inbox), daemon=True).start()
        self._timer.start()

    def stop(self) -> None:
        if self.busy:
            self.close()

    def close(self) -> None:
        self._timer.stop()
        if self._process is not None:
            (process, _, lookout), self._process = self._process, None
            if process.pid and process.is_alive():
                kill_tree(process.pid)
            lookout.close()

    def _deliver(self) -> None:
        hang = self._process and self._process[2].end_hang()  # the kill then arrives as a failure
        deadline = time.perf_counter() + 0.008  # then it is the painter's turn
        while self.busy and not self._inbox.empty() and time.perf_counter() < deadline:
            match self._next_message():
                case Yielded(item):
                    self._on_item(item)
                case Failed(why):
                    self.close()
                    self._on_error(hang.message if hang else why)
                case Done():
                    self._timer.stop() if self._linger else self.close()
                    self._on_done()

    def _next_message(self) -> Message:
        try:
            message: Message = pickle.loads(self._inbox.get())
        except QueryscopeError as error:  # its problem cannot be loaded here
            return Failed(str(error))
        except MemoryError:
            return Failed(OUT_OF_MEMORY)
        return message


def _pickled(job: object) -> Iterator[bytes]:
    """The job as it is now, in pieces. A long `bytearray` is copied only as they are taken, so it may only grow."""
    parts: deque[tuple[bytes | bytearray, int]] = deque()

    def write(part: bytes | bytearray | pickle.PickleBuffer) -> None:
        kept = part if isinstance(part, bytearray) else bytes(part)
        parts.append((kept, len(kept)))

    def pieces() -> Iterator[bytes]:
        while parts:
            part, size = parts.popleft()
            for start in range(0, size, PIECE_BYTES):
                yield bytes(part[start : min(size, start + PIECE_BYTES)])

    pickle.dump(job, SimpleNamespace(write=write), protocol=5)
    return pieces()


def _converse(connection: Connection, request: Iterator[bytes], inbox: SimpleQueue[bytes]) -> None:
    """On a thread, since both sending and receiving block.

    It only moves bytes: a thread that was busy in Python would make each of the painter's calls wait its turn.
    """
    try:
        for piece in request:
            connection.send_bytes(piece)
        connection.send_bytes(END_OF_JOB)
        while (message := connection.recv_bytes()) != LAST_FOLLOWS:
            inbox.put(message)
        inbox.put(connection.recv_bytes())
    except (EOFError, OSError):
        inbox.put(pickle.dumps(Failed("the worker process died")))
    except MemoryError:
        inbox.put(pickle.dumps(Failed(OUT_OF_MEMORY)))
