"""The stand-in for the problem of a file: its settings as plain data, and methods that run in the host."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from engine.fast_paths import FastPaths
from engine.line import Line
from engine.plugins import Helpers
from engine.problem import HistoryRule, Pattern, Problem, Query, Subtask
from engine.registry import with_more_solvers
from engine.shapes import Shape
from engine.solver import Solver
from gui.stand_in import inquiries
from gui.stand_in.host import host
from gui.stand_in.inquiries import Outline, ShapeOutline

# Each is one call to the host, however many of the file's methods it calls there.
FORWARDED = (
    *("random_secret", "check_secret", "check_shape_and_secret", "all_secrets", "random_public"),
    *("check_public", "reply", "write_query", "query_cost", "next_state", "named_items", "reveals"),
    *("answer_for", "is_correct", "write_answer", "describe_mistake", "read_opening", "read_reply"),
)
# These run at every key, and their defaults can run here.
FORWARDED_IF_WRITTEN = ("read_answer", "is_answer", "expand_shorthand")
# These follow from their arguments alone, and are asked at every redraw.
REMEMBERED = (
    *("query_limit", "shared_limit", "weight_of", "opening", "run_opening", "rules"),
    *("secret_count", "reply_count", "counting_bound", "secret_length", "length_varies"),
    *("some_answer", "answers_vary", "answers_with_the_secret"),
)
MOST_REMEMBERED = 256
LONGEST_LOAD_SECONDS = 20  # the host's own limit comes first, and has the line


class Unread:
    """A query may be any object of the file's. The window holds only its text, which is read as it reaches the host."""

    def __init__(self, problem: Problem, path: tuple[str, ...], n: int, text: str | bytes) -> None:
        self._arguments = problem, path, n, text

    def __reduce__(self) -> tuple[Any, ...]:
        return inquiries.call, self._arguments


class StandIn(Problem):
    """`load_stand_in` makes a subclass for each file."""

    outline: ClassVar[Outline]

    @classmethod
    def defines(cls, name: str) -> bool:  # type: ignore[override]
        return name in cls.outline.defined

    @classmethod
    def has_own(cls, name: str) -> bool:
        return name in cls.outline.own

    def delegate(self, work: Callable[..., Any], *arguments: Any) -> Any:
        return host.call(work, *arguments)

    @cached_property
    def secret_shape(self) -> Shape:  # type: ignore[override]
        return _shape_like(self, host.call(inquiries.shape, self), ())

    @cached_property
    def solvers(self) -> dict[str, Solver]:
        solvers: dict[str, Solver] = (
            host.call(inquiries.solvers, self) if self.unbound is self else self.unbound.solvers
        )
        return solvers

    @cached_property
    def subtasks(self) -> list[Subtask]:  # type: ignore[override]
        return [
            Subtask(name, points, partial(host.call, inquiries.covers, self, index))
            for index, (name, points) in enumerate(self.outline.subtasks)
        ]

    @cached_property
    def supplied_paths(self) -> FastPaths:
        return _Paths(self)

    @cached_property
    def fast_paths(self) -> FastPaths:
        return self.supplied_paths

    @property
    def foresight(self) -> Callable[..., tuple[str, bool]] | None:
        return partial(host.call, inquiries.call, self, ("foresight",)) if self.outline.foresees else None

    def patterns(self) -> Mapping[str, Pattern]:
        names = self._remembered(inquiries.pattern_names)
        return {name: partial(host.call, inquiries.draw, self, name) for name in names}

    def read_query(self, n: int, line: Line) -> Query:
        host.call(inquiries.try_reading, self, n, line)
        return Unread(self, ("parse_query",), n, line.text)

    def history_rule(self, n: int) -> HistoryRule | None:
        has_one = self.defines("history_rule") and self._remembered(inquiries.has_history, n)
        return _History(self, n) if has_one else None

    @cached_property
    def _remembered(self) -> Callable[..., Any]:
        return lru_cache(MOST_REMEMBERED)(lambda work, *arguments: host.call(work, self, *arguments))


class _Paths(FastPaths):
    def __init__(self, problem: StandIn) -> None:
        super().__init__(problem)
        self._problem, self.keeps_words = problem, problem.outline.keeps_words

    def pack(self, query: Query) -> bytes:
        if self.keeps_words:
            return super().pack(query)
        packed: bytes = host.call(inquiries.call, self._problem, ("fast_paths", "pack"), query)
        return packed

    def unpack(self, n: int, packed: bytes) -> Query:
        return Unread(self._problem, ("fast_paths", "unpack"), n, packed)


class _History:
    """It keeps the queries, so that a game goes on after the host has been killed."""

    _keys = count()

    def __init__(self, problem: Problem, n: int) -> None:
        self._check = partial(host.call, inquiries.check_history, problem, n, next(self._keys))
        self._queries: list[Query] = []
        self._sent = 0

    def add(self, query: Query) -> None:
        self._queries.append(query)

    def check(self, query: Query) -> None:
        known, self._sent = self._sent, len(self._queries)
        if not self._check(known, self._queries[known:], query):
            self._check(0, self._queries, query)


def load_stand_in(path: Path, text: bytes, helpers: Helpers | None) -> tuple[Problem, Helpers]:
    """A `Registry.load_file`."""
    with host.allowing(LONGEST_LOAD_SECONDS):
        outline: Outline = host.call(inquiries.outline, path, text, helpers)
    if not outline.has_own_rules:
        return with_more_solvers(outline.settings["name"], outline.solvers), outline.helpers
    forwarded = [*FORWARDED, *outline.defined.intersection(FORWARDED_IF_WRITTEN)]
    methods = {name: _forwarded(name) for name in forwarded} | {
        name: _remembered(name) for name in REMEMBERED
    }
    kind = type(StandIn.__name__, (StandIn,), {"outline": outline, **outline.settings, **methods})
    return kind(), outline.helpers


def _forwarded(name: str) -> Callable[..., Any]:
    return lambda problem, *arguments: host.call(inquiries.call, problem, (name,), *arguments)


def _remembered(name: str) -> Callable[..., Any]:
    return lambda problem, *arguments: problem._remembered(inquiries.call, (name,), *arguments)


def _shape_like(problem: StandIn, outline: ShapeOutline, path: tuple[str, ...]) -> Shape:
    def forward(name: str, *arguments: Any) -> Any:
        if all(type(argument) is int for argument in arguments):
            return problem._remembered(inquiries.call_shape, (*path, name), *arguments)
        return host.call(inquiries.call_shape, problem, (*path, name), *arguments)

    # Only a bare `Shape` counts as none.
    shape: Shape = object.__new__(
        type(outline.kind.__name__, (outline.kind,), {}) if outline.functions else outline.kind
    )
    for name, part in outline.values.items():
        vars(shape)[name] = (
            _shape_like(problem, part, (*path, name)) if isinstance(part, ShapeOutline) else part
        )
    vars(shape).update({name: partial(forward, name) for name in outline.functions})
    return shape
