"""Opens the real window on a wrong program, mends its source, and prints the platform and both verdicts."""

import os
import sys
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from engine.player import Player
from gui.kit.qt import start_qt
from gui.shell.application import wait_until_settled
from gui.shell.first_view import FirstView
from gui.shell.window import Window
from tests.programs import small_case


def main(folder):
    os.environ.pop("QT_QPA_PLATFORM", None)
    QGuiApplication.setDesktopSettingsAware(False)  # Wine lacks what Qt would ask for the system's theme
    application, source, case = start_qt(offscreen=False), folder / "mine.py", small_case()
    source.write_text("print('! 1 2 3')")
    window = Window(FirstView(case.problem, case, program=Player.of_program([str(source)])), remembers=False)
    window.show()
    try:
        wait_until_settled(window)
        first = window.run.session
        source.write_text("print('! 2 1 3')  # mended")
        while window.run.session is first:
            QTest.qWait(20)
        wait_until_settled(window)
        window.grab().save(str(folder / "window.png"))
        print(
            application.platformName(),
            first.record.outcome.verdict,
            window.run.session.record.outcome.verdict,
        )
    finally:
        window.stop_work()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
