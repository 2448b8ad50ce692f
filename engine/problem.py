"""The rules of a query problem. Everything else in the engine reaches them through this class."""

import inspect
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from types import MappingProxyType
from typing import Any, ClassVar, Protocol

from engine.errors import Fault
from engine.line import Line, to_integer, write_words
from engine.secret_rules import SAMPLES, SecretRules
from engine.shapes import Grid, Shape, SparseGrid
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


class Problem(SecretRules, ABC):
    """Subclass this. Set the name, the sizes and the secret's shape, and write the three abstract methods."""

    name: str
    title = ""

    query_marker = "?"  # empty where queries start with words of their own
    answer_marker = "!"  # where it is empty, `is_answer` tells an answer from a query
    refusal: str | None = None  # the line sent for a bad query, if any
    answer_replies: tuple[str | None, str | None] = None, None  # sent for a right and for a wrong answer
    winning_reply: Reply | None = None  # where there is no answer, and the case is won on this reply

    max_cases = 1  # with more, the run opens with their number, T
    max_total_n: int | None = None  # of the `weight_of` each case
    cases_share_n = False  # the run then opens with T and N, and its cases do not say N again

    default_solver: str | None = None
    default_solver_up_to: Mapping[int, str] = MappingProxyType({})  # in its place, for each N up to these
    textbook_solver: str | None = None
    textbook_pattern = "random"  # the secrets that the window opens on
    awkward_sizes: Sequence[int] = ()
    subtasks: Sequence[Subtask] = ()
    original_seconds: float | None = None
    original_megabytes: int | None = None
    shorthand_help = ""
    lists_every_query = False  # whether `all_queries` leaves out only queries that get the replies of another

    # Set by the registry
    source = ""  # the name or path that finds this problem again
    find_solvers: ClassVar[Callable[["Problem"], dict[str, Solver]]]

    # Queries

    @abstractmethod
    def query_limit(self, n: int) -> int:
        """For one case: on the number of queries, or with `query_cost` on their total cost."""

    @abstractmethod
    def read_query(self, n: int, line: Line) -> Query:
        """Reads what follows the query marker, and raises `Fault` if it breaks a rule."""

    @abstractmethod
    def reply(self, secret: Secret, query: Query) -> Any:
        """A number, a word, a sequence of them, or a text of several lines."""

    def write_query(self, query: Query) -> str:
        """The inverse of `read_query`."""
        return write_words(query)

    def query_cost(self, query: Query) -> int:
        return 1

    def next_state(self, secret: Secret, query: Query) -> Iterable[int]:
        """What the next query's `reply` gets in place of the secret. The answer is still about the first."""
        return secret

    def history_rule(self, n: int) -> HistoryRule | None:
        return None

    def all_queries(self, n: int) -> Iterable[Query]:
        """The queries that a hint chooses from. By default, the legal ones of a few numbers up to N."""
        top = max(n, self.secret_shape.items(n) or 0)
        rows = (product(range(top + 1), repeat=k) for k, most in ((2, 16), (3, 12), (4, 5)) if top <= most)
        for numbers in chain(range(top + 1), *rows):
            try:
                yield self.parse_query(n, write_words(numbers))
            except Fault:
                continue

    def reply_count(self, n: int) -> int | None:
        """How many different replies a query can get at most, if that is known."""
        return None

    # Answers

    def answer_for(self, secret: Secret) -> Answer:
        """A right answer. By default the player must name the secret itself."""
        return self.secret_shape.answer(secret)

    def is_correct(self, secret: Secret, answer: Answer) -> bool:
        return answer == tuple(self.answer_for(secret))

    def is_answer(self, line: Line, asked: int) -> bool:
        """Without an answer marker: whether a line is the answer, after `asked` queries."""
        return not self.query_marker

    def read_answer(self, n: int, line: Line) -> Answer:
        """By default, as many numbers and words as `answer_for` gives."""
        if not self.defines("answer_for") and (natural := self.secret_shape.read_answer(n, line)) is not None:
            return natural
        model = self.some_answer(n)
        if line.remaining != len(model):
            if self.answers_vary(n):
                return tuple(word if (value := to_integer(word)) is None else value for word in line.rest())
            raise Fault(f"expected {counted(len(model), 'value')}, found {line.remaining:,}")
        if any(isinstance(part, str) for part in model):
            return tuple(line.word() if isinstance(part, str) else line.integer() for part in model)
        return line.integers(len(model))

    def write_answer(self, answer: Any) -> str:
        """The inverse of `read_answer`."""
        is_own = self.defines("answer_for") or self.defines("read_answer")
        return write_words(answer) if is_own else self.secret_shape.write_answer(answer)

    def describe_mistake(self, secret: Secret, answer: Answer) -> str:
        """Where a wrong answer goes wrong."""
        shape = Shape() if self.defines("answer_for") else self.secret_shape
        return shape.difference(answer, tuple(self.answer_for(secret)))

    # What the judge says first

    def opening(self, n: int) -> str:
        """The lines that start a case; empty for none. By default, N and the public input."""
        return write_words([*[n] * self.says_n, *(self.public if self.has_public else ())])

    def run_opening(self, cases: int, n: int) -> str:
        """With `max_cases`, the line before the first case. It starts with T, then N if the cases share it."""
        shared = self.shared_limit(cases, n)
        return write_words(
            [cases, *[n] * self.cases_share_n, *[shared] * (self.cases_share_n and bool(shared))]
        )

    def shared_limit(self, cases: int, n: int) -> int | None:
        """One limit for all the cases of a run together, the first of which has size `n`."""
        return None

    def weight_of(self, n: int) -> int:
        return n

    # For `solve`, which reads what the judge writes

    def read_opening(self, line: Line) -> tuple[int, Iterable[int]] | None:
        """N and the public input. Without this, they must be the opening's first numbers, in that order."""
        return None

    def read_reply(self, query: Query, line: Line) -> Any:
        """What a solver and `reveals` get. Needed only where the number of a reply's lines depends on the secret."""

    # For the window

    def rules(self) -> str:
        """The statement, in Markdown."""
        module = sys.modules.get(type(self).__module__)
        return inspect.cleandoc(type(self).__doc__ or (module and module.__doc__) or "")

    def expand_shorthand(self, n: int, text: str) -> str:
        """Turns what a person typed as a query's arguments into the protocol's form."""
        return text

    def named_items(self, n: int, query: Query) -> Any:
        """The places or nodes that the board marks, from 1; in a grid, a range of rows and one of columns."""
        top = self.secret_shape.items(n) or self.secret_length(n)
        numbers = map(to_integer, self.write_query(query).split())
        named = [number for number in numbers if number and 0 < number <= top]
        if isinstance(self.secret_shape, Grid | SparseGrid):
            return [range(number, number + 1) for number in named] if len(named) == 2 else [range(0)] * 2
        return named

    def reveals(self, query: Query, reply: Any) -> Iterable[tuple[int, int]]:
        """What one reply proves by itself: pairs (place, value), or edges, or a sparse grid's marked squares."""
        return ()

    # Derived: not for overriding

    @cached_property
    def solvers(self) -> dict[str, Solver]:
        return type(self).find_solvers(self) if self.unbound is self else self.unbound.solvers

    @property
    def says_n(self) -> bool:
        return self.has_n and not (self.n_is_hidden or self.cases_share_n)

    @property
    def has_cost(self) -> bool:
        return self.defines("query_cost")

    @property
    def has_state(self) -> bool:
        return self.defines("next_state")

    def wins(self, reply: Reply) -> bool:
        return self.winning_reply is not None and str(reply) == str(self.winning_reply)

    def reply_as_read(self, query: Query, reply: Reply) -> Any:
        return self.read_reply(query, Line(str(reply))) if self.defines("read_reply") else reply

    def reply_to_fault(self, in_answer: bool) -> str | None:
        return self.answer_replies[1] if in_answer else self.refusal

    def some_answer(self, n: int) -> Answer:
        """For the shape of an answer."""
        if n not in self._some_answers:
            self._some_answers[n] = tuple(self.typical(n).answer_for(*self.some_secrets(n, 1)))
        return self._some_answers[n]

    def answers_vary(self, n: int) -> bool:
        """In their number of words."""
        if self.secret_shape.length(n) and not self.defines("answer_for"):
            return False
        return (
            len({len(tuple(self.typical(n).answer_for(each))) for each in self.some_secrets(n, SAMPLES)}) > 1
        )

    def answers_with_the_secret(self, n: int) -> bool:
        return all(self.some_answer(n) == secret for secret in self.some_secrets(n, 1))

    def counting_bound(self, n: int) -> int | None:
        """No solver's worst case is below this many queries."""
        problem = self.typical(n)
        # A shape counts secrets, which is too many where they share an answer.
        counts_answers = self.defines("secret_count") or not any(
            map(self.defines, ("answer_for", "is_correct"))
        )
        secrets, replies = problem.secret_count(n), problem.reply_count(n)
        if secrets is None or replies is None or replies < 2 or self.has_cost or not counts_answers:
            return None
        return max(0, math.ceil(math.log(secrets) / math.log(replies) - 1e-9))

    def parse_query(self, n: int, arguments: str) -> Query:
        line = Line(arguments)
        query = self.read_query(n, line)
        line.end()
        return query

    def query_line(self, query: Query) -> str:
        return _marked(self.query_marker, self.write_query(query))

    def answer_line(self, answer: Iterable[int | str]) -> str:
        marker = self.answer_marker if self.winning_reply is None else self.query_marker
        return _marked(marker, self.write_answer(answer))

    @cached_property
    def _some_answers(self) -> dict[int, Answer]:
        return {}


def _marked(marker: str, words: str) -> str:
    return (marker + words if words.startswith("\n") else f"{marker} {words}").strip()
