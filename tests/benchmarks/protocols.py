"""Many cases in a run, and `check` on the gallery: python -m tests.benchmarks.protocols"""

import subprocess
import time

from engine import Case, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.registry import installed
from engine.run import start_run
from tests.benchmarks.report import report
from tests.helpers import CLI, DATA

CASES = 16_000
REPEATS = 5


def cpu_seconds(player, n, cases):
    """Queryscope's own, for drawing the cases and playing them with every record kept; and the queries asked."""
    began = time.process_time()
    with start_run(Case.draw(find_problem("tournament"), n, 1).first_of(cases), player, Limits()) as run:
        assert run.finish().accepted
    return time.process_time() - began, run.referee.used.queries


def main():
    players = {
        "a solver": Player("by-fours"),
        "a program": Player.of_program([str(DATA / "contest" / "tournament.cpp")]).built(),
    }
    for name, player in players.items():
        rounds = [(cpu_seconds(player, 14, 1), cpu_seconds(player, 2, CASES)) for _ in range(REPEATS)]
        (long, long_queries), (many, queries) = map(min, zip(*rounds, strict=True))
        beyond = (many - queries * long / long_queries) / CASES
        report(f"CPU a case beyond its queries, {CASES:,} cases, {name}", beyond * 1e6, "µs", under=100)
        report("  CPU a query", long / long_queries * 1e6, "µs")
    for name in installed().gallery:
        began = time.perf_counter()
        subprocess.run([CLI, "check", name], check=True, capture_output=True)
        report(f"check {name}", time.perf_counter() - began, "s", under=10)


if __name__ == "__main__":
    main()
