"""The form's lists of names to tick."""

import shlex
from collections.abc import Collection, Iterable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from engine.player import Player
from engine.programs.named import Words, name_programs
from gui.kit.dialogs import FormDialog
from gui.kit.widgets import label, outline_ticks, text_pane, tooltip

MOST_ROWS = 10


class Ticks(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        outline_ticks(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)

    def sizeHint(self) -> QSize:
        line = max(self.sizeHintForRow(0), self.fontMetrics().height())
        return QSize(0, line * min(max(self.count(), 2), MOST_ROWS) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fill(self, names: Iterable[str], ticked: Collection[str]) -> None:
        self.clear()
        for name in names:
            item = QListWidgetItem(name, self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        self.updateGeometry()

    def ticked(self) -> list[str]:
        items = map(self.item, range(self.count()))
        return [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]


class PlayerTicks(Ticks):
    """The problem's solvers, then the user's programs. Delete takes a program off."""

    def __init__(self) -> None:
        super().__init__()
        self._solvers: list[str] = []
        self._programs: dict[str, Words] = {}
        self._trusted: set[Words] = set()  # those that the user chose, and not a saved sweep

    def set_players(
        self, solvers: Iterable[str], ticked: Collection[str], programs: Sequence[Words] = ()
    ) -> None:
        self._solvers = list(solvers)
        self._list(programs, ticked, programs)

    def add_programs(self, programs: Sequence[Words]) -> None:
        self._trusted.update(programs)
        self._list([*self._programs.values(), *programs], self.solvers(), [*self._ticked_words(), *programs])
        self.scrollToBottom()

    def solvers(self) -> list[str]:
        return [name for name in self.ticked() if name not in self._programs]

    def programs(self) -> list[Player]:
        return [Player(name, self._programs[name]) for name in self.ticked() if name in self._programs]

    def may_run(self, programs: Iterable[Player]) -> bool:
        """Asks first about those that only a saved sweep has named."""
        new = [player.words for player in programs if player.words not in self._trusted]
        if new:
            dialog, commands = FormDialog(self, "Run these programs?"), text_pane(fixed=True)
            commands.setPlainText("\n".join(map(shlex.join, new)))
            dialog.form.addRow(
                label("The saved sweep names them. They run with your rights: go on only if you trust them.")
            )
            dialog.form.addRow(commands)
            if not dialog.run():
                return False
        self._trusted.update(new)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item = self.currentItem()
        if event.key() == Qt.Key.Key_Delete and item and item.text() in self._programs:
            del self._programs[item.text()]
            self.takeItem(self.currentRow())
            self.updateGeometry()
        else:
            super().keyPressEvent(event)

    def _ticked_words(self) -> list[Words]:
        return [player.words for player in self.programs()]

    def _list(self, programs: Iterable[Words], solvers: Collection[str], ticked: Iterable[Words]) -> None:
        self._programs, chosen = name_programs(programs, taken=self._solvers), set(ticked)
        names = [name for name, words in self._programs.items() if words in chosen]
        self.fill([*self._solvers, *self._programs], [*solvers, *names])
        for row, words in enumerate(self._programs.values(), len(self._solvers)):
            self.item(row).setToolTip(tooltip(f"{shlex.join(words)}\nDelete takes it off the list."))
