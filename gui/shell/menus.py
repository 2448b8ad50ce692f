"""The menu bar, and the commands that belong to the whole window."""

from collections.abc import Mapping
from importlib.metadata import version

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QDesktopServices
from PySide6.QtWidgets import QMainWindow, QMenu, QMessageBox, QWidget

from engine.programs.languages import settings_file
from gui.kit.actions import Command, fill_menu
from gui.kit.appearance import USUAL_POINTS, Appearance
from gui.kit.dialogs import Button, ask, reporting
from gui.kit.recent import recent_files
from gui.kit.theme import is_dark
from gui.shell.file_opener import FileOpener
from gui.shell.tabs import Tabs
from resources.files import FOLDER

# The names of the commands in each menu; | is a separator.
MENUS = {
    "&File": "open recent open_problem package interactor grade | "
    "save interaction input replies picture slides | languages | quit",
    "&Run": "first back play step last phase phase_back | faster slower | "
    "shuffle secret program limits | rerun on_save debug stop stress",
    "&By hand": "type ask answer fill hint | undo redo | take_over go_back",
    "S&caling": "",
    "&View": "run_tab scaling_tab | page0 page1 page2 page3 page4 page5 page6 | tree | "
    "face future beside | order zoom_in zoom_out | dark larger smaller usual full",
    "&Help": "rules examples about",
}


def window_commands(window: QWidget, tabs: Tabs, opener: FileOpener, looks: Appearance) -> list[Command]:
    def toggle_full_screen() -> None:
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    return [
        Command("open", "&Open run or sweep…", "Ctrl+O", opener.choose_saved),
        Command("open_problem", "Open &problem…", "Ctrl+Shift+O", opener.choose_problem),
        *opener.contests.commands(),
        Command("languages", "Edit build &commands…", "Ctrl+,", lambda: _show(window, str(settings_file()))),
        Command("quit", "&Quit", "Ctrl+Q", window.close),
        Command("run_tab", "&Run", "Ctrl+1", tabs.show_run),
        Command("scaling_tab", "&Scaling", "Ctrl+2", tabs.show_scaling),
        Command("dark", "&Dark theme", "Ctrl+Shift+D", looks.toggle_theme, checked=is_dark),
        Command("larger", "&Larger text", "Ctrl++ Ctrl+=", lambda: looks.resize_text(looks.points + 1)),
        Command("smaller", "S&maller text", "Ctrl+-", lambda: looks.resize_text(looks.points - 1)),
        Command("usual", "&Usual text", "Ctrl+0", lambda: looks.resize_text(USUAL_POINTS)),
        Command("full", "Full s&creen", "F11", toggle_full_screen, checked=window.isFullScreen),
        Command("rules", "This problem's &rules", "F1", tabs.show_rules),
        Command(
            "examples",
            "&Example programs and problem",
            "Shift+F1",
            lambda: _show(window, str(FOLDER / "examples")),
        ),
        Command("about", "&About", "Ctrl+F1", lambda: _about(window)),
    ]


def add_menus(
    window: QMainWindow, tabs: Tabs, opener: FileOpener, commands: Mapping[str, QAction]
) -> dict[str, QMenu]:
    recent = QMenu("Open &recent", window)
    recent.aboutToShow.connect(lambda: _list_recent(opener, recent))
    actions = {**commands, **tabs.run.commands, "recent": recent.menuAction()}
    menus = {title: window.menuBar().addMenu(title) for title in MENUS}
    for title, names in MENUS.items():
        fill_menu(menus[title], names, actions)
    menus["S&caling"].aboutToShow.connect(tabs.show_scaling)
    tabs.scaling_made.connect(lambda tab: fill_menu(menus["S&caling"], tab.MENU, tab.commands))
    return menus


def _list_recent(opener: FileOpener, menu: QMenu) -> None:
    def reopen(action: QAction) -> None:
        with reporting(opener.tabs):
            opener.open_saved(action.data())

    menu.clear()
    for number, path in enumerate(recent_files(), 1):
        action = menu.addAction(f"&{number}  {str(path).replace('&', '&&')}")
        action.setData(path)
        action.triggered.connect(lambda _=False, action=action: reopen(action))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _show(window: QWidget, path: str) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        ask(
            window,
            f"No application opens it from here. It is at\n{path}",
            Button.Ok,
            QMessageBox.Icon.Information,
        )


def _about(window: QWidget) -> None:
    text = f"Queryscope {version('queryscope')}\n\nA workbench for interactive query problems."
    ask(window, text, Button.Ok, QMessageBox.Icon.Information)
