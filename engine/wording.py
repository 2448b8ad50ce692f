"""Small helpers for writing messages."""

from collections.abc import Iterable, Sequence
from itertools import islice


def counted(count: int, singular: str, plural: str = "") -> str:
    """`1 query`, `5,120 queries`."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def queries(count: int) -> str:
    return counted(count, "query", "queries")


def clipped(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def quoted(text: str, most: int = 40) -> str:
    """A player's text inside a message: short, with control characters spelled out."""
    return repr(clipped(text, most))


def listed(items: Sequence[object], most: int = 6, last: str = "and") -> str:
    """`1, 2 and 3`, or the first few and how many more."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(f"{len(items) - most:,} more")
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def spaced(values: Iterable[object], most: int = 24) -> str:
    """The start of a long row of values."""
    words = [clipped(str(value), 24) for value in islice(values, most + 1)]
    return " ".join(words[:most]) + (" …" if len(words) > most else "")
