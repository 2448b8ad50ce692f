"""A table of solutions as the results of a sweep, so that it is plotted like one."""

from collections import Counter

from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_PLAYERS, MAX_SIZES, Key, Plan, PlannedPlayer, Size, Trial
from engine.experiments.results import Results
from engine.interactors.reading import WORDING, Reading
from engine.interactors.table import Table

PATTERN = "tests"


class Plotted:
    def __init__(self, table: Table, reading: Reading) -> None:
        rows = [(index, row) for index, row in enumerate(table.rows) if row.results][:MAX_PLAYERS]
        trials, players = list[Trial](), list[PlannedPlayer]()
        self.reading = reading
        self._cells: dict[Key, tuple[int, int]] = {}
        for index, row in rows:
            name = table.short_names[index]
            sizes, seen = Counter[int](), set[object]()
            for place, result in sorted(row.results.items()):
                test, outcome = table.suite.tests[place], result.outcome
                if (n := reading.n(test, place, result)) and test.identity not in seen:
                    seen.add(test.identity)
                    sizes[n] += 1
                    message = "" if outcome.accepted else f"{test.name}: {outcome.message}"
                    count = reading.queries(result)
                    trials.append(
                        Trial(name, PATTERN, n, sizes[n], 0, count, outcome.verdict, result.seconds, message)
                    )
                    self._cells[trials[-1].key] = index, place
            if sizes:
                players.append(PlannedPlayer(name, tuple(sorted(sizes))))
        every_n = sorted({trial.n for trial in trials})
        if not 0 < len(every_n) <= MAX_SIZES:
            what = f"more than {MAX_SIZES:,} values of" if every_n else "no"
            raise QueryscopeError(f"{WORDING[reading.size]} gives {what} N: choose another way to read it")
        heights = {trial.solver: (trial.n, trial.queries) for trial in sorted(trials, key=_by_size_and_count)}
        players.sort(
            key=lambda player: heights[player.name], reverse=True
        )  # as their lines end, from the top
        title, most = table.suite.title, max(trial.trial for trial in trials)
        planned = tuple(Size(n, None, None) for n in every_n)
        self.results = Results(
            Plan(title, title, None, tuple(players), planned, (PATTERN,), most, 0, table.limits), trials
        )

    def cell_of(self, trial: Trial) -> tuple[int, int]:
        """Its row and test."""
        return self._cells[trial.key]


def _by_size_and_count(trial: Trial) -> tuple[int, int]:
    return trial.n, trial.queries
