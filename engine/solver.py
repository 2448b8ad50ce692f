"""A solver is a generator: `reply = yield query`, then `return answer`.

To explain itself it may yield `Ask(query, reason)` in place of a bare query, and `Phase` or `Belief` at any time.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike

Result = TypeVar("Result")
Play: TypeAlias = Generator[Any, Any, Result]
Method: TypeAlias = Callable[[int, np.random.Generator], Play[Any]]


class Ask(NamedTuple):
    query: Any
    reason: str


class Phase(NamedTuple):
    """Names the queries that follow."""

    name: str


class Belief(NamedTuple):
    """What the solver thinks at this point, replacing what it thought before. It is never taken as proved."""

    caption: str
    values: ArrayLike = ()  # its guess for each place of the secret, -1 for none
    groups: ArrayLike = ()  # a group number for each item, -1 for none
    links: ArrayLike = ()  # pairs of items, counted from 1, that it takes for neighbours


Note: TypeAlias = Phase | Belief
NOTE_TYPES = frozenset(get_args(Note))


@dataclass(frozen=True)
class Solver:
    problem: str
    name: str
    method: Method
    summary: str
    bound: str
    proved: bool  # False where the answer is only very probable
    sizes: Sequence[int] | None
    revision: int = 1  # raised when its play changes, so that a sweep does not mix old trials with new

    def __call__(self, n: int, rng: np.random.Generator) -> Play[Any]:
        return self.method(n, rng)

    @property
    def file(self) -> str:
        method: Any = self.method
        return str(getattr(method, "func", method).__code__.co_filename)

    def takes(self, n: int) -> bool:
        return self.sizes is None or n in self.sizes


def solver(
    problem: str,
    name: str,
    *,
    summary: str = "",
    bound: str = "",
    proved: bool = False,
    sizes: Sequence[int] | None = None,
    revision: int = 1,
) -> Callable[[Method], Solver]:
    """Declares a generator function `(n, rng)` as a solver. The arguments are the header shown beside it."""
    return lambda method: Solver(problem, name, method, summary, bound, proved, sizes, revision)
