"""A secret as people type or save it."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import digits
from typing import NamedTuple

from engine.case import Case, size_shown_by
from engine.disk import read_bytes
from engine.errors import PluginError, QueryscopeError
from engine.line import to_integer
from engine.problem import Problem
from engine.shapes import Graph, Grid, Shape, SparseGrid, Tree
from engine.wording import clipped, counted, quoted

MAX_MEGABYTES = 2

_PUNCTUATION = r"\s;|\[\](){}\"'`“”‘’\ufeff\u200b"
_WORD = re.compile(f"[^,{_PUNCTUATION}]+")
_WORD_WITH_COMMAS = re.compile(f"[^{_PUNCTUATION}]+")
_THOUSANDS = re.compile("[0-9]{1,3}(,[0-9]{3})+")
_COMMENT = re.compile(r"#+\s")
_MISSING_VALUE = re.compile("nan|inf(inity)?|n/?a|null|none", re.IGNORECASE)
_SPREADSHEET_ZEROS = re.compile(r"\.00?$")
_EDGE_DASH = re.compile(r"(?<=[0-9]) ?(--|->|[-–—]) ?(?=[0-9])")


class _Line(NamedTuple):
    number: int
    text: str


def read_secret_file(path: Path) -> str:
    try:
        return read_bytes(path, MAX_MEGABYTES).decode()
    except UnicodeDecodeError:
        raise QueryscopeError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def case_from_text(
    problem: Problem,
    text: str,
    seed: int,
    n: int | None = None,
    *,
    unlimited: bool = False,
    public: Sequence[int] | None = None,
    usual_n: int | None = None,
) -> Case:
    """The text may start as a contest's input does, with a line of N and the public input.

    `usual_n` is for a text that does not show N.
    """
    if len(text) > MAX_MEGABYTES * 2**20:
        raise QueryscopeError(f"a secret may be at most {MAX_MEGABYTES} MB of text")
    lines = _lines(text, problem.secret_shape.letters)
    if not lines:
        raise QueryscopeError("the secret is empty")
    if head := _head(problem, lines):
        if n not in (None, head[0]):
            raise QueryscopeError(f"the secret's first line says N = {head[0]}, not {n}")
        n, lines = head[0], lines[1:]
        public = head[1:] if problem.has_public and len(head) > 1 and public is None else public
    shown, values = _secret_in(problem, lines)
    if n is None and (n := shown) is None and size_shown_by(problem, tuple(values)) is None:
        n = usual_n
    return Case.given(problem, values, seed, n, unlimited=unlimited, public=public)


def read_numbers(text: str, where: str) -> list[int]:
    return [_number(word, where) for word in _WORD.findall(text)]


def _head(problem: Problem, lines: list[_Line]) -> list[int] | None:
    """The numbers of the first line, where it states N and is not part of the secret."""
    words = _WORD.findall(lines[0].text)
    head = [number for number in map(to_integer, words) if number is not None]
    if not head or len(head) < len(words):
        return None
    if len(lines) == 1:  # `N` or `N 0` alone is a graph with no edges
        is_head = isinstance(problem.secret_shape, Graph) and head[1:] in ([], [0])
    elif len(head) > 1:
        is_head = _may_follow_n(problem, head, len(lines) - 1) and (
            _is_secret(problem, lines[1:], head) or not _is_secret(problem, lines, None)
        )
    elif letters := problem.secret_shape.letters:  # which may be digits
        is_head = bool(words[0].strip(letters)) or _is_secret(problem, lines[1:], head)
    else:
        is_head = _is_n_above(problem, head[0], lines[1:])
    return head if is_head else None


def _may_follow_n(problem: Problem, head: list[int], later_lines: int) -> bool:
    """Only a count of edges, a grid's other side or the public input may."""
    shape, n = problem.secret_shape, head[0]
    if isinstance(shape, Graph) and not isinstance(shape, Tree) and head[1:] == [later_lines]:
        return True
    if not _is_size(problem, n):
        return False
    is_sides = isinstance(shape, Grid | SparseGrid) and tuple(head) == shape.sides(n)
    return is_sides or (problem.has_public and len(head[1:]) == len(problem.typical(n).public))


def _is_n_above(problem: Problem, first: int, rest: list[_Line]) -> bool:
    """Whether a number on a line of its own is N, and not the top of a column of values."""
    count = sum(len(_WORD.findall(line.text)) for line in rest)
    fits = _is_size(problem, first) and (
        problem.secret_length(first) == count or problem.length_varies(first)
    )
    if len(_WORD.findall(rest[0].text)) == 1:
        return fits and len(rest) == 1
    if not (fits or isinstance(problem.secret_shape, Graph)):
        what = counted(count, "value")
        raise QueryscopeError(f"the secret's first line says N = {first}, but what follows is {what}")
    return True


