"""The queries and replies of a run. Step k is query k with its reply; step 0 is before the first."""

from array import array
from collections.abc import Iterator
from itertools import accumulate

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
        self._costs: list[int] | None = [0] if problem.has_cost else None  # running totals

    def __len__(self) -> int:
        return len(self.replies)

    def __iter__(self) -> Iterator[tuple[Query, Reply]]:
        return ((self.query(step), reply) for step, reply in enumerate(self.replies, 1))

    @property
    def full(self) -> bool:
        return len(self.replies) >= MAX_QUERIES or len(self._packed) >= MAX_BYTES

    @property
    def room(self) -> int:
        """How many short queries it can surely take at once."""
        return MAX_QUERIES - len(self.replies) if len(self._packed) < MAX_BYTES // 2 else 0

    def query(self, step: int) -> Query:
        return self.problem.fast_paths.unpack(self.n, self.packed(step - 1, step))

    def line(self, step: int) -> str:
        """The query as the protocol has it."""
        if self.problem.supplied_paths.keeps_words:
            return f"{self.problem.query_marker} {self.packed(step - 1, step).decode()}".strip()
        return self.problem.query_line(self.query(step))

    def spent(self, step: int) -> int:
        """What the queries up to this one count against the limit."""
        return step if self._costs is None else self._costs[step] - self._costs[0]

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
        if self._costs:
            self._costs.append(self._costs[-1] + int(self.problem.query_cost(query)))

    def append_many(self, queries: list[Query], replies: list[Reply]) -> None:
        """Only of queries that have no cost."""
        packed = list(map(self.problem.fast_paths.pack, queries))
        self._ends.extend(accumulate(map(len, packed), initial=self._ends.pop()))
        self._packed += b"".join(packed)
        self.replies += replies

    def part(self, after: int, until: int) -> "Transcript":
        """A copy of steps after+1..until."""
        part, start = Transcript(self.problem, self.n), self._ends[after]
        part._packed = self._packed[start : self._ends[until]]
        part._ends = array("q", [end - start for end in self._ends[after : until + 1]])
        part.replies = self.replies[after:until]
        part._costs = self._costs and self._costs[after : until + 1]
        return part

    def extend(self, more: "Transcript") -> None:
        start = len(self._packed)
        self._packed += more._packed
        self._ends.extend([start + end for end in more._ends[1:]])
        self.replies += more.replies
        if self._costs:
            self._costs += [self._costs[-1] + more.spent(step) for step in range(1, len(more) + 1)]
