"""A table of solutions in words, as JSON and as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from engine.disk import writing
from engine.experiments.sweep_csv import as_cell
from engine.interactors.reading import Reading
from engine.interactors.table import Row, Table
from engine.limits import PROGRAM_SECONDS
from engine.wording import counted

COLUMNS = [
    "solution",
    "expected",
    "as_expected",
    "points",
    "test",
    "group",
    "n",
    "verdict",
    "queries",
    "seconds",
    "score",
    "message",
]


def describe_limits(table: Table) -> str:
    limits, suite = table.limits, table.suite
    if suite.time_factor and not limits.seconds and not all(row.is_done for row in table.rows):
        return f"a time limit from its accepted solutions, {limits.megabytes:,} MB"
    time = f"{limits.seconds:g} s" if limits.seconds else f"{PROGRAM_SECONDS:g} s for a program"
    origin = f" (the slowest accepted run times {suite.time_factor:g}, rounded up)" if table.is_timed else ""
    return f"{time}{origin}, {limits.megabytes:,} MB"


def tally_of(table: Table) -> str:
    met = sum(row.as_expected is True for row in table.rows)
    has_expectations = any(row.solution.expectation.name for row in table.rows)
    return f"{met:,} of {counted(len(table.rows), 'solution')} {'as expected' if has_expectations else 'accepted'}"


def summary_of(table: Table, row: Row, reading: Reading) -> dict[str, str]:
    results, points = row.results.values(), table.points(row)
    passed = [result for result in results if result.outcome.accepted]
    mark = {True: "✓ ", False: "✗ ", None: ""}[row.as_expected]
    return {
        "solution": row.solution.name,
        "expected": row.solution.expectation.name or "",
        "verdict": mark + ("did not build" if row.error else row.verdict or ""),
        "passed": f"{len(passed):,} of {len(row.tests):,}",
        "points": "" if points is None else str(points),
        "most queries": f"{max(map(reading.queries, passed)):,}" if passed else "",
        "most CPU": f"{max(result.seconds for result in results):.2f} s" if results else "",
    }


def facts_of(table: Table, reading: Reading) -> dict[str, Any]:
    return {
        "title": table.suite.title,
        "seconds": table.limits.seconds,
        "megabytes": table.limits.megabytes,
        "notes": table.suite.notes,
        "n_from": reading.size,
        "count": reading.counted,
        "solutions": [
            {
                "name": row.solution.name,
                "expected": row.solution.expectation.name,
                "verdict": row.verdict,
                "as_expected": bool(row.as_expected),
                "points": table.points(row),
                "error": row.error or None,
                "tests": list(_tests_of(table, row, reading)),
            }
            for row in table.rows
        ],
    }


def export_table(table: Table, reading: Reading, path: Path, *, for_spreadsheet: bool = False) -> None:
    """A row for each solution and test, and one for a solution that did not build."""
    rows: list[Sequence[object]] = []
    for row in table.rows:
        start = {
            "solution": row.solution.name,
            "expected": row.solution.expectation.name,
            "as_expected": {True: "yes", False: "no", None: ""}[row.as_expected],
            "points": table.points(row),
        }
        tests = [test | {"test": test["name"]} for test in _tests_of(table, row, reading)]
        rows += [
            [(start | test).get(column) for column in COLUMNS] for test in tests or [{"message": row.error}]
        ]
    lines = [",".join(_cell(value, for_spreadsheet) for value in row) for row in [COLUMNS, *rows]]
    with writing(path) as file:
        file.write("\r\n".join([*lines, ""]).encode("utf-8-sig" if for_spreadsheet else "utf-8", "replace"))


def _cell(value: object, for_spreadsheet: bool) -> str:
    if isinstance(value, str) and value:
        return as_cell(value.partition("\n")[0], for_spreadsheet)
    return "" if value is None else str(value)


def _tests_of(table: Table, row: Row, reading: Reading) -> Iterator[dict[str, Any]]:
    for index, result in sorted(row.results.items()):
        test = table.suite.tests[index]
        yield {
            "name": test.name,
            "group": test.group,
            "n": reading.n(test, index, result),
            "verdict": result.outcome.verdict,
            "queries": reading.queries(result),
            "seconds": round(result.seconds, 4),
            "score": result.score,
            "message": result.outcome.message,
            "warnings": result.outcome.warnings,
        }
