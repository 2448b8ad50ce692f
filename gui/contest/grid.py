"""The table itself: a row for each solution and a column for each test."""

from functools import cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QAbstractItemView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.interactors.reading import Reading
from engine.interactors.report import summary_of
from engine.interactors.table import Row, Table
from engine.verdict import Verdict
from engine.wording import clipped, queries
from gui.kit.theme import colours
from gui.kit.widgets import style_table, tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
HEADER_ROLES = (Role.DisplayRole, Role.ToolTipRole, Role.ForegroundRole)
NAME_LETTERS = 36
SHORT = {
    Verdict.WRONG_ANSWER: "wrong",
    Verdict.INVALID_OUTPUT: "invalid",
    Verdict.QUERY_LIMIT: "queries",
    Verdict.NO_ANSWER: "silent",
    Verdict.RUNTIME_ERROR: "crash",
    Verdict.TIME_LIMIT: "time",
    Verdict.MEMORY_LIMIT: "memory",
    Verdict.IDLE: "idle",
    Verdict.JUDGE_ERROR: "judge",
}


class Cell(NamedTuple):
    text: str
    tone: str  # the name of a colour in the theme
    is_unexpected: bool = False


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.reading = Reading()
        self.summaries: list[str] = []  # the headings of the columns before the tests
        self._rows: list[Row] = []

    def show_table(self, table: Table, reading: Reading) -> bool:
        """Returns whether it is another table."""
        self.reading, self._summary = reading, cache(lambda row: summary_of(table, row, reading))
        if table is self.table:
            return False
        self.beginResetModel()
        self.table, self._rows = table, table.rows
        has_expectations = any(row.solution.expectation.name for row in table.rows)
        self.summaries = ["expected"] * has_expectations + ["verdict", "passed"]
        self.summaries += ["points"] * bool(table.suite.subtasks)
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.summaries) + len(self.table.suite.tests) if self.table else 0

    def test_at(self, index: Index) -> int | None:
        """For a column before the tests, the row's first failed test."""
        test = index.column() - len(self.summaries)
        return test if test >= 0 else self._rows[index.row()].first_failed

    def describe(self, index: Index) -> str:
        row, test = self._rows[index.row()], self.test_at(index)
        if row.error or test not in row.results or test is None:
            return f"{row.solution.name}: {row.error}" if row.error else ""
        result = row.results[test]
        score = "" if result.score is None else f", score {result.score:g}"
        what = f"{result.outcome.verdict}{score}, {queries(self.reading.queries(result))}"
        return f"{row.tests[test]}: {what}: {result.outcome.message}"

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if self.table is None or role not in HEADER_ROLES:
            return None
        if orientation == Qt.Orientation.Vertical:
            row = self._rows[section]
            name = self.table.short_names[section]
            text, tip = (
                name if len(name) <= NAME_LETTERS else "…" + name[1 - NAME_LETTERS :],
                row.solution.name,
            )
            if role == Role.ForegroundRole and row.as_expected is False:
                return QColor(colours().bad)
        elif (place := section - len(self.summaries)) < 0:
            text, tip = self.summaries[section], ""
        else:
            test = self.table.suite.tests[place]
            n = self.reading.n(
                test, place, next(filter(None, (row.results.get(place) for row in self._rows)), None)
            )
            text = clipped(test.name.rpartition("/")[2], 11) + ("" if n is None else f"\nN = {n:,}")
            tip = test.name + f" ({test.group})" * (test.group not in test.name)
        return text if role == Role.DisplayRole else tooltip(tip) if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole:
            return tooltip(clipped(self.describe(index), 1500))
        return self.cell(index).text if role == Role.DisplayRole else None

    def cell(self, index: Index) -> Cell:
        assert self.table is not None
        row, column = self._rows[index.row()], index.column()
        if (test := column - len(self.summaries)) < 0:
            heading = self.summaries[column]
            text = self._summary(row)[heading]
            if heading == "verdict":
                return Cell(text, "proved" if row.as_expected else "ink", row.as_expected is False)
            return Cell(text, "muted" if heading == "expected" else "ink")
        if test not in row.results:
            return Cell("–" if row.is_done or test not in row.tests else "", "muted")
        result = row.results[test]
        count = f"{self.reading.queries(result):,}"
        if result.outcome.accepted:
            return Cell(f"✓ {count}\n{result.seconds:.2f} s", "ink", row.is_unexpected(test))
        text = f"✗ {SHORT[result.outcome.verdict]}\n{count} · {result.seconds:.1f} s"
        return Cell(text, "bad", row.is_unexpected(test))


class CellPainter(QStyledItemDelegate):
    """Qt's own would ask the model for seven roles a cell, and the table is redrawn as each result comes."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, theme = index.model(), colours()
        assert isinstance(model, GridModel)
        cell, area = model.cell(index), option.rect
        if cell.is_unexpected:
            painter.fillRect(area, QColor(theme.bad))
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.drawRect(area.adjusted(1, 1, -1, -1))
        painter.setPen(QColor(theme.paper if cell.is_unexpected else getattr(theme, cell.tone)))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, cell.text)


class Grid(QTableView):
    chosen = Signal(int, int)  # a row and a test
    pointed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.cells = GridModel(self)
        self.setModel(self.cells)
        self.setItemDelegate(CellPainter(self))
        self.setAccessibleName("Solutions by tests")
        style_table(self)
        self.setShowGrid(True)
        self.setMouseTracking(True)
        self.setCornerButtonEnabled(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().show()
        self.verticalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.clicked.connect(self._choose)
        self.entered.connect(lambda index: self.pointed.emit(self.cells.describe(index)))
        self.selectionModel().currentChanged.connect(self._point)

    def show_table(self, table: Table, reading: Reading) -> None:
        height = 2 * self.fontMetrics().height() + 6
        if self.cells.show_table(table, reading) or height != self.verticalHeader().defaultSectionSize():
            letter = self.fontMetrics().horizontalAdvance("0")
            self.verticalHeader().setDefaultSectionSize(height)
            self.horizontalHeader().setDefaultSectionSize(12 * letter)
            self.horizontalHeader().setMinimumHeight(height)
            for column, heading in enumerate(self.cells.summaries):
                self.setColumnWidth(
                    column, {"expected": 16, "verdict": 15, "passed": 11}.get(heading, 8) * letter
                )
        for part in self, self.verticalHeader(), self.horizontalHeader():
            part.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _point(self, index: QModelIndex) -> None:
        if index.isValid():
            self.pointed.emit(self.cells.describe(index))

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(index.row(), self.cells.test_at(index) or 0)
