"""What Java needs beyond a command: the names of its classes, a tidy copy for javac, and a measure of its heap."""

import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.programs.sources import source_text

FIRST_HEAP_MEGABYTES = 32  # a small heap is collected early, so that what is in it is nearly all in use
BEYOND_HEAP_MEGABYTES = 512  # for the virtual machine itself and the stack

_NOISE = re.compile(r'//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'')
_PART = re.compile(
    r"[{}]|\bpublic\b|(?<!\.)\b(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
    r"|\bvoid\s+main\s*\((?P<parameters>[^()]*)\)"
)
_STRINGS = re.compile(r"(?:final)?(?:java\.lang\.)?String(?:(?:\[\]|\.\.\.)[\w$]+|[\w$]+\[\])")
_AFTER_COLLECTION = re.compile(r"Pause .*->(\d+)M\(")
_OLD_AT_EXIT = re.compile(r"[Tt]enured.* total \d+K, used (\d+)K")


class JavaClasses(NamedTuple):
    public: str  # javac insists that the file is named after it
    main: str  # with its package


def java_classes(source: Path) -> JavaClasses:
    code = _NOISE.sub(" ", source_text(source))
    public, is_public, declared = source.stem, False, ""
    blocks: list[str] = []  # those that are open: a class's name, or "" for any other
    mains: dict[str, bool] = {}  # whether it takes String[]; since Java 21 it may take nothing
    for part in _PART.finditer(code):
        if part[0] == "{":
            blocks.append(declared)
        elif part[0] == "}":
            del blocks[-1:]
        elif part["type"] and is_public and not blocks:
            public = part["type"]
        elif part["parameters"] is not None and blocks and all(blocks):
            parameters = "".join(part["parameters"].split())
            if not parameters or _STRINGS.fullmatch(parameters):
                name = "$".join(blocks)
                mains[name] = mains.get(name, False) or bool(parameters)
        is_public, declared = part[0] == "public", part["type"] or ""
    main = max(mains, key=lambda name: (mains[name], name == public), default=public)
    package = re.search(r"^[ \t]*package\s+([\w.]+)\s*;", code, re.MULTILINE)
    return JavaClasses(public, f"{package[1]}.{main}" if package else main)


def copies_for_javac(files: Sequence[Path], folder: Path) -> dict[Path, Path]:
    """Copies of those that javac would refuse as they are, by the original.

    Judges ask for `public class Main` whatever the file is called, and take a byte-order mark or a comment
    in an old code page.
    """
    copies = {}
    for number, file in enumerate(files):
        text, name = source_text(file), f"{java_classes(file).public}.java"
        if name != file.name or text.encode().splitlines() != file.read_bytes().splitlines():
            copies[file] = folder / str(number) / name
            copies[file].parent.mkdir()
            copies[file].write_text(text, encoding="utf-8")
    return copies


def leaves_heap_open(command: Sequence[str]) -> bool:
    return Path(command[0]).stem == "java" and not any(word.startswith("-Xm") for word in command)


class Heap:
    """Judges limit Java's heap, not its process, which keeps garbage for as long as it has room."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = max(megabytes, 4)  # with less, the virtual machine would not start
        handle, name = tempfile.mkstemp(prefix="queryscope-", suffix=".gc")
        os.close(handle)
        self._log = Path(name)

    def command(self, java: Sequence[str]) -> tuple[str, ...]:
        return (
            java[0],
            f"-Xms{min(self._megabytes, FIRST_HEAP_MEGABYTES)}m",
            f"-Xmx{self._megabytes}m",
            "-XX:+IgnoreUnrecognizedVMOptions",  # Java 8 has no -Xlog
            f'-Xlog:gc,gc+heap+exit:file="{self._log}":none:filecount=0',
            *java[1:],
        )

    def peak_megabytes(self) -> float | None:
        """The most that outlived a collection; None if the log does not tell."""
        with suppress(OSError):
            log = self._log.read_text(errors="replace")
            sizes = [float(size) for size in _AFTER_COLLECTION.findall(log)]
            sizes += [int(size) / 1024 for size in _OLD_AT_EXIT.findall(log)]
            return max(1.0, *sizes) if sizes else None
        return None

    def close(self) -> None:
        with suppress(OSError):
            self._log.unlink()
