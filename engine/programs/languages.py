"""The commands that build and run each language, and the file in which the user changes them."""

import hashlib
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
import platformdirs

from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError
from engine.programs.sources import shebang
from engine.wording import listed

DEFAULTS = Path(__file__).with_name("languages.toml")
PLACEHOLDERS = ("{source}", "{folder}", "{output}", "{build}", "{class}", "{python}")
BUILD_PLACEHOLDERS = ("{standard}", "{system}")
_PLACEHOLDER = re.compile(r"\{[a-z]+\}")
# An unedited copy of release 1's defaults holds no choice of the user's, and would hide today's.
_RELEASE_1_DEFAULTS = "2b1483587a2a7c3e317abf114f656d0f"


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    suffixes: tuple[Annotated[str, msgspec.Meta(pattern=r"^\.[^.]+$")], ...]
    run: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    build: tuple[str, ...] = ()
    debug: tuple[str, ...] = ()
    include: tuple[str, ...] | str = ()
    shebang: str = ""
    install: str = ""

    def __post_init__(self) -> None:
        for name in _PLACEHOLDER.findall(" ".join(self.build + self.debug + self.run)):
            if name not in PLACEHOLDERS + BUILD_PLACEHOLDERS:
                known = listed(PLACEHOLDERS + BUILD_PLACEHOLDERS, most=8, last="or")
                raise ValueError(f"{name} is not one of {known}")
        for name in _PLACEHOLDER.findall(" ".join(self.run)):
            if name in BUILD_PLACEHOLDERS:
                raise ValueError(f"{name} belongs in `build`, not in `run`")
            if name in ("{output}", "{build}") and not self.build:
                raise ValueError(f"`run` uses {name}, but there is no `build` to make it")

    @property
    def include_folders(self) -> list[Path]:
        """A relative one starts from the folder of the settings."""
        names = [self.include] if isinstance(self.include, str) else self.include
        return [settings_path().parent / os.path.expanduser(name) for name in names]  # noqa: PTH111


def settings_path() -> Path:
    return platformdirs.user_config_path("queryscope", appauthor=False) / "languages.toml"


def settings_file() -> Path:
    """The user's settings, written with the defaults if there are none yet."""
    path = settings_path()
    if not _has_settings(path):
        with reporting_os_errors("write", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(DEFAULTS.read_bytes())
    return path


def default_suffixes() -> tuple[str, ...]:
    return tuple(suffix for table in _tables(DEFAULTS).values() for suffix in table["suffixes"])


def languages() -> dict[str, Language]:
    """By suffix, with the user's settings over the defaults."""
    return {suffix.lower(): language for language in _languages() for suffix in language.suffixes}


def language_of(file: Path) -> Language | None:
    """By its suffix, unless its #! line names another."""
    language = languages().get(file.suffix.lower())
    if language and (line := shebang(file)):
        return next((other for other in _languages() if other.shebang and other.shebang in line), language)
    return language


def fill(command: Sequence[str], values: Mapping[str, object]) -> tuple[str, ...]:
    """A placeholder whose value is a list gives a word for each item."""
    words: list[str] = []
    for word in command:
        many = values[word[1:-1]] if _PLACEHOLDER.fullmatch(word) else None
        if isinstance(many, list):
            words += map(str, many)
        else:
            words.append(_PLACEHOLDER.sub(lambda name: _as_word(values[name[0][1:-1]]), word))
    return tuple(words)


def _as_word(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _has_settings(path: Path) -> bool:
    with reporting_os_errors("read", path):
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest()[:32] != _RELEASE_1_DEFAULTS


def _languages() -> list[Language]:
    """The user's own come last."""
    tables, path = _tables(DEFAULTS), settings_path()
    if _has_settings(path):
        for name, table in _tables(path).items():
            tables[name] = tables.pop(name, {}) | table
    found = []
    for name, table in tables.items():
        try:
            found.append(msgspec.convert(table, Language))
        except msgspec.ValidationError as error:
            raise QueryscopeError(f"a mistake in {path}, under [{name}]: {error}") from None
    return found


def _tables(path: Path) -> dict[str, dict[str, Any]]:
    try:
        tables = dict(_parsed(path.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError) as error:
        raise QueryscopeError(f"cannot read {path}: {error}") from None
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise QueryscopeError(f"a mistake in {path}: `{name}` must be inside a table, such as [cpp]")
    return tables


_parsed = lru_cache(4)(tomllib.loads)  # the files are read many times for one build
