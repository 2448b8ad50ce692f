"""Writing a long run or dialogue in a worker process, which needs no Qt for it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

Kept = TypeVar("Kept")


def write_record(write: Callable[[Kept, Path], object], record: Kept, path: Path) -> Iterator[float]:
    write(record, path)
    yield 1
