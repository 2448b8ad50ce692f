"""Every command is declared once, and its menu entry, key and button all come from that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gui.kit.dialogs import reporting
from gui.kit.theme import colours, icon


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    keys: str  # parted by spaces
    do: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    icon: Callable[[], str] | str = ""
    short: str = ""  # on a button


class Actions(dict[str, QAction]):
    def __init__(self, owner: QWidget, commands: Iterable[Command]) -> None:
        """Only while its owner is in view does a command work."""
        super().__init__()
        self._owner = owner
        self._commands = list(commands)
        self._states: dict[str, object] = {}
        for command in self._commands:
            action = self[command.name] = QAction(command.text, owner)
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
            action.setCheckable(command.checked is not None)
            action.setIconVisibleInMenu(False)
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{action.iconText()} ({keys})")
            action.setIconText(command.short or action.iconText())
            action.triggered.connect(lambda _=False, command=command: self._perform(command))

    def refresh(self) -> None:
        in_view, ink = self._owner.isVisibleTo(self._owner.window()) or self._owner.isWindow(), colours().ink
        for command in self._commands:
            action = self[command.name]
            action.setEnabled(in_view and bool(command.enabled()))
            if command.checked:
                action.setChecked(command.checked())
            picture = command.icon() if callable(command.icon) else command.icon
            if picture and self._states.get(command.name) != (picture, ink):
                self._states[command.name] = picture, ink
                action.setIcon(icon(picture, ink))

    def _perform(self, command: Command) -> None:
        with reporting(self._owner):
            command.do()
        self.refresh()


def fill_menu(menu: QMenu, names: str, actions: Mapping[str, QAction]) -> None:
    """In `names`, | is a separator."""
    for name in names.split():
        if name == "|":
            menu.addSeparator()
        else:
            menu.addAction(actions[name])
