"""The folder of finished builds, shared by every Queryscope process of one user."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from engine.disk import reporting_os_errors

UNUSED_SECONDS = 30 * 24 * 3600


def builds_folder() -> Path:
    return platformdirs.user_cache_path("queryscope", appauthor=False) / "builds"


def cached_build(key: str, build: Callable[[Path], None]) -> Path:
    """The folder for this key, which `build` fills the first time. It appears whole or not at all."""
    folder = builds_folder() / key
    with reporting_os_errors("keep a build in", folder.parent):
        if folder.is_dir() and any(folder.iterdir()):
            os.utime(folder)
            return folder
        folder.parent.mkdir(parents=True, exist_ok=True)
        _forget_unused()
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder.parent) as scratch:
            draft = Path(scratch, "build")
            draft.mkdir()
            build(draft)
            _publish(draft, folder)
    return folder


def _publish(draft: Path, folder: Path) -> None:
    try:
        draft.rename(folder)
    except OSError:
        if not folder.is_dir():  # if it is, another process finished the same build first
            raise


def _forget_unused() -> None:
    for folder in builds_folder().iterdir():
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > UNUSED_SECONDS:
                shutil.rmtree(folder)
