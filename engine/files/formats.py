"""What the saved formats share: a name, a version, and plain refusals."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError
from engine.wording import clipped

RUN, SWEEP, DIALOGUE = "queryscope-run", "queryscope-sweep", "queryscope-dialogue"
VERSIONS = {RUN: 1, SWEEP: 1, DIALOGUE: 1}

Shape = TypeVar("Shape")


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


def _noun(format_name: str) -> str:
    return "a saved " + format_name.removeprefix("queryscope-")


def damaged(path: Path, why: object) -> QueryscopeError:
    return QueryscopeError(f"{path} is damaged: {clipped(str(why), 300)}")


def decode(data: bytes, shape: type[Shape], path: Path, where: str = "") -> Shape:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise damaged(path, f"{where}{error}") from None


def encode(saved: object, enc_hook: Callable[[Any], Any] | None = None) -> bytes:
    """The bytes of a file's name that are not UTF-8 are spelled out, in whichever text they have got into."""
    try:
        return msgspec.json.encode(saved, enc_hook=enc_hook)
    except UnicodeEncodeError:
        text = json.dumps(
            msgspec.to_builtins(saved, enc_hook=enc_hook), ensure_ascii=False, separators=(",", ":")
        )
        return re.sub("[\ud800-\udfff]", lambda half: rf"\\x{ord(half[0]) & 255:02x}", text).encode()


def check_header(data: bytes, format_name: str, path: Path) -> None:
    is_object = data[:1000].lstrip().startswith(b"{")
    header = decode(data, _Header, path) if is_object else _Header()
    if header.format != format_name:
        raise QueryscopeError(f"{path} is not {_noun(format_name)} of Queryscope")
    if header.version > VERSIONS[format_name]:
        raise QueryscopeError(
            f"{path} is of version {header.version}, newer than this Queryscope reads "
            f"({VERSIONS[format_name]}); upgrade to open it"
        )
    if header.version < 1:
        raise damaged(path, "it has no version")


def is_sweep(path: Path) -> bool:
    with reporting_os_errors("read", path), path.open("rb") as file:
        return f'"{SWEEP}"'.encode() in file.read(60)
