"""Quicker ways to what a problem's plain methods do. A subclass must give the same results as this class."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints
from engine.line import write_words
from engine.vocabulary import Query, Secret


class PlainRules(Protocol):
    max_n: int

    def defines(self, name: str) -> bool: ...

    def parse_query(self, n: int, arguments: str) -> Query: ...

    def write_query(self, query: Query) -> str: ...

    def reply(self, secret: Secret, query: Query) -> Any: ...


class FastPaths:
    def __init__(self, rules: PlainRules) -> None:
        self.rules = rules
        # Without a `write_query`, a query may be anything, and only the words that it was read from say it.
        self.keeps_words = type(self) is FastPaths and not (
            rules.defines("write_query") or rules.defines("pack")
        )
        self.last_read: tuple[Query, str] = None, ""

    def check_query(self, n: int, query: Any) -> Query:
        """Holds a solver's query to the rules of `read_query`."""
        try:
            text = self.rules.write_query(query)
        except Exception:  # a solver may yield anything at all, and that is its own fault
            text = write_words(query)
        self.last_read = self.rules.parse_query(n, text), text
        return self.last_read[0]

    def skim_query(self, n: int, line: str) -> Query | None:
        """A legal query in its plainest spelling, marker and all. With None, the line is read in full."""
        return None

    def oracle(self, secret: Secret) -> Callable[[Query], Any]:
        """`reply`, for many queries on one secret."""
        return partial(self.rules.reply, secret)

    def replies(self, secrets: Ints, query: Query) -> NDArray[Any]:
        """`reply`, for one query on a row per secret."""
        replies = [self.rules.reply(tuple(secret), query) for secret in secrets.tolist()]
        are_small = all(type(reply) is int and abs(reply) < 2**63 for reply in replies)
        return np.array(replies if are_small else list(map(write_words, replies)))

    def pack(self, query: Query) -> bytes:
        """The form in which a transcript keeps a query."""
        was_read = self.keeps_words and query is self.last_read[0]
        return (self.last_read[1] if was_read else self.rules.write_query(query)).encode()

    def unpack(self, n: int, packed: bytes) -> Query:
        return self.rules.parse_query(n, packed.decode())
