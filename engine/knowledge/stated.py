"""What a problem itself says of a move: the items that a query names, and the facts that its reply shows."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any

from engine.guards import wrong_result
from engine.problem import Problem, Query, Reply
from engine.shapes import Grid, SparseGrid


def items_of(problem: Problem, n: int, query: Query) -> Sequence[Any]:
    """What `Problem.named_items` gives, in a form that can be read more than once."""
    named = problem.named_items(n, query)
    items = named if isinstance(named, range) else list(named)
    if isinstance(problem.secret_shape, Grid | SparseGrid):
        if len(items) != 2 or not all(isinstance(lines, Sequence) and _are_numbers(lines) for lines in items):
            raise wrong_result(problem.named_items, "a range of rows and a range of columns", items)
    elif not _are_numbers(items):
        raise wrong_result(problem.named_items, "a list of whole numbers", items)
    return items


def facts_of(problem: Problem, query: Query, reply: Reply) -> list[tuple[int, int]]:
    """What `Problem.reveals` gives. It gets the reply as a solver does."""
    facts = []
    for fact in problem.reveals(query, problem.reply_as_read(query, reply)):
        pair = tuple(fact) if isinstance(fact, Iterable) else ()
        if len(pair) != 2 or not _are_numbers(pair):
            raise wrong_result(problem.reveals, "a list of pairs of whole numbers", [fact])
        facts.append(pair)
    return facts


def _are_numbers(values: Sequence[Any]) -> bool:
    return isinstance(values, range) or all(issubclass(kind, Integral) for kind in set(map(type, values)))
