"""The Run tab's commands."""

from engine.player import PERSON, Player
from gui.kit.actions import Command
from gui.run import files
from gui.run.debugger import export_for_debugger
from gui.run.explanation import TITLES
from gui.run.tab import RunTab


def commands(tab: RunTab) -> list[Command]:
    return [*_moving(tab), *_playing(tab), *_debugging(tab), *_by_hand(tab), *_viewing(tab), *_saving(tab)]


def _moving(tab: RunTab) -> list[Command]:
    def to_phase(direction: int) -> None:
        tab.controller.seek(tab.session.next_phase(direction))

    return [
        *tab.playback.commands(),
        Command(
            "phase",
            "&Next phase",
            "PgDown",
            lambda: to_phase(1),
            lambda: tab.session.can_advance,
            icon="phase",
        ),
        Command(
            "phase_back", "Pre&vious phase", "PgUp", lambda: to_phase(-1), lambda: tab.session.cursor > 0
        ),
    ]


def _playing(tab: RunTab) -> list[Command]:
    return [
        Command("shuffle", "N&ew secret", "Ctrl+N", lambda: tab.case_bar.shuffle(), icon="shuffle"),
        Command("secret", "M&y secret…", "Ctrl+Shift+N", lambda: tab.case_bar.choose_secret()),
        Command("program", "&My program…", "Ctrl+P", lambda: tab.case_bar.choose_program()),
        Command("limits", "L&imits…", "Ctrl+Shift+L", lambda: tab.case_bar.choose_limits()),
        Command("rerun", "&Rebuild and rerun", "F5", tab.reruns.rerun),
        Command("stop", "St&op", "Shift+F5", tab.controller.stop, lambda: tab.session.running),
        Command("stress", "S&tress…", "F6", tab.stress, lambda: tab.session.player not in (None, PERSON)),
        Command(
            "take_over",
            "&Take over from here",
            "Ctrl+T",
            tab.take_over,
            lambda: not tab.session.hand,
            short="Take over",
        ),
    ]


def _debugging(tab: RunTab) -> list[Command]:
    def program() -> Player | None:
        player = tab.session.player
        return player if player and player.is_program else None

    return [
        Command(
            "on_save",
            "Rerun on sa&ve",
            "Ctrl+Shift+F5",
            tab.reruns.toggle_on_save,
            program,
            checked=lambda: tab.reruns.on_save,
        ),
        Command(
            "debug",
            "&Debug build",
            "F8",
            tab.reruns.toggle_debug,
            program,
            checked=lambda: bool((player := program()) and player.debug),
        ),
        Command(
            "replies",
            "Export replies for a &debugger…",
            "Shift+F8",
            lambda: export_for_debugger(tab, tab.session),
        ),
    ]


def _by_hand(tab: RunTab) -> list[Command]:
    control = tab.controller

    def takes_moves() -> bool:
        return tab.session.takes_moves

    return [
        Command("type", "T&ype a query", "Ctrl+L", tab.type_query),
        Command("ask", "&Ask", "Ctrl+Return", lambda: tab.move_input.submit(), takes_moves),
        Command("answer", "Ans&wer", "Ctrl+Shift+Return", tab.answer, takes_moves),
        Command(
            "fill",
            "&Fill with unused numbers",
            "Ctrl+F",
            lambda: tab.board.fill(),
            lambda: takes_moves() and tab.board.can_fill,
        ),
        Command(
            "hint",
            "&Hint",
            "Ctrl+I",
            lambda: control.hint(tab.move_input.offer_hint),
            lambda: control.can_hint,
        ),
        Command(
            "undo", "&Undo", "Ctrl+Z", control.undo, lambda: (hand := tab.session.hand) and hand.can_undo
        ),
        Command(
            "redo",
            "&Redo",
            "Ctrl+Shift+Z Ctrl+Y",
            control.redo,
            lambda: (hand := tab.session.hand) and hand.can_redo,
        ),
        Command("go_back", "&Back to the original", "Ctrl+B", control.go_back, lambda: tab.session.origin),
    ]


def _viewing(tab: RunTab) -> list[Command]:
    control = tab.controller

    def page(index: int, title: str) -> Command:
        return Command(f"page{index}", title, f"Alt+{index + 1}", lambda: tab.show_page(index))

    return [
        Command(
            "face",
            "Secret &face down",
            "Ctrl+D",
            control.turn_over,
            checked=lambda: control.face_down,
            icon=lambda: "eye-shut" if control.face_down else "eye",
        ),
        Command(
            "future",
            "&Hide what follows",
            "Ctrl+H",
            control.toggle_future,
            checked=lambda: control.hides_future,
        ),
        Command(
            "beside",
            "Side &by side",
            "Ctrl+Shift+T",
            lambda: tab.beside.toggle(),
            checked=lambda: bool(tab.beside.player),
        ),
        Command("order", "Next o&rder of the cells", "O", lambda: tab.board.next_order()),
        Command("tree", "Decision &tree…", "F7", tab.coaching.show_tree, lambda: tab.coaching.has_tree),
        Command("zoom_in", "Zoom &in on the board", "+ =", lambda: tab.board.zoom_by(1)),
        Command("zoom_out", "Zoom &out", "-", lambda: tab.board.zoom_by(-1), lambda: tab.board.zoom),
        *(page(index, title) for index, title in enumerate(TITLES)),
    ]


def _saving(tab: RunTab) -> list[Command]:
    return [
        Command("save", "&Save run…", "Ctrl+S", tab.save),
        Command(
            "interaction",
            "Export &interaction…",
            "Ctrl+E",
            lambda: files.save_interaction(tab, tab.session.record),
        ),
        Command(
            "input",
            "Export secret as &test input…",
            "Ctrl+Shift+E",
            lambda: files.save_test_input(tab, tab.session.record),
        ),
        Command(
            "picture",
            "Export &board as PNG…",
            "Ctrl+Shift+B",
            lambda: files.save_board(tab.board, tab.session.record),
        ),
    ]
