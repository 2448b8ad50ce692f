"""The tabs beside the board. Only the one in view is kept up to date."""

import html

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTabWidget, QTextBrowser

from gui.kit.theme import colours, fixed_font
from gui.run import story
from gui.run.controller import Controller
from gui.run.source import SourceView
from gui.run.story import Paragraph

TITLES = ("Why", "Proved", "Source", "Rules", "stderr")


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self.setOpenLinks(False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.document().setDocumentMargin(8)

    def show_paragraphs(self, paragraphs: list[Paragraph]) -> None:
        markup = "".join(_as_html(paragraph) for paragraph in paragraphs if paragraph.text)
        if markup != self._shown:
            self._shown = markup
            self.setHtml(markup)

    def show_markdown(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            features = QTextDocument.MarkdownFeature
            self.document().setMarkdown(text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)


def _as_html(paragraph: Paragraph) -> str:
    text = html.escape(paragraph.text)
    style = f"margin: 0 0 6px 0; white-space: pre-wrap; color: {getattr(colours(), paragraph.tone)};"
    style += (
        "font-weight: bold;" * paragraph.heading
        + f"font-family: '{fixed_font().family()}';" * paragraph.fixed
    )
    if paragraph.step is not None:
        text = f'<a href="{paragraph.step}">{text}</a>'
    return f'<p style="{style}">{text}</p>'


class Explanation(QTabWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.why, self.proved, self.rules, self.stderr = Page(), Page(), Page(), Page()
        self.source = SourceView()
        for page, title in zip(
            (self.why, self.proved, self.source, self.rules, self.stderr), TITLES, strict=True
        ):
            self.addTab(page, title)
        for page in self.why, self.stderr:
            page.anchorClicked.connect(self._follow)
        self.setDocumentMode(True)
        self.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        session, page = self._controller.session, self.currentWidget()
        wrote = any(step == session.cursor for step, _ in story.stderr_so_far(session)[-1:])
        title = TITLES[-1] + " ●" * wrote
        if title != self.tabText(len(TITLES) - 1):
            self.setTabText(len(TITLES) - 1, title)
        if page is self.why:
            self.why.show_paragraphs(story.why(session, self._controller.face_down))
        elif page is self.proved:
            self.proved.show_paragraphs(story.proved(session))
        elif page is self.source:
            self.source.show_session(session)
        elif page is self.rules:
            self.rules.show_markdown(f"### {session.problem.title}\n\n{session.problem.rules()}")
        else:
            self.stderr.show_paragraphs(story.stderr(session))

    def _follow(self, link: QUrl) -> None:
        self._controller.seek(int(link.toString()))
