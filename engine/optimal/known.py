"""The optima that are proved already, for showing without a search."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from engine.optimal import cache
from engine.optimal.advisor import searching_advisor
from engine.optimal.game import OutOfReach
from engine.optimal.search import OPENING
from engine.problem import Problem


def shipped_optimum(problem: Problem, n: int) -> int | None:
    """It runs none of the problem's code, and so is only for a bundled problem, whose rules cannot be edited."""
    return _proved_in(cache.SHIPPED, problem, n).get(n) if problem.source == problem.name else None


def known_optima(problem: Problem, sizes: Iterable[int]) -> dict[int, int]:
    """A size in the cache takes up to a few seconds, to check that the rules are still the same."""
    wanted = set() if problem.has_public else set(sizes)
    optima = _proved_in(cache.SHIPPED, problem) if problem.source == problem.name else {}
    for n in wanted.intersection(_proved_in(cache.cache_folder(), problem)).difference(optima):
        with suppress(OutOfReach):
            if (found := searching_advisor(problem, n).optimum()).exact:
                optima[n] = found.lower
    return {n: optimum for n, optimum in optima.items() if n in wanted}


def _proved_in(folder: Path, problem: Problem, n: int | str = "*") -> dict[int, int]:
    """By size, for any rules that went by the problem's name."""
    found = {}
    for path in folder.glob(cache.file_name(problem.name, n)):
        bounds, size = cache.read_bounds(path).get(OPENING), path.name.split(".")[1]
        if bounds and bounds.exact and size.isdecimal():
            found[int(size)] = bounds.lower
    return found
