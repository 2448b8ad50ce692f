"""The query log. Row k is cursor position k, so a click on it seeks."""

import math
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from engine.wording import clipped, spaced
from gui.boards.registry import board_for
from gui.run.session import Session
from gui.theme import colours, fixed_font
from gui.widgets import style_table, tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
HEADINGS = ("#", "query", "reply", "learned")
QUERY, REPLY, LEARNED = 1, 2, 3
LEARNED_HELP = (
    "The bits of uncertainty that the reply removed.\n≈ marks the fall of an upper bound, not an exact gain."
)


class LogModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.session: Session | None = None
        self.face_down = False
        self._rows = 0
        self._state: object = None
        self.cells = lru_cache(maxsize=256)(self._cells)

    def show_session(self, session: Session, face_down: bool) -> bool:
        """Returns whether anything but the cursor has changed."""
        state = session, session.last, id(session.record), id(session.insight), face_down
        if state == self._state:
            return False
        self.beginResetModel()
        self.session, self.face_down, self._rows, self._state = session, face_down, session.last + 1, state
        self.cells.cache_clear()
        self.endResetModel()
        return True

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.ToolTipRole and section == LEARNED:
            return tooltip(LEARNED_HELP)
        return HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.cells(index.row())[index.column()]
        return text if role == Qt.ItemDataRole.DisplayRole else tooltip(text)

    def _cells(self, row: int) -> tuple[str, str, str, str]:
        session = self.session
        assert session is not None
        transcript, outcome = session.record.transcript, session.record.outcome
        if row == 0:
            return "", f"N = {session.case.n}", "", ""
        if row <= session.count:
            query = board_for(session.problem).brief(session.problem, transcript.query(row))
            return str(row), query, clipped(str(transcript.reply(row))), _learned(session, row)
        if outcome is None:
            return "", "", "", ""
        line = clipped(outcome.rejected or "no answer", 60)
        if outcome.answer is not None:
            line = f"{session.problem.answer_marker} {'…' if self.face_down else spaced(outcome.answer)}"
        return "", line, "✓" if outcome.accepted else "✗", ""


def _learned(session: Session, step: int) -> str:
    knowledge = session.knowledge_at(step)
    if knowledge is None:
        return ""
    if knowledge.wasted[step]:
        return "wasted"
    bits = knowledge.learned(step)
    exact = knowledge.exact[step - 1 : step + 1].all()
    return "" if math.isnan(bits) or not (exact or bits >= 0.05) else f"{'≈' * (not exact)}{bits:,.1f} bit"


class _Painter(QStyledItemDelegate):
    """Qt's own delegate asks the model for seven roles a cell, which is most of the cost of a seek."""

    def __init__(self, model: LogModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        session, row, theme = self._model.session, index.row(), colours()
        assert session is not None
        text, area = self._model.cells(row)[index.column()], option.rect
        if row == session.cursor:
            painter.fillRect(area, QColor(theme.tint))
            text = f"▶{text}" if index.column() == 0 else text
        colour = theme.muted if row > session.cursor or index.column() == 0 else theme.ink
        painter.setPen(QColor({"wasted": theme.bad, "✗": theme.bad, "✓": theme.proved}.get(text, colour)))
        side = Qt.AlignmentFlag.AlignLeft if index.column() else Qt.AlignmentFlag.AlignRight
        area = area.adjusted(4, 0, -4, 0)
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter, shown)


class Log(QTableView):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.rows = LogModel(self)
        self._cursor = -1
        self.setModel(self.rows)
        self.setItemDelegate(_Painter(self.rows))
        self.setFont(fixed_font())
        self.setAccessibleName("Query log")
        style_table(self)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys already walk through it
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QUERY, QHeaderView.ResizeMode.Stretch)
        self.pressed.connect(lambda index: self.sought.emit(index.row()))

    def show_session(self, session: Session, face_down: bool) -> None:
        changed = self.rows.show_session(session, face_down)
        height = self.fontMetrics().height() + 4
        if changed or height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setMinimumSectionSize(1)
            self.verticalHeader().setDefaultSectionSize(height)
            self._fit_columns(session)
        if changed or session.cursor != self._cursor:
            self._cursor = session.cursor
            # One row further, so that the next query shows below the current one.
            self.scrollTo(self.rows.index(min(session.cursor + 1, session.last), 0))
            self.scrollTo(self.rows.index(session.cursor, 0))
            self.viewport().update()

    def _fit_columns(self, session: Session) -> None:
        reply = max((len(str(reply)) for reply in session.record.transcript.replies[:200]), default=0)
        for column, letters in (
            (0, len(str(session.count)) + 2),
            (REPLY, min(12, max(5, reply))),
            (LEARNED, 9),
        ):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("0" * letters) + 12)
