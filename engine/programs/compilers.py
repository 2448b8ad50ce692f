"""Finding a compiler, asking what it can do, and running it."""

import os
import re
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from engine.errors import QueryscopeError
from engine.programs.cache import cached_build
from engine.programs.command import find_executable
from engine.programs.messages import ending
from engine.programs.sources import digest
from engine.programs.system import STACK_BYTES, Launch, launch

BUILD_SECONDS = 120.0
BUILD_BYTES = 4 * 2**30
MAX_ERROR_BYTES = 8000
MAX_ERROR_LINES = 60

# Newest first. Compilers take a draft's name, such as 2b, for years before they take the standard's own.
STANDARDS = ("26", "2c", "23", "2b", "20", "2a", "17", "14", "11")
# Homebrew's and MacPorts', which a program started from the Finder does not have on its path.
MACOS_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin")
# Linux sets the stack as a program starts, and the others when it is linked.
SYSTEM_FLAGS = {
    "win32": ["-static", f"-Wl,--stack,{STACK_BYTES}"],  # or it would load any libstdc++ on the path
    "darwin": [f"-Wl,-stack_size,{STACK_BYTES:#x}"],
}
# Older sanitisers crash at random on kernels that may load a program at any address.
SANITISER_FLAGS = ["-no-pie"] if sys.platform == "linux" else []


class BuildError(QueryscopeError):
    """The compiler refused the source. The message holds the start of what it said."""


class Compiled(NamedTuple):
    failure: str | None  # how it failed, if it did
    said: str  # only the start: the first error is the one to fix


def find_tool(word: str) -> Path | None:
    """On macOS, `gcc` and `g++` are names for Clang, which lacks headers that contest sources use."""
    if sys.platform != "darwin" or os.sep in word:
        return find_executable(word)
    folders = [*os.get_exec_path(), *MACOS_FOLDERS]
    if word in ("gcc", "g++"):
        real = re.compile(re.escape(word) + r"(?:-mp)?-(\d+)")
        versions = [
            (int(match[1]), file)
            for folder in folders
            for file in Path(folder).glob(f"{word}-*")
            if (match := real.fullmatch(file.name)) and os.access(file, os.X_OK)
        ]
        if versions:
            return max(versions)[1]
    return next(filter(None, (find_executable(os.path.join(each, word)) for each in ("", *folders))), None)  # noqa: PTH118


def identity(compiler: Path) -> str:
    """Changes when another version is installed."""
    status = compiler.stat()
    return f"{compiler.resolve()} {status.st_mtime_ns} {status.st_size}"


def newest_standard(compiler: Path) -> list[str]:
    """The flag for it; none if the compiler takes no such flag."""

    def ask(folder: Path) -> None:
        (empty := folder.parent / "empty.cpp").touch()
        flags = (f"-std=gnu++{name}" for name in STANDARDS)
        taken = (flag for flag in flags if not run_compiler([str(compiler), flag, "-E", str(empty)]).failure)
        (folder / "flag").write_text(next(taken, ""))

    return (cached_build(digest([identity(compiler), *STANDARDS], []), ask) / "flag").read_text().split()


def has_sanitisers(compiler: Path, flags: Sequence[str]) -> bool:
    """MinGW and Homebrew's GCC have none. Only a yes is kept, since they can be installed later."""

    def link(folder: Path) -> None:
        (source := folder.parent / "empty.c").write_text("int main(void) { return 0; }\n")
        if run_compiler([str(compiler), *flags, "-o", str(folder / "empty"), str(source)]).failure:
            raise BuildError

    try:
        cached_build(digest([identity(compiler), *flags], []), link)
    except BuildError:
        return False
    return True


def run_compiler(command: Sequence[str]) -> Compiled:
    said = bytearray()

    def keep(text: bytes) -> None:
        said.extend(text[: MAX_ERROR_BYTES + 1 - len(said)])

    deadline = time.monotonic() + BUILD_SECONDS
    # A compiler that works on several cores uses more CPU time than wall time.
    what = Launch(tuple(command), str(Path.cwd()), os.environ, 4 * BUILD_SECONDS, BUILD_BYTES, keep)
    with closing(launch(what)) as child:
        child.close_input()
        while child.exit is None and time.monotonic() < deadline:
            keep(child.exchange(b"", 0.1))
        status = None if child.exit is None else child.exit.status
    lines = said[:MAX_ERROR_BYTES].decode(errors="replace").splitlines()
    if len(said) > MAX_ERROR_BYTES or len(lines) > MAX_ERROR_LINES:
        lines[MAX_ERROR_LINES:] = ["… and more"]
    if status is None:
        return Compiled(f"was stopped after {BUILD_SECONDS:g} s", "\n".join(lines))
    return Compiled(ending(status) if status else None, "\n".join(lines))
