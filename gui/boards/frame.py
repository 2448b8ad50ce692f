"""How a board's room is shared between its rows, its table, and the solver's panel."""

from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.drawings import Drawing

LEAST_LETTERS = 100  # the width from which the panel goes beside the rows, and not under them
TEXT_LINES = 5.6  # the height of a panel under the rows that has no pictures
UNLIMITED = 2**24 - 1


class Frame(QBoxLayout):
    def __init__(self, rows: QBoxLayout, aside: QWidget | None, sketch: QWidget) -> None:
        super().__init__(QBoxLayout.Direction.LeftToRight)
        self._aside, self._sketch = aside, sketch
        self._side = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._fitted: object = None
        for widget in filter(None, (aside, sketch)):
            self._side.addWidget(widget, 1)
        self.addLayout(rows, 1)
        self.addLayout(self._side)
        self.setContentsMargins(8, 8, 8, 8)
        self.setSpacing(8)

    def fit(self, board: QWidget, drawing: Drawing | None) -> None:
        metrics, way = board.fontMetrics(), QBoxLayout.Direction
        has_pictures = bool(drawing and drawing.has_pictures)
        is_wide = board.width() >= min(LEAST_LETTERS * metrics.height() / 2.2, 1.6 * board.height())
        state = drawing is None, has_pictures, is_wide, metrics.height()
        if state == self._fitted:
            return
        self._fitted = state
        has_aside = self._aside is not None and not has_pictures and (is_wide or drawing is None)
        beside = has_aside or (has_pictures and is_wide)
        if self._aside:
            self._aside.setVisible(has_aside)
        self.setDirection(way.LeftToRight if beside else way.TopToBottom)
        side = 38 if has_pictures else 32 if beside else 0
        self.setStretch(0, 100 - side)
        self.setStretch(1, side)
        height = round(TEXT_LINES * self._sketch.fontMetrics().height())
        self._sketch.setMinimumHeight(0 if side else height)
        self._sketch.setMaximumHeight(UNLIMITED if side else height)
