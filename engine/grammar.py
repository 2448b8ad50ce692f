"""Reading a player's move: whether it is a query or the answer, and what it says."""

from typing import Any, NamedTuple

from engine.errors import Fault
from engine.line import Line, NextLine
from engine.problem import Problem
from engine.wording import quoted


class Move(NamedTuple):
    """A move that has been read and found legal."""

    is_answer: bool
    value: Any
    warnings: list[str]


def after_marker(text: str, marker: str) -> str | None:
    """What follows the marker, if the line starts with it. A marker that is a word must stand alone."""
    if not text.startswith(marker):
        return None
    rest = text[len(marker) :]
    return None if marker[-1:].isalnum() and rest[:1].strip() else rest


def answer_in(problem: Problem, text: str, asked: int) -> str | None:
    """The answer's words, if the line starts an answer after `asked` queries."""
    if problem.winning_reply is not None:
        return None
    if problem.answer_marker:
        return after_marker(text, problem.answer_marker)
    is_query = after_marker(text, problem.query_marker) is not None and not problem.is_answer(
        Line(text), asked
    )
    return None if is_query else text


def query_in(problem: Problem, text: str) -> str:
    arguments = after_marker(text, problem.query_marker)
    if arguments is None:
        markers = [problem.query_marker, *[problem.answer_marker] * (problem.winning_reply is None)]
        raise Fault(f"a line must start with {' or '.join(markers)}, not {quoted(text)}")
    return arguments


def read_query(problem: Problem, n: int, text: str, arguments: str, more: NextLine | None) -> Move:
    line = _line(Line(arguments.lstrip(), more), text, arguments)
    query = problem.read_query(n, line)
    line.end()
    if problem.supplied_paths.keeps_words:
        problem.supplied_paths.last_read = query, line.text
    return Move(False, query, line.warnings)


def read_answer(problem: Problem, n: int, text: str, arguments: str, more: NextLine | None) -> Move:
    """It may be broken over lines anywhere, as the token readers of real judges allow."""

    def wanted(words: int) -> int:
        usual = len(problem.some_answer(n))
        return usual if words < usual and not problem.answers_vary(n) else words

    line = _line(Line(arguments.lstrip(), more, wanted), text, arguments)
    answer = tuple(problem.read_answer(n, line))
    line.end()
    return Move(True, answer, line.warnings)


def _line(line: Line, text: str, arguments: str) -> Line:
    if arguments[:1].strip() and arguments != text:
        line.warn(f"no space follows the {text[0]}")
    return line
