"""A program on Windows, where pipes cannot be polled: a thread serves each one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue, SimpleQueue
from threading import Thread
from typing import IO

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
        self._readers = [_spawn(self._read, pipe) for pipe in (self._process.stdout, self._process.stderr)]
        _spawn(self._write, self._process.stdin)
        _spawn(self._await_end)

    def exchange(self, data: bytes, seconds: float) -> bytes:
        if data:
            self._unsent.put(data)
        try:
            received = self._received.get(timeout=seconds)
        except Empty:
            return b""
        if received is None:
            self.exit = Exit(self._process.returncode, *self._used)
        elif received[0] is self._process.stdout:
            return received[1]
        else:
            self._on_stderr(received[1])
        return b""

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
                self._received.put((pipe, chunk))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # it reads no more, which is no fault in itself
            while data := self._unsent.get():
                while data:
                    data = data[pipe.write(data) :]

    def _await_end(self) -> None:
        self._process.wait()
        if sys.platform == "win32":
            self._used = self._job.end()
        for reader in self._readers:
            reader.join(LAST_OUTPUT_SECONDS)
            while reader.is_alive() and self._received.full():  # held up by the judge, not by the pipe
                time.sleep(0.01)
                reader.join(LAST_OUTPUT_SECONDS)
        self._received.put(None)


def _spawn(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
