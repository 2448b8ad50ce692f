"""Side by side: a second player on the same case, with a board of its own and the first one's cursor."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QToolButton, QWidget

from engine.player import PERSON, Player
from engine.registry import default_solver
from gui.boards.board import Board
from gui.boards.generic import GenericBoard
from gui.boards.registry import board_for
from gui.kit.dialogs import reporting
from gui.kit.players import choose_program, solvers_at
from gui.kit.widgets import OneLine, caption, choice_box, column, fill_choices, holding, row
from gui.run import story
from gui.run.caption import Caption
from gui.run.controller import Controller, as_drawn
from gui.run.session import END, Session

CAPTION_LINES = 5


class Beside(QWidget):
    """`main_heading` and `main_caption` belong around the first board, and show only while this does."""

    toggled = Signal(bool)

    def __init__(self, main: Controller) -> None:
        super().__init__()
        self._main = main
        self.lane = Controller(self, lambda _: True)  # nobody plays by hand here
        self.lane.changed.connect(main.changed)
        self.player: Player | None = None
        self._followed: Session | None = None
        self._started_for: object = None
        self._choices: list[Player | None] = []
        self.board: Board = GenericBoard()
        self.caption, self.main_caption = Caption(CAPTION_LINES), Caption(CAPTION_LINES)
        self.choice, close, self._main_name = choice_box(14), QToolButton(), OneLine()
        self.choice.activated.connect(self._choose)
        close.setText("Close")
        close.clicked.connect(self.stop)
        self.main_heading = holding(row((self._main_name, 1)))
        self._parts = column(
            row(caption("&Beside", self.choice), self.choice, None, close), (self.board, 1), self.caption
        )
        self.setLayout(self._parts)
        for widget in self, self.main_heading, self.main_caption:
            widget.hide()

    def toggle(self) -> None:
        if self.player:
            self.stop()
        else:
            self.start(self._another(None))

    def start(self, player: Player) -> None:
        """A person plays on the first board, where the moves are typed, and its player then comes here."""
        if player == PERSON:
            leaving = self._main.session.player
            self._main.switch_player(PERSON)
            player = self._another(leaving)
        self.player, self._followed, self._started_for = player, None, None
        self._reveal(True)

    def stop(self) -> None:
        self.lane.worker.close()
        self.player = self._main.session.beside = None
        self._reveal(False)

    def follow(self, main_board: Board) -> None:
        """Before the first board and the timeline are drawn."""
        session, face_down = self._main.session, self._main.face_down
        if self.player and self._another(self.player) == PERSON:
            self.stop()
        if self.player is None:
            session.beside = None
            return
        if session is not self._followed:
            self._begin_following(session)
        other = session.beside = self.lane.session
        if other.case_number != min(session.case_number, other.cases_begun):
            self.lane.turn_to(session.case_number)
        has_ended = other.case_number < session.case_number
        other.wanted, other.hides_future = END if has_ended else session.shared_cursor, session.hides_future
        self.board.order = main_board.order
        if self.board.zoom != main_board.zoom:
            self.board.zoom_by(main_board.zoom - self.board.zoom)
        self.board.show_scene(other.scene(face_down))
        self._main_name.say(session.record.player)
        self.main_heading.setFixedHeight(self.choice.sizeHint().height())
        self.main_caption.show_paragraphs(story.why(session, face_down))
        self.caption.show_paragraphs(story.why(other, face_down))

    def rerun(self) -> None:
        if self.player:
            self.start(self.player)

    def _begin_following(self, session: Session) -> None:
        self._followed, self.player = session, self._another(self.player)
        names = solvers_at(session.problem, session.case.n)
        players = [
            *map(Player, names),
            *[PERSON] * (not session.hand),
            *[self.player] * self.player.is_program,
        ]
        self._choices = [*players, None]
        texts = [player.short_name for player in players] + ["my program…"]
        fill_choices(
            self.choice, [(text, index) for index, text in enumerate(texts)], players.index(self.player)
        )
        if type(self.board) is not (kind := board_for(session.problem)):
            old, self.board = self.board, kind()
            self._parts.replaceWidget(old, self.board)
            old.hide()
            old.deleteLater()
        if (as_drawn(session.whole.case), session.limits) != self._started_for:
            self._started_for = as_drawn(session.whole.case), session.limits
            self.lane.start(session.whole.case, self.player, session.limits)

    def _another(self, wished: Player | None) -> Player:
        """That player if it can play here, or else a solver other than the first board's; PERSON if there is none."""
        session = self._main.session
        problem, names = session.problem, solvers_at(session.problem, session.case.n)
        if wished and (wished.is_program or wished.name in names):
            return wished
        best = default_solver(problem, session.case.n).name if names else None
        wishes = [name for name in (best, problem.textbook_solver, *names) if name in names]
        return next(
            (Player(name) for name in sorted(filter(None, wishes), key=session.record.player.__eq__)), PERSON
        )

    def _choose(self, index: int) -> None:
        with reporting(self):
            if player := self._choices[index] or choose_program(self):
                self.start(player)
            else:
                self._followed = None  # the list goes back to what it was
                self._main.changed.emit()

    def _reveal(self, shown: bool) -> None:
        for widget in self, self.main_heading, self.main_caption:
            widget.setVisible(shown)
        self.toggled.emit(shown)
        self._main.changed.emit()