def _is_size(problem: Problem, n: int) -> bool:
    return problem.min_n <= n <= problem.largest_n(unlimited=True)


def _is_secret(problem: Problem, lines: list[_Line], head: list[int] | None) -> bool:
    public = head[1:] if head and head[1:] and problem.has_public else None
    try:
        shown, values = _secret_in(problem, lines)
        Case.given(problem, values, n=head[0] if head else shown, unlimited=True, public=public)
    except PluginError:
        raise
    except QueryscopeError:
        return False
    return True


def _secret_in(problem: Problem, lines: list[_Line]) -> tuple[int | None, list[int]]:
    """N, if the layout shows it, and the values."""
    shape = problem.secret_shape
    if shape.letters and not _lists_squares(shape, lines):
        rows = [_letters(line, shape.letters) for line in lines]
        if isinstance(shape, Grid | SparseGrid):
            _refuse_uneven(lines, rows)
        return shape.from_letters(rows)
    if isinstance(shape, Graph):
        lines = [_Line(number, _EDGE_DASH.sub(" ", text)) for number, text in lines]
    elif not isinstance(shape, SparseGrid):  # in these two, commas part the numbers of a pair
        _refuse_thousands("\n".join(line.text for line in lines))
    return None, [
        value for number, text in lines for value in read_numbers(text, f"on line {number} of the secret")
    ]


def _lists_squares(shape: Shape, lines: list[_Line]) -> bool:
    """Whether a sparse grid is given as rows and columns, and not as a picture."""
    signs = set(shape.letters) - set(digits)
    return isinstance(shape, SparseGrid) and all(
        signs.isdisjoint(line.text) and len(_WORD.findall(line.text)) % 2 == 0 for line in lines
    )


def _refuse_uneven(lines: list[_Line], rows: list[list[int]]) -> None:
    for line, row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            length = counted(len(row), "letter")
            raise QueryscopeError(
                f"line {line.number} of the secret has {length}, and the first {len(rows[0]):,}"
            )


def _letters(line: _Line, letters: str) -> list[int]:
    values = {letter.swapcase(): value for value, letter in enumerate(letters)}
    values |= {letter: value for value, letter in enumerate(letters)}
    chars = [char for char in line.text if char in values or _WORD.match(char)]
    if strange := next((char for char in chars if char not in values), None):
        raise QueryscopeError(
            f"{quoted(strange)} on line {line.number} of the secret is not one of {clipped(letters)}"
        )
    return [values[char] for char in chars]


def _lines(text: str, letters: str) -> list[_Line]:
    """Without blank lines, comments and titles."""
    lines = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = raw.lstrip("\ufeff").strip()
        line = line if "!" in letters else line.removeprefix("!")
        is_letters = bool(letters and line) and set("".join(line.split())) <= set(letters)
        if is_letters or (_WORD.search(line) and not _COMMENT.match(line)):
            lines.append((_Line(number, line), is_letters))
    is_text = bool(letters) and not any(is_letters for _, is_letters in lines)
    titles = next(
        (k for k, (line, is_letters) in enumerate(lines) if is_letters or not _is_title(line.text)), 0
    )
    return [line for line, _ in lines[0 if is_text else titles :]]


def _is_title(line: str) -> bool:
    """Not a line that may be a spoilt value, since passing over that would shorten the secret unnoticed."""
    words = _WORD.findall(line)
    is_value = any(to_integer(word) is not None or _MISSING_VALUE.fullmatch(word) for word in words)
    return words[0][0].isalpha() and not is_value


def _refuse_thousands(text: str) -> None:
    words = [word.strip(",") for word in _WORD_WITH_COMMAS.findall(text) if word.strip(",")]
    grouped = [word for word in words if "," in word]
    if len(words) > 1 and grouped and all(map(_THOUSANDS.fullmatch, grouped)):
        raise QueryscopeError(
            f"{quoted(grouped[0])} in the secret may be one number or several; leave out thousands separators"
        )


def _number(word: str, where: str) -> int:
    value = to_integer(_SPREADSHEET_ZEROS.sub("", word))
    if value is None:
        raise QueryscopeError(f"{quoted(word)} {where} is not a whole number")
    return value
