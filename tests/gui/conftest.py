import psutil
import pytest
from PySide6.QtCore import QSettings, QTimer

from engine.registry import load_files_with
from gui.kit.qt import dress
from gui.stand_in.host import host
from gui.stand_in.problem import load_stand_in
from tests.gui.user import User


@pytest.fixture
def launch(qtbot, qapp, tmp_path):
    """Opens windows, and fails the test if one leaves a process, a timer or an unanswered dialog behind."""
    dress(qapp)
    load_files_with(load_stand_in)
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    before, users = set(psutil.Process().children(recursive=True)), []

    def open_window(*arguments, **options):
        users.append(User(qtbot, *arguments, **options))
        return users[-1]

    def left_behind():
        children = set(psutil.Process().children(recursive=True)) - before
        return [child for child in children if _is_working(child)]

    yield open_window
    for user in users:
        user.leave()
        assert not user.surprises
        assert not user.expected
        assert not [timer for timer in user.window.findChildren(QTimer) if timer.isActive()]
        user.window.deleteLater()
    load_files_with(None)
    host.close()
    qtbot.waitUntil(lambda: not left_behind())


def _is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE and "resource_tracker" not in " ".join(
            process.cmdline()
        )
    except psutil.NoSuchProcess:
        return False
