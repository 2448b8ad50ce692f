"""The sizes at which a method that lists every secret applies, found only when they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any

from engine.errors import KeptWaiting
from engine.knowledge.listing import few_secrets
from engine.problem import Problem

MAX_N = 64
MAX_PAIRS = 3_000_000  # secrets × queries


class SizesInReach(Sequence[int]):
    """The window asks about one size as it starts, and must not wait for all."""

    def __init__(self, problem: Problem, applies: Callable[[Problem, int, int], bool]) -> None:
        """`applies` is given the problem, a size whose secrets can be listed, and the most queries to list."""
        self._problem, self._applies = problem, applies
        self._small = range(problem.min_n, min(problem.max_n, max(MAX_N, problem.min_n)) + 1)
        self._known: dict[int, bool] = {}

    def __contains__(self, n: Any) -> bool:
        if n not in self._known:
            try:
                self._known[n] = n in self._small and self._problem.delegate(self._is_listed, n)
            except KeptWaiting:  # slow rules are no mistake, and this size must still open
                self._known[n] = False
        return self._known[n]

    def __bool__(self) -> bool:
        return self._problem.min_n in self

    def __iter__(self) -> Iterator[int]:
        return takewhile(self.__contains__, self._small)

    def __len__(self) -> int:
        return len(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    @cached_property
    def _all(self) -> list[int]:
        return [n for n in self]  # noqa: C416 (`list` would ask for the length)

    def _is_listed(self, n: int) -> bool:
        secrets = few_secrets(self._problem, n)
        return secrets is not None and self._applies(self._problem.typical(n), n, MAX_PAIRS // len(secrets))
