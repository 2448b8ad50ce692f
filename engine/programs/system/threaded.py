"""A program on Windows, where pipes cannot be polled: a thread serves each one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from queue import Empty, Queue, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, NamedTuple, Self

from engine.programs.system.alarm import CLOCK_TICK
from engine.programs.system.child import CHUNK_BYTES, MAX_PIPE_BYTES, Child, Exit, Launch

if sys.platform == "win32":
    from engine.programs.system import windows as native
else:
    from engine.programs.system import stand_ins as native

QUEUED_CHUNKS = 16
LAST_OUTPUT_SECONDS = 1.0  # a process that escaped may hold the pipes open for ever
STDERR_LOOK_SECONDS = 0.02


class _Chunk(NamedTuple):
    is_output: bool  # or else it is from stderr
    data: bytes


class ThreadedChild(Child):
    def __init__(self, launch: Launch) -> None:
        self._on_stderr = launch.on_stderr
        self._job = native.Job()
        self._stderr, its_stderr = native.roomy_pipe()
        self._began = time.perf_counter()
        try:
            self._process = self._start(launch, its_stderr)
        except BaseException:
            self._job.close()
            os.close(self._stderr)
            raise
        finally:
            os.close(its_stderr)
        self._used = 0.0, 0
        self._stderr_lock, self._stderr_ended = Lock(), False
        self._unsent: SimpleQueue[bytes | None] = SimpleQueue()
        self._received: Queue[_Chunk | None] = Queue(QUEUED_CHUNKS)  # None: it has ended
        self._sent_bytes = self._written_bytes = 0
        self._is_held = False
        self._news = Event()
        self._wakes_for, self._listeners = [self], [self._news]
        self._readers = [_spawn(self._read_output, self._process.stdout), _spawn(self._read_stderr)]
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
        elif received.is_output:
            self.output_ended = not received.data
            return received.data
        else:
            self._on_stderr(received.data)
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
            self._job.kill()

    def close(self) -> None:
        self.kill()
        self.close_input()
        while self.exit is None:
            self.exchange(b"", LAST_OUTPUT_SECONDS)

    def processes(self) -> list[int]:
        return self._job.processes()

    def measure(self) -> tuple[float, int]:
        return self._job.measure()

    def _start(self, launch: Launch, stderr: int) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            launch.command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            cwd=launch.folder,
            env=launch.environment,
            creationflags=native.CREATION_FLAGS,
        )
        try:
            self._job.adopt(process.pid)
        except BaseException:
            with process:
                process.kill()
            raise
        return process

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            chunk = os.read(pipe.fileno(), CHUNK_BYTES)
            self._job.processes()  # a launcher has started the real program by now, and its memory is wanted
            while chunk:
                self._pass_on_stderr()
                self._hand_over(_Chunk(True, chunk))
                while self._is_held and self._process.poll() is None:
                    time.sleep(0.01)
                chunk = os.read(pipe.fileno(), CHUNK_BYTES)
        self._hand_over(_Chunk(True, b""))

    def _read_stderr(self) -> None:
        """It never blocks in a read, so that the other reader can pass on what came before a line of output."""
        while not self._stderr_ended:
            if not self._pass_on_stderr():
                time.sleep(STDERR_LOOK_SECONDS)

    def _pass_on_stderr(self) -> bool:
        with self._stderr_lock:
            if self._stderr_ended or not native.can_read(self._stderr):
                return False
            if text := os.read(self._stderr, MAX_PIPE_BYTES):
                self._hand_over(_Chunk(False, text))
            else:
                self._stderr_ended = True
                os.close(self._stderr)
        return True

    def _hand_over(self, received: _Chunk | None) -> None:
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
        lifetime = time.perf_counter() - self._began
        with suppress(OSError), closing(self._job):  # whatever fails, its end must be reported
            seconds, size = self._job.measure()
            self._used = seconds or min(lifetime, CLOCK_TICK / 2), size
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
