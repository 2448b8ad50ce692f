"""Where a person types a query or the answer. A mistake is explained as it is typed, and costs nothing."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.errors import Fault, QueryscopeError
from engine.hand import Hand
from gui.kit.actions import Actions
from gui.kit.theme import fixed_font
from gui.kit.widgets import BAD, GOOD, MUTED, OneLine, button, column, row
from gui.run.adversary_moves import AdversaryMoves
from gui.run.controller import Controller

MOST_LETTERS = 2_000_000


class Field(QLineEdit):
    """With a history under the up and down arrows."""

    def __init__(self) -> None:
        super().__init__()
        self.history: list[str] = []
        self._back = 0
        self.setMaxLength(MOST_LETTERS)
        self.setFont(fixed_font())
        self.setAccessibleName("Query or answer")

    def remember(self, line: str) -> None:
        self.history.append(line)
        self._back = 0

    def event(self, event: QEvent) -> bool:
        # While it is empty, Ctrl+Z and the arrows act on the run.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_command = not event.text() or event.modifiers() & Qt.KeyboardModifier.ControlModifier
            if is_command and not self.text():
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._back = max(
                0, min(len(self.history), self._back + (1 if event.key() == Qt.Key.Key_Up else -1))
            )
            self.setText(self.history[-self._back] if self._back else "")
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class MoveInput(QWidget):
    def __init__(self, controller: Controller, actions: Actions, adversary: AdversaryMoves) -> None:
        super().__init__()
        self._controller, self._adversary = controller, adversary
        self._checked: object = None
        self.field, self.remark = Field(), OneLine()
        self.field.textChanged.connect(controller.set_draft)
        self.field.returnPressed.connect(actions["ask"].trigger)
        self.field.inputRejected.connect(self._refuse_paste, Qt.ConnectionType.QueuedConnection)
        self.buttons = {
            name: button(actions[name], True) for name in ("ask", "answer", "fill", "hint", "undo", "redo")
        }
        self.setLayout(
            column(row((self.field, 1), *self.buttons.values(), spacing=4), self.remark, spacing=2)
        )

    def refresh(self, can_fill: bool) -> None:
        session = self._controller.session
        self.setVisible(session.hand is not None)
        if session.hand is None:
            return
        if self.field.text() != session.draft:
            self.field.setText(session.draft)
        self.field.setPlaceholderText(f"{session.problem.query_marker} type a query, or paste many".strip())
        self.buttons["fill"].setVisible(can_fill)
        state = session, session.case_number, session.last, session.draft
        if self._adversary.is_waiting:
            self._checked = None
            self.remark.say("The adversary is thinking…", MUTED)
        elif state != self._checked:
            self._checked = state
            self._explain(session.hand, session.draft)

    def submit(self) -> None:
        """Plays the lines in order. From the first that is refused, they stay in the field."""
        session, lines, played = self._controller.session, _Lines(self.field.text()), 0
        assert session.hand is not None
        if session.case.has_adversary:
            if self._adversary.take(lines.all):
                self.field.remember(" ".join(lines.all))
            return
        try:
            while (line := lines.next()) is not None:
                session.hand.play(line, lines.next)
                self.field.remember(" ".join(lines.all[played : lines.taken]))
                played = lines.taken
        except Fault:
            pass  # the remark says why
        finally:  # after a mistake in the problem's file too
            if played:
                session.draft = "\n".join(lines.all[played:])
                self._controller.follow_hand()

    def offer_hint(self, hint: tuple[str, str]) -> None:
        self._controller.set_draft(hint[0])
        self.remark.say(hint[1], GOOD)

    def _explain(self, hand: Hand, draft: str) -> None:
        lines = _Lines(draft)
        if (first := lines.next()) is None:
            self.remark.say("Undo takes the last move back." if hand.record.outcome else _how(hand), MUTED)
            return
        try:
            move = hand.check(first, lines.next)
        except QueryscopeError as fault:
            self.remark.say(f"✗ {fault}", BAD)
            return
        problem, count = hand.record.case.problem, len(hand.record.transcript)
        what = "gives this answer" if move.is_answer else f"asks query {count + 1:,}"
        if problem.has_cost and not move.is_answer:
            what += f", which costs {problem.query_cost(move.value):,}"
        is_one = lines.taken == len(lines.all)
        self.remark.say(f"✓ Enter {what if is_one else f'plays these {len(lines.all):,} lines'}", GOOD)

    def _refuse_paste(self) -> None:
        self.field.undo()
        self.remark.say(f"✗ the field holds at most {MOST_LETTERS:,} letters, so paste it in parts", BAD)


class _Lines:
    def __init__(self, text: str) -> None:
        self.all = [line for line in map(str.strip, text.splitlines()) if line]
        self.taken = 0

    def next(self) -> str | None:
        if self.taken == len(self.all):
            return None
        self.taken += 1
        return self.all[self.taken - 1]


def _how(hand: Hand) -> str:
    problem = hand.record.case.problem
    query = f"Type {problem.shorthand_help or 'a query'}"
    if problem.winning_reply is not None:
        return f"{query}; you win on the reply {problem.winning_reply}"
    return (
        f"{query}; start the answer with {problem.answer_marker}"
        if problem.answer_marker
        else f"{query}, or the answer"
    )
