"""Proved bounds on disk. A file is named for its game's fingerprint, so it never serves a problem that has changed."""

import re
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from engine.disk import read_bytes, writing
from engine.errors import QueryscopeError
from engine.optimal.search import OPENING, Bounds, Search
from resources.files import FOLDER

SHIPPED = FOLDER / "optima"
FORMAT = 1  # raised when the keys of positions change their meaning
WORTH_KEEPING = 300  # positions visited for a proof
MAX_FILES = 200
MAX_MEGABYTES = 50

Saved = dict[str, tuple[int, int]]  # the bounds of each position, by its key in hex


def cache_folder() -> Path:
    return platformdirs.user_cache_path("queryscope", appauthor=False) / "optima"


def file_name(problem: str, n: int | str, fingerprint: str = "*") -> str:
    return f"{re.sub('[^a-z0-9-]', '_', problem.lower())[:40]}.{n}.{fingerprint}.v{FORMAT}.json"


def read_bounds(path: Path) -> dict[bytes, Bounds]:
    """Nothing, if the file is missing or damaged."""
    with suppress(QueryscopeError, ValueError):
        saved = msgspec.json.decode(read_bytes(path, MAX_MEGABYTES), type=Saved)
        if all(0 <= lower <= upper for lower, upper in saved.values()):
            return {bytes.fromhex(key): Bounds(*pair, WORTH_KEEPING) for key, pair in saved.items()}
    return {}


def load(search: Search, path: Path) -> None:
    for key, saved in read_bounds(path).items():
        known = search.large.setdefault(key, saved)
        known.lower, known.upper = max(known.lower, saved.lower), min(known.upper, saved.upper)


def save(search: Search, path: Path, least_effort: int = WORTH_KEEPING) -> None:
    """A cache that cannot be written costs only time, so that is no error."""
    load(search, path)  # another process may have got further
    opening = search.bounds(search.game.opening)
    saved: Saved = {
        key.hex(): (bounds.lower, bounds.upper)
        for key, bounds in search.large.items()
        if bounds.effort >= least_effort
    }
    saved[OPENING.hex()] = opening.lower, opening.upper
    with suppress(QueryscopeError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with writing(path) as file:
            file.write(msgspec.json.encode(saved, order="sorted"))
        for old in sorted(path.parent.glob("*.json"), key=lambda file: -file.stat().st_mtime)[MAX_FILES:]:
            old.unlink()
