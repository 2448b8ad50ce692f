"""The Solutions tab: a table of solutions by tests, for a package, an interactor or a problem."""

import re
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from engine.interactors.contest import Contest
from engine.interactors.report import describe_limits, export_table, tally_of
from engine.interactors.suite import Suite
from engine.wording import counted, sentence
from gui.contest.forms import LimitsDialog, ReadingBar
from gui.contest.grader import Grader
from gui.contest.grid import Grid
from gui.kit.actions import Actions, Command
from gui.kit.dialogs import complain, files_to_open, folder_to_open, save_as
from gui.kit.widgets import (
    BAD,
    GOOD,
    MUTED,
    OneLine,
    button,
    caption,
    check_box,
    choice_box,
    column,
    label,
    row,
)

INVITATION = "Drop a solution or a folder of them here, or play by hand."


class SolutionsTab(QWidget):
    TITLE = "S&olutions"
    MENU = "again stop go_on | files folder limits | hand plot | csv | close"

    run_wanted = Signal(int, int)  # a row and a test
    hand_wanted = Signal(int)  # a test
    plot_wanted = Signal()
    close_wanted = Signal()

    def __init__(self, suite: Suite) -> None:
        super().__init__()
        self.contest = suite if isinstance(suite, Contest) else None
        self.grader = grader = Grader(self, suite, runs_all=self.contest is None)
        self.commands = Actions(self, self._commands())
        self.grid, self.reading = Grid(), ReadingBar(grader)
        self.plot_reading = ReadingBar(grader, is_upright=True)  # for the Scaling tab
        self.title, self.tally, self.detail = OneLine(), label(), OneLine()
        self.notes = label(" ".join(sentence(note) for note in suite.notes), MUTED, wrap=True)
        self.every_test = check_box("&Go on after a failed test", grader.table.runs_all)
        self.hand_test, self.progress = choice_box(14), QProgressBar(textVisible=False)
        self.hand_test.addItems([test.name for test in suite.tests])
        self.buttons = {
            name: button(action, True) for name, action in self.commands.items() if name != "close"
        }
        self._lay_out()
        self.every_test.toggled.connect(grader.set_runs_all)
        self.grid.chosen.connect(self.run_wanted)
        self.grid.pointed.connect(lambda text: self.detail.say(text or self._advice(), MUTED))
        grader.changed.connect(self.refresh)
        grader.failed.connect(lambda message: complain(self, message))

    def refresh(self) -> None:
        grader, table = self.grader, self.grader.table
        (done, total), busy = table.progress(), grader.worker.busy
        self.title.say(
            f"{table.suite.title}: {counted(len(table.suite.tests), 'test')}, {describe_limits(table)}"
        )
        self.grid.show_table(table, grader.reading)
        self.progress.setVisible(busy)
        self.progress.setRange(0, total if done else 0)
        self.progress.setValue(done)
        verdicts = {each.as_expected for each in table.rows}
        self.tally.setText("Building…" if busy and not done else tally_of(table) if table.rows else "")
        self.tally.setForegroundRole(BAD if False in verdicts else MUTED if None in verdicts else GOOD)
        for name, shown in ("stop", busy), ("again", not busy), ("go_on", grader.is_stopped):
            self.buttons[name].setVisible(shown)
        if self.detail.text() in ("", INVITATION):
            self.detail.say(self._advice(), MUTED)
        self.commands.refresh()

    def take_focus(self) -> None:
        self.grid.setFocus()

    def _advice(self) -> str:
        return "Click a cell to open its run." if self.grader.table.rows else INVITATION

    def _lay_out(self) -> None:
        buttons = self.buttons
        self.progress.setMaximumSize(160, 10)
        self.notes.setVisible(bool(self.notes.text()))
        on_test = caption("on", self.hand_test)
        top = row(
            *(buttons[name] for name in ("again", "stop", "go_on", "files", "folder", "limits")),
            self.every_test,
            None,
        )
        for part in buttons["hand"], on_test, self.hand_test, buttons["plot"], buttons["csv"]:
            top.addWidget(part)
        self.setLayout(
            column(
                row((self.title, 1), self.progress, self.tally),
                top,
                self.notes,
                (self.grid, 1),
                row(self.reading, None),
                self.detail,
                margin=8,
            )
        )
        if self.contest is None:
            for unused in buttons["hand"], on_test, self.hand_test, buttons["plot"], self.reading:
                unused.hide()

    def _commands(self) -> list[Command]:
        grader = self.grader

        def has_results() -> bool:
            return any(each.results or each.error for each in grader.table.rows)

        def by_hand() -> None:
            self.hand_wanted.emit(self.hand_test.currentIndex())

        return [
            Command("again", "&Run again", "F5", grader.run_again, lambda: grader.table.rows),
            Command("stop", "&Stop", "Esc Shift+F5", grader.stop, lambda: grader.worker.busy),
            Command("go_on", "&Go on", "Ctrl+F5", grader.go_on, lambda: grader.is_stopped),
            Command("files", "Add &programs…", "Ctrl+P", self._add_files),
            Command("folder", "Add a f&older…", "Ctrl+Shift+P", self._add_folder),
            Command("limits", "&Limits…", "Ctrl+Shift+L", self._choose_limits),
            Command("hand", "Play by &hand", "Ctrl+L", by_hand, lambda: self.contest),
            Command(
                "plot",
                "Plot &queries against N",
                "Ctrl+G",
                self.plot_wanted.emit,
                lambda: self.contest and has_results(),
                short="Plot",
            ),
            Command("csv", "Export CS&V…", "Ctrl+E", self._export, has_results),
            Command("close", "Close &tab", "Ctrl+W", self.close_wanted.emit),
        ]

    def _add_files(self) -> None:
        if files := files_to_open(self, "Add programs", "All files (*)"):
            self.grader.add_programs(files)

    def _add_folder(self) -> None:
        if folder := folder_to_open(self, "Add a folder of programs"):
            self.grader.add_programs([folder])

    def _choose_limits(self) -> None:
        if (dialog := LimitsDialog(self, self.grader.table.limits)).run():
            self.grader.set_limits(dialog.limits)

    def _export(self) -> None:
        def write(path: Path) -> None:
            if self.contest:
                self.contest.check_outside(path)
            export_table(self.grader.table, self.grader.reading, path, for_spreadsheet=True)

        name = re.sub(r"\W+", "-", self.grader.table.suite.title).strip("-")[:80] or "solutions"
        save_as(self, "Table", f"{name}.csv", write)
