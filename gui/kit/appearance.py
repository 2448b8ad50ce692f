"""The theme and the size of the text, kept from one launch to the next."""

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QApplication

from gui.kit.theme import apply_theme, is_dark, set_text_size

USUAL_POINTS, LEAST_POINTS, MOST_POINTS = 10, 7, 24


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        apply_theme(bool(QSettings().value("dark", system_is_dark, bool)))
        self.points = remembered_number("points", USUAL_POINTS, LEAST_POINTS, MOST_POINTS)
        set_text_size(self.points)

    def toggle_theme(self) -> None:
        apply_theme(not is_dark())
        QSettings().setValue("dark", is_dark())
        self.changed.emit()

    def resize_text(self, points: int) -> None:
        self.points = max(LEAST_POINTS, min(MOST_POINTS, points))
        set_text_size(self.points)
        QSettings().setValue("points", self.points)
        self.changed.emit()


def remembered_number(key: str, default: int, least: int, most: int) -> int:
    number = QSettings().value(key, default, int)
    return number if isinstance(number, int) and least <= number <= most else default
