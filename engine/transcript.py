"""The queries and replies of a run. Step k is query k with its reply; step 0 is before the first."""

from array import array
from collections.abc import Iterator

from engine.problem import Problem, Query, Reply

MAX_QUERIES = 1_000_000
MAX_BYTES = 100 * 2**20


class Transcript:
    """Packed queries end to end, and their replies."""

    def __init__(self, problem: Problem, n: int) -> None:
        self.problem = problem
        self.n = n
        self.replies: list[Reply] = []
        self._packed = bytearray()
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self.replies)

    def __iter__(self) -> Iterator[tuple[Query, Reply]]:
        return ((self.query(step), reply) for step, reply in enumerate(self.replies, 1))

    @property
    def full(self) -> bool:
        return len(self.replies) >= MAX_QUERIES or len(self._packed) >= MAX_BYTES

    def query(self, step: int) -> Query:
        return self.problem.fast_paths.unpack(self.n, self.packed(step - 1, step))

    def reply(self, step: int) -> Reply:
        return self.replies[step - 1]

    def packed(self, after: int = 0, until: int | None = None) -> bytes:
        """The packed queries of steps after+1..until, for reading many of them as one array."""
        end = self._ends[-1 if until is None else until]
        return bytes(memoryview(self._packed)[self._ends[after] : end])

    def append(self, query: Query, reply: Reply) -> None:
        self._packed += self.problem.fast_paths.pack(query)
        self._ends.append(len(self._packed))
        self.replies.append(reply)

    def part(self, after: int, until: int) -> "Transcript":
        """A copy of steps after+1..until."""
        part, start = Transcript(self.problem, self.n), self._ends[after]
        part._packed = self._packed[start : self._ends[until]]
        part._ends = array("q", [end - start for end in self._ends[after : until + 1]])
        part.replies = self.replies[after:until]
        return part

    def extend(self, more: "Transcript") -> None:
        start = len(self._packed)
        self._packed += more._packed
        self._ends.extend([start + end for end in more._ends[1:]])
        self.replies += more.replies
