"""Saved sweeps: the plan on the first line, then a line per trial, added as each one finishes."""

import io
import shutil
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from engine.case import derive_seed
from engine.disk import read_bytes, reporting_os_errors, writing
from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_PATTERNS, MAX_SIZES, MAX_TRIALS, Key, Plan, Trial
from engine.experiments.results import Results
from engine.files.formats import SWEEP, VERSIONS, check_header, damaged, decode

MAX_MEGABYTES = 512


class _FirstLine(msgspec.Struct, kw_only=True):
    format: str = SWEEP
    version: int = VERSIONS[SWEEP]
    plan: Plan


def runs_folder(path: Path) -> Path:
    """Where the kept runs of programs lie, beside their sweep."""
    return path.with_name(path.name + ".runs")


class SweepWriter:
    """Until it is closed, no other sweep can write to its file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file: BinaryIO | None = None
        self._held = ExitStack()
        if path.is_file() or not path.exists():
            self._held.enter_context(_locked(path))
            weakref.finalize(self, self._held.close)  # the window's is open until it exits

    def write(self, results: Results, kept_in: Path | None = None) -> None:
        """Writes it whole, and copies the kept runs along from `kept_in`."""
        path = self.path
        if kept_in and kept_in.is_dir() and kept_in.resolve() != runs_folder(path).resolve():
            with reporting_os_errors("write", runs_folder(path)):
                shutil.copytree(kept_in, runs_folder(path), dirs_exist_ok=True)
        self._close_file()
        with writing(path) as file:
            file.write(msgspec.json.Encoder().encode_lines([_FirstLine(plan=results.plan), *results.trials]))

    def append(self, trial: Trial) -> None:
        with reporting_os_errors("write", self.path):
            self._file = self._file or self.path.open("ab", buffering=0)
            self._file.write(msgspec.json.encode(trial) + b"\n")

    def close(self) -> None:
        self._close_file()
        self._held.close()

    def _close_file(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is on a file beside it, since the sweep's own is replaced when it is written whole."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    beside = target.with_name(f".queryscope-{derive_seed(ascii(target.name)) % 10**12}.lock")
    lock = FileLock(beside, timeout=0.5)  # a sweep that has just been killed needs a moment to let go
    with reporting_os_errors("write", path):
        try:
            lock.acquire()
        except Timeout:
            raise QueryscopeError(
                f"another sweep is writing to {path}; wait for it, or choose another file"
            ) from None
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            beside.unlink()


def save_sweep(results: Results, path: Path, kept_in: Path | None = None) -> None:
    with closing(SweepWriter(path)) as writer:
        writer.write(results, kept_in)


def open_sweep(path: Path) -> Results:
    lines = io.BytesIO(read_bytes(path, MAX_MEGABYTES))
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    _, first = next(numbered, (0, b""))
    check_header(first, SWEEP, path)
    plan = decode(first, _FirstLine, path).plan
    taken = {player.name: set(plan.sizes_of(player)) for player in plan.solvers}
    if not _is_possible(plan):
        raise damaged(path, "its plan is impossible")
    results, patterns, seen = Results(plan), set(plan.patterns), set[Key]()
    for number, line in numbered:
        if not line.endswith(b"\n") and not line.rstrip().endswith(b"}"):
            break  # a kill cut it short
        trial = decode(line, Trial, path, f"line {number}: ")
        if trial.extra:
            belongs = trial.solver in taken and trial.extra.n == trial.n
        else:
            in_grid = trial.trial <= plan.trials and trial.pattern in patterns
            belongs = in_grid and trial.n in taken.get(trial.solver, ())
        if not belongs or (key := trial.key) in seen:
            raise damaged(path, f"line {number} repeats a trial, or holds one that is not in the plan")
        seen.add(key)
        results.add(trial)
        if len(seen) > MAX_TRIALS or len(results.sizes) > MAX_SIZES or len(results.patterns) > MAX_PATTERNS:
            raise damaged(path, f"by line {number} it has more trials, sizes or patterns than a sweep may")
    return results


def _is_possible(plan: Plan) -> bool:
    sizes = [size.n for size in plan.sizes]
    known = set(sizes)
    return (
        plan.total <= MAX_TRIALS
        and sizes == sorted(known)
        and len({player.name for player in plan.solvers}) == len(plan.solvers)
        and len(set(plan.patterns)) == len(plan.patterns)
        and all(
            player.sizes is None or list(player.sizes) == sorted(known.intersection(player.sizes)) != []
            for player in plan.solvers
        )
    )
