"""The process in which the window's calls into problem files run. It is killed if one hangs, and started again."""

import copy
import multiprocessing
import pickle
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess
from typing import Any

import numpy as np

from engine.errors import KeptWaiting, PluginError, QueryscopeError, mistake_in_problem
from engine.line import Line
from engine.programs.lookout import LOOK_SECONDS, Lookout
from engine.programs.messages import ending
from engine.programs.system import kill_tree
from gui.stand_in.host_process import Call, Pull, Returned, serve

LONGEST_CALL_SECONDS = 1.5  # of one method of a problem's, while the window waits
LONGEST_WORK_SECONDS = 6.0  # of work that calls many
STARTING_SECONDS = 60
SAME_CALL_SECONDS, SAME_METHOD_SECONDS = 30, 0.2


class _Hangs:
    """So that a hang is not waited for again at each paint, or for each row of a table."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, tuple[float, PluginError]] = {}  # until when it fails at once, and how

    def add(self, request: bytes, method: Hashable, error: PluginError) -> None:
        now = time.monotonic()
        self._recent[request] = now + SAME_CALL_SECONDS, error
        self._recent[method] = now + SAME_METHOD_SECONDS, error

    def raise_if_known(self, request: bytes, method: Hashable) -> None:
        self._recent = {key: hang for key, hang in self._recent.items() if time.monotonic() < hang[0]}
        if self._recent and (hang := self._recent.get(request) or self._recent.get(method)):
            raise copy.copy(hang[1])


class Host:
    def __init__(self) -> None:
        self.seconds = LONGEST_CALL_SECONDS
        self._running: tuple[SpawnProcess, Connection, Lookout] | None = None
        self._work_seconds = LONGEST_WORK_SECONDS
        self._hangs = _Hangs()

    def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """As if it ran here: a line among the arguments is read on, and a random stream is drawn from."""
        request = pickle.dumps(Call(work, tuple(map(_lent, arguments))), protocol=5)
        method = work, str(next(filter(_names_a_method, arguments), None))
        self._hangs.raise_if_known(request, method)
        began = time.monotonic()
        try:
            value, states = self._converse(request, arguments)
        except PluginError as error:
            if time.monotonic() - began >= self.seconds:
                self._hangs.add(request, method, error)
            raise
        for argument, state in zip(arguments, states, strict=True):
            if isinstance(argument, Line):
                vars(argument).update(state)
            elif isinstance(argument, np.random.Generator):
                argument.bit_generator.state = state
        return value

    @contextmanager
    def allowing(self, seconds: float) -> Iterator[None]:
        """For each call in the block. A method of the problem's keeps its own limit."""
        usual, self._work_seconds = self._work_seconds, seconds
        try:
            yield
        finally:
            self._work_seconds = usual

    def close(self) -> None:
        if self._running:
            (process, connection, lookout), self._running = self._running, None
            if process.pid and process.is_alive():
                kill_tree(process.pid)
            connection.close()
            lookout.close()

    def _converse(self, request: bytes, arguments: tuple[Any, ...]) -> Returned:
        if not (self._running and self._running[0].is_alive()):
            self._start()
        try:
            while isinstance(reply := self._exchange(request, self._work_seconds), Pull):
                line = next(argument for argument in arguments if isinstance(argument, Line))
                request = pickle.dumps(Returned(vars(line)[reply.function](*reply.arguments)))
        except BaseException:
            self.close()  # it is in the middle of a call
            raise
        if isinstance(reply, QueryscopeError):
            raise reply
        return reply

    def _start(self) -> None:
        self.close()
        context, lookout = multiprocessing.get_context("spawn"), Lookout()
        ours, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs, lookout.path, self.seconds), daemon=True)
        process.start()
        theirs.close()
        self._running = process, ours, lookout
        self._exchange(None, STARTING_SECONDS)

    def _exchange(self, request: bytes | None, seconds: float) -> Returned | Pull | QueryscopeError:
        assert self._running is not None
        process, connection, lookout = self._running
        looks = 0  # and not the clock, which runs on while all is suspended
        try:
            if request:
                connection.send_bytes(request)
            while not (hang := lookout.end_hang()) and not connection.poll(LOOK_SECONDS):
                if (looks := looks + 1) * LOOK_SECONDS > seconds:
                    raise KeptWaiting(f"the problem's file kept the window waiting for {seconds:g} s")
            if hang:
                raise PluginError(hang.message)
            reply: Returned | Pull | QueryscopeError = connection.recv()
        except (EOFError, OSError):
            process.join(1)
            raise mistake_in_problem(f"the process that ran it {ending(process.exitcode or 0)}") from None
        return reply


def _names_a_method(argument: object) -> bool:
    return type(argument) is tuple and bool(argument) and type(argument[0]) is str


def _lent(argument: object) -> object:
    """A line's further words stay here until they are pulled."""
    if not isinstance(argument, Line):
        return argument
    line = copy.copy(argument)
    vars(line).update({name: Pull(name) for name, part in vars(line).items() if callable(part)})
    return line


host = Host()
