"""A sweep is written to the user's data folder as it runs, so that neither the next one nor a kill loses it."""

import os
import re
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from engine.experiments.sweep_file import runs_folder

MOST_KEPT = 100


def folder() -> Path:
    return platformdirs.user_data_path("queryscope", appauthor=False) / "unsaved sweeps"


def unsaved_sweeps() -> list[Path]:
    """The latest first."""
    return sorted(folder().glob("*.jsonl"), reverse=True)


def new_path(problem: str) -> Path:
    for old in unsaved_sweeps()[MOST_KEPT - 1 :]:
        discard(old)
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
    parent = folder() if os.access(folder(), os.W_OK) else Path(tempfile.mkdtemp(prefix="queryscope-"))
    seconds, nanoseconds = divmod(time.time_ns(), 10**9)
    began, name = (
        time.strftime("%Y-%m-%d %H.%M.%S", time.localtime(seconds)),
        re.sub(r"\W", "-", problem[:40]),
    )
    return parent / f"{began}.{nanoseconds // 10**6:03} {name}.jsonl"


def title_of(path: Path) -> str:
    return re.sub(r"(\S+) (\d+)\.(\d+)\S* (.*)", r"\4, \1 \2:\3", path.stem)


def discard(path: Path) -> None:
    shutil.rmtree(runs_folder(path), ignore_errors=True)
    with suppress(OSError):
        path.unlink()
