"""The Dialogue tab: a conversation to step through, or to take part in."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QSlider, QWidget

from engine.dialogue import Dialogue
from engine.files.dialogues import INTERACTION_SUFFIX, export_dialogue, save_dialogue
from gui.contest import story
from gui.contest.conversation import Conversation
from gui.contest.pages import Pages
from gui.contest.viewer import Showing, Viewer
from gui.kit.actions import Actions, Command
from gui.kit.dialogs import Button, may_discard, save_as
from gui.kit.progress import run_with_progress
from gui.kit.recent import remember
from gui.kit.widgets import BAD, GOOD, MUTED, PLAIN, OneLine, button, column, holding, label, row, splitter
from gui.run.move_input import Field
from gui.run.playback import Playback, SpeedBox
from gui.run.writing_job import write_record

MOST_WRITTEN_AT_ONCE = 2**20  # bytes of lines; a longer dialogue is written by a worker
TONES = {"ink": PLAIN, "muted": MUTED, "proved": GOOD, "bad": BAD}


class DialogueTab(QWidget):
    TITLE = "&Dialogue"
    MENU = "first back play step last | faster slower | send end undo face | load stop | copy save interaction | close"

    load_wanted = Signal(object)  # of the problem file that a saved run names
    close_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.viewer = viewer = Viewer(self, self._may_drop)
        self.playback = Playback(viewer)
        self.commands = Actions(self, [*self.playback.commands(), *self._commands()])
        self.conversation, self.pages, self.field = Conversation(), Pages(viewer), Field()
        self.title, self.headline, self.position = OneLine(), OneLine(), label(tone=MUTED)
        self.slider, self.speed = QSlider(Qt.Orientation.Horizontal), SpeedBox(self.playback)
        self.buttons = {
            name: button(self.commands[name], True) for name in ("send", "end", "undo", "load", "stop")
        }
        self._shown: Showing | None = None
        self._lay_out()
        self.field.returnPressed.connect(self.commands["send"].trigger)
        self.slider.valueChanged.connect(viewer.seek)
        self.conversation.sought.connect(viewer.seek)
        viewer.changed.connect(self.refresh)

    @property
    def session(self) -> Showing:
        return self.viewer.session

    def refresh(self) -> None:
        session, dialogue = self.session, self.session.dialogue
        if session is not self._shown:
            self._shown = session
            self.playback.halt()
        self.title.say(" · ".join(filter(None, [dialogue.title, dialogue.test, dialogue.player])))
        self.conversation.show_dialogue(dialogue, session.cursor)
        self.pages.refresh()
        self._typing.setVisible(session.game is not None)
        self.buttons["load"].setVisible(dialogue.run is not None)
        self.buttons["stop"].setVisible(session.running and not session.game)
        self.slider.blockSignals(True)
        self.slider.setRange(0, dialogue.last)
        self.slider.setValue(session.cursor)
        self.slider.blockSignals(False)
        self.speed.refresh()
        widest = f"step {dialogue.last:,} of {dialogue.last:,}"
        self.position.setFixedWidth(self.fontMetrics().horizontalAdvance(f"{widest} "))
        self.position.setText(f"step {session.cursor:,} of {dialogue.last:,}")
        headline = story.headline(session)
        self.headline.say(headline.text, TONES[headline.tone])
        self.commands.refresh()

    def take_focus(self) -> None:
        (self.field if self.session.game else self.conversation).setFocus()

    def save(self) -> bool:
        path = self._save("Saved dialogue", ".json", save_dialogue)
        if path:
            remember(path)
            if self.session.game:
                self.session.game.is_saved = True
        return path is not None

    def write_in_background(self, write: Callable[[Dialogue, Path], None], path: Path) -> None:
        dialogue = self.session.dialogue
        if len(dialogue.lines.text) <= MOST_WRITTEN_AT_ONCE:
            write(dialogue, path)
        else:
            run_with_progress(self, f"Writing {path.name}…", partial(write_record, write, dialogue, path))

    def _lay_out(self) -> None:
        buttons, movers = self.buttons, [button(self.commands[name]) for name in self.MENU.split()[:5]]
        for each in movers:
            each.setIconSize(QSize(22, 22))
        self.field.setPlaceholderText("type a line for the judge, or paste many")
        self.slider.setAccessibleName("Step")
        self.slider.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys already move it
        self._typing = holding(
            row((self.field, 1), buttons["send"], buttons["end"], buttons["undo"], spacing=4)
        )
        left = holding(column((self.conversation, 1), self._typing))
        self.setLayout(
            column(
                row((self.title, 1), buttons["load"], buttons["stop"]),
                (splitter(Qt.Orientation.Horizontal, left, self.pages, (13, 7)), 1),
                row(row(*movers, spacing=0), self.speed, (self.slider, 1), self.position),
                self.headline,
                margin=8,
            )
        )

    def _commands(self) -> list[Command]:
        viewer = self.viewer

        def takes_lines() -> bool:
            return self.session.takes_lines

        def can_undo() -> bool:
            return bool(self.session.game and self.session.game.turns)

        def is_whole() -> bool:
            return bool(self.session.game) or not self.session.running

        def export() -> None:
            self._save("Interaction", INTERACTION_SUFFIX, export_dialogue)

        return [
            Command("send", "S&end the line", "Ctrl+Return", self._send, takes_lines, short="Send"),
            Command(
                "end", "E&nd my output", "Ctrl+Shift+Return", viewer.end_output, takes_lines, short="End"
            ),
            Command("undo", "&Undo", "Ctrl+Z", viewer.undo, can_undo),
            Command(
                "face",
                "Test face &down",
                "Ctrl+D",
                viewer.turn_over,
                takes_lines,
                lambda: self.session.face_down,
            ),
            Command(
                "load",
                "Load this &run's problem…",
                "Ctrl+Shift+R",
                lambda: self.load_wanted.emit(self.session),
                lambda: self.session.dialogue.run,
                short="Load the problem…",
            ),
            Command("stop", "St&op", "Shift+F5", viewer.stop, lambda: not is_whole()),
            Command("copy", "&Copy this step", "Ctrl+C", self._copy),
            Command(
                "save",
                "Sa&ve dialogue…",
                "Ctrl+S",
                self.save,
                lambda: is_whole() and not self.session.dialogue.run,
            ),
            Command("interaction", "Export &interaction…", "Ctrl+E", export, is_whole),
            Command("close", "Close &tab", "Ctrl+W", self.close_wanted.emit),
        ]

    def _send(self) -> None:
        lines = self.field.text().splitlines() or [""]
        self.field.remember(self.field.text())
        self.field.clear()
        self.viewer.send(lines)

    def _copy(self) -> None:
        lines = self.session.dialogue.lines
        step = lines.of_step(self.session.cursor)
        text = lines.text[lines.offset(step.start) : lines.offset(step.stop)]
        QApplication.clipboard().setText(text.decode(errors="replace"))

    def _save(self, kind: str, suffix: str, write: Callable[[Dialogue, Path], None]) -> Path | None:
        dialogue, game = self.session.dialogue, self.session.game
        name = re.sub(r"\W+", "-", f"{dialogue.title} {dialogue.test}").strip("-")[:80] or "dialogue"

        def write_outside(path: Path) -> None:
            if game:
                game.contest.check_outside(path)
            self.write_in_background(write, path)

        return save_as(self, kind, name + suffix, write_outside)

    def _may_drop(self) -> bool:
        choice = may_discard(self, "Your play by hand")
        return choice == Button.Discard or (choice == Button.Save and self.save())
