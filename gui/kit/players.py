"""Choosing who plays: a solver that takes the size, or the user's program."""

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from engine.errors import QueryscopeError
from engine.player import PERSON, Player
from engine.problem import Problem
from engine.programs.build import SOURCE_SUFFIXES, split_command
from engine.wording import listed
from gui.kit.dialogs import FormDialog, file_to_open
from gui.kit.widgets import MUTED, label, row


def solvers_at(problem: Problem, n: int) -> list[str]:
    return [name for name, solver in problem.solvers.items() if solver.takes(n)]


def fitting_player(player: Player | None, problem: Problem, n: int) -> Player:
    """The same player if it can play this case, and otherwise the solver that teaches best."""
    solvers = solvers_at(problem, n)
    if player and (player.is_program or player == PERSON):
        return player
    wishes = player and player.name, problem.textbook_solver, problem.default_solver, *solvers
    return next((Player(name) for name in wishes if name and name in solvers), PERSON)


def choose_program(parent: QWidget) -> Player | None:
    dialog = ProgramDialog(parent)
    if not dialog.run():
        return None
    QSettings().setValue("program", dialog.command.text())
    return Player.of_program(dialog.words)


class ProgramDialog(FormDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "My program")
        self.words: tuple[str, ...] = ()
        self.command = QLineEdit(str(QSettings().value("program", "")))
        self.command.setPlaceholderText("solution.cpp, or a command such as node solve.js")
        browse = QPushButton("&Browse…", autoDefault=False)
        browse.clicked.connect(self._browse)
        self.form.addRow(label("A source file, which is built if need be, or a command and its arguments."))
        self.form.addRow(row((self.command, 1), browse))
        kinds = listed(SOURCE_SUFFIXES, most=12)
        self.form.addRow(
            label(f"Source files: {kinds}.\nIt runs with your rights: this is not a sandbox.", MUTED)
        )
        self.command.setFocus()

    def read(self) -> None:
        self.words = tuple(split_command(self.command.text()))
        if not self.words:
            raise QueryscopeError("name a source file or a command")

    def _browse(self) -> None:
        kinds = " ".join(f"*{suffix}" for suffix in SOURCE_SUFFIXES)
        if path := file_to_open(self, "My program", f"Source files ({kinds})"):
            self.command.setText(str(path))
