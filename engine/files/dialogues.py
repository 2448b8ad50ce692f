"""Saved dialogues and `.interaction` files. Opening one runs nothing."""

import codecs
import os
import re
from pathlib import Path

import msgspec

from engine.dialogue import MAX_BYTES, MAX_LINES, Dialogue, Statement, Stderr, in_pieces
from engine.disk import read_bytes, reporting_os_errors, writing
from engine.errors import QueryscopeError
from engine.files.formats import DIALOGUE, VERSIONS, check_header, damaged, decode, encode
from engine.verdict import Outcome
from engine.wording import quoted

INTERACTION_SUFFIX = ".interaction"
MAX_MEGABYTES = 1024  # JSON may spell a byte with six

_UNMARKED = re.compile(rb"^(?![<>]|---\r?$)[^\n]*\S", re.MULTILINE)
_OLD_LINE_END = re.compile(rb"\r(?=[<>]|---)")  # any other CR may be part of what was said
_BLANK = re.compile(rb"^[^\S\n]*\n", re.MULTILINE)


class SavedDialogue(msgspec.Struct, kw_only=True):
    format: str = DIALOGUE
    version: int = VERSIONS[DIALOGUE]
    title: str
    player: str = ""
    test: str = ""
    outcome: Outcome | None = None
    score: float | None = None
    test_text: str = ""
    statement: Statement | None = None
    stderr: list[Stderr] = []
    lines: str


def is_dialogue(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (a pipe can be read only once)
        return False
    with reporting_os_errors("read", path), path.open("rb") as file:
        return path.suffix.lower() == INTERACTION_SUFFIX or f'"{DIALOGUE}"'.encode() in file.read(60)


def save_dialogue(dialogue: Dialogue, path: Path) -> None:
    saved = SavedDialogue(
        title=_valid(dialogue.title),
        player=_valid(dialogue.player),
        test=_valid(dialogue.test),
        outcome=dialogue.outcome,
        score=dialogue.score,
        test_text=dialogue.test_text,
        statement=dialogue.statement,
        stderr=dialogue.stderr,
        lines="",
    )
    with writing(path) as file:
        # The lines come last, a piece at a time, so that a long dialogue is never in memory twice.
        file.write(encode(saved).removesuffix(b'"}'))
        pieces = (piece.text for piece in in_pieces(dialogue.lines.text))
        for text in codecs.iterdecode(pieces, "utf-8", "replace"):
            file.write(msgspec.json.encode(text)[1:-1])
        file.write(b'"}\n')


def export_dialogue(dialogue: Dialogue, path: Path) -> None:
    with writing(path) as file:
        file.write(dialogue.lines.text)


def read_dialogue(path: Path) -> tuple[Dialogue, bytes]:
    """The dialogue without its lines, and those, which `Dialogue.extend` takes in pieces."""
    if path.suffix.lower() == INTERACTION_SUFFIX:
        text = _OLD_LINE_END.sub(b"\n", read_bytes(path, MAX_BYTES >> 20))
        if not (text := _checked(text, path)):
            raise QueryscopeError(f"{path} is empty")
        return Dialogue(path.name), text
    saved = _decoded(path)
    text, saved.lines = saved.lines.encode(), ""
    dialogue = Dialogue(saved.title, saved.player, saved.test, saved.test_text, saved.statement)
    dialogue.stderr = sorted(saved.stderr, key=lambda item: item.offset)
    dialogue.outcome, dialogue.score = saved.outcome, saved.score
    if any(item.offset < 0 for item in dialogue.stderr):
        raise damaged(path, "some stderr is placed before its first line")
    return dialogue, _checked(text, path)


def open_dialogue(path: Path) -> Dialogue:
    dialogue, text = read_dialogue(path)
    for piece in in_pieces(text):
        dialogue.extend(piece)
    return dialogue


def _decoded(path: Path) -> SavedDialogue:
    data = read_bytes(path, MAX_MEGABYTES)
    check_header(data, DIALOGUE, path)
    return decode(data, SavedDialogue, path)


def _checked(text: bytes, path: Path) -> bytes:
    if text.count(b"\n") > MAX_LINES:
        raise QueryscopeError(f"{path} has more than {MAX_LINES:,} lines, the most that a dialogue may have")
    if text and not text.endswith(b"\n"):
        text += b"\n"
    if text.count(b"\n<") + text.count(b"\n>") + text.startswith((b"<", b">")) == text.count(b"\n"):
        return text
    if wrong := _UNMARKED.search(text):
        number, line = text.count(b"\n", 0, wrong.start()) + 1, wrong[0][:200].decode(errors="replace")
        raise QueryscopeError(f"line {number:,} of {path} starts with neither < nor >: {quoted(line)}")
    return _BLANK.sub(b"", text)


def _valid(name: str) -> str:
    """A file's name need not be UTF-8, and JSON must be."""
    return name.encode(errors="replace").decode()
