"""A program on Linux or macOS: started by a keeper, and talked to through pipes that never block."""

import fcntl
import marshal
import os
import select
import socket
import subprocess
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from time import perf_counter
from typing import Any, Self

from engine.programs.system import keeper, linux, tree
from engine.programs.system.child import (
    CHUNK_BYTES,
    MAX_PIPE_BYTES,
    PASSING_SECONDS,
    Child,
    Exit,
    Launch,
    Turn,
    Waiting,
)

assert sys.platform != "win32"

SHORT_BYTES = 448  # a pipe takes so few whole or not at all
NEWLINE = ord("\n")


class Keeper:
    """The near end of a keeper process."""

    def __init__(self) -> None:
        self.channel, far_end = socket.socketpair()
        with far_end:
            # In a session of its own, so that Ctrl-C reaches Queryscope alone, which then ends it in order.
            self.process = subprocess.Popen(
                [sys.executable, "-I", "-S", keeper.__file__],
                stdin=far_end.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )

    def receive(self) -> Any:
        return marshal.loads(keeper.receive(self.channel)[0])

    def dismiss(self) -> None:
        self.channel.close()
        self.process.wait()


# Starting a keeper takes longer than a small run, so a process that makes many holds on to its own.
_spare_keepers: list[Keeper] = []


def _hire_keeper() -> Keeper:
    while _spare_keepers:
        spare = _spare_keepers.pop()
        if spare.process.poll() is None:
            return spare
        spare.dismiss()
    return Keeper()


