"""Saved sweeps: the plan on the first line, then a line per trial, added as each one finishes."""

import csv
import io
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from engine.disk import read_bytes, reporting_os_errors, writing
from engine.errors import QueryscopeError
from engine.experiments.plan import MAX_TRIALS, Key, Plan, Trial
from engine.experiments.results import Results
from engine.files.formats import SWEEP, VERSIONS, check_header, damaged, decode
from engine.wording import listed

MAX_MEGABYTES = 512
CSV_COLUMNS = ("problem", "solver", "pattern", "n", "trial", "seed", "queries", "verdict", "seconds")


class _FirstLine(msgspec.Struct, kw_only=True):
    format: str = SWEEP
    version: int = VERSIONS[SWEEP]
    plan: Plan


def runs_folder(path: Path) -> Path:
    """Where the kept runs of a program lie, beside their sweep."""
    return path.with_name(path.name + ".runs")


def save_sweep(results: Results, path: Path, kept_in: Path | None = None) -> None:
    """Writes it whole, and copies a program's kept runs along from `kept_in`."""
    if kept_in and kept_in.is_dir() and kept_in.resolve() != runs_folder(path).resolve():
        with reporting_os_errors("write", runs_folder(path)):
            shutil.copytree(kept_in, runs_folder(path), dirs_exist_ok=True)
    with writing(path) as file:
        file.write(msgspec.json.Encoder().encode_lines([_FirstLine(plan=results.plan), *results.trials]))


@contextmanager
def saving_as_it_goes(results: Results, path: Path) -> Iterator[Callable[[Trial], None]]:
    save_sweep(results, path)  # which also drops a line that a kill left half written
    with reporting_os_errors("write", path):
        file = path.open("ab", buffering=0)

    def append(trial: Trial) -> None:
        with reporting_os_errors("write", path):
            file.write(msgspec.json.encode(trial) + b"\n")

    with file:
        yield append


def open_sweep(path: Path) -> Results:
    lines = io.BytesIO(read_bytes(path, MAX_MEGABYTES))
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    _, first = next(numbered, (0, b""))
    check_header(first, SWEEP, path)
    plan = decode(first, _FirstLine, path).plan
    results = Results(plan)
    if plan.total > MAX_TRIALS or any(
        n not in results.sizes for solver in plan.solvers for n in solver.sizes or ()
    ):
        raise damaged(path, "its plan is impossible")
    unseen = set(plan.keys())
    for number, line in numbered:
        if not line.endswith(b"\n") and not line.rstrip().endswith(b"}"):
            break  # a kill cut it short
        trial = decode(line, Trial, path, f"line {number}: ")
        if trial.key not in unseen:
            raise damaged(path, f"line {number} repeats a trial, or holds one that is not in the plan")
        unseen.remove(trial.key)
        results.add(trial)
    return results


def check_same_sweep(saved: Plan, wanted: Plan, path: Path) -> None:
    def essence(plan: Plan) -> dict[str, object]:
        return {
            "problem": plan.problem,
            "solvers": {(solver.name, solver.program) for solver in plan.solvers},
            "sizes": [size.n for size in plan.sizes],
            "patterns": set(plan.patterns),
            "trials": plan.trials,
            "seed": plan.seed,
            "limits": plan.limits,
        }

    if differences := [name for name, value in essence(saved).items() if value != essence(wanted)[name]]:
        raise QueryscopeError(
            f"{path} holds a different sweep (it differs in its {listed(differences, most=7)}); "
            "save this one under another name"
        )


def export_csv(results: Results, path: Path) -> None:
    plan = results.plan
    place = {solver.name: index for index, solver in enumerate(plan.solvers)}

    def order(trial: Trial) -> tuple[int, Key]:
        return place[trial.solver], trial.key

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(CSV_COLUMNS)
    for trial in sorted(results.trials, key=order):
        names = map(_as_text, (plan.problem, trial.solver, trial.pattern))
        verdict = results.verdict_under_limit(trial)
        writer.writerow(
            [*names, trial.n, trial.trial, trial.seed, trial.queries, verdict, f"{trial.seconds:.6f}"]
        )
    with writing(path) as file:
        file.write(text.getvalue().encode())


def _as_text(name: str) -> str:
    """A spreadsheet would take a name that starts like this for a formula, a number or a date."""
    return f"'{name}" if name.lstrip()[:1] in "=+-@0123456789" or name[:1] in "\t\r" else name
