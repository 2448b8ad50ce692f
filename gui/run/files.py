"""Saving and exporting the run in view."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.files.exports import export_interaction, export_test_input
from engine.files.runs import save_run
from engine.record import Record
from gui.kit.dialogs import Button, may_discard, save_as
from gui.kit.pictures import save_png
from gui.kit.recent import remember
from gui.run.session import Session


def _save(
    parent: QWidget, record: Record, title: str, suffix: str, write: Callable[[Path], object]
) -> Path | None:
    # The seed stays out of the name, since it gives the secret away.
    return save_as(parent, title, f"{record.case.problem.name}-{record.case.n}{suffix}", write)


def save_record(parent: QWidget, record: Record) -> bool:
    path = _save(parent, record, "Saved run", ".json", lambda path: save_run(record, path))
    if path:
        remember(path)
    return path is not None


def save_session(parent: QWidget, session: Session) -> bool:
    saved = save_record(parent, session.record)
    session.unsaved &= not saved
    return saved


def may_drop(parent: QWidget, session: Session) -> bool:
    choice = may_discard(parent, "Your play by hand")
    return choice == Button.Discard or (choice == Button.Save and save_session(parent, session))


def save_interaction(parent: QWidget, record: Record) -> None:
    _save(parent, record, "Interaction", ".interaction", lambda path: export_interaction(record, path))


def save_test_input(parent: QWidget, record: Record) -> None:
    _save(parent, record, "Test input", ".in", lambda path: export_test_input(record, path))


def save_board(board: QWidget, record: Record) -> None:
    _save(board, record, "Picture", ".png", lambda path: save_png(board, path))