class UnixChild(Child):
    sees_waiting = keeper.LINUX

    def __init__(self, launch: Launch) -> None:
        self._on_stderr = launch.on_stderr
        self._keeper = _hire_keeper()
        self._delay_before = linux.seconds_without_a_core([])
        its_stdin, self._stdin = os.pipe()
        self._stdout, its_stdout = os.pipe()
        self._stderr, its_stderr = os.pipe()
        self._open = {self._stdin, self._stdout, self._stderr}
        self._input_name = f"pipe:[{os.fstat(self._stdin).st_ino}]"
        self._unsent = bytearray()
        self._closing_input = self._closed = False
        self._written_bytes, self._may_have_read = 0, True
        try:
            self._pid = self._start(launch, (its_stdin, its_stdout, its_stderr))
        except BaseException:
            self._release()
            raise
        for pipe in self._open:
            os.set_blocking(pipe, False)
        self._poll = select.poll()
        self._polls = [self._poll]  # and those of the children that wake for this one
        self._watched: dict[int, int] = {}
        self._channel = self._keeper.channel.fileno()
        # Stdout is looked at first, so stderr that was written before a line is never seen after it.
        for source in (self._stdout, self._stderr, self._channel):
            self._watch(source, select.POLLIN)

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    def exchange(self, data: bytes, seconds: float) -> bytes:
        if self._unsent:
            self._unsent += data
        elif data and (sent := self._write(data)) < len(data):
            self._unsent += data[sent:]
            self._watch(self._stdin, select.POLLOUT)
        output = b""
        for source, _ in self._poll.poll(seconds * 1000):
            if source == self._stdout:
                output = os.read(source, CHUNK_BYTES)
                if not output:
                    self.output_ended = True
                    self._unwatch(source)
            elif source == self._stderr:
                if text := os.read(source, CHUNK_BYTES):
                    self._on_stderr(text)
                else:
                    self._unwatch(source)
            elif source == self._stdin:
                self._send_backlog()
            elif source == self._channel:
                return output + self._collect()
        return output

    # A turn of these two loops is three system calls, and as little Python as will do.

    def rally(
        self, line: bytes, answer: Callable[[bytes], bytes], until: float
    ) -> tuple[Turn | None, bytes, bytes]:
        last, output, sent = None, b"", 0
        if not self._takes_at_once(line):
            return last, output, line
        stdin, stdout, only_its_output = self._ends()
        write, poll, read, clock = os.write, self._poll.poll, os.read, perf_counter
        milliseconds = _milliseconds_to(until)
        while len(line) <= SHORT_BYTES and clock() < until:
            try:
                sent += write(stdin, line)
            except (BlockingIOError, BrokenPipeError):
                break
            if poll(milliseconds) != only_its_output:
                line = b""
                break
            if not (line := answer(heard := read(stdout, SHORT_BYTES))):
                output = heard
                break
            last = heard, line
        self._written_bytes += sent
        return last, output, line

    def volley(self, other: Self, line: bytes, until: float) -> tuple[list[bytes], float, bytes]:
        answers, first, then = list[bytes](), line, perf_counter()
        if not (self._takes_at_once(line) and other._takes_at_once(line)):
            return answers, then, line
        write, poll, read, clock = os.write, self._poll.poll, os.read, perf_counter
        milliseconds = _milliseconds_to(until)
        with suppress(BlockingIOError, BrokenPipeError):
            for stdin, stdout, only_its_output in cycle([self._ends(), other._ends()]):
                write(stdin, line)
                if poll(milliseconds) != only_its_output:
                    line = b""
                    break
                answers.append(line := read(stdout, SHORT_BYTES))
                if (now := clock()) - then > PASSING_SECONDS or now > until or line[-1] != NEWLINE:
                    break
                then = now
        sent = [first, *answers][: len(answers) + (not line)]
        self._written_bytes += sum(map(len, sent[::2]))
        other._written_bytes += sum(map(len, sent[1::2]))
        return answers, then, line

    def wake_for(self, other: Self) -> None:
        other._polls.append(self._poll)
        for source, events in other._watched.items():
            self._poll.register(source, events)

    def hold_output(self, held: bool) -> None:
        if held:
            self._unwatch(self._stdout)
        elif self._stdout not in self._watched and not self.output_ended:
            self._watch(self._stdout, select.POLLIN)

    def close_input(self) -> None:
        self._closing_input = True
        if not self._unsent and self._stdin in self._open:
            self.may_have_read()  # while that can still be seen
            self._open.remove(self._stdin)
            os.close(self._stdin)

    def kill(self) -> None:
        if self.exit is not None:
            return
        if not keeper.LINUX:  # the keeper knows only of the program's process group there
            tree.kill_tree(self._pid)
        with suppress(ConnectionError):
            keeper.send(self._keeper.channel, None)

    def close(self) -> None:
        if not self._closed:
            self.kill()
            self._release()

    def processes(self) -> list[int]:
        if linux.LISTS_CHILDREN:
            return linux.descendants(self._keeper.process.pid)
        return tree.family_of(self._keeper.process.pid)[1:]

    def may_have_read(self) -> bool:
        if self._stdin in self._open and self._written_bytes and keeper.LINUX:
            unread = int.from_bytes(fcntl.ioctl(self._stdin, termios.FIONREAD, bytes(4)), sys.byteorder)
            self._may_have_read = unread < self._written_bytes
        return self._may_have_read

    def waiting_for_input(self) -> Waiting | None:
        return linux.waiting_on(self._input_name, self.processes()) if keeper.LINUX else None

    def seconds_without_a_core(self) -> float:
        return linux.seconds_without_a_core(self.processes()) - self._delay_before if keeper.LINUX else 0.0

    def _start(self, launch: Launch, pipes: tuple[int, ...]) -> int:
        command, folder = list(map(os.fsencode, launch.command)), os.fsencode(launch.folder)
        environment = {os.fsencode(name): os.fsencode(value) for name, value in launch.environment.items()}
        request = command, folder, environment, launch.cpu_seconds, launch.memory_bytes
        try:
            keeper.send(self._keeper.channel, request, pipes)
        finally:
            for pipe in pipes:
                os.close(pipe)
        started: int | str = self._keeper.receive()
        if isinstance(started, str):
            raise OSError(started)
        return started

    def _takes_at_once(self, line: bytes) -> bool:
        return len(line) <= SHORT_BYTES and not (self._unsent or self._closing_input or self.exit)

    def _ends(self) -> tuple[int, int, list[tuple[int, int]]]:
        """Its input, its output, and what a poll gives when nothing but that output is ready."""
        return self._stdin, self._stdout, [(self._stdout, select.POLLIN)]

    def _watch(self, source: int, events: int) -> None:
        self._watched[source] = events
        for poll in self._polls:
            poll.register(source, events)

    def _unwatch(self, source: int) -> None:
        if self._watched.pop(source, None):
            for poll in self._polls:
                poll.unregister(source)

    def _write(self, data: bytes | bytearray) -> int:
        try:
            written = os.write(self._stdin, data)
        except BlockingIOError:
            return 0
        except BrokenPipeError:  # it reads no more, which is no fault in itself
            self._may_have_read &= self._written_bytes > 0
            return len(data)
        self._written_bytes += written
        return written

    def _send_backlog(self) -> None:
        del self._unsent[: self._write(self._unsent)]
        if not self._unsent:
            self._unwatch(self._stdin)
            if self._closing_input:
                self.close_input()

    def _collect(self) -> bytes:
        try:
            self.exit = Exit(*self._keeper.receive())
        except ConnectionError:  # the keeper itself was killed
            keeper.kill(-self._pid)
            self.exit = Exit(self._keeper.process.wait() or 1, 0.0, 0)
        self.output_ended = True
        for source in list(self._watched):
            self._unwatch(source)
        if text := _left_in(self._stderr):
            self._on_stderr(text)
        return _left_in(self._stdout)

    def _release(self) -> None:
        self._closed = True
        if self.exit is not None and tree.many_runs_follow.is_set():
            _spare_keepers.append(self._keeper)
        else:
            self._keeper.dismiss()
        while self._open:
            os.close(self._open.pop())


def _milliseconds_to(moment: float) -> int:
    return max(0, round(1000 * (moment - perf_counter())))


def _left_in(pipe: int) -> bytes:
    try:
        return os.read(pipe, MAX_PIPE_BYTES)
    except BlockingIOError:
        return b""
