"""Reading a command: its words, and the file that the first one names."""

import io
import os
import re
import shlex
import shutil
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.sources import is_file
from engine.programs.system import BACKSLASH_ESCAPES, EXECUTABLE_SUFFIX, why_not_runnable


def split_command(text: str) -> list[str]:
    """Splits a typed line as a shell would, except that the path of an existing file needs no quotes."""
    words = []
    while text := text.strip():
        word, text = _leading_file(text) or _leading_word(text)
        words.append(word)
    return words


def find_executable(word: str) -> Path | None:
    """On the search path, or else in the current folder. Links are kept: a venv's Python is one."""
    found = shutil.which(word) or next(filter(is_file, (word + EXECUTABLE_SUFFIX, word)), None)
    if found is None:
        return None
    if reason := why_not_runnable(Path(found)):
        raise QueryscopeError(f"cannot run {word}: {reason}")
    return Path(found).absolute()


def _leading_file(text: str) -> tuple[str, str] | None:
    for word in reversed(list(re.finditer(r"\S+", text))):
        if is_file(path := os.path.expanduser(text[: word.end()])):  # noqa: PTH111
            return path, text[word.end() :]
    return None


def _leading_word(text: str) -> tuple[str, str]:
    rest = io.StringIO(text)
    lexer = shlex.shlex(rest, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", "\\" if BACKSLASH_ESCAPES else ""
    try:
        word = lexer.get_token() or ""
    except ValueError as error:
        raise QueryscopeError(f"cannot read the command: {str(error).lower()}") from None
    return (os.path.expanduser(word) if text[0] == "~" else word), rest.read()  # noqa: PTH111
