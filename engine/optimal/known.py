"""The optima that are proved already, for showing without a search."""

from collections.abc import Iterable
from contextlib import suppress

from engine.optimal import cache
from engine.optimal.advisor import searching_advisor
from engine.optimal.game import OutOfReach
from engine.optimal.search import OPENING
from engine.problem import Problem


def shipped_optimum(problem: Problem, n: int) -> int | None:
    """It runs none of the problem's code, and so is only for a bundled problem, whose rules cannot be edited."""
    if problem.source != problem.name:
        return None
    for path in cache.SHIPPED.glob(cache.file_name(problem.name, n)):
        bounds = cache.read_bounds(path).get(OPENING)
        return bounds.lower if bounds and bounds.exact else None
    return None


def known_optima(problem: Problem, sizes: Iterable[int]) -> dict[int, int]:
    """A size in the cache takes up to a few seconds, to check that the rules are still the same."""
    cached = {
        path.name.split(".")[1] for path in cache.cache_folder().glob(cache.file_name(problem.name, "*"))
    }
    optima = {}
    for n in sizes:
        if (shipped := shipped_optimum(problem, n)) is not None:
            optima[n] = shipped
        elif str(n) in cached and not problem.has_public:
            with suppress(OutOfReach):
                if (found := searching_advisor(problem, n).optimum()).exact:
                    optima[n] = found.lower
    return optima
