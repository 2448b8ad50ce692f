"""Starting Qt, and running the window or taking its picture."""

import gc
import os
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from engine.cli.output import remark
from engine.errors import QueryscopeError, describe_exception
from gui.kit.pictures import save_png
from gui.kit.theme import icon
from gui.shell.first_view import FirstView
from gui.shell.window import Window
from gui.shell.windows_fonts import load_fonts


def launch(first: FirstView, screenshot: Path | None, export: Path | None) -> None:
    application = start_qt(offscreen=bool(screenshot or export))
    if export:
        from gui.scaling.export import export_plot
        from gui.scaling.series import telling_view

        assert first.results is not None
        export_plot(first.results, telling_view(first.results.plan, first.measure), export)
        if not screenshot:
            return
    window = Window(first, remembers=not screenshot)
    show(window)
    if not screenshot:
        sys.excepthook = lambda kind, error, trace: _report(window, error, trace)
        application.exec()
        return
    try:
        wait_until_settled(window)
        save_png(window, screenshot)
    finally:
        window.stop_work()


def show(window: Window) -> None:
    window.show()
    gc.freeze()  # or a full collection would walk through all of Qt's wrappers, in the middle of a step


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


def wait_until_settled(window: Window) -> None:
    QApplication.processEvents()
    while window.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def _report(window: Window, error: BaseException, trace: TracebackType | None) -> None:
    """The last resort for an error inside Qt's loop, which would otherwise pass unseen."""
    expected = isinstance(error, QueryscopeError)
    if not expected:
        traceback.print_exception(type(error), error, trace)
    window.statusBar().showMessage(
        str(error) if expected else f"An unexpected failure: {describe_exception(error)}"
    )
