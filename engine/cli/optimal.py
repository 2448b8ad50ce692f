import time
from contextlib import suppress
from typing import Annotated

import typer

from engine.case import MAX_SEED
from engine.cli import options
from engine.cli.output import progress_bar, say, say_json
from engine.errors import QueryscopeError
from engine.optimal.advisor import Advisor
from engine.optimal.game import OutOfReach
from engine.registry import find_problem
from engine.wording import counted, spaced

Afresh = Annotated[bool, typer.Option("--afresh", help="Prove it again, using no result that was kept.")]


def optimal(
    problem_name: options.ProblemName,
    n: options.N = None,
    public: options.PublicText = None,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED, metavar="S", help="Draws the public input.")] = 0,
    seconds: options.Budget = 60,
    afresh: Afresh = False,
    json: options.Json = False,
) -> None:
    """Find the fewest queries that always suffice, at a small N."""
    deadline = time.monotonic() + seconds
    problem = find_problem(problem_name)
    if n is None and problem.min_n < problem.max_n:
        raise QueryscopeError("give the size with --n")
    case = options.make_case(problem, n, None, None, None, seed, public=public)
    try:
        advisor = Advisor(case.problem, case.n, use_cache=not afresh)
        if advisor.game.obstacle:
            raise OutOfReach(advisor.game.obstacle)
    except OutOfReach as error:
        raise QueryscopeError(f"the search for the optimum does not apply: {error}") from None
    _search(advisor, deadline)
    say_json(_facts(advisor)) if json else say(*_lines(advisor))


def _search(advisor: Advisor, deadline: float) -> None:
    """Ctrl-C only ends the search early: what it has proved is still kept and shown."""
    search, opening = advisor.search, advisor.game.opening
    with suppress(KeyboardInterrupt), progress_bar() as bar:
        task = bar.add_task("", total=None)
        for _ in search.narrow(opening):
            if time.monotonic() > deadline:
                break
            bar.update(task, description=f"{advisor.worst_case(opening)}, after {search.visited:,} positions")
    advisor.save()


def _facts(advisor: Advisor) -> dict[str, object]:
    game, found = advisor.game, advisor.optimum()
    return {
        "problem": advisor.problem.name,
        "n": advisor.n,
        "lower": found.lower,
        "upper": found.upper,
        "counting_bound": advisor.counting_bound(),
        "complete": not game.doubt,
        "secrets": len(game.secrets),
        "positions": advisor.search.visited,
    }


def _lines(advisor: Advisor) -> list[str]:
    game, found, searched = advisor.game, advisor.optimum(), advisor.worst_case(advisor.game.opening)
    assert found.upper is not None
    enough = advisor.amount(found.upper)
    if game.doubt:
        verdict = f"at most {enough}. That may not be the least, since {game.doubt}."
    elif found.exact:
        verdict = f"{enough} in the worst case, and that is optimal."
    else:
        verdict = f"at least {found.lower:,} and at most {enough} in the worst case."
    bound = advisor.counting_bound()
    problem, splits = advisor.problem, counted(len(game.queries), "different query", "different queries")
    about = [problem.name, *[f"N = {advisor.n}"] * problem.has_n]
    about += [f"public input {spaced(problem.public, 8)}"] * problem.has_public
    lines = [
        f"{', '.join(about)}: {verdict}",
        f"  {counted(len(game.secrets), 'secret')}, {splits}"
        + ("" if bound is None else f"; the counting bound is {bound:,}"),
    ]
    if not searched.exact:
        lines.append(
            "  The search was stopped. A run without --afresh carries on; --seconds gives it longer."
        )
    return lines
