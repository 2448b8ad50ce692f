"""The Run tab: its parts put together, and redrawn whenever the controller changes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.errors import PluginError
from engine.optimal.commentary import par_text
from engine.player import PERSON
from engine.wording import clipped
from gui.boards.board import Board
from gui.boards.generic import GenericBoard
from gui.boards.registry import board_for
from gui.kit.actions import Actions, Command
from gui.kit.catalogue import Catalogue
from gui.kit.widgets import BAD, GOOD, MUTED, PLAIN, OneLine, column, holding, label, row, splitter
from gui.run import files, story
from gui.run.beside import Beside
from gui.run.case_bar import CaseBar
from gui.run.coaching import Coaching
from gui.run.controller import Controller
from gui.run.explanation import Explanation
from gui.run.log import Log
from gui.run.move_input import MoveInput
from gui.run.playback import Playback
from gui.run.reruns import Reruns
from gui.run.room import Room
from gui.run.session import END, Session
from gui.run.stress import StressDialog
from gui.run.transport import Transport

TONES = {"ink": PLAIN, "muted": MUTED, "proved": GOOD, "bad": BAD}


class RunTab(QWidget):
    def __init__(self, catalogue: Catalogue, commands: Callable[["RunTab"], list[Command]]) -> None:
        super().__init__()
        self.controller = controller = Controller(self, lambda session: files.may_drop(self, session))
        self.playback = Playback(controller)
        self.coaching = Coaching(self, controller)
        self.reruns = Reruns(self, controller, self._restart)
        self.commands = Actions(self, commands(self))
        self.case_bar = CaseBar(controller, catalogue, self.commands)
        self.board = self._new_board(GenericBoard)
        self.move_input = MoveInput(controller, self.commands, self.coaching.moves)
        self.log = Log()
        self.explanation = Explanation(controller, self.coaching.page)
        self.transport = Transport(controller, self.playback, self.commands)
        self.headline, self.tally = OneLine(), label(tone=MUTED)
        self._shown: Session | None = None

        self.beside = beside = Beside(controller)
        own_board = beside.main_heading, (self.board, 1), beside.main_caption
        self._left = column(*own_board, self.coaching.strip, self.move_input)
        boards = holding(row((self._left, 1), (beside, 1)))
        self.side = splitter(Qt.Orientation.Vertical, self.log, self.explanation, (1, 1))
        self.middle = splitter(Qt.Orientation.Horizontal, boards, self.side, (7, 3))
        self.room = Room(self.middle, self.side)
        status = row((self.headline, 1), self.tally)
        self.setLayout(column(self.case_bar, (self.middle, 1), self.transport, status, margin=8))

        self.log.sought.connect(controller.seek)
        self.case_bar.done.connect(self.focus_run, Qt.ConnectionType.QueuedConnection)
        controller.changed.connect(self.refresh)
        self.coaching.changed.connect(self.refresh)
        self.explanation.currentChanged.connect(self._turn_page)
        beside.toggled.connect(self.side.setHidden)
        beside.toggled.connect(self.focus_run, Qt.ConnectionType.QueuedConnection)

    @property
    def session(self) -> Session:
        return self.controller.session

    def refresh(self) -> None:
        try:
            self._show_session()
        except PluginError as mistake:
            self.headline.say(str(mistake), BAD)
        self.commands.refresh()

    def _show_session(self) -> None:
        session, face_down = self.session, self.controller.face_down
        if session is not self._shown:
            self._begin_showing(session)
        self.coaching.refresh(self.explanation.currentWidget() is self.coaching.page)
        self.case_bar.refresh()
        self.beside.follow(self.board)
        self.board.show_scene(session.scene(face_down))
        self.move_input.refresh(self.board.can_fill)
        self.log.show_session(session, face_down)
        self.explanation.refresh()
        self.transport.refresh(par_text(self.coaching.par))
        headline = story.headline(session, face_down)
        self.headline.say(headline.text, TONES[headline.tone])
        counts = [f"{clipped(player, 24)} {count:,}" for player, count in self.controller.tally.items()]
        where = "Against the adversary" if session.case.has_adversary else "On this secret"
        self.tally.setText(
            f"{where}: {' · '.join(counts[-4:])}" if len(counts) > 1 and not session.hides_future else ""
        )

    def focus_run(self) -> None:
        (self.move_input.field if self.session.hand else self.board).setFocus()

    def type_query(self) -> None:
        if not self.session.hand:
            self.controller.switch_player(PERSON)
        self.focus_run()

    def take_over(self) -> None:
        self.controller.take_over()
        self.focus_run()

    def answer(self) -> None:
        """Drafts the answer from what is proved, or gives the one that is drafted."""
        if self.board.scene.drafted_answer is None or not self.session.draft:
            self.controller.seek(END)
            self.board.offer(self.session.problem.answer_marker, self.board.proved_answer())
        else:
            self.move_input.submit()

    def stress(self) -> None:
        player = self.session.player
        assert player is not None
        dialog = StressDialog(self, self.session, player)

        def open_finding() -> None:
            if dialog.lost:
                self.controller.show(dialog.lost, END, player)
            elif dialog.worst:
                self.controller.start(dialog.worst, player, self.session.limits, END)

        dialog.accepted.connect(open_finding)
        dialog.open()

    def save(self) -> None:
        files.save_session(self, self.session)

    def _restart(self) -> None:
        self.case_bar.rerun()
        self.beside.rerun()

    def _turn_page(self) -> None:
        if self.explanation.currentWidget() is self.explanation.source:
            self.room.make_for_source(self.explanation.source.text.fontMetrics().horizontalAdvance("0"))
        else:
            self.room.give_back()
        self.refresh()

    def show_page(self, index: int) -> None:
        """Even beside a second board, which hides the tabs at first."""
        self.side.show()
        self.explanation.setCurrentIndex(index)

    def _begin_showing(self, session: Session) -> None:
        self._shown = session
        self.playback.halt()
        kind = board_for(session.problem)
        if type(self.board) is not kind:
            old, self.board = self.board, self._new_board(kind)
            self._left.replaceWidget(old, self.board)
            if old.hasFocus():
                self.board.setFocus()
            old.hide()
            old.deleteLater()
        QWidget.setTabOrder(self.case_bar.player, self.board)

    def _new_board(self, kind: type[Board]) -> Board:
        board = kind()
        board.drafted.connect(self._take_draft)
        return board

    def _take_draft(self, text: str) -> None:
        self.controller.set_draft(text)
        self.move_input.field.setFocus()
