"""A person's moves against the adversary, which thinks in the coach's worker while the window stays free."""

from functools import partial

from engine.errors import Fault
from engine.grammar import Move
from engine.hand import Hand
from gui.review import jobs
from gui.review.coach import Coach, Request
from gui.run.controller import Controller


class AdversaryMoves:
    def __init__(self, controller: Controller, coach: Coach) -> None:
        self._controller, self._coach = controller, coach
        self._lines: list[str] = []  # typed, and not yet played
        coach.changed.connect(self._play_first)

    @property
    def is_waiting(self) -> bool:
        """An undo, or another run, drops the moves that wait."""
        hand = self._controller.session.hand
        return hand is not None and self._coach.move.is_about(
            hand.record.transcript, len(hand.record.transcript)
        )

    def take(self, lines: list[str]) -> bool:
        """Returns False if the first move is refused."""
        session, was_waiting = self._controller.session, self.is_waiting
        self._lines = (self._lines if was_waiting else []) + lines
        session.draft = ""
        if not was_waiting:
            self._ask_about_first()
        self._controller.changed.emit()
        return bool(self._lines)

    def _first(self, hand: Hand) -> tuple[Move, int]:
        """With how many lines it takes."""
        rest = iter(self._lines[1:])
        move = hand.check(self._lines[0], partial(next, rest, None))
        return move, len(self._lines) - len(list(rest))

    def _ask_about_first(self) -> None:
        hand = self._controller.session.hand
        if hand is None or not self._lines:
            return
        try:
            move, _ = self._first(hand)
        except Fault:  # the field's remark will say why
            self._give_back()
            return
        case, transcript = hand.record.case, hand.record.transcript
        sent = tuple(move.value) if move.is_answer else case.problem.fast_paths.pack(move.value)
        self._coach.move = Request(
            (transcript, len(transcript)), partial(jobs.respond, case, transcript, sent)
        )
        self._coach.advance()

    def _play_first(self) -> None:
        session, request = self._controller.session, self._coach.move
        if session.hand is None or not self.is_waiting or not (request.result or request.error):
            return
        self._coach.move = Request()
        if request.result is None:
            session.notice = request.error
            self._give_back()
            return
        taken = self._first(session.hand)[1]
        session.hand.change_secret(*request.result)
        session.hand.play(self._lines[0], partial(next, iter(self._lines[1:]), None))
        del self._lines[:taken]
        self._ask_about_first()
        self._controller.follow_hand()

    def _give_back(self) -> None:
        session = self._controller.session
        session.draft, self._lines = "\n".join([*self._lines, session.draft]).strip(), []
