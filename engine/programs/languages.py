"""The commands that build and run each language, and the file in which the user changes them."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
import platformdirs

from engine.disk import reporting_os_errors
from engine.errors import QueryscopeError
from engine.wording import listed

DEFAULTS = Path(__file__).with_name("languages.toml")
PLACEHOLDERS = ("{source}", "{folder}", "{output}", "{build}", "{class}", "{python}")
_PLACEHOLDER = re.compile(r"\{[a-z]+\}")


class Language(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    suffixes: tuple[Annotated[str, msgspec.Meta(pattern=r"^\.[^.]+$")], ...]
    run: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]
    build: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in _PLACEHOLDER.findall(" ".join(self.build + self.run)):
            if name not in PLACEHOLDERS:
                raise ValueError(f"{name} is not one of {listed(PLACEHOLDERS, last='or')}")
            if name in ("{output}", "{build}") and not self.build:
                raise ValueError(f"`run` uses {name}, but there is no `build` to make it")


def settings_path() -> Path:
    return platformdirs.user_config_path("queryscope", appauthor=False) / "languages.toml"


def settings_file() -> Path:
    """The user's settings, written with the defaults if there are none yet."""
    path = settings_path()
    with reporting_os_errors("write", path):
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(DEFAULTS.read_bytes())
    return path


def default_languages() -> dict[str, Language]:
    """By suffix."""
    return _by_suffix(_tables(DEFAULTS), DEFAULTS)


def languages() -> dict[str, Language]:
    """By suffix, with the user's settings over the defaults."""
    tables, path = _tables(DEFAULTS), settings_path()
    if path.exists():
        for name, table in _tables(path).items():
            tables[name] = tables.pop(name, {}) | table  # moved last, so that it wins a shared suffix
    return _by_suffix(tables, path)


def fill(command: Sequence[str], values: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(_PLACEHOLDER.sub(lambda name: str(values[name[0][1:-1]]), word) for word in command)


def _tables(path: Path) -> dict[str, dict[str, Any]]:
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise QueryscopeError(f"cannot read {path}: {error}") from None
    for name, table in tables.items():
        if not isinstance(table, dict):
            raise QueryscopeError(f"a mistake in {path}: `{name}` must be inside a table, such as [cpp]")
    return tables


def _by_suffix(tables: Mapping[str, object], path: Path) -> dict[str, Language]:
    found: dict[str, Language] = {}
    for name, table in tables.items():
        try:
            language = msgspec.convert(table, Language)
        except msgspec.ValidationError as error:
            raise QueryscopeError(f"a mistake in {path}, under [{name}]: {error}") from None
        found |= dict.fromkeys(map(str.lower, language.suffixes), language)
    return found
