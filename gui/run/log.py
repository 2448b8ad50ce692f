"""The query log. Row k is cursor position k, so a click on it seeks."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QTableView,
)

from engine.errors import PluginError
from engine.problem import Problem, Query
from engine.wording import clipped
from gui.boards.registry import board_for
from gui.kit.theme import colours, fixed_font
from gui.kit.widgets import style_table, tooltip
from gui.run.session import Session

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
        self._brief: Callable[[Problem, Query], str] | None = None
        self._rows = 0
        self._state: object = None
        self.cells = lru_cache(maxsize=256)(self._cells)

    def show_session(self, session: Session, face_down: bool) -> bool:
        """Returns whether anything but the cursor has changed."""
        state = session, session.shown_last, id(session.record), id(session.insight), face_down
        if state == self._state:
            return False
        self.beginResetModel()
        self.session, self.face_down, self._rows, self._state = (
            session,
            face_down,
            session.shown_last + 1,
            state,
        )
        self._brief = None if session.problem.supplied_paths.keeps_words else board_for(session.problem).brief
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
        try:
            return self._texts(row)
        except PluginError as mistake:
            return "", str(mistake), "", ""

    def _texts(self, row: int) -> tuple[str, str, str, str]:
        session = self.session
        assert session is not None
        transcript, outcome = session.record.transcript, session.record.outcome
        if row == 0:
            return "", _one_line(session.opening), "", ""
        if row <= session.count:
            query = (
                self._brief(session.problem, transcript.query(row)) if self._brief else transcript.line(row)
            )
            return str(row), _one_line(query), _one_line(str(transcript.reply(row))), _learned(session, row)
        if outcome is None:
            return "", "", "", ""
        line = outcome.rejected or ("won" if outcome.accepted else "no answer")
        if outcome.answer is not None:
            line = (
                f"{session.problem.answer_marker} …"
                if self.face_down
                else session.problem.answer_line(outcome.answer)
            )
        return "", _one_line(line), "✓" if outcome.accepted else "✗", ""


def _one_line(text: str) -> str:
    return clipped(text[:200].strip().replace("\n", " ⏎ "), 80)


def _learned(session: Session, step: int) -> str:
    knowledge = session.knowledge_at(step)
    if knowledge is None:
        return ""
    if knowledge.wasted[step]:
        return "wasted"
    bits = knowledge.learned(step)
    exact = knowledge.exact[step - 1] and knowledge.exact[step]
    return "" if math.isnan(bits) or not (exact or bits >= 0.05) else f"{'≈' * (not exact)}{bits:,.1f} bit"


class Log(QTableView):
    sought = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.rows = LogModel(self)
        self._cursor = -1
        self.setModel(self.rows)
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
            self.updateGeometries()
        if changed or session.cursor != self._cursor:
            self._cursor = session.cursor
            self._scroll_to_cursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll_to_cursor()

    def _scroll_to_cursor(self) -> None:
        """With the next query in view below the current one."""
        bar, rows = (
            self.verticalScrollBar(),
            self.viewport().height() // self.verticalHeader().defaultSectionSize(),
        )
        bar.setValue(min(self._cursor, max(bar.value(), self._cursor + 2 - rows)))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting asks the model for seven roles a cell, which would be most of the cost of a seek."""
        session, theme, metrics = self.rows.session, colours(), self.fontMetrics()
        if session is None:
            return
        letter, height, cursor = metrics.horizontalAdvance("0"), self.rowHeight(0), session.cursor
        lefts = [self.columnViewportPosition(column) + 4 for column in range(len(HEADINGS))]
        room = [max(1, (self.columnWidth(column) - 8) // letter) for column in range(len(HEADINGS))]
        ink, muted, bad = QColor(theme.ink), QColor(theme.muted), QColor(theme.bad)
        signs = {"wasted": bad, "✗": bad, "✓": QColor(theme.proved)}
        first = max(0, self.rowAt(0))
        top, rows = self.rowViewportPosition(first), self.viewport().height() // height + 1
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, top + (cursor - first) * height, self.width(), height, QColor(theme.tint))
            baseline = top + metrics.ascent() + 2
            for row in range(first, min(first + rows, self.rows.rowCount())):
                number, *texts = self.rows.cells(row)
                painter.setPen(pen := muted)
                painter.drawText(lefts[0], baseline, f"{'▶' * (row == cursor)}{number}".rjust(room[0] - 1))
                for text, left, most in zip(texts, lefts[1:], room[1:], strict=True):
                    if (colour := signs.get(text, muted if row > cursor else ink)) is not pen:
                        painter.setPen(pen := colour)
                    if text:
                        painter.drawText(left, baseline, clipped(text, most))
                baseline += height

    def _fit_columns(self, session: Session) -> None:
        reply = max((len(str(reply)) for reply in session.record.transcript.replies[:200]), default=0)
        for column, letters in (
            (0, len(str(session.count)) + 2),
            (REPLY, min(12, max(5, reply))),
            (LEARNED, 9),
        ):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance("0" * letters) + 12)
