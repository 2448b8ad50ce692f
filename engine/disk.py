"""Reading and writing whole files, with the system's errors as messages."""

import codecs
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from engine.errors import QueryscopeError


@contextmanager
def reporting_os_errors(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise QueryscopeError(f"cannot {action} {path}: {error.strerror or error}") from None


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    most = most_megabytes * 2**20
    with reporting_os_errors("read", path), path.open("rb") as file:
        if (
            path.stat().st_size <= most
            and len(data := file.read(None if path.is_file() else most + 1)) <= most
        ):
            return data.removeprefix(codecs.BOM_UTF8)
    raise QueryscopeError(f"{path} is larger than {most_megabytes:,} MB, the most that such a file may be")


def check_writable(path: Path) -> None:
    """For finding out before a long run, and not after it."""
    if path.is_dir():
        raise QueryscopeError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise QueryscopeError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise QueryscopeError(f"cannot write {path}: permission denied")


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None] = ()) -> None:
    """Each output must be writable, and neither an input of the same command nor another output."""
    taken = [(Path(path), "this command reads it") for path in inputs if path and os.path.isfile(path)]  # noqa: PTH113
    for path in filter(None, outputs):
        check_writable(path)
        for other, why in taken:
            if path.resolve() == other.resolve() or (
                path.exists() and other.exists() and path.samefile(other)
            ):
                raise QueryscopeError(f"cannot write {path}: {why}, so choose another name")
        if path.is_file() or not path.exists():
            taken.append((path, "two outputs name the same file"))


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Atomic: the file takes its name only once it is whole, and an old one stays until then."""
    check_writable(path)
    with reporting_os_errors("write", path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".queryscope-{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
