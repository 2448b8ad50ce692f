"""The files opened or saved lately."""

from pathlib import Path

from PySide6.QtCore import QSettings

MOST = 8


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], list)
    assert isinstance(names, list)
    return [Path(name) for name in names]


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:MOST])
