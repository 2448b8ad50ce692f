"""Reads the cause of a crash, and its line, from what a sanitiser or a language's runtime wrote to stderr."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.programs.places import Places, SourceLine
from engine.wording import clipped

MAX_CAUSE = 200
SHOWN_TRACE_LINES = 4
STACK_OVERFLOW = "a stack overflow: the recursion is too deep or has no end, or a local array is too large"

_SANITISER = re.compile(
    r"^(?:==\d+==\s*ERROR: \w+Sanitizer: (.*)|.*?:\d+: runtime error: (.*))", re.MULTILINE
)
_SANITISER_START = re.compile(r"^(?:\w+Sanitizer:DEADLYSIGNAL|={60,})$", re.MULTILINE)
_OVERFLOW = re.compile(r"signed integer overflow|negation of|left shift of|shift exponent")
_FRAMES = re.compile(r"(?:^ +#\d+ .*\n?)+", re.MULTILINE)
_BAD_ACCESSES = {
    "stack-overflow": STACK_OVERFLOW,
    "heap-buffer-overflow": "{access} outside an allocated array",
    "stack-buffer-": "{access} outside a local array",
    "dynamic-stack-buffer-overflow": "{access} outside a local array",
    "global-buffer-overflow": "{access} outside a global array",
    "container-overflow": "{access} past the end of a container",
    "heap-use-after-free": "{access} of freed memory, as through a reference into a vector that has grown",
    "stack-use-after-": "{access} of a local variable that no longer exists",
    "attempting double-free": "memory is freed twice",
    "requested allocation size": "an allocation that is far too large, as from a negative size",
    "SEGV": "{access} through a bad pointer or index",
    "BUS": "{access} through a bad pointer or index",
    "FPE": "an integer division by zero",
    "ILL": "an illegal instruction, as at the end of a function that does not return its value",
    "ABRT": "a call of abort",
}
# What the C and C++ libraries say before they abort.
_LAST_WORDS = {
    r"(?m)^Error: (.+(?:\n.+)*?)\.?\s*^Objects involved": "{0}",
    r"terminate called after throwing an instance of '(.*)'\s+what\(\): +(.*)": "uncaught {0}: {1}",
    r"terminate called after throwing an instance of '(.*)'": "uncaught {0}",
    r"::operator\[\].*Assertion '(.*)' failed": "an index out of bounds ({0} is false)",
    r"Assertion [`'](.*)' failed": "the assertion `{0}` failed",
    r"Assertion failed: (.*?), (?:function|file) ": "the assertion `{0}` failed",
}
# Where a trace starts that has the innermost call first, with its cause.
_TRACES = (
    re.compile(r'^(?:Exception in thread ".*?"|Caused by:) (?:java\.\w+\.|kotlin\.)?(.+)', re.MULTILINE),
    re.compile(r"^(?:panic|fatal error): (?:runtime error: )?(.+)", re.MULTILINE),  # Go
    re.compile(r"^thread '.*'.* panicked at .*:\n(.+)", re.MULTILINE),  # Rust
    re.compile(r"^thread '.*'.* (has overflowed its stack)", re.MULTILINE),
    re.compile(r"^(\w*Error\b.*)(?=\n    at )", re.MULTILINE),  # JavaScript
)
_PYTHON = re.compile(r'(?:^  File ".*\n(?:  (?!File ").*\n)*)+(\w.*)', re.MULTILINE)
_TOO_DEEP = re.compile(r"StackOverflowError|stack overflow|has overflowed|RangeError: Maximum call stack")


class Crash(NamedTuple):
    cause: str
    calls: list[SourceLine]  # in the user's own files, innermost first
    stderr: str  # without the part of the report that says no more
    is_from_sanitiser: bool

    @property
    def is_overflow(self) -> bool:
        """Such a fault stops a debug build, but does not itself crash an ordinary one."""
        return bool(_OVERFLOW.match(self.cause))

    def __str__(self) -> str:
        """`at a.cpp:4, called from line 9: division by zero`."""
        if not self.calls:
            return self.cause
        place = self.calls[0]
        caller = next((call for call in self.calls if call != place), None)
        if caller is None:
            return f"at {place}: {self.cause}"
        outer = f"line {caller.line}" if caller.file == place.file else caller
        return f"at {place}, called from {outer}: {self.cause}"


def read_crash(stderr: str, sources: Sequence[Path]) -> Crash | None:
    """A library's header, from an include folder or one below the source, is not one of the user's own files."""
    places = Places([file for file in sources if file.parent == sources[0].parent])
    text = "\n".join(map(_shortened, stderr.splitlines())) + "\n"
    for read in _from_sanitiser, _from_python, _from_trace, _from_assertion:
        if found := read(text):
            cause, calls, shown = found
            lines = [mention.place for call in calls for mention in places.mentions(call)]
            return Crash(
                clipped(" ".join(cause.split()).removesuffix("."), MAX_CAUSE),
                lines,
                shown,
                read is _from_sanitiser,
            )
    return None


_Found = tuple[str, list[str], str]  # the cause, the lines of the calls, and the stderr worth showing


def _shortened(line: str) -> str:
    """It keeps the time of each search in proportion to the text. A frame's place is at its end."""
    return line if len(line) <= 1000 else line[:500] + line[-500:]


def _from_sanitiser(text: str) -> _Found | None:
    *_, finding = None, *_SANITISER.finditer(text)
    if finding is None:
        return None
    heading = _SANITISER_START.search(text, max(0, finding.start() - 200), finding.start())
    before, report = text[: (heading or finding).start()], text[finding.start() :]
    frames = _FRAMES.search(report)  # later stacks tell where the memory came from
    calls = [finding[0], *(frames[0].splitlines() if frames else ())]
    if finding[2]:
        return finding[2], calls, before
    if finding[1].startswith(("ABRT", "ILL")) and (said := _last_words(before)):
        return said[0], calls, before[: said[1]]
    how = re.search(r"\b(READ|WRITE)\b", report[:1000])
    cause = next((words for kind, words in _BAD_ACCESSES.items() if finding[1].startswith(kind)), None)
    if cause is None:
        return re.split(r" on | at |: | \(", finding[1])[0], calls, before
    return cause.format(access=f"a {how[1].lower()}" if how else "an access"), calls, before


def _last_words(text: str) -> tuple[str, int] | None:
    """Why the library aborted, and where it began to say so."""
    for pattern, wording in _LAST_WORDS.items():
        if said := re.compile(pattern).search(text, max(0, len(text) - 8000)):
            start = text.rfind("\n", 0, said.start()) + 1
            if (function := text.rfind("\nIn function:", 0, start)) >= 0:  # a checked container's preamble
                start = text.rfind("\n", 0, function) + 1
            return wording.format(*said.groups()), start
    return None


def _from_assertion(text: str) -> _Found | None:
    """`assert` names its line in any build."""
    said = _last_words(text)
    return (said[0], [text[said[1] :]], text) if said and "assertion" in said[0] else None


def _from_python(text: str) -> _Found | None:
    *_, last = None, *_PYTHON.finditer(text)
    if last is None:
        return None
    return last[1], [line for line in reversed(last[0].splitlines()) if line.startswith('  File "')], text


def _from_trace(text: str) -> _Found | None:
    for pattern in _TRACES:
        *_, last = None, *pattern.finditer(text)
        if last is not None:
            lines = text[last.start() :].splitlines()
            cause = STACK_OVERFLOW if _TOO_DEEP.match(last[1]) else last[1]
            return cause, lines, text[: last.start()] + "\n".join(lines[:SHOWN_TRACE_LINES])
    return None
