"""What can be told from reading a source file: the local files that it uses, and its Java classes."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.disk import reporting_os_errors

_INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">\n]+)', re.MULTILINE)
_IMPORT = re.compile(r"^\s*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]+)", re.MULTILINE)
_RUST_MODULE = re.compile(r"\bmod\s+(\w+)\s*;")
_RUST_FILE = re.compile(r'(?:include(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"')
_JAVA_NOISE = re.compile(r'//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'')
_JAVA_PART = re.compile(r"[{}]|\bpublic\b|\b(?:class|interface|enum|record)\s+([\w$]+)|\bvoid\s+main\s*\(")


class JavaClasses(NamedTuple):
    public: str  # javac insists that the file is named after it
    main: str  # with its package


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


def local_files(source: Path, build: Sequence[str] = ()) -> list[Path]:
    """The source, then the headers and modules that it uses from its own folder or one named by -I."""
    joined = [
        word[2:] or after for word, after in zip(build, (*build[1:], ""), strict=False) if word[:2] == "-I"
    ]
    folders = [source.parent, *map(Path, joined)]
    files, seen = [source], {source.resolve()}
    for file in files:
        for name in _names_used(source.suffix.lower(), file):
            for path in (folder / name for folder in (file.parent, *folders)):
                if is_file(path) and path.resolve() not in seen:
                    seen.add(path.resolve())
                    files.append(path)
    return files


def java_classes(source: Path) -> JavaClasses:
    code = _JAVA_NOISE.sub(" ", _text(source))
    depth, is_public, current = 0, False, source.stem
    public, with_main = source.stem, []
    for part in _JAVA_PART.finditer(code):
        depth += (part[0] == "{") - (part[0] == "}")
        if part[0].startswith("void"):
            with_main.append(current)
        elif depth == 0 and part[1]:
            current = part[1]
            public = current if is_public else public
        if depth == 0:
            is_public = part[0] == "public"
    main = public if public in with_main or not with_main else with_main[0]
    package = re.search(r"^\s*package\s+([\w.]+)\s*;", code, re.MULTILINE)
    return JavaClasses(public, f"{package[1]}.{main}" if package else main)


def _text(file: Path) -> str:
    with reporting_os_errors("read", file):
        return file.read_text(encoding="utf-8", errors="replace")


def _names_used(suffix: str, file: Path) -> Iterator[str]:
    """It errs towards too many, which costs at most a needless rebuild."""
    text = _text(file)
    if suffix == ".py":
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
    else:
        yield from _INCLUDE.findall(text)
