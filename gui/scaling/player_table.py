"""A table with a row per player, whose name never takes more than its share of the width."""

import math
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from engine.experiments.plan import Plan
from gui.kit.theme import colours
from gui.kit.widgets import style_table, tooltip
from gui.scaling.looks import icon_of

NAME_SHARE = 0.26
PADDING, ICON = 14, 22  # pixels


class PlayerTable(QTableWidget):
    def __init__(self, columns: int, name: str) -> None:
        super().__init__(0, columns)
        self.names: list[str] = []
        self.setAccessibleName(name)
        style_table(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @property
    def chosen(self) -> str | None:
        return self.names[self.currentRow()] if 0 <= self.currentRow() < len(self.names) else None

    def choose(self, name: str | None) -> None:
        if name in self.names:
            self.selectRow(self.names.index(name))

    def list_players(self, plan: Plan | None, names: Sequence[str]) -> None:
        chosen, self.names = self.chosen, list(names)
        places = {player.name: index for index, player in enumerate(plan.solvers if plan else ())}
        self.setRowCount(len(names))
        for row, name in enumerate(names):
            self.cell(row, 0).setIcon(icon_of(places[name], colours()))
            self.cell(row, 0).setToolTip(tooltip(name))
        if names and (chosen != self.chosen or chosen is None):
            self.choose(chosen if chosen in names else names[0])

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        if (item := self.item(row, column)) is None:
            self.setItem(row, column, item := QTableWidgetItem())
        return item

    def width_for(self, column: int, share: float = 1) -> int:
        """That its heading and this share of its cells need on one line."""
        heading, width = self.horizontalHeaderItem(column), self.fontMetrics().horizontalAdvance
        widths = sorted(width(self.cell(row, column).text()) for row in range(self.rowCount())) or [0]
        return (
            max(width(heading.text() if heading else ""), widths[math.ceil(share * len(widths)) - 1])
            + PADDING
        )

    def fit_names(self) -> int:
        """Cuts a long name in its middle, since both its ends tell. Returns the column's width."""
        room = int(self.viewport().width() * NAME_SHARE) - PADDING - ICON
        for row, name in enumerate(self.names):
            self.cell(row, 0).setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room))
        self.setColumnWidth(0, self.width_for(0) + ICON)
        return self.columnWidth(0)
