"""A program on Windows, where pipes cannot be polled: a thread serves each one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Event, Thread
from typing import IO, Self

import psutil

from engine.programs.system.child import CHUNK_BYTES, Child, Exit, Launch
from engine.programs.system.tree import kill_tree

QUEUED_CHUNKS = 16
LAST_OUTPUT_SECONDS = 1.0  # a process that escaped may hold the pipes open for ever


class ThreadedChild(Child):
    def __init__(self, launch: Launch) -> None:
        self._on_stderr = launch.on_stderr
        self._process = subprocess.Popen(
            launch.command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=launch.folder,
            env=launch.environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._used = 0.0, 0
        if sys.platform == "win32":
            from engine.programs.system.windows import Job

            self._job = Job(self._process.pid)
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._received: Queue[tuple[IO[bytes], bytes] | None] = Queue(QUEUED_CHUNKS)  # None: it has ended
        self._sent_bytes = self._written_bytes = 0
        self._is_held = False
        self._news = Event()
        self._wakes_for, self._listeners = [self], [self._news]
        self._readers = [_spawn(self._read, pipe) for pipe in (self._process.stdout, self._process.stderr)]
        _spawn(self._write, self._process.stdin)
        _spawn(self._await_end)

    @property
    def backlog(self) -> int:
        return self._sent_bytes - self._written_bytes

    def exchange(self, data: bytes, seconds: float) -> bytes:
        if data:
            self._sent_bytes += len(data)
            self._unsent.put(data)
        self._news.clear()
        if all(child._received.empty() for child in self._wakes_for):
            self._news.wait(seconds)
        try:
            received = self._received.get_nowait()
        except Empty:
            return b""
        if received is None:
            self.exit = Exit(self._process.returncode, *self._used)
        elif received[0] is self._process.stdout:
            self.output_ended = not received[1]
            return received[1]
        elif received[1]:
            self._on_stderr(received[1])
        return b""

    def wake_for(self, other: Self) -> None:
        self._wakes_for.append(other)
        other._listeners.append(self._news)

    def hold_output(self, held: bool) -> None:
        self._is_held = held

    def close_input(self) -> None:
        self._unsent.put(None)

    def kill(self) -> None:
        if self._process.poll() is None:
            kill_tree(self._process.pid)

    def close(self) -> None:
        self.kill()
        self.close_input()
        while self.exit is None:
            self.exchange(b"", LAST_OUTPUT_SECONDS)

    def processes(self) -> list[int]:
        with suppress(psutil.Error):
            root = psutil.Process(self._process.pid)
            return [process.pid for process in (root, *root.children(recursive=True))]
        return []

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := os.read(pipe.fileno(), CHUNK_BYTES):
                self._hand_over((pipe, chunk))
                while self._is_held and pipe is self._process.stdout and self._process.poll() is None:
                    time.sleep(0.01)
        self._hand_over((pipe, b""))

    def _hand_over(self, received: tuple[IO[bytes], bytes] | None) -> None:
        self._received.put(received)
        for listener in self._listeners:
            listener.set()

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := self._unsent.get():
                left = data
                with suppress(OSError):  # it reads no more, which is no fault in itself
                    while left:
                        left = left[pipe.write(left) :]
                self._written_bytes += len(data)

    def _await_end(self) -> None:
        self._process.wait()
        if sys.platform == "win32":
            self._used = self._job.end()
        for reader in self._readers:
            reader.join(LAST_OUTPUT_SECONDS)
            while reader.is_alive() and self._received.full():  # held up by the judge, not by the pipe
                time.sleep(0.01)
                reader.join(LAST_OUTPUT_SECONDS)
        self._hand_over(None)


def _spawn(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
