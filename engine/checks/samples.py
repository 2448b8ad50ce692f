"""The sizes and the queries that the checks try."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

import numpy as np

from engine.case import Case
from engine.errors import Fault, PluginError, QueryscopeError
from engine.limits import Limits
from engine.line import Line
from engine.player import Player
from engine.problem import Problem, Query
from engine.registry import find_solver
from engine.run import start_run

MAX_SECRET_VALUES = 1_000_000
SMALL_SIZES, SPREAD_SIZES = 6, 10
QUERIES_OF_A_KIND = 20
SOLVER_SECONDS = 10


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Fault(otherwise)


class Samples:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.on_size: Callable[[int], object] = lambda n: None

    @cached_property
    def sizes(self) -> list[int]:
        """Rising, up to the largest N, or to where a secret would no longer fit in memory."""
        low, high = self.problem.min_n, self.problem.max_n
        spread = [min(high, round(low * (high / low) ** (k / SPREAD_SIZES))) for k in range(SPREAD_SIZES)]
        small = range(low, min(high + 1, low + SMALL_SIZES))
        sizes: list[int] = []
        lengths = [1, 1]
        for n in sorted(
            {*small, *spread, high, *(n for n in self.problem.awkward_sizes if low <= n <= high)}
        ):
            next_length = self.problem.secret_shape.length(n) or lengths[-1] ** 2 / lengths[-2]
            if sizes and next_length > MAX_SECRET_VALUES:
                break
            sizes.append(n)
            lengths.append(max(1, self.problem.secret_length(n)))
        return sizes

    def each(self, sizes: Iterable[int], seconds: float = float("inf")) -> Iterator[int]:
        """None is begun after this long."""
        deadline = time.monotonic() + seconds
        for n in sizes:
            self.on_size(n)
            yield n
            if time.monotonic() > deadline:
                return

    @cached_property
    def queries(self) -> list[tuple[Case, list[Query]]]:
        """Legal first queries at a few small sizes: those listed, a solver's, and some made up."""
        cases = [Case.draw(self.problem, n, 1) for n in self.each(self.sizes[:3] + self.sizes[7:8])]
        kinds = _listed, _of_a_solver, _made_up
        return [
            (case, [query for kind in kinds for query in islice(kind(case), QUERIES_OF_A_KIND)])
            for case in cases
        ]


def _listed(case: Case) -> Iterable[Query]:
    # The default list tries every number up to N, and may find no legal query among them.
    is_vast = case.n > 1000 and not case.problem.defines("all_queries")
    return () if is_vast else case.problem.all_queries(case.n)


def _of_a_solver(case: Case) -> Iterator[Query]:
    try:
        player = Player(find_solver(case.problem, None, case.n).name)
        with start_run(case, player, Limits(SOLVER_SECONDS, queries=QUERIES_OF_A_KIND * 100)) as run:
            run.finish()
    except PluginError:
        raise
    except QueryscopeError:  # it has no solver for this size
        return
    yield from (query for query, _ in run.record.transcript)


def _made_up(case: Case) -> Iterator[Query]:
    rng = np.random.default_rng(0)
    for _ in range(10 * QUERIES_OF_A_KIND):
        with suppress(Fault):
            case.problem.read_query(case.n, line := _AnyLine(case.n, rng))
            yield case.problem.parse_query(case.n, " ".join(line.given))


class _AnyLine(Line):
    """Holds whatever is asked of it, at random."""

    def __init__(self, n: int, rng: np.random.Generator) -> None:
        super().__init__("")
        self.given: list[str] = []
        self._n, self._rng = n, rng

    def word(self, *choices: str) -> str:
        self.given.append(
            choices[self._rng.integers(len(choices))] if choices else str(self._rng.integers(2))
        )
        return self.given[-1]

    def integers(self, count: int, low: int | None = None, high: int | None = None) -> tuple[int, ...]:
        low = 1 if low is None else low
        span = (low + self._n - 1 if high is None else high) - low + 1
        if span <= 0 or len(self.given) + count > 10_000:
            raise Fault("no such query")
        values = tuple(low + int(share * span) % span for share in self._rng.random(count).tolist())
        self.given += map(str, values)
        return values
