"""Finds where a text, such as a traceback or a compiler's error, names a line of the user's own files."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.errors import QueryscopeError
from engine.programs.java import java_classes
from engine.programs.sources import showable


class SourceLine(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{showable(self.file.name)}:{self.line}"


class Mention(NamedTuple):
    start: int
    end: int
    place: SourceLine


class Places:
    def __init__(self, sources: Sequence[Path]) -> None:
        """The first source is the main one."""
        self._files = {
            spelling: file for file in reversed(sources) for spelling in _spellings(file, sources[0].parent)
        }
        names = "|".join(map(re.escape, sorted(self._files, key=len, reverse=True))) or "(?!)"
        # After a slash, the name is that of another file: the library's random.py, and not the user's.
        self._mention = re.compile(rf'(?<![\w./\\-])({names})(?::|"?, line )(\d{{1,9}})')

    def mentions(self, text: str) -> list[Mention]:
        return [
            Mention(*match.span(), SourceLine(self._files[match[1]], int(match[2])))
            for match in self._mention.finditer(text)
        ]


def _spellings(file: Path, folder: Path) -> Iterator[str]:
    names = [file.name, str(file), str(file.resolve()), file.as_posix(), file.as_uri()]
    for start in folder, Path.cwd():
        with suppress(ValueError):  # it is on another drive
            names += [relative := os.path.relpath(file, start), f".{os.sep}{relative}"]
    if file.suffix.lower() == ".java":
        with suppress(QueryscopeError):
            names.append(f"{java_classes(file).public}.java")  # the copy that was compiled
    for name in names:
        yield showable(name)
        yield os.fsencode(name).decode(errors="replace")
        yield name.encode(errors="backslashreplace").decode()
