"""A judge on the other end of a stream, as a solver needs to see it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.case import MAX_CASES, check_size
from engine.errors import Fault, QueryscopeError
from engine.line import Line, NextLine, to_integer
from engine.opponent import as_reply
from engine.problem import Problem, Query, Reply
from engine.vocabulary import Public
from engine.wording import quoted


class JudgeLeft(Exception):
    """It ended the run before the solver had finished."""


class _Model(NamedTuple):
    """The reply of some other secret."""

    text: str
    is_row: (
        bool  # which stays a text even as one number, and may be empty; the other kind is a number or a word
    )


class OutsideJudge:
    """A reply's text does not show whether it is a number or a row of one, nor how many lines it has. So each query
    is also put to some secret of the same size, and the real reply is read as having the form of that one.
    """

    def __init__(self, problem: Problem, next_line: NextLine, n: int | None = None) -> None:
        """`n` is for a judge that does not say it."""
        self._problem, self._next_line, self._n = problem, next_line, n

    def cases(self) -> Iterator[tuple[Problem, int]]:
        """Reads each opening in turn, and gives the problem with its public input, and N."""
        problem, count = self._problem, 1
        try:
            if problem.max_cases > 1:
                line = self._line("the number of cases", starts_with_number=True)
                count = line.integer(1, MAX_CASES)
                self._n = line.integer() if problem.cases_share_n else self._n
            for _ in range(count):
                self._problem, n = self._read_opening()
                (secret,) = self._problem.some_secrets(n, 1)
                self._oracle, self._size = self._problem.fast_paths.oracle(secret), n
                yield self._problem, n
        except Fault as fault:
            raise QueryscopeError(f"cannot read the judge's opening on stdin: {fault}") from None

    def reply_to(self, query: Query) -> Reply:
        problem, model = self._problem, self._model_reply(query)
        first = self._text(may_be_blank=model.is_row)
        if first is None:
            raise JudgeLeft("the judge's output ended before a reply")
        if first == problem.refusal and model.text != first:
            raise JudgeLeft(f"the judge refused the query with {first}")
        if problem.defines("read_reply"):
            problem.read_reply(query, line := Line(first, self._text, lambda words: words))
            return line.text
        if model.is_row:
            later = (self._text(may_be_blank=True) or "" for _ in range(model.text.count("\n")))
            return "\n".join([first, *later])
        number = to_integer(first)
        return number if number is not None and str(number) == first else first

    def hear_verdict(self) -> None:
        """After an answer, where the judge replies to it."""
        right = self._problem.answer_replies[0]
        if right is not None and (text := self._text()) != right:
            raise JudgeLeft("the judge refused the answer" + (f" with {quoted(text)}" if text else ""))

    def _model_reply(self, query: Query) -> _Model:
        try:
            value = self._oracle(self._problem.fast_paths.check_query(self._size, query))
        except Fault:  # the judge will refuse it
            return _Model("", is_row=False)
        reply = as_reply(value)
        is_word = isinstance(value, str) and len(value.split()) == 1 and to_integer(value) is None
        return _Model(str(reply), is_row=isinstance(reply, str) and not is_word)

    def _read_opening(self) -> tuple[Problem, int]:
        problem = self._problem.unbound
        n = self._n or problem.min_n
        says_something = bool(problem.typical(n).opening(n))
        needs_n = not (problem.min_n == problem.max_n or problem.n_is_hidden or problem.cases_share_n)
        if needs_n and not (says_something or self._n):
            raise QueryscopeError(f"the judge of {problem.name} does not say N, so give it with --n")
        is_usual = needs_n and not problem.defines("read_opening")
        line = self._line("N" if needs_n else "the opening", is_usual) if says_something else Line("")
        if (read := problem.read_opening(line)) is None:
            if says_something and (needs_n or (problem.says_n and line.peek() == str(n))):
                n = line.integer()
            check_size(problem, n, unlimited=True)
            return problem.with_public(self._read_public(problem.typical(n), n, line)), n
        n, public = read
        check_size(problem, n, unlimited=True)
        return problem.with_public(public), n

    def _read_public(self, typical: Problem, n: int, line: Line) -> Public:
        """As many numbers as a typical case has. Any further lines of such an opening are passed over."""
        public = line.integers(len(typical.public)) if typical.has_public else ()
        for _ in range(typical.opening(n).rstrip().count("\n") - line.text.count("\n")):
            self._text(may_be_blank=True)
        return public

    def _line(self, what: str, starts_with_number: bool) -> Line:
        text = self._text()
        if text is None:
            raise QueryscopeError(f"expected {what} on stdin, but it has ended")
        if starts_with_number and to_integer(text.split()[0]) is None:
            raise QueryscopeError(f"expected {what} on the first line of stdin, not {quoted(text)}")
        return Line(text, lambda: self._text(may_be_blank=True), lambda words: words)

    def _text(self, may_be_blank: bool = False) -> str | None:
        while (text := self._next_line()) is not None and not (may_be_blank or text.strip()):
            pass
        return text and text.strip()
