"""The one judge, for solvers, people and programs alike. It does no I/O.

Two things always hold: a refused move leaves the judge as it was, and the first outcome is the final one.
"""

from typing import Any, NamedTuple

from engine.case import Case
from engine.errors import Fault, OverLimit
from engine.line import Line, write_words
from engine.problem import Answer, Query, Reply
from engine.transcript import MAX_BYTES, MAX_QUERIES, Transcript
from engine.verdict import Outcome, Verdict
from engine.wording import clipped, queries, quoted

MAX_REJECTED_TEXT = 200_000


class Move(NamedTuple):
    """A line that has been read and found legal."""

    is_answer: bool
    value: Any
    warnings: list[str]


def after_marker(text: str, marker: str) -> str | None:
    """What follows the marker, if the line starts with it. A marker that is a word must stand alone."""
    if not text.startswith(marker):
        return None
    rest = text[len(marker) :]
    return None if marker[-1:].isalnum() and rest[:1].strip() else rest


def as_reply(value: Any) -> Reply:
    """One number stays a number; anything else is the text that the protocol sends."""
    if isinstance(value, str):
        return value
    return int(value) if hasattr(value, "__index__") and not getattr(value, "ndim", 0) else write_words(value)


class Judge:
    def __init__(self, case: Case, limit: int | None, *, keep_transcript: bool = True) -> None:
        self.case = case
        self.limit = limit
        self.count = 0
        self.transcript = Transcript(case.problem, case.n)  # stays empty unless it is kept
        self.outcome: Outcome | None = None
        self._problem = case.problem
        self._fast = case.problem.fast_paths
        self._keep = keep_transcript
        self._oracle = case.problem.fast_paths.oracle(case.secret)
        self._history = case.problem.history_rule(case.n)
        self._warnings: dict[str, str] = {}

    @property
    def opening(self) -> str:
        return self._problem.opening(self.case.n)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings.values())

    def resume(self, transcript: Transcript) -> None:
        """Before any move: takes over a transcript that has been judged already."""
        self.transcript, self.count = transcript, len(transcript)
        if self._history:
            for query, _ in transcript:
                self._history.add(query)

    # A solver's moves

    def ask(self, query: Any) -> Reply:
        self._check_room()
        try:
            query = self._fast.check_query(self.case.n, query)
            if self._history:
                self._history.check(query)
        except Fault as fault:
            raise Fault(f"query {self.count + 1}: {fault}") from None
        return self._reply(query)

    def answer(self, answer: Any) -> None:
        self.make(self.read(f"{self._problem.answer_marker} {write_words(answer)}"))

    # Moves as text

    def read(self, text: str) -> Move:
        """Checks a line without playing it."""
        problem, text = self._problem, text.strip()
        arguments = after_marker(text, problem.answer_marker)
        is_answer = arguments is not None
        if arguments is None:
            arguments = after_marker(text, problem.query_marker)
            if arguments is None:
                markers = f"{problem.query_marker} or {problem.answer_marker}"
                raise Fault(f"query {self.count + 1}: a line must start with {markers}, not {quoted(text)}")
            self._check_room()
        line = Line(arguments.lstrip())
        if arguments[:1].strip() and arguments != text:
            line.warn(f"no space follows the {text[0]}")
        try:
            value = (problem.read_answer if is_answer else problem.read_query)(self.case.n, line)
            line.end()
            if self._history and not is_answer:
                self._history.check(value)
        except Fault as fault:
            raise Fault(f"{self._name_of_move(is_answer)}: {fault}") from None
        return Move(is_answer, value, line.warnings)

    def make(self, move: Move) -> Reply | None:
        """Plays a move that `read` has just passed. An answer gets no reply."""
        for what in move.warnings:
            self._warn_of_form(self._name_of_move(move.is_answer), what)
        if not move.is_answer:
            return self._reply(move.value)
        self._judge_answer(tuple(move.value))
        return None

    def hear(self, text: str) -> str | None:
        """Takes one line from a program, for which a fault is final. Returns the line to send back, if any."""
        query = self._fast.skim_query(self.case.n, text)
        if query is not None and not (self._history or self.count == self.limit or self.transcript.full):
            return str(self._reply(query))
        if not text or text.isspace():
            self._warn_of_form(f"before query {self.count + 1}", "a blank line")
            return None
        try:
            reply = self.make(self.read(text))
        except Fault as fault:
            self.reject(fault, text)
            was_answer = after_marker(text.strip(), self._problem.answer_marker) is not None
            return None if was_answer else self._problem.refusal
        return None if reply is None else str(reply)

    # Endings

    def reject(self, fault: Fault, text: str) -> None:
        verdict = Verdict.QUERY_LIMIT if isinstance(fault, OverLimit) else Verdict.INVALID_OUTPUT
        self.end(verdict, str(fault), rejected=clipped(text.strip(), MAX_REJECTED_TEXT))

    def end(
        self, verdict: Verdict, message: str, *, answer: Answer | None = None, rejected: str | None = None
    ) -> None:
        if self.outcome is None:
            self.outcome = Outcome(verdict, message, answer, rejected, self.warnings)

    def _judge_answer(self, answer: Answer) -> None:
        if self._problem.is_correct(self.case.secret, answer):
            self.end(Verdict.ACCEPTED, f"the right answer, after {queries(self.count)}", answer=answer)
            return
        message = f"a wrong answer, after {queries(self.count)}"
        right = tuple(self._problem.answer_for(self.case.secret))
        for place, (given, wanted) in enumerate(zip(answer, right, strict=False), 1):
            if given != wanted:
                message += f": value {place} is {clipped(str(given))} where the judge has {wanted}"
                break
        self.end(Verdict.WRONG_ANSWER, message, answer=answer)

    def _check_room(self) -> None:
        if self.count == self.limit:
            raise OverLimit(f"query {self.count + 1}: the limit is {queries(self.count)}")
        if self._keep and self.transcript.full:
            raise OverLimit(
                f"query {self.count + 1}: the run stops here, because a transcript holds at most "
                f"{queries(MAX_QUERIES)} or {MAX_BYTES >> 20} MB"
            )

    def _reply(self, query: Query) -> Reply:
        value = self._oracle(query)
        reply = value if type(value) is int else as_reply(value)
        if self._history:
            self._history.add(query)
        if self._keep:
            self.transcript.append(query, reply)
        self.count += 1
        return reply

    def _name_of_move(self, is_answer: bool) -> str:
        return "the answer" if is_answer else f"query {self.count + 1}"

    def _warn_of_form(self, where: str, what: str) -> None:
        self._warnings.setdefault(what, f"{where}: {what}; a stricter judge may refuse it")
