"""Turns what the user gave, a command or a source file, into a program that is ready to run."""

import os
import shutil
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs.cache import cached_build
from engine.programs.command import find_executable, split_command
from engine.programs.languages import Language, default_languages, fill, languages, settings_path
from engine.programs.messages import ending
from engine.programs.program import Program
from engine.programs.sources import digest, is_file, java_classes, local_files
from engine.programs.system import EXECUTABLE_SUFFIX, Launch, launch

__all__ = ["SOURCE_SUFFIXES", "BuildError", "prepare", "split_command"]

SOURCE_SUFFIXES = tuple(default_languages())
BUILD_SECONDS = 120.0
BUILD_BYTES = 4 * 2**30
MAX_ERROR_BYTES = 8000
MAX_ERROR_LINES = 60


class BuildError(QueryscopeError):
    """The compiler refused the source. The message holds the start of what it said."""


def prepare(words: Sequence[str]) -> Program:
    """`words` are a command or a source file, and then its arguments."""
    if not words or not words[0]:
        raise QueryscopeError("no program was given: name a source file or a command")
    if any("\0" in word for word in words):
        raise QueryscopeError("a command cannot hold a NUL character")
    first, *arguments = words
    if language := languages().get(Path(first).suffix.lower()):
        command, identity = _from_source(first, language)
    else:
        command, identity = _from_command(first)
    named = [file for word in arguments if is_file(word) for file in _files_behind(Path(word))]
    return Program((*command, *arguments), str(Path.cwd()), digest([identity, *arguments], named))


def _files_behind(file: Path) -> list[Path]:
    return local_files(file) if file.suffix.lower() in SOURCE_SUFFIXES else [file]


def _from_command(word: str) -> tuple[tuple[str, ...], str]:
    executable = find_executable(word)
    if executable is None:
        reason = "it is a folder" if os.path.isdir(word) else "there is no such file or command"  # noqa: PTH112
        raise QueryscopeError(f"cannot run {word}: {reason}")
    readable = [executable] if os.access(executable, os.R_OK) else []
    return (str(executable),), digest([executable.name], readable)


def _from_source(word: str, language: Language) -> tuple[tuple[str, ...], str]:
    """The command that runs it, and a digest of all that went into it."""
    if not is_file(word):
        raise QueryscopeError(f"cannot run {word}: there is no such file")
    source = Path(word).absolute()
    files = local_files(source, fill(language.build, _values(source, Path())))
    built = Path()
    if language.build:
        compiler = _tool(fill(language.build, _values(source, built))[0], source)
        version = str(compiler.stat().st_mtime_ns)
        key = digest([*language.build, str(compiler), version, source.name], files)
        built = cached_build(key, lambda folder: _build(compiler, language, source, folder))
    runner, *rest = fill(language.run, _values(source, built))
    return (str(_tool(runner, source)), *rest), digest(language.build + language.run, files)


def _values(source: Path, built: Path) -> dict[str, object]:
    return {
        "source": source,
        "folder": source.parent,
        "output": built / f"program{EXECUTABLE_SUFFIX}",
        "build": built,
        "class": java_classes(source).main if source.suffix.lower() == ".java" else source.stem,
        "python": sys.executable,
    }


def _tool(word: str, source: Path) -> Path:
    if tool := find_executable(word):
        return tool
    raise QueryscopeError(
        f"{source.name} needs {word}, which was not found: install it, or name another in {settings_path()}"
    )


def _build(compiler: Path, language: Language, source: Path, folder: Path) -> None:
    values = _values(source, folder)
    if source.suffix.lower() == ".java" and (public := java_classes(source).public) != source.stem:
        # Judges ask for `public class Main` whatever the file is called, and javac wants them to agree.
        values["source"] = shutil.copyfile(source, folder.parent / f"{public}.java")
    failure, said = _run_compiler((str(compiler), *fill(language.build, values)[1:]))
    if failure:
        said = said.replace(str(values["source"]), str(source)).replace(f"{source.parent}{os.sep}", "")
        raise BuildError(f"{source.name} did not build: {compiler.name} {failure}\n{said}".rstrip())
    needs_output = any("{output}" in word for word in language.run)
    if not (is_file(str(values["output"])) if needs_output else any(folder.iterdir())):
        raise BuildError(
            f"{compiler.name} left nothing to run for {source.name}: "
            f"the build command in {settings_path()} must write to {{output}} or into {{build}}"
        )


def _run_compiler(command: tuple[str, ...]) -> tuple[str | None, str]:
    """How it failed, if it did, and the start of what it said: the first error is the one to fix."""
    said = bytearray()

    def keep(text: bytes) -> None:
        said.extend(text[: MAX_ERROR_BYTES + 1 - len(said)])

    deadline = time.monotonic() + BUILD_SECONDS
    with closing(
        launch(Launch(command, str(Path.cwd()), os.environ, BUILD_SECONDS, BUILD_BYTES, keep))
    ) as child:
        child.close_input()
        while child.exit is None and time.monotonic() < deadline:
            keep(child.exchange(b"", 0.1))
        status = None if child.exit is None else child.exit.status
    lines = said[:MAX_ERROR_BYTES].decode(errors="replace").splitlines()
    if len(said) > MAX_ERROR_BYTES or len(lines) > MAX_ERROR_LINES:
        lines[MAX_ERROR_LINES:] = ["… and more"]
    if status is None:
        return f"was stopped after {BUILD_SECONDS:g} s", "\n".join(lines)
    return (ending(status) if status else None), "\n".join(lines)
