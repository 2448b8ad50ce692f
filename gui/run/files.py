"""Saving and exporting the run in view."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.files.exports import export_interaction, export_test_input
from engine.files.runs import save_run
from engine.record import Record
from gui.kit.dialogs import Button, may_discard, save_as
from gui.kit.pictures import save_png
from gui.kit.progress import run_with_progress
from gui.kit.recent import remember
from gui.run.session import Session
from gui.run.writing_job import write_record

MOST_WRITTEN_AT_ONCE = 20_000  # N × queries; a longer run is written by a worker


def _save(
    parent: QWidget, record: Record, title: str, suffix: str, write: Callable[[Path], object]
) -> Path | None:
    # The seed stays out of the name, since it gives the secret away.
    return save_as(parent, title, f"{record.case.problem.name}-{record.case.n}{suffix}", write)


def write_in_background(
    parent: QWidget, write: Callable[[Record, Path], object], record: Record, path: Path
) -> None:
    if (record.used.queries + len(record.later)) * max(10, len(record.case.secret)) <= MOST_WRITTEN_AT_ONCE:
        write(record, path)
    else:
        run_with_progress(parent, f"Writing {path.name}…", partial(write_record, write, record, path))


def save_record(parent: QWidget, record: Record) -> bool:
    path = _save(parent, record, "Saved run", ".json", partial(write_in_background, parent, save_run, record))
    if path:
        remember(path)
    return path is not None


def save_session(parent: QWidget, session: Session) -> bool:
    saved = save_record(parent, session.whole)
    session.unsaved &= not saved
    return saved


def may_drop(parent: QWidget, session: Session) -> bool:
    choice = may_discard(parent, "Your play by hand")
    return choice == Button.Discard or (choice == Button.Save and save_session(parent, session))


def save_interaction(parent: QWidget, record: Record) -> None:
    _save(
        parent,
        record,
        "Interaction",
        ".interaction",
        partial(write_in_background, parent, export_interaction, record),
    )


def save_test_input(parent: QWidget, record: Record) -> None:
    _save(parent, record, "Test input", ".in", lambda path: export_test_input(record, path))


def save_board(board: QWidget, record: Record) -> None:
    _save(board, record, "Picture", ".png", lambda path: save_png(board, path))
