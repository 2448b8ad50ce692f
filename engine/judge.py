"""The judge of one case, for solvers, people and programs alike. It does no I/O.

Two things always hold: a refused move leaves the judge as it was, and the first outcome is the final one.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from engine.case import Case
from engine.errors import Fault, OverLimit
from engine.grammar import Move, answer_in, query_in, read_answer, read_query
from engine.line import NextLine
from engine.opponent import FixedSecret, Opponent, as_reply
from engine.problem import Answer, Query, Reply, Secret
from engine.transcript import MAX_BYTES, MAX_QUERIES, Transcript
from engine.verdict import Outcome, Verdict
from engine.wording import clipped, queries, quoted, spending

MAX_REJECTED_TEXT = 200_000


class Judge:
    def __init__(
        self, case: Case, limit: int | None, *, keep_transcript: bool = True, opponent: Opponent | None = None
    ) -> None:
        problem = self._problem = case.problem
        self.case = case  # at the end, with the opponent's witness for its secret
        self.limit = limit
        self.count = 0
        self.cost = 0 if problem.has_cost else None
        self.transcript = Transcript(problem, case.n)  # stays empty unless it is kept
        self.outcome: Outcome | None = None
        self.opponent: Opponent = opponent or FixedSecret(problem, case.secret)
        self._fast = problem.fast_paths
        self._keep = keep_transcript
        self._history = problem.history_rule(case.n)
        self._most_queries = None if problem.has_cost else limit
        self._is_plain = self._history is None and not problem.has_cost and problem.winning_reply is None
        self._warnings: dict[str, str] = {}

    @property
    def opening(self) -> str:
        return self._problem.opening(self.case.n)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(self._warnings.values())

    @property
    def spent(self) -> int:
        """What counts against the limit."""
        return self.count if self.cost is None else self.cost

    @property
    def so_far(self) -> str:
        return f"after {spending(self.count, self.cost)}"

    def resume(self, transcript: Transcript) -> None:
        """Before any move: takes over a transcript that has been judged already."""
        self.transcript, self.count = transcript, len(transcript)
        self.cost = None if self.cost is None else transcript.spent(self.count)
        if self._history is not None:
            for query, _ in transcript:
                self._history.add(query)
        if self._problem.has_state:
            state = self._problem.delegate(_state_after, self.case.secret, transcript)
            self.opponent = FixedSecret(self._problem, self.case.secret, state)

    # A solver's moves

    def ask(self, query: Any) -> Reply:
        try:
            self._check_room()
            query = self._fast.check_query(self.case.n, query)
            if not self._is_plain:
                self._check_against_earlier(query)
        except Fault as fault:
            raise self._named(fault, is_answer=False) from None
        return self._reply(query)

    def answer(self, answer: Any) -> None:
        """Where a case is won on a reply, the answer is asked as the last query."""
        problem, text = self._problem, self._problem.answer_line(answer)
        if problem.winning_reply is None:
            self.make(self._read(text, text.removeprefix(problem.answer_marker), None))
        else:
            self.make(self.read(text))
            self.end(
                Verdict.NO_ANSWER,
                f"no query got the reply {quoted(str(problem.winning_reply))}, {self.so_far}",
            )

    # Moves as text

    def read(self, text: str, more: NextLine | None = None) -> Move:
        """Checks a move without playing it. `more` gives its further lines, if it has any."""
        text = text.strip()
        return self._read(text, answer_in(self._problem, text, self.count), more)

    def make(self, move: Move) -> Reply | None:
        """Plays a move that `read` has just passed. Most problems give no reply to an answer."""
        for what in move.warnings:
            self._warn_of_form(self._name_of_move(move.is_answer), what)
        return self._judge_answer(tuple(move.value)) if move.is_answer else self._reply(move.value)

    def hear(self, text: str, more: NextLine | None = None) -> str | None:
        """Takes one move from a program, for which a fault is final. Returns the text to send back, if any."""
        query = self._fast.skim_query(self.case.n, text)
        if query is not None and self._is_plain and self.count != self.limit and not self.transcript.full:
            return str(self._reply(query))
        if not text or text.isspace():
            self._warn_of_form(f"before query {self.count + 1}", "a blank line")
            return None
        heard = [text.strip()]

        def remembering() -> str | None:
            if (line := more and more()) is not None:
                heard.append(line.strip())
            return line

        try:
            reply = self.make(self.read(text, remembering if more else None))
        except Fault as fault:
            self.reject(fault, "\n".join(heard))
            return self._problem.reply_to_fault(answer_in(self._problem, heard[0], self.count) is not None)
        return None if reply is None else str(reply)

    @contextmanager
    def skimming(self) -> Iterator[Callable[[bytes], bytes]]:
        """A quicker `hear`, from one line to its reply. For a line that needs `hear` itself, it gives nothing.

        The queries are counted and kept when the block ends, which costs less than one by one.
        """
        asked, replies = list[Query](), list[Reply]()
        skim, n, reply_to = self._fast.skim_query, self.case.n, self.opponent.reply
        most = MAX_QUERIES if self.limit is None else min(self.limit, MAX_QUERIES)
        room = min(most - self.count, self.transcript.room) if self._is_plain else 0

        def hear(line: bytes) -> bytes:
            try:
                text, rest = line.decode().split("\n")
            except ValueError:
                return b""
            if rest or len(asked) >= room or (query := skim(n, text)) is None:
                return b""
            reply = reply_to(query)
            asked.append(query)
            if type(reply) is int:
                replies.append(reply)
                return b"%d\n" % reply
            replies.append(as_reply(reply))
            return f"{replies[-1]}\n".encode()

        try:
            yield hear
        finally:
            self.count += len(asked)
            if self._keep and asked:
                self.transcript.append_many(asked, replies)

    # Endings

    def reject(self, fault: Fault, text: str) -> None:
        verdict = Verdict.QUERY_LIMIT if isinstance(fault, OverLimit) else Verdict.INVALID_OUTPUT
        self.end(verdict, str(fault), rejected=clipped(text.strip(), MAX_REJECTED_TEXT))

    def end(
        self, verdict: Verdict, message: str, *, answer: Answer | None = None, rejected: str | None = None
    ) -> None:
        if self.outcome is None:
            if answer is None:
                self._settle(None)
            self.outcome = Outcome(verdict, message, answer, rejected, self.warnings)

    def _settle(self, answer: Answer | None) -> None:
        if (secret := self.opponent.witness(answer)) is not self.case.secret:
            self.case = replace(self.case, secret=secret)

    def _judge_answer(self, answer: Answer) -> str | None:
        problem = self._problem
        self._settle(answer)
        if problem.is_correct(self.case.secret, answer):
            self.end(Verdict.ACCEPTED, f"the right answer, {self.so_far}", answer=answer)
            return problem.answer_replies[0]
        where = problem.describe_mistake(self.case.secret, answer)
        self.end(Verdict.WRONG_ANSWER, f"a wrong answer, {self.so_far}{where and ': '}{where}", answer=answer)
        return problem.answer_replies[1]

    # Inside

    def _read(self, text: str, answer: str | None, more: NextLine | None) -> Move:
        problem, n = self._problem, self.case.n
        try:
            if answer is not None:
                return read_answer(problem, n, text, answer, more)
            arguments = query_in(problem, text)
            self._check_room()
            move = read_query(problem, n, text, arguments, more)
            self._check_against_earlier(move.value)
        except Fault as fault:
            raise self._named(fault, answer is not None) from None
        return move

    def _check_room(self) -> None:
        if self.count == self._most_queries:
            raise OverLimit(f"the limit is {queries(self.count)}")
        if self._keep and self.transcript.full:
            raise OverLimit(
                f"the run stops here, because a transcript holds at most "
                f"{queries(MAX_QUERIES)} or {MAX_BYTES >> 20} MB"
            )

    def _check_against_earlier(self, query: Query) -> None:
        if self._history is not None:
            self._history.check(query)
        if self.cost is not None and self.limit is not None:
            cost = self._problem.query_cost(query)
            if self.cost + cost > self.limit:
                raise OverLimit(
                    f"it costs {cost:,}, with {self.cost:,} spent, and the limit is {self.limit:,}"
                )

    def _reply(self, query: Query) -> Reply:
        value = self.opponent.reply(query)
        reply = value if type(value) is int else as_reply(value)
        if self._keep:
            self.transcript.append(query, reply)
        self.count += 1
        if not self._is_plain:
            self._take_account(query, reply)
        return reply

    def _take_account(self, query: Query, reply: Reply) -> None:
        if self._history is not None:
            self._history.add(query)
        if self.cost is not None:
            self.cost += int(self._problem.query_cost(query))
        if self._problem.wins(reply):
            self.end(Verdict.ACCEPTED, f"the reply was {quoted(str(reply))}, {self.so_far}")

    def _name_of_move(self, is_answer: bool) -> str:
        return "the answer" if is_answer else f"query {self.count + 1}"

    def _named(self, fault: Fault, is_answer: bool) -> Fault:
        kind = OverLimit if isinstance(fault, OverLimit) else Fault
        return kind(f"{self._name_of_move(is_answer)}: {fault}")

    def _warn_of_form(self, where: str, what: str) -> None:
        self._warnings.setdefault(what, f"{where}: {what}; a stricter judge may refuse it")


def _state_after(state: Secret, transcript: Transcript) -> Secret:
    for query, _ in transcript:
        state = tuple(transcript.problem.next_state(state, query))
    return state
