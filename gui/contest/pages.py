"""What stands beside the conversation: the test and the statement above, the verdict and stderr below."""

import os
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImageReader, QPixmap
from PySide6.QtWidgets import QSplitter, QTabWidget, QTextBrowser, QWidget

from engine.dialogue import Side, Statement
from gui.boards.statement import Document
from gui.contest import story
from gui.contest.viewer import Showing, Viewer
from gui.kit.widgets import text_pane
from gui.run.explanation import Page

PICTURE_WIDTH = 420
PANE_LETTERS = 16_000  # more would hold up the window as it is laid out


class PackageDocument(Document):
    """It loads pictures from inside its package, and no others."""

    pictures: tuple[Path, Path] | None = None

    def loadResource(self, kind: int, name: QUrl | str) -> QPixmap:
        url = QUrl(name)
        if self.pictures and url.isRelative() and "\0" not in url.path():
            folder, root = self.pictures
            file = Path(os.path.realpath(folder / url.path()))
            # A drawing can name other files, which Qt would load.
            if file.is_relative_to(root) and os.path.isfile(file):  # noqa: PTH113
                reader = QImageReader(str(file))
                if reader.format() in (b"png", b"jpeg", b"jpg") and not (image := reader.read()).isNull():
                    width = min(PICTURE_WIDTH, image.width())
                    return QPixmap(image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
        return super().loadResource(kind, name)


class Pages(QSplitter):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._viewer = viewer
        self._shown: dict[QWidget, object] = {}
        self.above, self.below = QTabWidget(documentMode=True), QTabWidget(documentMode=True)
        self.test, self.statement = text_pane(fixed=True), QTextBrowser(openLinks=False)
        self.test.setLineWrapMode(self.test.LineWrapMode.NoWrap)
        self.statement.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.why, self.stderr = Page(), {side: Page() for side in (Side.PLAYER, Side.JUDGE)}
        self.above.addTab(self.test, "Test")
        self.above.addTab(self.statement, "Statement")
        self.below.addTab(self.why, "Verdict")
        for side, page in self.stderr.items():
            self.below.addTab(page, f"{side.capitalize()}'s stderr")
            page.anchorClicked.connect(lambda link: viewer.seek(int(link.toString())))
        for tabs in self.above, self.below:
            self.addWidget(tabs)
            tabs.currentChanged.connect(self.refresh)
        self.setSizes([1000, 1000])

    def refresh(self) -> None:
        showing = self._viewer.session
        dialogue, text = showing.dialogue, story.test_text(showing)
        if self._is_new(self.above, dialogue):
            self.above.setTabVisible(1, dialogue.statement is not None)
            self.above.setVisible(bool(text or dialogue.statement))
            self.below.setTabText(0, "Why" if dialogue.run else "Verdict")
            self.below.setTabVisible(1, showing.game is None)
            self.below.setTabVisible(2, dialogue.run is None)
            if dialogue.statement and showing.face_down:
                self.above.setCurrentWidget(self.statement)
        if self._is_new(self.test, text):
            self.test.setPlainText(text if len(text) <= PANE_LETTERS else f"{text[:PANE_LETTERS]}\n…")
        statement = dialogue.statement
        if (
            self.above.currentWidget() is self.statement
            and statement
            and self._is_new(self.statement, statement)
        ):
            self._show_statement(statement, showing)
        for side, page in self.stderr.items():
            if page is self.below.currentWidget():
                page.show_paragraphs(story.stderr(showing, side))
        if self.below.currentWidget() is self.why:
            self.why.show_paragraphs(story.why(showing))

    def _show_statement(self, statement: Statement, showing: Showing) -> None:
        document = PackageDocument(self.statement)
        document.pictures = showing.pictures
        document.setDocumentMargin(8)
        text = statement.text[: 4 * PANE_LETTERS]
        document.show_markdown(text) if statement.is_markdown else document.setPlainText(text)
        self.statement.setDocument(document)

    def _is_new(self, widget: QWidget, content: object) -> bool:
        is_new, self._shown[widget] = self._shown.get(widget) != content, content
        return is_new
