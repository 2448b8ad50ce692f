"""A program's stderr, shared out among its queries and capped."""

import codecs

MAX_STEP_BYTES = 16 * 2**10
MAX_RUN_BYTES = 4 * 2**20
TAIL_BYTES = 4 * 2**10
REPORT_BYTES = 256 * 2**10  # a stack overflow's report lists hundreds of calls after its cause


class StderrLog:
    """Of too much text it keeps the start and the end, since a crash is explained last."""

    def __init__(self) -> None:
        self.pending = 0  # bytes since the last `take`
        self._head = b""
        self._tail = bytearray()  # of the whole run
        self._room = MAX_RUN_BYTES
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a character may span two steps

    @property
    def tail(self) -> str:
        """Enough of its end to hold the report of a crash."""
        return self._tail.decode(errors="replace")

    def add(self, text: bytes) -> None:
        self.pending += len(text)
        self._head += text[: MAX_STEP_BYTES - len(self._head)]
        self._tail += text
        del self._tail[:-REPORT_BYTES]

    def take(self, *, last: bool = False) -> str:
        """The text of one step. The last step gets its text even when the run's share is used up."""
        kept, beyond = self._head, self.pending - len(self._head)
        self._head, self.pending = b"", 0
        if self._room <= 0 and not last:
            return ""
        if beyond > TAIL_BYTES:
            kept += f"\n[{beyond - TAIL_BYTES:,} bytes left out]\n".encode()
        if beyond:
            kept += self._tail[-min(beyond, TAIL_BYTES) :]
        self._room -= len(kept)
        if self._room <= 0 and not last:
            kept += (
                f"\n[stderr has passed {MAX_RUN_BYTES >> 20} MB; only its end is kept from here]\n".encode()
            )
        return self._decoder.decode(kept, last)
