"""Small widgets and layouts, made so that a user's text is never taken for HTML."""

import html
from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QSplitter,
    QTableView,
    QToolButton,
    QWidget,
)

from engine.case import MAX_SEED
from engine.errors import QueryscopeError
from engine.limits import MAX_SECONDS
from engine.wording import clipped
from gui.kit.theme import DARK, fixed_font

# The theme keeps its colours for text in these roles, so that a label follows a change of theme by itself.
PLAIN, MUTED = QPalette.ColorRole.WindowText, QPalette.ColorRole.PlaceholderText
GOOD, BAD = QPalette.ColorRole.LinkVisited, QPalette.ColorRole.BrightText

LARGEST = 2**31 - 1  # that a spin box can hold

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def label(text: str = "", tone: QPalette.ColorRole = PLAIN, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setForegroundRole(tone)
    made.setWordWrap(wrap)
    if wrap:
        made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


class OneLine(QWidget):
    """Text that changes at every step. Unlike a label it never moves the layout: it is cut short, and has a tooltip."""

    def __init__(self, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self._text, self._tone, self._side = "", PLAIN, side
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def say(self, text: str, tone: QPalette.ColorRole = PLAIN) -> None:
        line = clipped(text.partition("\n")[0], 400)
        if (line, tone) != (self._text, self._tone):
            self._text, self._tone = line, tone
            self.setToolTip(tooltip(clipped(text, 2000)))
            self.setAccessibleName(line)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self._tone))
            painter.drawText(self.rect(), self._side, shown)


def caption(text: str, buddy: QWidget) -> QLabel:
    """A field's name. The letter after & reaches the field with Alt."""
    made = label(text, MUTED)
    made.setBuddy(buddy)
    buddy.setAccessibleName(text.replace("&", ""))
    return made


def tooltip(text: str) -> str:
    wrap = "pre" if max(map(len, text.split("\n"))) < 90 else "pre-wrap"
    return f"<p style='white-space:{wrap}'>{html.escape(text)}</p>" if text else ""


def button(action: QAction, with_text: bool = False) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAutoRaise(not with_text)
    made.setToolButtonStyle(
        Qt.ToolButtonStyle.ToolButtonTextOnly if with_text else Qt.ToolButtonStyle.ToolButtonIconOnly
    )
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its action has a key
    return made


def spin_box(least: int, most: int, value: int = 0, suffix: str = "") -> QSpinBox:
    made = QSpinBox()
    made.setRange(least, most)
    made.setValue(value)
    made.setSuffix(suffix)
    made.setKeyboardTracking(False)
    made.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return made


def seconds_box(value: float) -> QDoubleSpinBox:
    made = QDoubleSpinBox(decimals=1, minimum=0.1, maximum=MAX_SECONDS, suffix=" s")
    made.setValue(value)
    return made


def choice_box(letters: int = 0) -> QComboBox:
    """With `letters`, it stays that wide however long its items are, and gives way when the text is large."""
    made = QComboBox()
    if letters:
        made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        made.setMinimumContentsLength(letters)
        made.setMinimumWidth(80)
    return made


def fill_choices(box: QComboBox, choices: Iterable[tuple[str, object]], current: object) -> None:
    """A choice with no text is a separator."""
    box.clear()
    box.setMaxVisibleItems(24)
    for text, value in choices:
        if not text:
            box.insertSeparator(box.count())
            continue
        box.addItem(text, value)
        if value == current:
            box.setCurrentIndex(box.count() - 1)


def outline_ticks(widget: QWidget) -> None:
    """Fusion draws a tick box's outline darker than the window, which hides it in the dark theme."""
    palette = QPalette()
    palette.setColor(QPalette.ColorRole.Window, QColor(DARK.muted))
    widget.setPalette(palette)


def check_box(text: str, checked: bool) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    outline_ticks(made)
    return made


def read_seed(field: QLineEdit) -> int:
    text = field.text().strip()
    if not (text.isdecimal() and len(text) < 20 and int(text) <= MAX_SEED):
        raise QueryscopeError(f"a seed is a whole number from 0 to {MAX_SEED}")
    return int(text)


def text_pane(fixed: bool = False) -> QPlainTextEdit:
    made = QPlainTextEdit()
    made.setReadOnly(True)
    made.setFrameShape(QPlainTextEdit.Shape.NoFrame)
    made.document().setDocumentMargin(8)
    if fixed:
        made.setFont(fixed_font())
    return made


def style_table(table: QTableView) -> None:
    table.setShowGrid(False)
    table.setTabKeyNavigation(False)
    table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    table.verticalHeader().hide()
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """A part may come with its stretch, and None is empty space."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, spacing)


def splitter(way: Qt.Orientation, first: QWidget, second: QWidget, shares: tuple[int, int]) -> QSplitter:
    made = QSplitter(way)
    made.setChildrenCollapsible(False)
    for index, part in enumerate((first, second)):
        made.addWidget(part)
        made.setStretchFactor(index, shares[index])
    made.setSizes([1000 * share for share in shares])
    return made


def holding(layout: QLayout) -> QWidget:
    holder = QWidget()
    holder.setLayout(layout)
    return holder


def _box(direction: QBoxLayout.Direction, parts: Iterable[Part], margin: int, spacing: int) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box
