"""Running the window, or taking its picture or its slides."""

import gc
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from engine.errors import QueryscopeError, describe_exception
from engine.wording import OUT_OF_MEMORY
from gui.kit.pictures import save_png
from gui.kit.qt import start_qt
from gui.shell.first_view import FirstView
from gui.shell.window import Window
from gui.slides.export import Deck, export
from gui.slides.steps import read_steps


def launch(first: FirstView, screenshot: Path | None, exported: Path | None, steps: str | None) -> None:
    application = start_qt(offscreen=bool(screenshot or exported))
    if exported and first.results:
        from gui.scaling.export import export_plot
        from gui.scaling.series import telling_view

        export_plot(first.results, telling_view(first.results.plan, first.measure), exported)
        if not screenshot:
            return
    is_live = not (screenshot or exported)
    window = Window(first, remembers=is_live)
    show(window)
    if is_live:
        sys.excepthook = lambda kind, error, trace: _report(window, error, trace)
        application.exec()
        return
    try:
        wait_until_settled(window)
        if screenshot:
            save_png(window, screenshot)
        if exported and not first.results:
            _export_slides(window, exported, steps)
    finally:
        window.stop_work()


def show(window: Window) -> None:
    window.show()
    gc.freeze()  # or a full collection would walk through all of Qt's wrappers, in the middle of a step
    gc.enable()


def wait_until_settled(window: Window) -> None:
    QApplication.processEvents()
    while window.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def _export_slides(window: Window, path: Path, steps: str | None) -> None:
    from rich.console import Console
    from rich.progress import Progress

    session = window.run.session
    for lane in filter(None, (session, session.beside)):
        if lane.notice and not lane.last:
            raise QueryscopeError(lane.notice)
    deck = Deck.of(
        session, read_steps(steps or "0-end", session.furthest), window.run.controller.face_down, ""
    )
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("drawing", total=1)
        for share in export(deck, path):
            bar.update(task, completed=share)


def _report(window: Window, error: BaseException, trace: TracebackType | None) -> None:
    """The last resort for an error inside Qt's loop, which would otherwise pass unseen."""
    if isinstance(error, MemoryError):
        error = QueryscopeError(OUT_OF_MEMORY)
    expected = isinstance(error, QueryscopeError)
    if not expected:
        traceback.print_exception(type(error), error, trace)
    window.statusBar().showMessage(
        str(error) if expected else f"An unexpected failure: {describe_exception(error)}"
    )
