"""A secret as people type or save it."""

import re
from pathlib import Path

from engine.case import Case
from engine.disk import read_bytes
from engine.errors import QueryscopeError
from engine.line import to_integer
from engine.problem import Problem
from engine.wording import counted, quoted

MAX_MEGABYTES = 2

_PUNCTUATION = r"\s;|\[\](){}\"'`“”‘’\ufeff\u200b"
_WORD = re.compile(f"[^,{_PUNCTUATION}]+")
_WORD_WITH_COMMAS = re.compile(f"[^{_PUNCTUATION}]+")
_THOUSANDS = re.compile("[0-9]{1,3}(,[0-9]{3})+")
_COMMENT = re.compile(r"#+\s")
_MISSING_VALUE = re.compile("nan|inf(inity)?|n/?a|null|none", re.IGNORECASE)
_SPREADSHEET_ZEROS = re.compile(r"\.00?$")


def read_secret_file(path: Path) -> str:
    try:
        return read_bytes(path, MAX_MEGABYTES).decode()
    except UnicodeDecodeError:
        raise QueryscopeError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def case_from_text(
    problem: Problem, text: str, seed: int, n: int | None = None, *, unlimited: bool = False
) -> Case:
    if len(text) > MAX_MEGABYTES * 2**20:
        raise QueryscopeError(f"a secret may be at most {MAX_MEGABYTES} MB of text")
    rows = _rows(text)
    if not rows:
        raise QueryscopeError("the secret is empty")
    values = [value for row in rows for value in row]
    if len(rows) > 1 and len(rows[0]) == 1:
        stated, *rest = values
        fits = problem.min_n <= stated <= problem.largest_n(True) and problem.secret_length(stated) == len(
            rest
        )
        if fits and (len(rows) == 2 or len(rows[1]) > 1):
            if n not in (None, stated):
                raise QueryscopeError(f"the secret's first line says N = {stated}, not {n}")
            n, values = stated, rest
        elif len(rows[1]) > 1:
            raise QueryscopeError(
                f"the secret's first line says N = {stated}, but what follows is {counted(len(rest), 'value')}"
            )
    return Case.given(problem, values, seed, n, unlimited=unlimited)


def _rows(text: str) -> list[list[int]]:
    lines = [
        (number, line.lstrip("\ufeff").lstrip().removeprefix("!"))
        for number, line in enumerate(text.splitlines(), 1)
    ]
    lines = [(number, line) for number, line in lines if _WORD.search(line) and not _COMMENT.match(line)]
    titles = next((index for index, (_, line) in enumerate(lines) if not _is_title(line)), 0)
    lines = lines[titles:]
    _refuse_thousands("\n".join(line for _, line in lines))
    return [[_number(word, number) for word in _WORD.findall(line)] for number, line in lines]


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


def _number(word: str, line: int) -> int:
    value = to_integer(_SPREADSHEET_ZEROS.sub("", word))
    if value is None:
        raise QueryscopeError(f"{quoted(word)} on line {line} of the secret is not a whole number")
    return value
