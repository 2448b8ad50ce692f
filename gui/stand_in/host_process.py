"""The far side of the `Host`: it runs one call at a time. Nothing here touches Qt."""

import math
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import numpy as np

from engine import errors
from engine.errors import QueryscopeError, describe_exception, mistake_in_problem
from engine.line import Line
from engine.programs.system import be_killed_with_parent
from engine.threads import use_one_thread
from engine.watchdog import Stuck, watchdog
from engine.wording import OUT_OF_MEMORY
from gui.stand_in.plain import pickled_plainly

KEPT_CALLS = 16


class Call(NamedTuple):
    """From the window."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]


class Returned(NamedTuple):
    value: Any
    states: tuple[Any, ...] = ()  # of the arguments that a call changes: a line, or a random stream


class Pull(NamedTuple):
    """From a line that lacks a word. In a `Call` it marks a function that stayed in the window."""

    function: str
    arguments: tuple[Any, ...] = ()


def serve(connection: Connection, report: str, seconds: float) -> None:
    be_killed_with_parent(os.getppid())
    use_one_thread()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C in a terminal is for the window to act on
    watchdog.seconds = seconds
    watchdog.report_to(report)
    with suppress(EOFError, ConnectionError):
        connection.send(Returned(None))
        _Server(connection).answer_calls()


class _Server:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        # They keep a case's copy of the problem alive, with whatever it has worked out.
        self._calls: deque[Call] = deque(maxlen=KEPT_CALLS)

    def answer_calls(self) -> Any:
        """Until the window replies to a `Pull`."""
        while True:
            data = self._connection.recv_bytes()
            try:
                message = pickle.loads(data)
                if isinstance(message, Returned):
                    return message.value
                reply = self._answer(message)
            except (Exception, SystemExit, Stuck) as error:
                reply = pickle.dumps(_fit_to_show(error))
            self._connection.send_bytes(reply)

    def _answer(self, call: Call) -> bytes:
        self._calls.append(call)
        for line in call.arguments:
            for name, part in vars(line).items() if isinstance(line, Line) else ():
                if isinstance(part, Pull):
                    vars(line)[name] = partial(self._pull, name)
        value = call.work(*call.arguments)
        with watchdog.watching():
            value = list(value) if isinstance(value, Iterator) else value  # it may still draw or read
            return pickled_plainly(Returned(value, tuple(map(_state_of, call.arguments))))

    def _pull(self, function: str, *arguments: Any) -> Any:
        self._connection.send(Pull(function, arguments))
        with watchdog.allowing(math.inf):  # each word that arrives is progress
            return self.answer_calls()


def _state_of(argument: object) -> object:
    if isinstance(argument, Line):
        return {name: part for name, part in vars(argument).items() if not callable(part)}
    return argument.bit_generator.state if isinstance(argument, np.random.Generator) else None


def _fit_to_show(error: BaseException) -> QueryscopeError:
    if isinstance(error, MemoryError):
        return QueryscopeError(OUT_OF_MEMORY)
    if not isinstance(error, QueryscopeError):
        return mistake_in_problem(describe_exception(error))
    ours: type[QueryscopeError] = next(
        kind for kind in type(error).__mro__ if kind.__module__ == errors.__name__
    )
    return ours(str(error))
