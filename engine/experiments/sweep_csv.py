"""A sweep as a table with a row per trial."""

import re
from functools import cache
from pathlib import Path

from engine.disk import writing
from engine.experiments.results import Results

COLUMNS = ("problem", "solver", "pattern", "n", "trial", "seed", "queries", "verdict", "seconds")


def export_csv(results: Results, path: Path, for_spreadsheet: bool = False) -> None:
    """Excel needs a byte-order mark to read UTF-8, and a script would take it for part of the first heading."""
    plan = results.plan
    place = {player.name: index for index, player in enumerate(plan.solvers)}
    cell = cache(lambda name: as_cell(name, for_spreadsheet))
    lines = [",".join(COLUMNS) + ",cost" * plan.has_cost]
    for trial in sorted(results.trials, key=lambda trial: (place[trial.solver], trial.key)):
        names = map(cell, (plan.problem, trial.solver, trial.pattern))
        figures = trial.n, trial.trial, trial.seed, trial.queries, results.verdict_under_limit(trial)
        cost = f",{trial.spent}" * plan.has_cost
        lines.append(",".join([*names, *map(str, figures), f"{trial.seconds:.6f}"]) + cost)
    with writing(path) as file:
        file.write("\r\n".join([*lines, ""]).encode("utf-8-sig" if for_spreadsheet else "utf-8"))


def as_cell(name: str, for_spreadsheet: bool = False) -> str:
    """So that a spreadsheet takes it for no formula, number or date. `csv` would quote neither ; nor a tab."""
    if name.lstrip()[:1] in "=+-@0123456789" or name[:1] in "\t\r":
        name = f"'{name}"
    if for_spreadsheet:  # where Excel parts cells at ; it does so inside these quotes too
        name = re.sub(r"([;\t\r\n])(?=[\s\"]*[=+\-@])", r"\1'", name)
    return '"' + name.replace('"', '""') + '"' if re.search(r'[,;"\t\r\n]', name) else name
