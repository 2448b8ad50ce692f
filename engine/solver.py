"""A solver is a generator: `reply = yield query`, then `return answer`.

To explain itself it may yield `Ask(query, reason)` in place of a bare query, and a note at any time. A `Phase` and a
`Reason` go with the next query; any other note shows with the latest reply, unless it is wrapped in `Next`. No note can
change a verdict: one that cannot be kept becomes a warning.
"""

import inspect
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar, get_args

import numpy as np
from numpy.typing import ArrayLike

from engine.figures import AnyFigure
from engine.markdown import markdown_of_docstring

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Play: TypeAlias = Generator[Any, Any, Result]
Method: TypeAlias = Callable[..., Play[Any]]  # of (n, rng), and then the public input if the problem has one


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


class Reason(NamedTuple):
    """Why the next query is asked. It is for a reason that takes work, and so comes from a `Draw`."""

    text: str


class Conclusion(NamedTuple):
    """What follows from the latest reply."""

    text: str


class Erase:
    """Takes the figures of these names off the board; with no names, all but the progress."""

    def __init__(self, *names: str) -> None:
        self.names = names


class Next(NamedTuple):
    """A note that shows from the next query on."""

    note: "Note"


class Draw:
    """A function that returns a note, or yields some. It is called at once if notes are kept, and never in a sweep."""

    __slots__ = "arguments", "function", "options"

    def __init__(
        self, function: Callable[Arguments, object], *arguments: Arguments.args, **options: Arguments.kwargs
    ) -> None:
        self.function: Callable[..., Any] = function
        self.arguments, self.options = arguments, options


Note: TypeAlias = Phase | Reason | Conclusion | Belief | AnyFigure | Erase | Next | Draw
NOTE_TYPES = frozenset(get_args(Note))


def is_watched() -> Play[bool]:
    """`watched = yield from is_watched()`, for a loop so quick that even yielding a `Draw` would show."""
    calls: list[bool] = []
    yield Draw(calls.append, True)
    return bool(calls)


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
    on_request: bool = False  # too slow to run unless it is named: checks and default sweeps leave it out

    def __call__(self, n: int, rng: np.random.Generator, *public: tuple[int, ...]) -> Play[Any]:
        return self.method(n, rng, *public)

    @property
    def file(self) -> str:
        return str(self._function.__code__.co_filename)

    @property
    def idea(self) -> str:
        """The method in a few paragraphs of Markdown: NAME.md beside the source, or else the function's docstring."""
        try:
            return (Path(self.file).parent / f"{self.name}.md").read_text("utf-8-sig", "replace")
        except (OSError, ValueError):
            return markdown_of_docstring(inspect.getdoc(self._function) or self.summary)

    @property
    def _function(self) -> Any:
        return getattr(self.method, "func", self.method)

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
