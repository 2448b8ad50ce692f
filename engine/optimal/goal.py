"""When a position is won: one answer is right for every secret left."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod

import numpy as np

from engine.arrays import Bools, Ints
from engine.errors import QueryscopeError
from engine.line import Line, write_words
from engine.optimal.legal import legal_lines
from engine.problem import Answer, Problem, Secret

MAX_CHECKS = 3_000_000  # calls of `is_correct`
SPOT_CHECKS = 50_000
UNTRIED_ANSWERS = "there are too many answers to try each on every secret"
UNBOUNDED_ANSWERS = "read_answer sets no bounds, so some answers may not have been tried"


@dataclass(frozen=True)
class Classes:
    """Each secret needs the answer of its class, and no answer serves two classes."""

    answers: list[Answer]
    table: Ints  # each secret's class
    doubt: str = ""

    @property
    def one_each(self) -> bool:
        return len(self.answers) == len(self.table)

    def answers_needed(self, position: Ints) -> int:
        return len(position) if self.one_each else len(set(self.table[position].tolist()))

    def best_answer(self, position: Ints) -> Answer:
        return self.answers[int(np.bincount(self.table[position]).argmax())]

    def is_kept_by(self, moved: Ints) -> bool:
        return np.array_equal(first_alike(self.table), first_alike(self.table[moved]))


@dataclass(frozen=True)
class Overlaps:
    """A secret may accept several answers."""

    answers: list[Answer]
    table: Bools  # by secret and answer: whether it is right
    doubt: str = ""
    one_each = False

    def answers_needed(self, position: Ints) -> int:
        """At least this many; it is 1 only if one is enough."""
        return -(-len(position) // max(1, int(self.table[position].sum(axis=0).max())))

    def best_answer(self, position: Ints) -> Answer:
        return self.answers[int(self.table[position].sum(axis=0).argmax())]

    def is_kept_by(self, moved: Ints) -> bool:
        return {row.tobytes() for row in self.table.T} == {row.tobytes() for row in self.table[moved].T}


Goal = Classes | Overlaps


def numbered(items: Iterable[Hashable]) -> Ints:
    """Equal items get equal numbers, counted from 0 in order of appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items])


def first_alike(labels: Ints) -> Ints:
    """For each place, the first with the same label. It is equal for labellings that group the places alike."""
    first = np.full(int(labels.max()) + 1, len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    return first[labels]


def find_goal(problem: Problem, n: int, listed: Ints, twins: Ints) -> Goal:
    """`twins` numbers the secrets so that those which no query tells apart are equal."""
    secrets: list[Secret] = list(map(tuple, listed.tolist()))
    own = [tuple(problem.answer_for(secret)) for secret in secrets]
    distinct = list(dict.fromkeys(own))
    if not problem.defines("is_correct"):
        return Classes(distinct, numbered(own))
    most = MAX_CHECKS // len(secrets)
    lines = legal_lines(partial(problem.read_answer, n), most) if len(distinct) <= most else None
    if lines is not None:
        return _compared(problem, secrets, _answers_in(problem, n, lines, distinct), "")
    classes = Classes([own[first] for first in np.unique(twins, return_index=True)[1]], twins)
    # Only the problem itself can say how many secrets must be told apart: a shape's count ignores `is_correct`.
    declared = problem.secret_count(n) if own == secrets and problem.defines("secret_count") else None
    is_declared = declared == len(classes.answers)
    if (lines := _lines_like(distinct, n, most)) is not None:
        goal = _compared(problem, secrets, _answers_in(problem, n, lines, distinct), UNBOUNDED_ANSWERS)
        agrees = isinstance(goal, Classes) and len(goal.answers) == len(classes.answers)
        return replace(goal, doubt="") if is_declared and agrees else goal
    if is_declared and _holds(problem, secrets, classes):
        return classes
    if len(distinct) * len(secrets) <= MAX_CHECKS:
        return _compared(problem, secrets, distinct, UNTRIED_ANSWERS)
    if _holds(problem, secrets, classes):
        return Classes(classes.answers, twins, UNTRIED_ANSWERS)
    return Classes(distinct, numbered(own), UNTRIED_ANSWERS)


def shared_answer(problem: Problem, n: int, secrets: Ints) -> Answer | None:
    """One that is right for all of them, which need not be the problem's own for any."""
    goal, everyone = find_goal(problem, n, secrets, np.arange(len(secrets))), np.arange(len(secrets))
    return goal.best_answer(everyone) if goal.answers_needed(everyone) == 1 else None


def _lines_like(own: list[Answer], n: int, most: int) -> list[str] | None:
    """Answers shaped like the problem's own, with numbers in the range in use."""
    if len(set(map(len, own))) > 1:
        return None
    values = [_values_like(set(column), n) for column in zip(*own, strict=True)]
    return None if prod(map(len, values)) > most else list(map(write_words, product(*values)))


def _answers_in(problem: Problem, n: int, lines: list[str], own: list[Answer]) -> list[Answer]:
    answers = dict.fromkeys(own)
    for line in lines:
        with suppress(QueryscopeError):
            answers.setdefault(tuple(problem.read_answer(n, Line(line))))
    return list(answers)


def _values_like(seen: set[int | str], n: int) -> range | list[int | str]:
    numbers = [int(value) for value in seen if not isinstance(value, str)]
    if len(numbers) < len(seen):
        return sorted(seen, key=str)
    return range(min(1, *numbers), max(n, *numbers) + 1)


def _compared(problem: Problem, secrets: list[Secret], answers: list[Answer], doubt: str) -> Goal:
    served: dict[bytes, Answer] = {}
    for answer in answers:
        with suppress(QueryscopeError):  # an answer on which `is_correct` fails wins nothing
            served.setdefault(bytes(bool(problem.is_correct(secret, answer)) for secret in secrets), answer)
    served.pop(bytes(len(secrets)), None)
    if not served:
        raise QueryscopeError(f"{problem.name} accepts none of its own answers")
    right = np.array([np.frombuffer(row, bool) for row in served]).T.copy()
    if (right.sum(axis=1) == 1).all():
        return Classes(list(served.values()), right.argmax(axis=1), doubt)
    return Overlaps(list(served.values()), right, doubt)


def _holds(problem: Problem, secrets: list[Secret], classes: Classes) -> bool:
    """Each secret accepts the answer of its class, and a sample of them accept no other."""
    labels, answers = classes.table.tolist(), classes.answers
    if not all(map(problem.is_correct, secrets, (answers[label] for label in labels))):
        return False
    sample = secrets[:: 1 + len(secrets) * len(answers) // SPOT_CHECKS]
    return all(sum(bool(problem.is_correct(secret, answer)) for answer in answers) == 1 for secret in sample)
