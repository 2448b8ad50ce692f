"""Starting Qt, with a display or without."""

import os
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from engine.cli.output import remark
from gui.kit.theme import icon
from gui.kit.windows_fonts import load_fonts


def start_qt(offscreen: bool) -> QApplication:
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, text: str) -> None:
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort next
            has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
            cause = (
                f"the display cannot be used (Qt says: {said[0].strip()})"
                if has_display
                else "there is no display"
            )
            remark(f"error: {cause}, so the window cannot open; queryscope-cli works without one")
            os._exit(2)

    qInstallMessageHandler(listen)
    application = QApplication(["queryscope", *(["-platform", "offscreen"] if offscreen else [])])
    if not offscreen:  # where Qt would only list what a real screen has and this one lacks
        qInstallMessageHandler(None)
    elif sys.platform == "win32":
        load_fonts()
    dress(application)
    return application


def dress(application: QApplication) -> None:
    application.setOrganizationName("queryscope")
    application.setApplicationName("window")
    application.setApplicationDisplayName("Queryscope")
    application.setStyle("Fusion")  # the one style that follows a palette everywhere
    application.setWindowIcon(icon("queryscope"))
