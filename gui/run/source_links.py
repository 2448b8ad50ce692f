"""Turns each mention of a line of the user's program, in a verdict, a compile error or stderr, into a link."""

import html
from contextlib import suppress

from PySide6.QtCore import QUrl

from engine.errors import QueryscopeError
from engine.programs.build import files_of
from engine.programs.places import Places, SourceLine
from gui.run.session import Session

SCHEME = "source"


class SourceLinks:
    def __init__(self) -> None:
        self._session: Session | None = None
        self._places = Places([])
        self._linked: list[SourceLine] = []
        self._chosen: SourceLine | None = None

    def follow(self, session: Session) -> None:
        if session is not self._session:
            self._session, self._places, self._linked, self._chosen = session, Places([]), [], None
            if session.player and session.player.is_program:
                with suppress(QueryscopeError):
                    self._places = Places(files_of(session.player.words))

    def as_html(self, text: str) -> str:
        parts: list[str] = []
        done = 0
        for start, end, place in self._places.mentions(text):
            if place not in self._linked:
                self._linked.append(place)
            link = f'<a href="{SCHEME}:{self._linked.index(place)}">{html.escape(text[start:end])}</a>'
            parts += html.escape(text[done:start]), link
            done = end
        return "".join(parts) + html.escape(text[done:])

    def choose(self, link: QUrl) -> bool:
        """Whether the link is to a line, which is then the one to show."""
        if link.scheme() == SCHEME:
            self._chosen = self._linked[int(link.path())]
        return link.scheme() == SCHEME

    def line_to_show(self) -> SourceLine | None:
        """The one that was clicked, or else the first that the compiler or the verdict names."""
        if self._chosen or self._session is None:
            return self._chosen
        outcome = self._session.whole.last.outcome
        mentions = self._places.mentions(self._session.notice or (outcome.message if outcome else ""))
        return mentions[0].place if mentions else None
