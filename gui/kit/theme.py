"""Colours, fonts and icons. The hues are Okabe and Ito's, which colour-blind people can tell apart."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip

from resources.files import FOLDER


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    ink: str
    muted: str
    line: str
    blank: str  # a cell with nothing in it
    accent: str
    tint: str  # the accent as a background
    query: str  # whatever the current query touches
    proved: str
    belief: str
    bad: str
    series: tuple[str, ...]


LIGHT = Colours(
    window="#f1f3f6",
    paper="#ffffff",
    ink="#1b2330",
    muted="#5f6b7a",
    line="#ccd3dc",
    blank="#eceff3",
    accent="#0b6bb0",
    tint="#dcebf8",
    query="#d97a00",
    proved="#00805e",
    belief="#a8508a",
    bad="#c2410c",
    series=("#0072b2", "#d98e00", "#009e73", "#cc79a7", "#d55e00", "#3fa2db", "#555f6d", "#8a7f00"),
)
DARK = Colours(
    window="#20242b",
    paper="#15181d",
    ink="#e6eaf0",
    muted="#9aa5b4",
    line="#3b434f",
    blank="#272c35",
    accent="#56b4e9",
    tint="#1d3a50",
    query="#ffb02e",
    proved="#35c79c",
    belief="#e09bc4",
    bad="#ff8a5c",
    series=("#56b4e9", "#ffb02e", "#35c79c", "#e09bc4", "#ff8a5c", "#7f96ff", "#b8c1cd", "#f0e442"),
)


def is_dark() -> bool:
    return colours() is DARK


@cache
def colours() -> Colours:
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def apply_theme(dark: bool) -> None:
    chosen, role = DARK if dark else LIGHT, QPalette.ColorRole
    palette = QPalette(QColor(chosen.blank if dark else chosen.paper), QColor(chosen.window))
    for roles, colour in (
        ((role.Base, role.ToolTipBase, role.HighlightedText), chosen.paper),
        ((role.AlternateBase,), chosen.window),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.ink),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight, role.Accent, role.Link), chosen.accent),
        ((role.Mid,), chosen.line),
        ((role.BrightText,), chosen.bad),
        ((role.LinkVisited,), chosen.proved),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in role.WindowText, role.Text, role.ButtonText:
        palette.setColor(
            QPalette.ColorGroup.Disabled, each, QColor(chosen.muted).lighter(70 if dark else 150)
        )
    QApplication.setPalette(palette)
    QToolTip.setPalette(palette)
    colours.cache_clear()


def set_text_size(points: float) -> None:
    font = QApplication.font()
    font.setPointSizeF(points)
    QApplication.setFont(font)


@cache
def _fixed_family() -> str:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()


def fixed_font(pixels: float | None = None, bold: bool = False) -> QFont:
    """Without a size, it takes that of the widget it is set on."""
    font = QFont()
    font.setFamily(_fixed_family())
    font.setStyleHint(QFont.StyleHint.Monospace, QFont.StyleStrategy.PreferNoShaping)  # a third quicker
    font.setBold(bold)
    if pixels:
        font.setPixelSize(max(1, round(pixels)))
    return font


@cache
def icon(name: str, colour: str = "") -> QIcon:
    drawing = (FOLDER / "icons" / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    return QIcon(picture)
