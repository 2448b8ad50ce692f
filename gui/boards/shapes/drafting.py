"""Turns clicks on items into a query. How a problem's queries name items is found by trying some on its reader."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from engine.errors import Fault, QueryscopeError
from engine.knowledge.stated import items_of
from engine.line import Line, to_integer
from engine.problem import Problem
from gui.boards.scene import Scene

MOST_TRIED = 4


class QueryForm(NamedTuple):
    """Perhaps a word, perhaps a count, and then the items."""

    most: int | None  # items
    is_counted: bool

    def words(self, start: Sequence[str], items: Sequence[int]) -> list[str]:
        return [*start, *map(str, [len(items)] * (self.is_counted and bool(items))), *map(str, items)]


def named_by(problem: Problem, n: int, words: Sequence[str]) -> Any:
    """The items that these arguments name, or None unless they are a legal query."""
    try:
        return problem.delegate(items_of, problem, n, problem.parse_query(n, " ".join(words)))
    except QueryscopeError:
        return None


@lru_cache(maxsize=8)
def query_form(problem: Problem, n: int, items: range) -> QueryForm | None:
    """None where a query is more than a list of items."""
    for is_counted in False, True:
        sizes = []
        for size in range(1, min(MOST_TRIED, len(items)) + 1):
            words = QueryForm(None, is_counted).words(_first_word(problem, n), items[-size:])
            named = named_by(problem, n, words)
            sizes += [size] * (named is not None and all(item in named for item in items[-size:]))
        if sizes and (len(sizes) > 1 or not is_counted):
            return QueryForm(sizes[0] if len(sizes) == 1 else None, is_counted)
    return None


def drafted_items(scene: Scene, form: QueryForm) -> list[int]:
    numbers = [number for word in _drafted(scene) if (number := to_integer(word)) is not None]
    return numbers[form.is_counted :]


def with_item(scene: Scene, form: QueryForm, item: int) -> list[str]:
    """The draft after a click. An item that it has is dropped, and one too many pushes out the oldest."""
    items = drafted_items(scene, form)
    items = [each for each in items if each != item] if item in items else [*items, item]
    items = items[-form.most :] if form.most else items
    as_clicked, rising = (form.words(_start(scene), each) for each in (items, sorted(items)))
    is_legal = [named_by(scene.problem, scene.n, words) is not None for words in (as_clicked, rising)]
    return rising if is_legal == [False, True] else as_clicked


def with_rectangle(scene: Scene, rows: range, columns: range) -> list[str] | None:
    """A query that names just these cells, counted from 1, if there is one."""
    top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
    for numbers in (top, bottom, left, right), (top, left, bottom, right), (top, left):
        words = [*_start(scene), *map(str, numbers)]
        if tuple(named_by(scene.problem, scene.n, words) or ()) == (rows, columns):
            return words
    return None


def _drafted(scene: Scene) -> list[str]:
    return (scene.drafted_query or "").split()


def _start(scene: Scene) -> list[str]:
    """The word before the items: as typed, as in the query shown, or else the first that is allowed."""
    shown = scene.problem.write_query(scene.query).split() if scene.query is not None else []
    for words in _drafted(scene), shown:
        if words and to_integer(words[0]) is None:
            return words[:1]
    return _first_word(scene.problem, scene.n)


class _EmptyLine(Line):
    """Notes the words that a reader would take first."""

    choices: Sequence[str] = ()

    def word(self, *choices: str) -> NoReturn:
        self.choices = choices
        raise Fault("the line is empty")


def _first_word(problem: Problem, n: int) -> list[str]:
    try:
        return problem.delegate(_first_choice, problem, n)
    except QueryscopeError:
        return []


def _first_choice(problem: Problem, n: int) -> list[str]:
    line = _EmptyLine("")
    with suppress(QueryscopeError):
        problem.read_query(n, line)
    return list(line.choices[:1])
