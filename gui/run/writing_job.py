"""Writing a long run in a worker process, which needs no Qt for it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from engine.record import Record


def write_record(write: Callable[[Record, Path], object], record: Record, path: Path) -> Iterator[float]:
    write(record, path)
    yield 1
