"""One slide: who plays and the step, the board, the reason with its conclusion, and the timeline."""

import re

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QAbstractTextDocumentLayout, QColor, QFont, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from gui.boards.registry import board_for
from gui.boards.statement import Document, idea_of, rules_of
from gui.boards.writing import RIGHT, face
from gui.kit.theme import colours
from gui.kit.widgets import column, row
from gui.run import story
from gui.run.caption import Caption
from gui.run.session import Session
from gui.run.timeline import Timeline

SIZE = QSize(1280, 720)
TEXT, CAPTION_TEXT, TITLE_TEXT = 14, 17, 21  # pixels
MARGIN, TITLE_HEIGHT = 16, 46
MOST_UNBROKEN = 24  # letters of code in a sentence
KEY = (
    "On the slides, green is what the board proves from the replies alone. It is an onlooker, and may be ahead of "
    "the solver or far behind. Purple is the solver's own account. Par is the fewest queries that always suffice."
)


class Slide(QWidget):
    def __init__(self, session: Session, face_down: bool, order: str) -> None:
        super().__init__()
        self._session, self._face_down = session, face_down
        self._lanes = [
            (each, board_for(each.problem)(), Caption(6 if session.beside else 5))
            for each in (session, session.beside)
            if each
        ]
        self._timeline = Timeline(cached=False)
        self._timeline.setFixedHeight(58)
        self.setFont(face(TEXT).font)
        for _, board, caption in self._lanes:
            board.order, board.is_still = order, True
            board.sketch.setFont(face(TEXT if session.beside else TEXT + 2).font)
            caption.setFont(face(TEXT if session.beside else CAPTION_TEXT).font)
        lanes = row(*((column((board, 1), caption, spacing=0), 1) for _, board, caption in self._lanes))
        layout = column((lanes, 1), self._timeline, spacing=2)
        layout.setContentsMargins(MARGIN // 2, TITLE_HEIGHT, MARGIN // 2, MARGIN // 2)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFixedSize(SIZE)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.show()

    def draw_step(self, painter: QPainter, step: int, left_out: int) -> None:
        """`left_out` steps lie between the slide before and this one."""
        for session, board, caption in self._lanes:
            session.wanted = step
            board.show_scene(session.scene(self._face_down))
            caption.show_paragraphs(story.on_a_slide(session, self._face_down))
        self._timeline.show_session(self._session)
        QApplication.sendPostedEvents()  # the layouts follow what is now shown
        self.render(painter, QPoint())
        self._draw_title(painter, self._place() + f", after {left_out:,} not shown" * bool(left_out))

    def draw_opening(self, painter: QPainter) -> None:
        """The rules, and beside them each solver's idea."""
        painter.fillRect(self.rect(), QColor(colours().paper))
        self._draw_title(painter, "")
        texts = [rules_of(self._session.problem)]
        texts += [idea_of(session.solver) for session, _, _ in self._lanes if session.solver]
        weights = [max(400, min(len(text), 1500)) for text in texts]
        left, top, bottom = 2.0 * MARGIN, TITLE_HEIGHT + MARGIN, SIZE.height() - 2 * MARGIN - 4
        face(TEXT - 1).wrap(
            painter, QRectF(left, bottom, SIZE.width() - 2 * left, 2 * MARGIN), KEY, colours().muted
        )
        for text, weight in zip(texts, weights, strict=True):
            pitch = (SIZE.width() - 2 * MARGIN) * weight / sum(weights)
            _draw_markdown(painter, QRectF(left, top, pitch - 2 * MARGIN, bottom - top), text)
            left += pitch

    def _place(self) -> str:
        session = self._session
        if session.shared_cursor == 0:
            return "Before the first query"
        if all(each.ending for each, _, _ in self._lanes):
            return "The verdict"
        total = "" if session.hides_future else f" of {max(each.count for each, _, _ in self._lanes):,}"
        return f"Query {session.shared_cursor:,}{total}"

    def _draw_title(self, painter: QPainter, place: str) -> None:
        session, bold, plain = self._session, face(TITLE_TEXT, bold=True), face(TITLE_TEXT)
        players = "  beside  ".join(each.record.player for each, _, _ in self._lanes)
        area = QRectF(MARGIN + 4, 4, SIZE.width() - 2 * MARGIN - 8, TITLE_HEIGHT - 6)
        bold.write(painter, area, place, colours().ink, RIGHT)
        area.setRight(area.right() - bold.width(place + "  "))
        bold.write(painter, area, players, colours().accent)
        area.setLeft(min(area.right(), area.left() + bold.width(players + "   ")))
        size = f", N = {session.case.n:,}" * bool(session.scene(self._face_down).length)
        plain.write(painter, area, f"{session.problem.title or session.problem.name}{size}", colours().muted)


def _unbroken(code: re.Match[str]) -> str:
    return code[0].replace(" ", "\N{NO-BREAK SPACE}") if len(code[0]) <= MOST_UNBROKEN else code[0]


def _draw_markdown(painter: QPainter, area: QRectF, text: str) -> None:
    document, font, text = Document(), QFont(), re.sub("`[^`\n]+`", _unbroken, text)
    dots_per_inch = QApplication.primaryScreen().logicalDotsPerInchY()
    for pixels in range(TITLE_TEXT, 9, -1):
        font.setPointSizeF(pixels * 72 / dots_per_inch)  # the space between paragraphs follows only points
        document.setDefaultFont(font)
        document.show_markdown(text)
        document.setTextWidth(area.width())
        if document.size().height() <= area.height():
            break
    context = QAbstractTextDocumentLayout.PaintContext()
    painter.save()
    painter.setClipRect(area)
    painter.translate(area.topLeft())
    document.documentLayout().draw(painter, context)
    painter.restore()
