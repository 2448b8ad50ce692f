"""Shares one worker between the adversary, the draft and the review, in that order of haste.

The worker is never killed to make room, since it holds the table and all that the search has proved. So a review goes
in short slices, and whatever has become more pressing gets its turn between two of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from engine.optimal.review import Report
from gui.kit.worker import Worker
from gui.review import jobs
from gui.review.jobs import Preview

Result = TypeVar("Result")


@dataclass(eq=False)
class Request(Generic[Result]):
    about: tuple[object, ...] = ()  # a request about the same is not made again
    job: Callable[[], Iterator[Result]] | None = None  # None once it is done
    result: Result | None = None
    error: str = ""

    def is_about(self, *about: object) -> bool:
        return self.about == about


class Coach(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self, linger=True)
        self.move: Request[Any] = Request()
        self.preview: Request[Preview] = Request()
        self.review: Request[Report] = Request()

    def advance(self) -> None:
        """Call it after replacing a request."""
        request: Request[Any]
        for request in self.move, self.preview, self.review:
            if request.job and not self.worker.busy:
                job, request.job = request.job, None
                self.worker.start(
                    job, partial(self._take, request), partial(self._fail, request), self._carry_on
                )

    def reset(self) -> None:
        self.worker.stop()
        self.move, self.preview, self.review = Request(), Request(), Request()

    def _take(self, request: Request[Any], result: object) -> None:
        request.result = result
        if isinstance(result, Report) and not result.is_finished:
            request.job = jobs.continue_review

    def _fail(self, request: Request[Any], why: str) -> None:
        request.error = why
        self._carry_on()

    def _carry_on(self) -> None:
        self.changed.emit()
        self.advance()
