"""The bits that `two-probes` has seen."""

from collections.abc import Callable

from engine import Ask, Draw, Play


class Sheet:
    """The bits seen so far at each position: a one in a reply is a one at both ends."""

    def __init__(self, n: int, watched: bool) -> None:
        self.n = n
        self.ones = dict.fromkeys(range(1, n + 1), 0)
        self.top_bit = 1 << n.bit_length() - 1
        # A probe with a rare top bit would take too long to find, so that bit is left for the end.
        top_is_rare = n - self.top_bit < n / 3
        self.wanted = self.top_bit - 1 if top_is_rare else 2 * self.top_bit - 1
        self._replies: dict[tuple[int, int], int] = {}
        self._watched = watched

    def ask(self, i: int, j: int, reason: str, comment: Callable[..., object], about: object) -> Play[None]:
        """A pair that has been asked is not asked again."""
        pair = min(i, j), max(i, j)
        if i != j and pair not in self._replies:
            reply = self._replies[pair] = yield Ask((i, j), reason)
            self.ones[i] |= reply
            self.ones[j] |= reply
            if self._watched:
                yield Draw(comment, about, self, i, j, reply)

    def reply(self, i: int, j: int) -> int | None:
        return self._replies.get((min(i, j), max(i, j)))

    def binary(self, bits: int) -> str:
        return f"{bits:0{self.n.bit_length()}b}"
