"""Reading a package's files within limits, and never from outside it."""

import os
import stat
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, TypeVar
from xml.etree import ElementTree

import msgspec

from engine.dialogue import Statement
from engine.disk import read_bytes, reporting_os_errors
from engine.errors import QueryscopeError
from engine.programs.cache import cached_build
from engine.programs.sources import digest
from engine.wording import clipped, quoted

MAX_FILES = 20_000
MAX_MEGABYTES = 8192
MAX_ZIP_MEGABYTES = 512  # unpacked, since it is kept among the builds
MAX_DEPTH = 20  # of folders, and of YAML or XML
MAX_ALIASES = 30  # in a YAML file, since each may double its size
MAX_ITEMS = 20_000  # in a YAML file: keys, values, and the two ends of each list or map
SETTINGS_MEGABYTES = 1
SHOWN_BYTES = 2**16  # of a test or a statement

Shape = TypeVar("Shape")


def entries(folder: Path) -> list[Path]:
    """By name, without the hidden ones, which the formats say to ignore."""
    if not folder.is_dir():
        return []
    with reporting_os_errors("read", folder):
        return sorted(
            path for path in folder.iterdir() if not path.name.startswith((".", "__pycache__", "__MACOSX"))
        )


def files_under(folder: Path) -> list[Path]:
    return [path for path in _walk(folder) if path.is_file()]


def broken_links(folder: Path) -> list[Path]:
    return [path for path in _walk(folder) if not path.exists()]


def check_package(root: Path) -> None:
    size = 0
    for count, path in enumerate(_walk(root), 1):
        if path.is_symlink():
            inside(root, path)
        elif path.is_file():
            size += path.stat().st_size
        _check_size(root, count, size, MAX_MEGABYTES)


def inside(root: Path, path: Path) -> Path:
    target = Path(os.path.realpath(root / path))
    if not target.is_relative_to(root):
        raise QueryscopeError(f"{clipped(os.path.relpath(root / path, root), 200)} leads out of the package")
    return target


def unpacked(archive: Path) -> Path:
    """A folder in the cache that holds the zip's files."""
    try:
        with reporting_os_errors("read", archive), zipfile.ZipFile(archive) as opened:
            members = opened.infolist()
            _check_size(archive, len(members), sum(member.file_size for member in members), MAX_ZIP_MEGABYTES)
            return cached_build(digest(["zip"], [archive]), lambda folder: _extract(opened, folder.resolve()))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise QueryscopeError(f"cannot unpack {archive}: {clipped(str(error), 200)}") from None


def read_yaml(path: Path, shape: type[Shape]) -> Shape:
    """A missing file is an empty one."""
    import yaml

    text = read_bytes(path, SETTINGS_MEGABYTES) if path.is_file() else b""
    try:
        depth = aliases = 0
        for count, event in enumerate(yaml.parse(text, yaml.SafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if depth > MAX_DEPTH or aliases > MAX_ALIASES or count > MAX_ITEMS:
                raise ValueError(
                    f"it may nest {MAX_DEPTH} deep, with {MAX_ITEMS:,} items and {MAX_ALIASES} aliases"
                )
        return converted(yaml.safe_load(text), shape, path)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise QueryscopeError(f"cannot read {path}{line}: {error.problem}") from None
    except (LookupError, AttributeError):  # PyYAML's own, for `!!bool maybe`
        raise QueryscopeError(f"cannot read {path}: a value does not fit its tag") from None
    except (yaml.YAMLError, ValueError) as error:
        raise QueryscopeError(f"cannot read {path}: {clipped(str(error).splitlines()[0], 200)}") from None


def converted(value: Any, shape: type[Shape], path: Path) -> Shape:
    try:
        return msgspec.convert({} if value is None else value, shape, strict=False)
    except msgspec.ValidationError as error:
        raise QueryscopeError(f"a mistake in {path}: {clipped(str(error), 200)}") from None


def read_xml(path: Path) -> ElementTree.Element:
    text = read_bytes(path, 8 * SETTINGS_MEGABYTES)
    depth, element = 0, None
    try:
        if b"<!ENTITY" in text.replace(b"\0", b""):
            raise ValueError("it defines entities")
        for event, element in ElementTree.iterparse(BytesIO(text), ["start", "end"]):  # noqa: B007 (the last is the root)
            if (depth := depth + (1 if event == "start" else -1)) > MAX_DEPTH:
                raise ValueError(f"it may nest {MAX_DEPTH} deep")
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise QueryscopeError(f"cannot read {path}: {error}") from None
    assert isinstance(element, ElementTree.Element)
    return element


def start_of(path: Path | None, most: int = SHOWN_BYTES) -> str:
    if path is None:
        return ""
    with reporting_os_errors("read", path), path.open("rb") as file:
        start = file.read(most + 1)
    return start[:most].decode("utf-8-sig", errors="replace") + "\n…" * (len(start) > most)


def first_numbers(path: Path | None) -> tuple[int | None, ...]:
    words = start_of(path, 400).split()[:3]
    return tuple(int(word) if word.isdecimal() and len(word) < 16 else None for word in words)


def find_statement(files: list[Path]) -> Path | None:
    """Markdown before text, and English before the rest."""
    readable = [file for file in files if file.suffix in (".md", ".txt") and file.is_file()]
    return min(
        readable,
        key=lambda file: (".en." not in file.name and file.name.count(".") > 1, file.suffix),
        default=None,
    )


def read_statement(file: Path | None) -> Statement | None:
    return Statement(start_of(file), file.suffix == ".md") if file else None


def _walk(folder: Path, above: tuple[str, ...] = ()) -> Iterator[Path]:
    """It follows links, but not in a circle."""
    above = (*above, os.path.realpath(folder))
    if len(above) > MAX_DEPTH:
        raise QueryscopeError(
            f"the folders of a package may nest {MAX_DEPTH} deep, and {folder.name} is deeper"
        )
    for path in entries(folder):
        yield path
        if path.is_dir() and os.path.realpath(path) not in above:
            yield from _walk(path, above)


def _check_size(package: Path, files: int, size: int, megabytes: int) -> None:
    if files > MAX_FILES or size > megabytes * 2**20:
        raise QueryscopeError(f"{package} is too large: it may hold {MAX_FILES:,} files and {megabytes:,} MB")


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    links = []
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")  # as old Windows tools write it
        parts = PurePosixPath(member.filename).parts
        if ".." in parts or PureWindowsPath(member.filename).anchor or len(parts) > MAX_DEPTH:
            raise ValueError(f"{quoted(member.filename)} is outside its folder, or too deep in it")
        if stat.S_ISLNK(member.external_attr >> 16):
            links.append(member)
        else:
            archive.extract(member, folder)
    for member in links:  # last, so that no file is written through one
        link = Path(member.filename)
        (parent := inside(folder, link.parent)).mkdir(parents=True, exist_ok=True)
        with archive.open(member) as target:
            (parent / link.name).symlink_to(os.fsdecode(target.read(4096)))
        inside(folder, link)
