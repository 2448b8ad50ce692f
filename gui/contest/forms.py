"""Asking about an interactor, its limits, and how its runs are counted."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from engine.errors import QueryscopeError
from engine.interactors.building import uses_testlib
from engine.interactors.choices import Convention, CountFrom, SizeFrom
from engine.interactors.contest import Contest, bare_interactor
from engine.interactors.reading import WORDING, Reading
from engine.limits import PROGRAM_SECONDS, Limits
from engine.programs.build import split_command
from engine.wording import listed
from gui.contest.grader import Grader
from gui.kit.dialogs import Button, FormDialog, ask, files_to_open
from gui.kit.widgets import (
    MUTED,
    caption,
    choice_box,
    column,
    fill_choices,
    label,
    row,
    seconds_box,
    spin_box,
)

TRUST = "with your rights. Go on only if you trust it."
CONVENTIONS = {
    Convention.TESTLIB: "testlib: INPUT OUTPUT [ANSWER]; 0 accepts",
    Convention.ICPC: "ICPC: INPUT ANSWER FEEDBACK_DIR; 42 accepts, 43 rejects",
    Convention.PLAIN: "plain: [arguments] [INPUT]; 0 accepts, the rest reject",
}


def confirm_package(parent: QWidget, path: Path) -> bool:
    text = f"Load {path}?\n\nIts judge and its solutions are built, and run {TRUST}"
    return ask(parent, text, Button.Yes | Button.Cancel) == Button.Yes


def confirm_grading(parent: QWidget, folder: Path, problem: str) -> bool:
    text = f"Grade the programs in {folder} on {problem}?\n\nThey are built, and run {TRUST}"
    return ask(parent, text, Button.Yes | Button.Cancel) == Button.Yes


class FilesButton(QPushButton):
    def __init__(self, title: str) -> None:
        super().__init__("Choose…", autoDefault=False)
        self.files: list[Path] = []
        self.clicked.connect(lambda: self.set_files(files_to_open(self, title, "All files (*)")))

    def set_files(self, files: list[Path]) -> None:
        self.files = sorted(files)
        self.setText(listed([file.name[:30] for file in self.files], most=3).replace("&", "&&") or "Choose…")


class InteractorDialog(FormDialog):
    contest: Contest

    def __init__(self, parent: QWidget, file: Path) -> None:
        super().__init__(parent, "Open an interactor")
        self._file = file
        self.convention, self.arguments = choice_box(), QLineEdit()
        choices = [("Choose how it is started…", None), *((text, each) for each, text in CONVENTIONS.items())]
        fill_choices(self.convention, choices, Convention.TESTLIB if uses_testlib(file) else None)
        self.inputs, self.answers, self.checker = map(FilesButton, ("Test files", "Answer files", "Checker"))
        self.form.addRow(label(f"{file.name} is built, and runs {TRUST}", MUTED, wrap=True))
        self.form.addRow("&Convention", self.convention)
        self.form.addRow("&Test files", self.inputs)
        self.form.addRow("&Answer files, if any", self.answers)
        self.form.addRow("C&hecker, if any", self.checker)
        self.form.addRow("A&rguments, if any", self.arguments)

    def read(self) -> None:
        if not (chosen := self.convention.currentData()):
            raise QueryscopeError("choose the convention that this interactor follows")
        if not self.inputs.files and chosen != Convention.PLAIN:
            raise QueryscopeError("choose its test files")
        checker, words = next(iter(self.checker.files), None), split_command(self.arguments.text())
        self.contest = bare_interactor(
            self._file, Convention(chosen), self.inputs.files, self.answers.files, checker, words
        )


class LimitsDialog(FormDialog):
    def __init__(self, parent: QWidget, limits: Limits) -> None:
        super().__init__(parent, "Limits")
        self.limits = limits
        self.seconds = seconds_box(limits.seconds or PROGRAM_SECONDS)
        self.megabytes = spin_box(1, 2**30, limits.megabytes, " MB")
        self.form.addRow("CPU &time", self.seconds)
        self.form.addRow("&Memory", self.megabytes)

    def read(self) -> None:
        self.limits = replace(self.limits, seconds=self.seconds.value(), megabytes=self.megabytes.value())


class ReadingBar(QWidget):
    """Says how N and the count are read, and changes them."""

    def __init__(self, grader: Grader, *, is_upright: bool = False) -> None:
        super().__init__()
        self._grader = grader
        self.size_from, self.count_from = choice_box(), choice_box()
        for box, choices in (self.size_from, SizeFrom), (self.count_from, CountFrom):
            fill_choices(box, [(WORDING[each], each) for each in choices], None)
            box.activated.connect(self._choose)
        parts = (
            caption("N is", self.size_from),
            self.size_from,
            caption("Queries are", self.count_from),
            self.count_from,
        )
        self.setLayout(column(*parts, None) if is_upright else row(*parts))
        grader.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self.size_from.setCurrentIndex(list(SizeFrom).index(self._grader.reading.size))
        self.count_from.setCurrentIndex(list(CountFrom).index(self._grader.reading.counted))

    def _choose(self) -> None:
        self._grader.set_reading(
            Reading(SizeFrom(self.size_from.currentData()), CountFrom(self.count_from.currentData()))
        )
