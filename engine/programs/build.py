"""Turns what the user gave, a command or a source file, into a program that is ready to run."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.command import find_executable, split_command
from engine.programs.compilers import BuildError
from engine.programs.java import leaves_heap_open
from engine.programs.languages import default_suffixes, language_of
from engine.programs.program import Program
from engine.programs.recipe import Recipe
from engine.programs.sources import digest, is_file, local_files

__all__ = [
    "SOURCE_SUFFIXES",
    "BuildError",
    "can_sanitise",
    "files_of",
    "files_to_watch",
    "prepare",
    "split_command",
]

SOURCE_SUFFIXES = default_suffixes()


def prepare(
    words: Sequence[str],
    *,
    debug: bool = False,
    more_sources: Sequence[Path] = (),
    include: Sequence[Path] = (),
) -> Program:
    """`words` are a command or a source file, and then its arguments.

    The rest is for a source: a debug build, further files to compile with it, and folders of C or C++ headers.
    """
    if not words or not words[0]:
        raise QueryscopeError("no program was given: name a source file or a command")
    if any("\0" in word for word in words):
        raise QueryscopeError("a command cannot hold a NUL character")
    first, *arguments = words
    if recipe := _recipe(first, debug, more_sources, include):
        command, identity, sources = recipe.command(), recipe.fingerprint, recipe.files
    else:
        (command, identity), sources = _from_command(first), []
    named = _named_files(arguments)
    return Program(
        command=(*command, *arguments),
        folder=str(Path.cwd()),
        fingerprint=digest([identity, *arguments], named),
        sources=(*sources, *(file for file in named if file.suffix.lower() in SOURCE_SUFFIXES)),
        is_debug=bool(recipe and recipe.is_debug),
        is_sanitised=bool(recipe and recipe.is_sanitised),
        warning=_lack_of_checks(recipe) if debug else "",
        is_judged_by_heap=bool(recipe) and leaves_heap_open(command),
    )


def can_sanitise(words: Sequence[str]) -> bool:
    """Whether a debug build of this program would find its bad accesses. It builds nothing of the user's."""
    recipe = _recipe(words[0], debug=True)
    return bool(recipe and recipe.is_sanitised)


def files_of(words: Sequence[str]) -> list[Path]:
    """The files that make this program, whether or not it builds. Its main source is the first of its sources."""
    if recipe := _recipe(words[0]):
        return recipe.files + _named_files(words[1:])
    return _named_files(words[1:]) + [Path(word).absolute() for word in words[:1] if is_file(word)]


def files_to_watch(words: Sequence[str]) -> list[Path]:
    """Without the other files that its arguments name: it may write to those, and so would rerun for ever."""
    recipe = _recipe(words[0])
    named = _named_files([word for word in words[1:] if language_of(Path(word))])
    if sources := (recipe.files if recipe else []) + named:
        return sources
    is_installed = shutil.which(Path(words[0]).name)  # as in `java -jar a.jar`, where the file is the program
    return files_of(words if is_installed else words[:1])[:1]


def _recipe(
    word: str, debug: bool = False, more_sources: Sequence[Path] = (), include: Sequence[Path] = ()
) -> Recipe | None:
    language = language_of(Path(word))
    if language is None:
        return None
    if not is_file(word):
        raise QueryscopeError(f"cannot run {word}: there is no such file")
    sources = [file.absolute() for file in (Path(word), *more_sources)]
    return Recipe(sources, language, [folder.absolute() for folder in include], debug=debug)


def _lack_of_checks(recipe: Recipe | None) -> str:
    if not (recipe and recipe.is_debug):
        return "it has no debug build, so it ran as usual"
    if recipe.sanitisers and not recipe.is_sanitised:
        return "the compiler has no sanitisers, so the debug build checks only containers, and names no line"
    return ""


def _named_files(arguments: Sequence[str]) -> list[Path]:
    files = [Path(word).absolute() for word in arguments if is_file(word)]
    return [
        used
        for file in files
        for used in (local_files(file) if file.suffix.lower() in SOURCE_SUFFIXES else [file])
    ]


def _from_command(word: str) -> tuple[tuple[str, ...], str]:
    executable = find_executable(word)
    if executable is None:
        reason = "it is a folder" if os.path.isdir(word) else "there is no such file or command"  # noqa: PTH112
        raise QueryscopeError(f"cannot run {word}: {reason}")
    readable = [executable] if os.access(executable, os.R_OK) else []
    return (str(executable),), digest([executable.name], readable)
