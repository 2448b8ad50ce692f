"""The tabs beside the board. Only the one in view is kept up to date."""

import html

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QProxyStyle, QStyle, QStyleOption, QTabWidget, QTextBrowser, QWidget

from gui.boards.statement import Document, idea_of, rules_of
from gui.kit.theme import colours, fixed_font
from gui.run import stderr_story, story
from gui.run.controller import Controller
from gui.run.source import SourceView
from gui.run.source_links import SourceLinks
from gui.run.story import Paragraph

TITLES = ("Why", "Proved", "Source", "Rules", "stderr", "Idea", "Review")
TAB_PADDING = 14


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.shows_end = False
        self._shown: object = None
        self.setOpenLinks(False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self._document = Document(self)
        self.setDocument(self._document)
        self._document.setDocumentMargin(8)

    def show_paragraphs(self, paragraphs: list[Paragraph], links: SourceLinks | None = None) -> None:
        markup = "".join(_as_html(paragraph, links) for paragraph in paragraphs if paragraph.text)
        if markup != self._shown:
            self._shown = markup
            self.setHtml(markup)
            if self.shows_end:
                self.moveCursor(QTextCursor.MoveOperation.End)

    def show_markdown(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self._document.show_markdown(text)


def _as_html(paragraph: Paragraph, links: SourceLinks | None) -> str:
    text = links.as_html(paragraph.text) if links and paragraph.step is None else html.escape(paragraph.text)
    style = f"margin: 0 0 6px 0; white-space: pre-wrap; color: {getattr(colours(), paragraph.tone)};"
    style += (
        "font-weight: bold;" * paragraph.heading
        + f"font-family: '{fixed_font().family()}';" * paragraph.fixed
    )
    if paragraph.step is not None:
        text = f'<a href="{paragraph.step}/{paragraph.case or 0}">{text}</a>'
    return f'<p style="{style}">{text}</p>'


class NarrowTabs(QProxyStyle):
    """So that six fit beside the board. A style sheet would stop them from following the theme."""

    def pixelMetric(
        self, metric: QStyle.PixelMetric, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> int:
        is_padding = metric == QStyle.PixelMetric.PM_TabBarTabHSpace
        return TAB_PADDING if is_padding else super().pixelMetric(metric, option, widget)


class Explanation(QTabWidget):
    def __init__(self, controller: Controller, review: QWidget) -> None:
        super().__init__()
        self._controller = controller
        style = NarrowTabs("Fusion")
        style.setParent(self)
        self.tabBar().setStyle(style)
        self.why, self.proved, self.rules, self.stderr, self.idea = (Page() for _ in range(5))
        self.source = SourceView()
        self.stderr.shows_end = True
        self._links = SourceLinks()
        for page, title in zip(
            (self.why, self.proved, self.source, self.rules, self.stderr, self.idea, review),
            TITLES,
            strict=True,
        ):
            self.addTab(page, title)
        for page in self.why, self.stderr:
            page.anchorClicked.connect(self._follow)
        self.setDocumentMode(True)
        self.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        session = self._controller.session
        self._links.follow(session)
        self._label(self.stderr, "stderr" + " ●" * stderr_story.wrote_here(session), session.solver is None)
        self._label(self.idea, "Idea", session.solver is not None)
        page = self.currentWidget()
        if page is self.why:
            self.why.show_paragraphs(story.why(session, self._controller.face_down), self._links)
        elif page is self.proved:
            self.proved.show_paragraphs(story.proved(session))
        elif page is self.source:
            self.source.show_session(session, self._links.line_to_show())
        elif page is self.rules:
            self.rules.show_markdown(rules_of(session.problem))
        elif page is self.idea and session.solver:
            self.idea.show_markdown(idea_of(session.solver))
        elif page is self.stderr:
            self.stderr.show_paragraphs(stderr_story.stderr(session), self._links)

    def _label(self, page: Page, title: str, applies: bool) -> None:
        index = self.indexOf(page)
        if title != self.tabText(index):
            self.setTabText(index, title)
        if not applies and page is self.currentWidget():
            self.setCurrentWidget(self.why)
        if applies != self.isTabVisible(index):
            self.setTabVisible(index, applies)

    def _follow(self, link: QUrl) -> None:
        if self._links.choose(link):
            self.setCurrentWidget(self.source)
            return
        step, case = map(int, link.toString().split("/"))
        self._controller.turn_to(case or self._controller.session.case_number, step)
