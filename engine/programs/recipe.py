"""One source file with its language: the files that go into it, and the commands that build and run it."""

import os
import re
import sys
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from engine.errors import QueryscopeError
from engine.programs import compilers
from engine.programs.cache import cached_build
from engine.programs.compilers import BuildError, Compiled, run_compiler
from engine.programs.java import copies_for_javac, java_classes
from engine.programs.languages import Language, fill, settings_path
from engine.programs.precompiled import PrecompiledHeader, header_for
from engine.programs.sources import digest, is_file, local_files, refuse_utf16, stamp
from engine.programs.system import EXECUTABLE_SUFFIX

C_SUFFIXES = (".c", ".cpp", ".cc", ".cxx", ".c++")
INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
BUILD_ATTEMPTS = 5

_MISSING_HEADER = re.compile(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)")
_BAD_PRECOMPILED = re.compile(r"\bPCH\b|precompiled header|\.gch|internal compiler error")


class _SavedMeanwhile(Exception):
    pass


class Recipe:
    def __init__(
        self,
        sources: Sequence[Path],
        language: Language,
        include: Sequence[Path] = (),
        *,
        debug: bool = False,
    ) -> None:
        """The first source is the main one."""
        self.source = sources[0]
        self._sources = list(sources)
        self._language = language
        self._is_java = self.source.suffix.lower() == ".java"
        takes_include = self.source.suffix.lower() in C_SUFFIXES
        self._include = [*(include if takes_include else ()), *language.include_folders]
        self.is_debug = debug and bool(language.build and language.debug)

    @cached_property
    def files(self) -> list[Path]:
        """The sources, then the local files that they use."""
        used = (file for source in self._sources for file in local_files(source, self._header_folders))
        return list(dict.fromkeys([*self._sources, *used]))

    @property
    def sanitisers(self) -> list[str]:
        """The flags that ask for them."""
        return [flag for flag in self._language.debug if self.is_debug and flag.startswith("-fsanitize")]

    @cached_property
    def is_sanitised(self) -> bool:
        return bool(self.sanitisers) and compilers.has_sanitisers(self._compiler, self.sanitisers)

    @property
    def fingerprint(self) -> str:
        return digest(self._words + self._language.run, self.files)

    def command(self) -> tuple[str, ...]:
        """What runs it, once it is built."""
        for source in self._sources:
            refuse_utf16(source)
        built = self._built() if self._language.build else Path()
        runner, *rest = fill(self._language.run, self._values(built, [self.source]))
        return str(self._tool(runner)), *rest

    def _built(self) -> Path:
        # A build holds the paths of its sources, for tracebacks and debuggers.
        paths = map(str, [*self._sources, *self._header_folders])
        words = [*self._words, compilers.identity(self._compiler), *paths]

        def build(folder: Path) -> None:
            self._build(folder)
            if [stamp(file) for file in self.files] != stamps:  # or it would be kept as the older text's
                raise _SavedMeanwhile

        for _ in range(BUILD_ATTEMPTS):
            stamps = [stamp(file) for file in self.files]
            try:
                return cached_build(digest(words, self.files), build)
            except _SavedMeanwhile:
                del self.files
        raise QueryscopeError(f"{self.source.name} kept changing while it was being built")

    @cached_property
    def _compiler(self) -> Path:
        return self._tool(fill(self._language.build[:1], self._values(Path(), self._sources))[0])

    @cached_property
    def _words(self) -> tuple[str, ...]:
        """The build command, before it is filled in."""
        build, debug = self._language.build, self._language.debug
        if self.is_sanitised:
            return *build, *debug, *compilers.SANITISER_FLAGS
        return *build, *(flag for flag in debug if self.is_debug and "sanitize" not in flag)

    @cached_property
    def _header_folders(self) -> list[Path]:
        """Where the compiler looks before it looks in the system's."""
        words = [word.replace("{folder}", str(self.source.parent)) for word in self._language.build]
        named = [word[2:] or after for word, after in pairwise([*words, ""]) if word.startswith("-I")]
        for variable in INCLUDE_VARIABLES:
            named += filter(None, os.environ.get(variable, "").split(os.pathsep))
        return [*map(Path, named), *self._include]

    def _values(self, built: Path, sources: list[Path]) -> dict[str, object]:
        return {
            "source": sources,
            "folder": self.source.parent,
            "output": built / f"program{EXECUTABLE_SUFFIX}",
            "build": built,
            "class": java_classes(self.source).main if self._is_java else self.source.stem,
            "python": sys.executable,
            "system": compilers.SYSTEM_FLAGS.get(sys.platform, []),
            "standard": [],
        }

    def _tool(self, word: str) -> Path:
        if tool := compilers.find_tool(word):
            return tool
        raise QueryscopeError(
            f"{self.source.name} needs {word}, which was not found: "
            f"install {self._language.install or 'it'}, or name another in {settings_path()}"
        )

    def _build(self, folder: Path) -> None:
        for include in self._language.include_folders:
            if not os.path.isdir(include):  # noqa: PTH112
                raise QueryscopeError(
                    f"a mistake in {settings_path()}: there is no folder {include} to include"
                )
        copies = copies_for_javac(self.files, folder.parent) if self._is_java else {}
        sources = [copies.get(file, file) for file in self.files if file in copies or file in self._sources]
        values = self._values(folder, sources)
        if any("{standard}" in word for word in self._words):
            values["standard"] = compilers.newest_standard(self._compiler)
        failure, said = self._compile(values)
        if failure:
            for original, copy in copies.items():
                said = said.replace(str(copy), str(original))
            said = said.replace(f"{self.source.parent}{os.sep}", "")
            why = f"{self._compiler.name} {failure}{_advice(said)}"
            raise BuildError(f"{self.source.name} did not build: {why}\n{said}".rstrip())
        needs_output = any("{output}" in word for word in self._language.run)
        if not (is_file(str(values["output"])) if needs_output else any(folder.iterdir())):
            raise BuildError(
                f"{self._compiler.name} left nothing to run for {self.source.name}: "
                f"the build command in {settings_path()} must write to {{output}} or into {{build}}"
            )

    def _compile(self, values: dict[str, object]) -> Compiled:
        command = [
            str(self._compiler),
            *fill(self._words[1:], values),
            *(f"-I{each}" for each in self._include),
        ]
        header = self._precompiled_header(values)
        if header is None:
            return run_compiler(command)
        faster = header.flags_to_use(self._header_folders)
        compiled = run_compiler(command + faster)
        if faster and compiled.failure and _BAD_PRECOMPILED.search(compiled.said):
            header.discard()
            compiled = run_compiler(command)
        header.make_in_background()  # only now, so that it takes no core from this build
        return compiled

    def _precompiled_header(self, values: dict[str, object]) -> PrecompiledHeader | None:
        if self.source.suffix.lower() not in C_SUFFIXES[1:] or len(self._sources) > 1:
            return None
        flags = [
            word
            for before, word in pairwise(self._words)
            if word not in ("-o", "{source}") and before not in ("-o", "-I") and not word.startswith("-I")
        ]
        return header_for(self._compiler, fill(flags, values), self.source)


def _advice(said: str) -> str:
    """A clause on a header that the compiler could not find."""
    missing = _MISSING_HEADER.search(said)
    if missing is None:
        return ""
    header, setting = missing[1], f"to `include` in {settings_path()}"
    if header.startswith(("bits/", "ext/")):
        return (
            f"; {header} comes only with GCC: install it (on macOS, `brew install gcc`), "
            "or include the standard headers one by one"
        )
    if header.startswith("atcoder/"):
        return f"; {header} is in the AtCoder Library: download ac-library, and add its folder {setting}"
    return f"; if {header} is in a folder of yours, add that folder {setting}"
