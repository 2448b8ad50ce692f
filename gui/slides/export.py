"""Writing slides. Each function yields the share that is done, and writes its file only once it is whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from gui.kit.appearance import USUAL_POINTS
from gui.kit.pictures import save_buffer
from gui.kit.qt import start_qt
from gui.kit.theme import apply_theme, set_text_size
from gui.run import jobs
from gui.run.session import Session
from gui.slides.gif import Animation
from gui.slides.slide import SIZE, Slide
from gui.slides.steps import check_suffix, sample

DOTS_PER_INCH = 96


@dataclass(frozen=True)
class Deck:
    session: Session
    steps: range
    face_down: bool = False
    order: str = ""  # of the board's cells

    @classmethod
    def of(cls, session: Session, steps: range, face_down: bool, order: str) -> "Deck":
        """With a copy of the session that has only what a slide shows."""
        return cls(_copied(session), steps, face_down, order)

    @property
    def shown_steps(self) -> list[int]:
        lanes = filter(None, (self.session, self.session.beside))
        return sample(self.steps, (step for lane in lanes for step, _ in lane.record.notes.phases))


def export_in_worker(deck: Deck, path: Path, dark: bool) -> Iterator[float]:
    if QApplication.instance() is None:
        start_qt(offscreen=True)
    apply_theme(dark)
    set_text_size(USUAL_POINTS)
    yield from export(deck, path)


def export(deck: Deck, path: Path) -> Iterator[float]:
    check_suffix(path)
    for lane in filter(None, (deck.session, deck.session.beside)):
        if not lane.knowledge_at(lane.count):
            lane.insight = next(
                jobs.understand(lane.record.transcript, lane.case.secret, lane.record.outcome)
            )
    slide = Slide(deck.session, deck.face_down, deck.order)
    try:
        yield from (_write_pdf if path.suffix.lower() == ".pdf" else _write_gif)(slide, deck, path)
    finally:
        slide.close()
        slide.deleteLater()


def _copied(session: Session) -> Session:
    beside = session.beside and _copied(session.beside)
    return replace(session, hand=None, origin=None, draft="", running=False, notice="", beside=beside)


def _left_out(steps: list[int], index: int) -> int:
    return steps[index] - steps[index - 1] - 1 if index else 0


def _write_pdf(slide: Slide, deck: Deck, path: Path) -> Iterator[float]:
    buffer, steps = QBuffer(), deck.shown_steps
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(f"{deck.session.record.player} on {deck.session.problem.name}")
    writer.setCreator("Queryscope")
    writer.setResolution(DOTS_PER_INCH)
    writer.setPageSize(QPageSize(QSizeF(SIZE) / DOTS_PER_INCH, QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for index, step in enumerate(steps):
            if index:
                writer.newPage()
            if step == 0:
                slide.draw_opening(painter)
            else:
                slide.draw_step(painter, step, _left_out(steps, index))
            yield (index + 1) / len(steps)
    save_buffer(buffer, path)


def _write_gif(slide: Slide, deck: Deck, path: Path) -> Iterator[float]:
    animation, steps = Animation(), deck.shown_steps
    picture = QImage(SIZE, QImage.Format.Format_RGB32)
    for index, step in enumerate(steps):
        with QPainter(picture) as painter:
            slide.draw_step(painter, step, _left_out(steps, index))
        animation.add(picture)
        yield 0.9 * (index + 1) / len(steps)
    animation.save(path)
    yield 1
