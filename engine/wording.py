"""Small helpers for writing messages."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

OUT_OF_MEMORY = "there is not enough memory for this"


def counted(count: int, singular: str, plural: str = "") -> str:
    """`1 query`, `5,120 queries`."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def queries(count: int) -> str:
    return counted(count, "query", "queries")


def spending(count: int, cost: int | None) -> str:
    """`3 queries`, or where they have a cost, `3 queries costing 14`."""
    return queries(count) + ("" if cost is None else f" costing {cost:,}")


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


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "…", ":")) or "\n" in text else ".")


def printable(text: str) -> str:
    """Without the control characters by which a text could take over a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def duration(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 90 else f"{seconds / 60:,.0f} min"
