"""The dialogue in view and its cursor. The Dialogue tab is a function of these two."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QObject, QTimer, Signal

from engine.dialogue import Dialogue, Piece
from engine.interactors.contest import Contest
from engine.interactors.hand import END_OF_OUTPUT, first_other_answer
from engine.interactors.suite import FileTest
from engine.record import BY_HAND
from gui.contest import jobs
from gui.kit.worker import Worker
from gui.run.session import END


@dataclass(eq=False)
class Game:
    """Play by hand. The worker follows `file`, which holds `typed`."""

    contest: Contest
    test: FileTest
    scratch: "TemporaryDirectory[str]"
    typed: list[str] = field(default_factory=list)
    turns: list[int] = field(default_factory=list)  # how many lines there were before each Enter
    is_waiting: bool = False  # for the person
    is_saved: bool = True
    before_undo: Dialogue | None = None

    @property
    def file(self) -> Path:
        return Path(self.scratch.name, "typed")


@dataclass(eq=False)
class Showing:
    dialogue: Dialogue
    wanted: int = 0  # where the cursor goes once the dialogue has got that far
    running: bool = False
    notice: str = ""  # something wrong that is not a verdict
    remark: str = ""
    file: Path | None = None
    pictures: tuple[Path, Path] | None = (
        None  # the statement's folder and its package, for one that is loaded
    )
    game: Game | None = None
    face_down: bool = False
    case_number = 1  # a dialogue runs on through all of its cases

    @property
    def cursor(self) -> int:
        return min(self.wanted, self.dialogue.last)

    @property
    def can_advance(self) -> bool:
        return (self.running and not self.game) or self.cursor < self.dialogue.last

    @property
    def hides_test(self) -> bool:
        return self.face_down and self.dialogue.outcome is None

    @property
    def takes_lines(self) -> bool:
        return self.game is not None and self.running and self.dialogue.outcome is None


class Viewer(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, may_drop: Callable[[], bool]) -> None:
        super().__init__(parent)
        self.session = Showing(Dialogue(""))
        self.worker = Worker(self)
        self._may_drop = may_drop
        self._redraw = QTimer(self, singleShot=True, interval=15)
        self._redraw.timeout.connect(self.changed)

    def seek(self, step: int) -> None:
        self.session.wanted = max(0, step)
        self.changed.emit()

    def turn_to(self, case_number: int, cursor: int = 0) -> None:
        self.seek(cursor)

    def move(self, steps: int) -> None:
        self.seek(min(self.session.cursor + steps, self.session.dialogue.last))

    def turn_over(self) -> None:
        self.session.face_down ^= True
        self.changed.emit()

    def may_drop_game(self) -> bool:
        game = self.session.game
        return game is None or game.is_saved or self.session.dialogue.outcome is not None or self._may_drop()

    def show(self, showing: Showing, job: jobs.Job | None = None) -> bool:
        """With a job, the dialogue is still to come."""
        if not self.may_drop_game():
            return False
        self.session = showing
        self.worker.stop()
        if job:
            self._follow(job)
        self.changed.emit()
        return True

    def stop(self) -> None:
        self.worker.stop()
        self._end("it was stopped")

    def play_by_hand(self, contest: Contest, test: FileTest, showing: Showing) -> bool:
        scratch = TemporaryDirectory(prefix="queryscope-", ignore_cleanup_errors=True)
        showing.game, showing.face_down, showing.wanted = Game(contest, test, scratch), True, END
        showing.dialogue.player = BY_HAND
        if shown := self.show(showing):
            self._replay(showing.game)
        return shown

    def send(self, lines: list[str]) -> None:
        game = self.session.game
        assert game is not None
        game.turns.append(len(game.typed))
        game.typed += lines
        game.is_waiting = game.is_saved = False
        with game.file.open("ab") as file:
            file.write(_as_bytes(lines))
        self.seek(END)

    def end_output(self) -> None:
        self.send([END_OF_OUTPUT])

    def undo(self) -> None:
        session, game = self.session, self.session.game
        assert game is not None
        del game.typed[game.turns.pop() :]
        game.before_undo = game.before_undo or session.dialogue
        game.is_saved = not game.typed
        session.wanted, session.notice = END, ""
        self._replay(game)

    def _replay(self, game: Game) -> None:
        self.worker.stop()
        game.is_waiting = False
        game.file.write_bytes(_as_bytes(game.typed))
        self._follow(partial(jobs.play_by_hand, game.contest, game.test, game.file))
        self.changed.emit()

    def _follow(self, job: jobs.Job) -> None:
        self.session.running = True
        self.worker.start(job, self._receive, self._end, self._end)

    def _receive(self, news: jobs.News) -> None:
        session, game = self.session, self.session.game
        if isinstance(news, Dialogue):
            session.dialogue = news
        elif isinstance(news, Piece):
            session.dialogue.extend(news)
        elif game:
            game.is_waiting = news.played == len(game.typed)
            self._compare(game, is_complete=game.is_waiting)
        if not self._redraw.isActive():
            self._redraw.start()

    def _end(self, notice: str = "") -> None:
        session = self.session
        session.running, session.notice = False, notice or session.notice
        if session.game and session.dialogue.outcome:
            self._compare(session.game, is_complete=True)
        self.changed.emit()

    def _compare(self, game: Game, *, is_complete: bool) -> None:
        if not (game.before_undo and is_complete):
            return
        before, now, game.before_undo = game.before_undo, self.session.dialogue, None
        if (line := first_other_answer(before.lines, now.lines)) is not None:
            step = now.lines.step_of(line)
            what = f"answered differently {f'at step {step:,}' if step else 'in its opening'}"
        elif now.outcome and (now.outcome, now.lines.text) != (before.outcome, before.lines.text):
            what = "ended sooner"
        else:
            return
        self.session.notice = f"a fresh judge {what}, so this is another game from there on"


def _as_bytes(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
