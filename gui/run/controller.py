"""Starts runs, moves the cursor and plays a person's moves. The views only read what it holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from engine.case import Case
from engine.experiments.plan import Trial
from engine.hand import Hand
from engine.limits import Limits
from engine.player import PERSON, Player
from engine.record import BY_HAND, Record
from engine.referee import Referee
from engine.transcript import Transcript
from engine.verdict import Verdict
from engine.wording import queries
from gui.kit.worker import Worker
from gui.run import jobs
from gui.run.jobs import Insight, Part, Stall
from gui.run.session import END, Session


class Controller(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, may_drop: Callable[[Session], bool]) -> None:
        """`may_drop` is asked before unsaved play by hand is lost."""
        super().__init__(parent)
        self.session: Session
        self.face_down = self.hides_future = False
        self.tally: dict[str, int] = {}  # each winner's count on this secret
        self.by_hand: Session | None = None  # kept while other players try the same secret
        self.worker = Worker(self, linger=True)
        self._may_drop = may_drop
        self._case: Case | None = None
        self._soon = QTimer(self, singleShot=True, interval=40)
        self._soon.timeout.connect(self.changed)

    # Starting

    def start(
        self,
        case: Case,
        player: Player,
        limits: Limits,
        wanted: int | None = None,
        recorded: Trial | None = None,
    ) -> bool:
        """`recorded` is the trial of a sweep that this run should repeat. Returns False if the user backs out."""
        limit = limits.query_limit(case.problem, case.n)
        record = Record(case, player.short_name, limit, Transcript(case.problem, case.n))
        if player == PERSON:
            return self._start_by_hand(Session(record, player, limits), 0, hide=True)
        if wanted is None:  # of their own program, people want the verdict first
            wanted = END if player.is_program else 0
        session = Session(record, player, limits, wanted, running=True)
        if adopted := self._adopt(session):
            self.worker.start(
                partial(jobs.play, case, player, limits),
                self._receive,
                self._fail,
                lambda: self._finish(recorded),
            )
        return adopted

    def switch_player(self, player: Player) -> None:
        if player == PERSON and self.by_hand:
            self._resume(self.by_hand)
        else:
            self.start(self.session.whole.case, player, self.session.limits)

    def show(self, record: Record, wanted: int, player: Player | None = None) -> bool:
        """A run that has been played already. One left unfinished by hand carries on."""
        problem, n = record.case.problem, record.case.n
        own_limit = None if record.limit == Referee(record.case, "", Limits()).judge.limit else record.limit
        limits = Limits(queries=own_limit, unlimited=record.limit is None or n > problem.max_n)
        last = len(record.records)
        if record.player == BY_HAND and record.last.outcome is None:
            session = Session(record, PERSON, limits, case_number=last)
            return self._start_by_hand(session, len(record.last.transcript), hide=True)
        return self._resume(Session(record, player, limits, wanted, last if wanted == END else 1))

    def stop(self) -> None:
        if self.session.running:
            self.worker.stop()
            self._fail(f"stopped after {queries(self.session.count)}")

    def may_drop_hand(self) -> bool:
        return not (self.by_hand and self.by_hand.unsaved) or self._may_drop(self.by_hand)

    # Looking

    def seek(self, cursor: int) -> None:
        self.session.wanted = max(0, cursor)
        self.changed.emit()

    def move(self, steps: int) -> None:
        """Past either end of a case, it turns to the next one."""
        session, number = self.session, self.session.case_number
        if steps > 0 and session.wanted >= session.furthest and number < session.cases_begun:
            self.turn_to(number + 1)
        elif steps < 0 and session.shared_cursor == 0 and number > 1:
            self.turn_to(number - 1, END)
        else:
            self.seek(session.shared_cursor + steps)

    def turn_to(self, case_number: int, cursor: int = 0) -> None:
        session = self.session
        number = max(1, min(session.cases_begun, case_number))
        is_other = number != session.case_number
        session.turn_to(number, cursor)
        if is_other and not self.worker.busy:  # a job in hand ends by thinking about the case then in view
            self._think()
        self.changed.emit()

    def turn_over(self) -> None:
        self.face_down = not self.face_down
        self.changed.emit()

    def toggle_future(self) -> None:
        self.session.hides_future = self.hides_future = not self.hides_future
        self.changed.emit()

    # By hand

    def take_over(self) -> None:
        origin = self.session
        self._start_by_hand(
            Session(origin.whole, PERSON, origin.limits, case_number=origin.case_number, origin=origin),
            origin.step,
            hide=False,
        )

    def go_back(self) -> None:
        origin = self.session.origin
        assert origin is not None
        self.session.unsaved = False  # it was only a try
        if origin.player and not (
            origin.whole.last.outcome or origin.notice
        ):  # it was taken over while it ran
            self.start(origin.whole.case, origin.player, origin.limits, origin.wanted)
        else:
            self._resume(origin)

    def set_draft(self, text: str) -> None:
        self.session.draft = text
        self.changed.emit()

    def undo(self) -> None:
        assert self.session.hand is not None
        self.session.hand.undo()
        self.follow_hand()

    def redo(self) -> None:
        assert self.session.hand is not None
        self.session.hand.redo()
        self.follow_hand()

    def follow_hand(self) -> None:
        session = self.session
        session.follow_hand()
        self.tally.pop(BY_HAND, None)
        if session.record.outcome:
            self.face_down = False  # the answer is in, so the judge shows its cards
        self._think()

    @property
    def can_hint(self) -> bool:
        knowledge = self.session.knowledge_at(self.session.count)
        return self.session.takes_moves and bool(knowledge and knowledge.listing) and not self.worker.busy

    def hint(self, deliver: Callable[[tuple[str, str]], object]) -> None:
        session = self.session
        assert session.knowledge and session.knowledge.listing
        session.whole.hints += 1
        job = partial(jobs.hint, session.record.transcript, session.knowledge.listing.states)
        self.worker.start(job, deliver, self._fail, self.changed.emit)

    # Inside

    def _start_by_hand(self, session: Session, step: int, hide: bool) -> bool:
        if not self.may_drop_hand():
            self.changed.emit()
            return False
        session.hand = Hand(session.whole, step, session.case_number, session.limits)
        session.insight = session.origin.insight if session.origin else None
        session.follow_hand()
        session.unsaved = False
        self.by_hand = None
        self.face_down |= hide
        return self._resume(session)

    def _resume(self, session: Session) -> bool:
        if adopted := self._adopt(session):
            self._think()
        return adopted

    def _adopt(self, session: Session) -> bool:
        if self._case is None or as_drawn(session.whole.case) != as_drawn(self._case):
            if not self.may_drop_hand():
                self.changed.emit()  # the case bar goes back to what it was
                return False
            if self.by_hand and not session.hand:
                self.face_down = False  # the game that it was hidden for is over
            self.by_hand, self.tally = None, {}
        self.worker.stop()
        if self._case is not None:
            self.session.running = False
        self.session, self._case = session, session.whole.case
        session.hides_future = self.hides_future
        if session.hand:
            self.by_hand = session
        self.changed.emit()
        return True

    def _receive(self, batch: list[Part] | Stall) -> None:
        self.session.is_stalled = isinstance(batch, Stall) and batch.is_stalled
        if not isinstance(batch, Stall):
            self.session.receive(batch)
        if not self._soon.isActive():
            self._soon.start()

    def _finish(self, recorded: Trial | None) -> None:
        self.session.running = False
        if recorded:
            self.session.notice = _difference(recorded, self.session.record)
        self._think()

    def _fail(self, message: str) -> None:
        session = self.session
        session.notice, was_running, session.running = message, session.running, False
        if was_running:
            self._think()
        self.changed.emit()

    def _think(self) -> None:
        session, record = self.session, self.session.record
        if (outcome := session.whole.last.outcome) and outcome.accepted:
            used = session.whole.used
            self.tally[record.player] = used.queries if used.cost is None else used.cost
        job = partial(jobs.understand, record.transcript, record.case.secret, record.outcome)
        self.worker.start(
            job, partial(self._learn, record), self._fail, partial(self._finish_thinking, record)
        )
        self.changed.emit()

    def _learn(self, record: Record, insight: Insight) -> None:
        if record is self.session.record:
            self.session.insight = insight

    def _finish_thinking(self, record: Record) -> None:
        if record is self.session.record:
            self.changed.emit()
        else:
            self._think()


def as_drawn(case: Case) -> object:
    """Against the adversary, a case stays the same whatever becomes of its secret."""
    return (case.problem, case.n, case.seed, len(case.later)) if case.has_adversary else case


def _difference(trial: Trial, again: Record) -> str:
    assert again.outcome is not None
    then, now = (trial.verdict, trial.queries), (again.outcome.verdict, len(again.transcript))
    if then == now:
        return ""
    if trial.verdict is Verdict.TIME_LIMIT:
        return (
            f"the sweep stopped this trial at its time limit, after {queries(trial.queries)}; here it ran on"
        )
    if again.transcript.full and now[1] < then[1]:
        return (
            f"the trial asked {queries(trial.queries)}, and a transcript has room only for these {now[1]:,}"
        )
    return (
        f"this no longer plays out as recorded: the sweep has {then[0]} after {queries(then[1])}, "
        f"and now it is {now[0]} after {queries(now[1])}"
    )
