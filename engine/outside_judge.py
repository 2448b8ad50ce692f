"""A judge on the other end of a stream, as a solver needs to see it."""

from collections.abc import Iterator
from contextlib import suppress

from engine.case import MAX_CASES, check_size
from engine.errors import Fault, QueryscopeError
from engine.line import Line, NextLine, to_integer
from engine.opponent import as_reply
from engine.problem import Problem, Query, Reply
from engine.wording import quoted


class JudgeLeft(Exception):
    """It ended the run before the solver had finished."""


class OutsideJudge:
    """A reply's text does not show whether it is a number or a row of one, nor how many lines it has. So each query
    is also put to some secret of the same size, and the real reply is read as having the form of that one.
    """

    def __init__(self, problem: Problem, next_line: NextLine, n: int | None = None) -> None:
        """`n` is for a judge that does not say it."""
        self._problem, self._next_line, self._n = problem, next_line, n
        self._lines_read = 0

    def cases(self) -> Iterator[tuple[Problem, int]]:
        """Reads each opening in turn, and gives the problem with its public input, and N."""
        problem, count = self._problem, 1
        try:
            if problem.max_cases > 1:
                line = self._line("the number of cases")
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
        problem, model = self._problem, None
        with suppress(Fault):  # the judge will refuse it
            model = self._oracle(problem.fast_paths.check_query(self._size, query))
        usual = "" if model is None else as_reply(model)
        is_word = isinstance(model, str) and len(model.split()) == 1 and to_integer(model) is None
        is_text = model is not None and isinstance(usual, str) and not is_word
        first = self._text(may_be_blank=is_text)
        if first is None:
            raise JudgeLeft("the judge's output ended before a reply")
        if first == problem.refusal and str(usual) != first:
            raise JudgeLeft(f"the judge refused the query with {first}")
        if problem.defines("read_reply"):
            problem.read_reply(query, line := Line(first, self._text, lambda words: words))
            return line.text
        if is_text:
            return "\n".join([first, *(self._text(True) or "" for _ in range(str(usual).count("\n")))])
        number = to_integer(first)
        return number if number is not None and str(number) == first else first

    def hear_verdict(self) -> None:
        """After an answer, where the judge replies to it."""
        right = self._problem.answer_replies[0]
        if right is not None and (text := self._text()) != right:
            raise JudgeLeft("the judge refused the answer" + (f" with {quoted(text)}" if text else ""))

    def _read_opening(self) -> tuple[Problem, int]:
        problem, before = self._problem.unbound, self._lines_read
        n = self._n or problem.min_n
        says_something = bool(problem.typical(n).opening(n))
        is_known = problem.min_n == problem.max_n or problem.n_is_hidden or problem.cases_share_n
        if not (says_something or is_known or self._n):
            raise QueryscopeError(f"the judge of {problem.name} does not say N, so give it with --n")
        line = self._line("N" if not is_known else "the opening") if says_something else Line("")
        if (read := problem.read_opening(line)) is not None:
            n, public = read
        else:
            if says_something and (not is_known or (problem.says_n and line.peek() == str(n))):
                n = line.integer()
            check_size(problem, n, unlimited=True)
            public = line.integers(len(problem.typical(n).public)) if problem.has_public else ()
            while (
                self._lines_read - before < len(problem.typical(n).opening(n).splitlines())
                and self._text(True) is not None
            ):
                pass
        check_size(problem, n, unlimited=True)
        return problem.with_public(public), n

    def _line(self, what: str) -> Line:
        text = self._text()
        if text is None:
            raise QueryscopeError(f"expected {what} on stdin, but it has ended")
        if (
            what != "the opening"
            and not self._problem.defines("read_opening")
            and to_integer(text.split()[0]) is None
        ):
            raise QueryscopeError(f"expected {what} on the first line of stdin, not {quoted(text)}")
        return Line(text, lambda: self._text(True), lambda words: words)

    def _text(self, may_be_blank: bool = False) -> str | None:
        while (text := self._next_line()) is not None and not (may_be_blank or text.strip()):
            pass
        self._lines_read += 1
        return text and text.strip()
