"""The far side of a `Worker`, and the messages that it sends. Nothing here touches Qt."""

import os
import pickle
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import TypeAlias

from engine.errors import QueryscopeError, describe_exception
from engine.programs.system import die_with_parent
from engine.threads import use_one_thread
from engine.watchdog import watchdog
from engine.wording import OUT_OF_MEMORY
from gui.stand_in.plain import pickled_plainly

END_OF_JOB = b""  # which comes in pieces
LAST_FOLLOWS = b""  # so that the window's listener can tell the end of a job without unpickling


@dataclass
class Yielded:
    item: object


@dataclass
class Failed:
    why: str


class Done:
    pass


Message: TypeAlias = Yielded | Failed | Done


_window: list[Connection] = []


def send_now(item: object) -> None:
    """As if the job had yielded it, from inside a call that has not returned yet."""
    for connection in _window:
        connection.send_bytes(pickled_plainly(Yielded(item)))


def serve(connection: Connection, report: str) -> None:
    watchdog.report_to(report)
    _window.append(connection)
    die_with_parent()
    use_one_thread()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C in a terminal is for the window to act on
    if hasattr(os, "nice"):
        os.nice(5)  # drawing comes first
    with suppress(EOFError, ConnectionError):
        while True:
            ending = _work(connection)
            connection.send_bytes(LAST_FOLLOWS)
            connection.send(ending)


def _work(connection: Connection) -> Failed | Done:
    try:
        job: Callable[[], Iterator[object]] = pickle.loads(b"".join(iter(connection.recv_bytes, END_OF_JOB)))
        for item in job():
            send_now(item)
    except QueryscopeError as error:
        return Failed(str(error))
    except MemoryError:
        return Failed(OUT_OF_MEMORY)
    except Exception as error:
        return Failed(f"an unexpected failure: {describe_exception(error)}")
    return Done()
