"""`bits/stdc++.h`, compiled once for each compiler and set of flags. Reading it is most of a usual build.

It is used only where it cannot change what a program means: the include is the first thing in the source, no
header of the user's would have been read in place of one in it, and none of those has changed since.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine.programs.cache import builds_folder, cached_build, claim, finished_build, release
from engine.programs.compilers import BuildError, identity, run_compiler
from engine.programs.sources import digest, is_file, source_text
from engine.programs.system import start_detached

HEADER = "bits/stdc++.h"
READ_FILES = "read.json"  # the time of each header that went into it; empty if the compiler is not GCC

_COMMENTS = re.compile(r"(?:\s|//[^\n]*|/\*(?s:.*?)\*/)*+")
_JOINED_LINE = re.compile(r"\\[ \t]*\n")  # the compiler joins these before it looks for comments
_INCLUDE = re.compile(r"#[ \t]*include[ \t]*<bits/stdc\+\+\.h>")
_FOR_THE_LINKER = re.compile(r"-l.+|-L.+|-Wl,.+|-static.*|-s|-no-pie|-fuse-ld=.+")
_FOR_THE_COMPILER = re.compile(r"-(?:[DUOfgmW].*|std=.+|w|pipe|pthread|pedantic.*)")


class PrecompiledHeader:
    def __init__(self, compiler: Path, flags: Sequence[str]) -> None:
        self._compiler = compiler
        self._flags = list(flags)
        search = [os.environ.get(name, "") for name in ("CPATH", "CPLUS_INCLUDE_PATH")]
        self._key = digest([HEADER, identity(compiler), *flags, *search], [])

    def flags_to_use(self, include: Sequence[Path]) -> list[str]:
        """Empty unless it is ready, and stands for just what the compiler would read."""
        folder = finished_build(self._key)
        if folder is None:
            return []
        with suppress(OSError, ValueError):
            times: dict[str, int] = json.loads((folder / READ_FILES).read_text())
            if all(Path(file).stat().st_mtime_ns == time for file, time in times.items()):
                return [f"-I{folder}"] if times and not _is_any_replaced(list(times), include) else []
        self.discard()
        return []

    def discard(self) -> None:
        shutil.rmtree(builds_folder() / self._key, ignore_errors=True)

    def make_in_background(self) -> None:
        """In a process of its own, which goes on if Queryscope exits."""
        if not finished_build(self._key) and claim(self._key):
            start_detached([sys.executable, "-P", "-m", __name__, str(self._compiler), *self._flags])

    def make(self) -> None:
        try:
            with suppress(BuildError):  # as on a full disk; the next build tries again
                cached_build(self._key, self._compile)
        finally:
            release(self._key)

    def _compile(self, folder: Path) -> None:
        header, rule = folder.parent / "all.h", folder.parent / "all.d"
        header.write_text(f"#include <{HEADER}>\n")
        (folder / HEADER).parent.mkdir()
        # This is what GCC reads whenever it will not take the compiled form, as at a second include.
        (folder / HEADER).write_text(f"#pragma GCC system_header\n#include_next <{HEADER}>\n")
        compiled = folder / f"{HEADER}.gch"
        outputs = ["-MD", "-MT", "all", "-MF", str(rule), "-o", str(compiled)]
        command = [str(self._compiler), *self._flags, "-x", "c++-header", str(header), *outputs]
        if run_compiler(command).failure:
            raise BuildError
        times = {}
        if _is_from_gcc(compiled):
            words = re.findall(r"(?:\\ |\S)+", os.fsdecode(rule.read_bytes()))
            files = [Path(word.replace("\\ ", " ")) for word in words]
            times = {str(file): file.stat().st_mtime_ns for file in files if is_file(file) and file != header}
        else:
            compiled.unlink()
        (folder / READ_FILES).write_text(json.dumps(times))


def header_for(compiler: Path, words: Sequence[str], source: Path) -> PrecompiledHeader | None:
    """`words` are the build's arguments, without the source, the output and the include folders."""
    flags = [word for word in words if not _FOR_THE_LINKER.fullmatch(word)]
    if "++" not in compiler.name or not all(map(_FOR_THE_COMPILER.fullmatch, flags)):
        return None  # a flag such as -include reads something before the source
    text = _JOINED_LINE.sub("", source_text(source))
    comments = _COMMENTS.match(text)
    return PrecompiledHeader(compiler, flags) if comments and _INCLUDE.match(text, comments.end()) else None


def _is_from_gcc(compiled: Path) -> bool:
    """Clang does not look for a compiled header along the include path."""
    with compiled.open("rb") as file:
        return file.read(4) == b"gpch"


def _is_any_replaced(headers: Sequence[str], include: Sequence[Path]) -> bool:
    names = (
        {Path(*Path(header).parts[-depth:]) for header in headers for depth in (1, 2, 3)} if include else ()
    )
    return any(is_file(folder / name) for folder in include for name in names)


if __name__ == "__main__":
    PrecompiledHeader(Path(sys.argv[1]), sys.argv[2:]).make()
