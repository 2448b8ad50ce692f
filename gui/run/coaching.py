"""Joins best play to the Run tab: par, the split under the board, the Review tab and the decision tree.

It asks the coach only for what is in view, so a run that is just watched starts no search.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from engine.case import Case
from engine.errors import QueryscopeError
from engine.optimal.advisor import Range
from engine.optimal.commentary import final_score
from engine.optimal.known import shipped_optimum
from engine.optimal.review import MAX_GRADED, Report
from engine.player import Player
from engine.record import BY_HAND
from gui.kit.dialogs import as_shown
from gui.kit.worker import Worker
from gui.review import jobs
from gui.review.coach import Coach, Request
from gui.review.page import ReviewPage
from gui.review.strip import Strip
from gui.review.tree_window import TreeWindow
from gui.run import split_rows
from gui.run.adversary_moves import AdversaryMoves
from gui.run.controller import Controller
from gui.run.session import END, Session

MOST_FOR_PAR = 720  # secrets, in a run that is only watched


class Coaching(QObject):
    changed = Signal()

    def __init__(self, tab: QWidget, controller: Controller) -> None:
        super().__init__(tab)
        self.coach, self.strip, self.page = Coach(self), Strip(), ReviewPage()
        self.moves = AdversaryMoves(controller, self.coach)
        self.tree: TreeWindow | None = None
        self.par: Range | None = None
        self._tab, self._controller = tab, controller
        self._size: object = None  # the problem and N that `par` and `_secrets` are about
        self._secrets = 0  # how many are listed
        self._comparer = Worker(self)
        self._compared: Case | None = None
        self._counts: list[tuple[str, str]] = []
        self.coach.changed.connect(self.changed)
        self.page.sought.connect(controller.seek)

    @property
    def has_tree(self) -> bool:
        session = self._controller.session
        return self._secrets > 0 and not session.problem.n_is_hidden and bool(_solvers(session.case))

    def refresh(self, in_review: bool) -> None:
        session = self._controller.session
        self._follow_size(session)
        is_listed = self._secrets > 0
        is_game = session.hand is not None or session.case.has_adversary
        self._follow_draft(session)
        if is_listed and not session.running:
            self._follow_run(session, whole=in_review or is_game)
        self.coach.advance()
        report = self._report_on(session)
        session.score = final_score(self.par, report, _help_taken(session))
        self._show_strip(session, report, in_review, is_game)
        if in_review:
            self._show_page(session, report)

    def show_tree(self) -> None:
        session, names = self._controller.session, _solvers(self._controller.session.case)
        name = next(each for each in (session.record.player, "optimal", *names) if each in names)
        is_hidden = self._controller.face_down or (session.case.has_adversary and not session.record.outcome)
        seen = session.record.transcript.part(0, session.step) if is_hidden else None
        self._close_tree()
        case = replace(session.case, later=(), pattern=None)
        self.tree = TreeWindow(self._tab, case, self._secrets, name, seen)
        self.tree.opened.connect(
            lambda case, name: self._controller.start(case, Player(name), session.limits, END)
        )
        self.tree.show()

    def _close_tree(self) -> None:
        if self.tree:
            self.tree.close()
            self.tree.deleteLater()
        self.tree = None

    # What to ask the coach

    def _follow_size(self, session: Session) -> None:
        if (size := (session.problem, session.case.n)) != self._size:
            self._size, self._secrets = size, 0
            shipped = shipped_optimum(*size)
            self.par = None if shipped is None else Range(shipped, shipped)
            self.coach.reset()
        if session.knowledge and session.knowledge.listing:
            self._secrets = len(session.knowledge.listing.secrets)

    def _follow_draft(self, session: Session) -> None:
        about = session.record.transcript, session.count, session.draft
        if self.coach.preview.is_about(*about):
            return
        self.coach.preview = Request(about, None)
        if (
            session.hand
            and session.draft.strip()
            and (self._secrets or session.problem.foresight is not None)
        ):
            with suppress(QueryscopeError):  # the field's own remark says what is wrong
                first, *rest = session.draft.strip().splitlines()
                move = session.hand.check(first, partial(next, iter(rest), None))
                if not move.is_answer:
                    packed = session.problem.fast_paths.pack(move.value)
                    self.coach.preview.job = partial(jobs.preview, session.record.transcript, packed)

    def _follow_run(self, session: Session, whole: bool) -> None:
        """Without `whole`, only par is wanted."""
        review, transcript = self.coach.review, session.record.transcript
        if review.result:
            self.par = review.result.par or self.par
        if whole and not review.is_about(transcript, session.count):
            job = partial(jobs.begin_review, transcript.part(0, min(session.count, MAX_GRADED)))
            self.coach.review = Request((transcript, session.count), job)
        elif self.par is None and not review.about and self._secrets <= MOST_FOR_PAR:
            self.coach.review = Request((None,), partial(jobs.quick_par, session.problem, session.case.n))

    def _report_on(self, session: Session) -> Report | None:
        review = self.coach.review
        return review.result if review.is_about(session.record.transcript, session.count) else None

    # What to show

    def _show_strip(self, session: Session, report: Report | None, in_review: bool, is_game: bool) -> None:
        preview, is_listed = self.coach.preview.result, self._secrets > 0
        rows = split_rows.draft_rows(preview) if preview else split_rows.step_rows(session, report, in_review)
        if is_listed:
            room = 3 if in_review else 2 if is_game else 0
        else:
            room = int(session.hand is not None and session.problem.foresight is not None)
        if session.case.has_adversary:
            is_known = is_listed or session.knowledge is not None
            rows.insert(0, split_rows.adversary_row(session, is_listed or not is_known))
            room += 1
        self.strip.show_rows(rows, room)

    def _show_page(self, session: Session, report: Report | None) -> None:
        if report:
            shown = session.step if session.hides_future else session.count
            self.page.show_report(report.until(shown), shown, session.step)
        elif self._secrets or session.knowledge is None:
            self.page.show_counts(
                as_shown(self.coach.review.error) if self.coach.review.error else "Working it out…"
            )
        else:
            self._show_counts(session)

    def _show_counts(self, session: Session) -> None:
        text = "The secrets cannot be listed at this size, so no query is graded."
        if self._controller.face_down:
            self.page.show_counts(f"{text} The solvers' counts on this secret show once it is face up.")
            return
        case = replace(session.case, later=(), pattern=None)
        if case != self._compared and not session.running:
            self._compared, self._counts = case, []
            self._comparer.start(
                partial(jobs.compare, case), self._count, self._fail_count, self.changed.emit
            )
        spent = session.record.transcript.spent(session.step if session.hides_future else session.count)
        counts = self._counts if case == self._compared else []
        self.page.show_counts(
            text + " Playing the solvers…" * self._comparer.busy, [("this run", f"{spent:,}"), *counts]
        )

    def _count(self, count: tuple[str, str]) -> None:
        self._counts.append(count)
        self.changed.emit()

    def _fail_count(self, why: str) -> None:
        self._count((as_shown(why), ""))


def _help_taken(session: Session) -> tuple[int, int] | None:
    return (session.whole.hints, session.whole.undos) if session.whole.player == BY_HAND else None


def _solvers(case: Case) -> list[str]:
    return [name for name, solver in case.problem.solvers.items() if solver.takes(case.n)]
