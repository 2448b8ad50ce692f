"""Fonts for drawing without a screen on Windows, where Qt's offscreen platform finds none by itself."""

import os
import sys
from pathlib import Path

from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication

# Best first. Loading every installed font would take seconds.
TEXT_FAMILIES = ("Segoe UI", "DejaVu Sans", "Tahoma", "Arial", "Liberation Sans")
FIXED_FAMILIES = ("Consolas", "DejaVu Sans Mono", "Courier New", "Liberation Mono")
INSTALLED_FONTS = r"Software\Microsoft\Windows NT\CurrentVersion\Fonts"


def load_fonts() -> None:
    for name, file in _installed():
        if name.startswith(TEXT_FAMILIES + FIXED_FAMILIES):
            QFontDatabase.addApplicationFont(str(Path(os.environ.get("WINDIR", ""), "Fonts", file)))
    loaded = QFontDatabase.families()
    fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    QFont.insertSubstitutions(fixed, [family for family in FIXED_FAMILIES if family in loaded])
    if text := [family for family in TEXT_FAMILIES if family in loaded]:
        QApplication.setFont(QFont(text[0], 9))


def _installed() -> list[tuple[str, str]]:
    if sys.platform != "win32":
        return []
    import winreg

    with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, INSTALLED_FONTS) as key:
        values = [winreg.EnumValue(key, index) for index in range(winreg.QueryInfoKey(key)[1])]
    return [(name, str(file)) for name, file, _ in values]
