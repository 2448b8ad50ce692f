"""What `sweep` prints: the table, and the answers to what it was asked about the limit."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.cli.output import remark, say, say_json, say_table
from engine.errors import QueryscopeError
from engine.experiments.limit_report import LimitReport, telling_size
from engine.experiments.plan import Meant
from engine.experiments.planning import check_measurable
from engine.experiments.results import Results
from engine.experiments.summary import headings, summarise
from engine.experiments.worst_n import Closest, closest
from engine.problem import Problem
from engine.wording import counted, listed, quoted


class Questions(NamedTuple):
    passing: Sequence[str]
    failing: Sequence[str]
    at: int | None
    limit: int | None
    tests: int
    more: int
    search_seconds: int

    @property
    def about_the_limit(self) -> bool:
        return bool(self.passing or self.failing or self.more or self.at is not None)

    def apply_to(self, results: Results, problem: Problem) -> None:
        """Marks the players. A mistake in the questions shows here, before any trial is run."""
        names = [player.name for player in results.plan.solvers]
        for name in (*self.passing, *self.failing):
            if name not in names:
                raise QueryscopeError(
                    f"this sweep has no player {quoted(name)}; it has {listed(names, most=30)}"
                )
            if name in self.passing and name in self.failing:
                raise QueryscopeError(f"{name} cannot be meant both to pass and to fail")
        if self.at is not None:
            check_measurable(problem, self.at)
            if self.at not in results.sizes and not self.more:
                raise QueryscopeError(
                    f"N = {self.at} is not one of this sweep's sizes; add trials there with --more"
                )
        if self.passing or self.failing:
            marks = dict.fromkeys(self.passing, Meant.PASS) | dict.fromkeys(self.failing, Meant.FAIL)
            results.mark({name: marks.get(name) for name in names})

    def searches(self, name: str) -> bool:
        return name in self.passing or not self.passing

    def worst_sizes(self, results: Results) -> list[Closest]:
        names = filter(self.searches, (player.name for player in results.plan.solvers if self.search_seconds))
        return [found for name in names if (found := closest(results, name))]

    def size(self, results: Results) -> int:
        """After a search, the report is on the worst N that it found."""
        if self.at is not None:
            return self.at
        found = max(
            self.worst_sizes(results), key=lambda each: each.trial.spent / (each.limit or 1), default=None
        )
        return found.trial.n if found else telling_size(results)


def print_report(results: Results, questions: Questions, as_json: bool) -> None:
    plan, rows, worst = (
        results.plan,
        summarise(results, limit=questions.limit),
        questions.worst_sizes(results),
    )
    n = questions.size(results)
    wanted = questions.about_the_limit and n in results.sizes
    report = LimitReport(results, n, questions.limit, questions.tests) if wanted else None
    remark_on_gaps(results)
    if as_json:
        say_json(
            {
                "problem": plan.problem,
                "seed": plan.seed,
                "unit": plan.unit,
                "solvers": [row.facts() for row in rows],
            }
            | ({"worst_n": [found.facts() for found in worst]} if questions.search_seconds else {})
            | ({"limit_report": report.facts()} if report else {})
        )
        return
    say(f"{plan.problem}, seed {plan.seed}, {counted(len(results.trials), 'trial')}")
    say_table(headings(plan), [row.cells() for row in rows])
    if worst:
        say("", *map(str, worst))
    if report or len(results.sizes) == 1:
        say("")
        shown = report or LimitReport(results, n, questions.limit)
        spreads = [(each.name, each.meant or "", each.spread, each.tally()) for each in shown.players]
        say_table(("Solver", "Meant to", f"{plan.unit.capitalize()}{plan.at(n)}", "Over or failed"), spreads)
    if report:
        say("", report.headline(), *report.lines())
        if report.unmeasured:
            remark("--more K adds the missing trials at this N")


def remark_on_gaps(results: Results) -> None:
    for player in results.plan.solvers:
        if player.error:
            remark(f"warning: {player.error}")
    if results.plan.quick and (left := results.count_pending()):
        remark(f"a quick sweep: it had no time for {counted(left, 'trial')}; --trials runs them all")
