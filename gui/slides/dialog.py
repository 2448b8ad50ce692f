"""The window's command for exporting slides."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from gui.kit.actions import Command
from gui.kit.dialogs import FormDialog, save_as
from gui.kit.progress import run_with_progress
from gui.kit.theme import is_dark
from gui.kit.widgets import MUTED, choice_box, fill_choices, label
from gui.run.tab import RunTab
from gui.slides.export import Deck, export_in_worker
from gui.slides.steps import MOST_SLIDES, check_suffix, read_steps


class SlidesDialog(FormDialog):
    def __init__(self, parent: QWidget, last: int) -> None:
        super().__init__(parent, "Export slides")
        self._last, self.steps = last, range(last + 1)
        self.kind, self.range = choice_box(), QLineEdit("0-end")
        fill_choices(self.kind, [("PDF slides", ".pdf"), ("GIF animation", ".gif")], ".pdf")
        self.form.addRow("&Format", self.kind)
        self.form.addRow("&Steps", self.range)
        sampled = f"Of more than {MOST_SLIDES}, a sample is taken that keeps each phase's start."
        self.form.addRow(label(f"Step 0 is the opening, and end is the verdict.\n{sampled}", MUTED))

    def read(self) -> None:
        self.steps = read_steps(self.range.text(), self._last)


def slides_command(tab: RunTab) -> Command:
    return Command(
        "slides", "Export s&lides or GIF…", "Ctrl+Shift+P", lambda: _export(tab), lambda: tab.session.last
    )


def _export(tab: RunTab) -> None:
    def write(path: Path) -> None:
        check_suffix(path)
        deck = Deck.of(session, dialog.steps, tab.controller.face_down, tab.board.order)
        run_with_progress(
            tab, f"Drawing {path.name}…", partial(export_in_worker, deck, path, is_dark()), True
        )

    tab.playback.halt()
    session = tab.session
    dialog = SlidesDialog(tab, session.furthest)
    if dialog.run():
        name = f"{session.problem.name}-{session.case.n}{dialog.kind.currentData()}"
        save_as(tab, dialog.kind.currentText(), name, write)
