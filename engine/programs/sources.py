"""What can be told from reading a source file, above all the local files that it uses."""

import codecs
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError

_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)', re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]+)", re.MULTILINE)
_REQUIRE = re.compile(r"""\b(?:require\s*\(|from|import)\s*["'](\.[^"'\n]+)""")
_RUST_MODULE = re.compile(r"\bmod\s+(\w+)\s*;")
_RUST_FILE = re.compile(r'(?:include(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"')

Stamp = tuple[int, int, int] | None  # None while there is no such file


def digest(words: Iterable[str], files: Iterable[Path]) -> str:
    """Changes with any of the words, or with the contents of any of the files."""
    total = hashlib.sha256(ascii(list(words)).encode())
    for file in files:
        with reporting_os_errors("read", file), file.open("rb") as opened:
            total.update(hashlib.file_digest(opened, "sha256").digest())
    return total.hexdigest()[:32]


def is_file(path: str | Path) -> bool:
    """Unlike `Path.is_file`, it takes any text at all, however long."""
    return os.path.isfile(path)  # noqa: PTH113


def stamp(file: Path) -> Stamp:
    """Changes with each save."""
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def showable(name: str) -> str:
    """A file's name with any bytes that are not UTF-8 spelled out, so that it can be saved and shown."""
    return os.fsencode(name).decode(errors="backslashreplace")


def source_text(file: Path) -> str:
    with reporting_os_errors("read", file):
        return file.read_text(encoding="utf-8-sig", errors="replace")


def shebang(file: Path) -> str:
    """Its #! line, if it is a file that has one."""
    start = _start_of(file).removeprefix(codecs.BOM_UTF8) if is_file(file) else b""
    return start.partition(b"\n")[0].decode(errors="replace") if start.startswith(b"#!") else ""


def refuse_utf16(file: Path) -> None:
    """A compiler would complain of every other byte."""
    start = _start_of(file)
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in start[:2]:
        raise QueryscopeError(f"{file.name} is saved as UTF-16, so save it again as UTF-8")


def local_files(source: Path, include: Sequence[Path] = ()) -> list[Path]:
    """The source, then the headers and modules that it uses from its own folder or from these."""
    folders = [source.parent, *include]
    files, seen = [source], {source.resolve()}
    for file in files:
        for name in _names_used(source.suffix.lower(), file):
            for path in (folder / name for folder in (file.parent, *folders)):
                if is_file(path) and path.resolve() not in seen:
                    seen.add(path.resolve())
                    files.append(path)
    return files


def _start_of(file: Path) -> bytes:
    with reporting_os_errors("read", file), file.open("rb") as opened:
        return opened.read(256)


def _names_used(suffix: str, file: Path) -> Iterator[str]:
    """It errs towards too many, which costs at most a needless rebuild."""
    text = source_text(file)
    if suffix in (".py", ".pypy"):
        for package, names in _IMPORT.findall(text):
            for module in (package, *(f"{package}.{name}" for name in re.findall(r"[\w.]+", names))):
                stem = module.strip(".").replace(".", "/") or "."
                yield from (f"{stem}.py", f"{stem}/__init__.py")
    elif suffix == ".rs":
        yield from _RUST_FILE.findall(text)
        for module in _RUST_MODULE.findall(text):
            for stem in (module, f"{file.stem}/{module}"):
                yield from (f"{stem}.rs", f"{stem}/mod.rs")
    elif suffix == ".java":
        for name in sorted(set(re.findall(r"\b(?:[a-z]\w*\.)*[A-Z]\w*", text))):
            yield f"{name.replace('.', '/')}.java"
    elif suffix in (".js", ".mjs", ".cjs"):
        for name in _REQUIRE.findall(text):
            yield from (name, f"{name}.js")
    else:
        yield from _INCLUDE.findall(text)
