"""The rules of a query problem. Everything else in the engine reaches them through this class."""

import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Protocol

import numpy as np

from engine.collaborators import Collaborators
from engine.errors import Fault
from engine.line import Line, write_words
from engine.solver import Solver
from engine.vocabulary import Answer as Answer
from engine.vocabulary import Pattern as Pattern
from engine.vocabulary import Query as Query
from engine.vocabulary import Reply as Reply
from engine.vocabulary import Secret as Secret
from engine.wording import counted


class HistoryRule(Protocol):
    """A rule that ties a query to the ones before it. One object serves one run."""

    def check(self, query: Query) -> None:
        """Raises `Fault` if the query may not come next, and changes nothing."""

    def add(self, query: Query) -> None:
        """Remembers a query that was answered."""


@dataclass(frozen=True)
class Subtask:
    name: str
    points: int
    covers: Callable[[int], bool]


class Problem(Collaborators, ABC):
    """Subclass this, set the name and sizes, and write the four abstract methods. The rest is optional."""

    name: str
    title = ""
    min_n: int
    max_n: int
    unlimited_max_n: int | None = None  # how far N may go past the statement's; by default not at all

    query_marker = "?"  # empty where queries start with words of their own
    answer_marker = "!"
    refusal: str | None = None  # the line sent for a bad query, if any

    default_solver: str | None = None
    textbook_solver: str | None = None
    awkward_sizes: Sequence[int] = ()
    subtasks: Sequence[Subtask] = ()
    original_seconds: float | None = None
    original_megabytes: int | None = None
    shorthand_help = ""

    # Set by the registry
    source = ""  # the name or path that finds this problem again
    find_solvers: ClassVar[Callable[["Problem"], dict[str, Solver]]]

    @abstractmethod
    def query_limit(self, n: int) -> int: ...

    @abstractmethod
    def random_secret(self, n: int, rng: np.random.Generator) -> Iterable[int]: ...

    @abstractmethod
    def read_query(self, n: int, line: Line) -> Query:
        """Reads what follows the query marker, and raises `Fault` if it breaks a rule."""

    @abstractmethod
    def reply(self, secret: Secret, query: Query) -> Any:
        """A number, a word, or a sequence of them."""

    # Answers

    def answer_for(self, secret: Secret) -> Answer:
        """A right answer. By default the player must name the secret itself."""
        return secret

    def is_correct(self, secret: Secret, answer: Answer) -> bool:
        return answer == tuple(self.answer_for(secret))

    def read_answer(self, n: int, line: Line) -> Answer:
        """By default, as many numbers and words as `answer_for` gives."""
        model = self.some_answer(n)
        if line.remaining != len(model):
            raise Fault(f"expected {counted(len(model), 'value')}, found {line.remaining:,}")
        return tuple(line.word() if isinstance(part, str) else line.integer() for part in model)

    # Secrets

    def patterns(self) -> Mapping[str, Pattern]:
        return {"random": self.random_secret}

    def check_secret(self, n: int, secret: Secret) -> None:
        """Raises `Fault` unless the judge could hide this secret. By default only its length is checked."""
        length = self.secret_length(n)
        if len(secret) != length:
            raise Fault(f"N = {n} needs {counted(length, 'value')}, not {len(secret):,}")

    def all_secrets(self, n: int) -> Iterable[Sequence[int]]:
        """Every secret, lazily. It brings exact knowledge at the sizes where they are few."""
        return ()

    def all_queries(self, n: int) -> Iterable[Query]:
        """The queries that a hint chooses from. By default, the legal ones of one to three numbers in 0..N."""
        for length in (1, 2, 3) if n <= 12 else (1,):
            for numbers in product(range(n + 1), repeat=length):
                try:
                    yield self.parse_query(n, write_words(numbers))
                except Fault:
                    continue

    def secret_count(self, n: int) -> int | None:
        """How many secrets can be told apart, if that is known."""
        return None

    def reply_count(self, n: int) -> int | None:
        """How many different replies a query can get at most, if that is known."""
        return None

    # Text

    def rules(self) -> str:
        """The statement, in Markdown."""
        return inspect.cleandoc(type(self).__doc__ or "")

    def opening(self, n: int) -> str:
        """The judge's first line. It starts with N."""
        return str(n)

    def write_query(self, query: Query) -> str:
        """The inverse of `read_query`."""
        return write_words(query)

    def expand_shorthand(self, n: int, text: str) -> str:
        """Turns what a person typed as a query's arguments into the protocol's form."""
        return text

    # Rules across queries

    def history_rule(self, n: int) -> HistoryRule | None:
        return None

    # Derived: not for overriding

    @cached_property
    def solvers(self) -> dict[str, Solver]:
        return type(self).find_solvers(self)

    def secret_length(self, n: int) -> int:
        return len(self._some_secret(n))

    def some_answer(self, n: int) -> Answer:
        """For the shape of an answer."""
        return tuple(self.answer_for(self._some_secret(n)))

    def answers_with_the_secret(self, n: int) -> bool:
        return self.some_answer(n) == self._some_secret(n)

    def largest_n(self, unlimited: bool) -> int:
        return (unlimited and self.unlimited_max_n) or self.max_n

    def counting_bound(self, n: int) -> int | None:
        """No solver's worst case is below this many queries."""
        secrets, replies = self.secret_count(n), self.reply_count(n)
        if secrets is None or replies is None or replies < 2:
            return None
        return max(0, math.ceil(math.log(secrets) / math.log(replies) - 1e-9))

    def parse_query(self, n: int, arguments: str) -> Query:
        line = Line(arguments)
        query = self.read_query(n, line)
        line.end()
        return query

    def query_line(self, query: Query) -> str:
        return f"{self.query_marker} {self.write_query(query)}".strip()

    def answer_line(self, answer: Iterable[int | str]) -> str:
        return f"{self.answer_marker} {write_words(answer)}".strip()

    def _some_secret(self, n: int) -> Secret:
        return tuple(map(int, self.random_secret(n, np.random.default_rng(0))))
