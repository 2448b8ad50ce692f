"""The player's source, with the line that asked the current query lit."""

from pathlib import Path

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit, QWidget

from engine.disk import read_bytes
from engine.errors import QueryscopeError
from engine.notes import Place
from engine.programs.build import SOURCE_SUFFIXES
from engine.programs.places import SourceLine
from gui.kit.theme import colours
from gui.kit.widgets import choice_box, column, fill_choices
from gui.run.numbered_text import NumberedText
from gui.run.session import Session

PHASE_DEPTH = 1  # a solver's top function is its outline, and the call below it shows the work
MOST_COLOURED = 40_000  # letters; colouring more would hold up the window
LANGUAGES = {".py": "python", ".pypy": "python", ".java": "java", ".kt": "kotlin", ".rs": "rust", ".go": "go"}
LANGUAGES |= dict.fromkeys((".js", ".mjs", ".cjs"), "javascript")


class SourceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.calls = choice_box(10)
        self.calls.setAccessibleName("Call stack")
        self.calls.setToolTip("The calls that led to this query, outermost first")
        self.calls.activated.connect(self._choose)
        self.text = NumberedText()
        self._stack: tuple[Place, ...] = ()
        self._depth = PHASE_DEPTH
        self._shown: object = None
        self._session: Session | None = None
        self.setLayout(column(self.calls, self.text, spacing=0))

    def show_session(self, session: Session, faulty: SourceLine | None = None) -> None:
        stack = () if session.ending else session.record.notes.stack(session.step)
        if session is not self._session:
            self._session, self._depth, self._shown = session, PHASE_DEPTH, None
        if stack != self._stack:
            self._stack = stack
            names = [
                f"{'  ' * depth}{place.function}  ({Path(place.file).name})"
                for depth, place in enumerate(stack)
            ]
            fill_choices(self.calls, [(name, None) for name in names], ())
        self.calls.setVisible(bool(stack))
        if faulty:
            self._show(str(faulty.file), faulty.line)
            return
        if not stack:
            self._show(_main_file(session), 0)
            return
        depth = min(self._depth, len(stack) - 1)
        self.calls.setCurrentIndex(depth)
        self._show(stack[depth].file, stack[depth].line)

    def _choose(self, depth: int) -> None:
        self._depth = depth
        self._show(self._stack[depth].file, self._stack[depth].line)

    def _show(self, file: str | None, line: int) -> None:
        if (file, colours()) != self._shown:
            self._shown = file, colours()
            self._load(file)
        lit = []
        if line:
            selection = QTextEdit.ExtraSelection()
            selection.cursor = QTextCursor(self.text.document().findBlockByNumber(line - 1))
            selection.format.setBackground(QColor(colours().tint))
            selection.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            lit.append(selection)
            if self.text.textCursor() != selection.cursor:
                self.text.setTextCursor(selection.cursor)
                self.text.centerCursor()
        self.text.setExtraSelections(lit)

    def _load(self, file: str | None) -> None:
        self.text.clear()
        try:
            source = (
                read_bytes(Path(file), 1).decode(errors="replace") if file else "There is no source to show."
            )
        except QueryscopeError as error:
            source, file = str(error), None
        cursor = self.text.textCursor()
        cursor.beginEditBlock()
        for text, colour in _coloured(source, file):
            style = QTextCharFormat()
            style.setForeground(QColor(colour))
            cursor.insertText(text, style)
        cursor.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)


def _main_file(session: Session) -> str | None:
    if session.player and session.player.is_program:
        return next(
            (word for word in session.player.words if Path(word).suffix.lower() in SOURCE_SUFFIXES), None
        )
    return session.solver.file if session.solver else None


def _coloured(source: str, file: str | None) -> list[tuple[str, str]]:
    from pygments.lexers import get_lexer_by_name
    from pygments.token import Token

    theme = colours()
    if file is None or len(source) > MOST_COLOURED:
        return [(source, theme.ink)]
    language = LANGUAGES.get(Path(file).suffix.lower(), "cpp")
    tones = {
        Token.Comment: theme.muted,
        Token.String.Doc: theme.muted,
        Token.String: theme.proved,
        Token.Keyword: theme.accent,
        Token.Operator.Word: theme.accent,
        Token.Name.Function: theme.belief,
    }
    return [
        (text, next((colour for family, colour in tones.items() if kind in family), theme.ink))
        for kind, text in get_lexer_by_name(language, stripnl=False).get_tokens(source)
    ]
