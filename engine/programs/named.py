"""Several programs at once: those that files and folders hold, each under a short name of its own."""

import os
import shlex
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.languages import language_of
from engine.programs.sources import is_file, showable

MAX_PROGRAMS = 90

Words = tuple[str, ...]  # for `prepare`


def find_programs(paths: Iterable[Path], skip: Collection[Path] = ()) -> list[Words]:
    """A file is a program. A folder holds one in each source file at any depth, but for those in `skip`."""
    skipped = {path.resolve() for path in skip}
    found: dict[Path, Words] = {}
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            sources = (file for file in _sources_in(path) if file.resolve() not in skipped)
            if not (files := list(islice(sources, MAX_PROGRAMS + 1))):
                raise QueryscopeError(f"the folder {path} holds no source file")
        elif is_file(path):
            files = [path]
        else:
            raise QueryscopeError(f"there is no file or folder {path}")
        for file in files:
            found.setdefault(file.resolve(), (str(file.absolute()),))
        if len(found) > MAX_PROGRAMS:
            raise QueryscopeError(
                f"with {path} there are more than {MAX_PROGRAMS} programs, which is the most"
            )
    return list(found.values())


def name_programs(programs: Iterable[Sequence[str]], taken: Collection[str] = ()) -> dict[str, Words]:
    """Each by its file's name, with as many of its folders as tell it from the others and from `taken`."""
    depths = dict.fromkeys(map(tuple, programs), 1)
    while True:
        names = {words: _name(words, depth) for words, depth in depths.items()}
        uses = Counter([*names.values(), *taken])
        alike = [
            words
            for words, name in names.items()
            if uses[name] > 1 and _name(words, depths[words] + 1) != name
        ]
        if not alike:
            break
        for words in alike:
            depths[words] += 1
    named: dict[str, Words] = {}
    for words, name in names.items():
        while name in named or name in taken:
            name += " (program)"
        named[name] = words
    return named


def _sources_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        for name in sorted(names):
            file = Path(parent, name)
            if not name.startswith((".", "__")) and is_file(file) and language_of(file):
                yield file


def _name(words: Words, depth: int) -> str:
    short = [Path(*Path(word).parts[-depth:]).as_posix() if is_file(word) else word for word in words]
    return showable(short[0] if len(short) == 1 else shlex.join(short))
