"""A program's stderr up to the cursor, in order, with each piece after the reply that it followed."""

from bisect import bisect_right

from engine.wording import clipped
from gui.run.session import Session
from gui.run.story import Paragraph

MOST_PIECES = 40
MOST_LETTERS = 8000


def wrote_here(session: Session) -> bool:
    """Whether anything followed the reply at the cursor."""
    return any(replies == session.step for replies, _ in _latest(session, 1))


def stderr(session: Session) -> list[Paragraph]:
    pieces, latest = session.record.notes.stderr, _latest(session, MOST_PIECES)
    if not pieces:
        return [
            Paragraph("What your program writes to stderr shows here, after the reply it followed.", "muted")
        ]
    if not latest:
        first = pieces[0][0] - 1
        return [Paragraph(f"Nothing yet. It starts after reply {first:,}.", step=first)]
    parts: list[Paragraph] = []
    room = MOST_LETTERS
    for replies, text in reversed(latest):
        tone = "ink" if replies == session.step else "muted"
        shown = text.rstrip() if len(text) <= room else "…" + text[-room:].rstrip()
        parts[:0] = (
            Paragraph(_heading(session, replies), tone, heading=True),
            Paragraph(shown, tone, fixed=True),
        )
        if (room := room - len(text)) <= 0:
            break
    if replies > pieces[0][0] - 1:
        parts.insert(0, Paragraph("Earlier lines…", step=replies - 1))
    return parts


def _latest(session: Session, count: int) -> list[tuple[int, str]]:
    """Each with the number of replies before it. A run files it under the line that the program wrote next."""
    pieces = session.record.notes.stderr
    end = bisect_right(pieces, session.step + 1, key=lambda piece: piece[0])
    return [(max(0, step - 1), text) for step, text in pieces[max(0, end - count) : end]]


def _heading(session: Session, replies: int) -> str:
    if replies == 0:
        return "Before the first reply"
    transcript = session.record.transcript
    query = clipped(transcript.line(replies).partition("\n")[0], 20)
    return f"After reply {replies:,}:  {query} → {clipped(str(transcript.reply(replies)), 12)}"
