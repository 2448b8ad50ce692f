"""The folder of finished builds and precompiled headers, shared by every Queryscope process of one user."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from engine.disk import reporting_os_errors

MAX_BYTES = 2**30
MAX_ENTRIES = 500
UNUSED_SECONDS = 30 * 24 * 3600
UNFINISHED = "unfinished-"
UNFINISHED_SECONDS = 600  # no build takes so long, so its process was killed


def builds_folder() -> Path:
    return platformdirs.user_cache_path("queryscope", appauthor=False) / "builds"


def finished_build(key: str) -> Path | None:
    folder = builds_folder() / key
    with suppress(OSError):
        if any(folder.iterdir()):
            os.utime(folder)
            return folder
    return None


def cached_build(key: str, build: Callable[[Path], None]) -> Path:
    """The folder for this key, which `build` fills the first time. It appears whole or not at all."""
    if found := finished_build(key):
        return found
    folder = builds_folder() / key
    with reporting_os_errors("keep a build in", folder.parent):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(
            prefix=UNFINISHED, dir=folder.parent, ignore_cleanup_errors=True
        ) as scratch:
            draft = Path(scratch, "build")
            draft.mkdir()
            build(draft)
            _publish(draft, folder)
        _trim(keep=folder)
    return folder


def claim(key: str) -> bool:
    """Whether this process is the one to make a build that should not be made twice at once."""
    mark = builds_folder() / f"{UNFINISHED}{key}"
    try:
        mark.mkdir(parents=True)
    except OSError:
        return False
    return True


def release(key: str) -> None:
    shutil.rmtree(builds_folder() / f"{UNFINISHED}{key}", ignore_errors=True)


def _publish(draft: Path, folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()  # a cleaner may have left it empty
    try:
        draft.rename(folder)
    except OSError:
        if not folder.is_dir():  # if it is, another process finished the same build first
            raise


def _trim(keep: Path) -> None:
    """Removes what was used longest ago, until the rest is within the limits."""
    entries = []
    for entry in os.scandir(builds_folder()):
        with suppress(OSError):
            entries.append((time.time() - entry.stat().st_mtime, entry.name, _bytes_in(entry.path)))
    total = count = 0
    for age, name, size in sorted(entries):
        if name.startswith(UNFINISHED):
            is_surplus = age > UNFINISHED_SECONDS
        else:
            total, count = total + size, count + 1
            is_surplus = total > MAX_BYTES or count > MAX_ENTRIES or age > UNUSED_SECONDS
        if is_surplus and name != keep.name:
            shutil.rmtree(builds_folder() / name, ignore_errors=True)


def _bytes_in(folder: str) -> int:
    return sum(
        _bytes_in(entry.path) if entry.is_dir(follow_symlinks=False) else entry.stat().st_size
        for entry in list(os.scandir(folder))
    )
