"""Results go to stdout, progress and messages to stderr."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import typer

from engine.knowledge.analysis import explain_wrong_answer
from engine.record import Record
from engine.verdict import Outcome, Verdict
from engine.wording import printable, queries, spaced

if TYPE_CHECKING:
    from rich.progress import Progress


def say(*lines: str) -> None:
    print(printable("\n".join(lines)))


def remark(*lines: str) -> None:
    print(printable("\n".join(lines)), file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value))


def say_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        *(Column(heading, overflow="fold") for heading in headings), box=SIMPLE_HEAD, show_edge=False
    )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 160).print(table)


def progress_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    text = TextColumn("{task.description}", markup=False)
    console = Console(stderr=True)
    return Progress(
        BarColumn(),
        text,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )


def run_facts(record: Record, count: int) -> dict[str, Any]:
    case, outcome = record.case, record.outcome
    usage = outcome.usage if outcome else None
    return {
        "problem": case.problem.name,
        "n": case.n,
        "seed": case.seed,
        "pattern": case.pattern,
        "solver": record.player,
        "secret": case.secret,
        "verdict": outcome.verdict if outcome else None,
        "queries": count,
        "limit": record.limit,
        "message": _message(record),
        "warnings": outcome.warnings if outcome else [],
        "cpu_seconds": usage and usage.cpu_seconds,
        "wall_seconds": usage and usage.wall_seconds,
        "megabytes": usage and usage.megabytes,
    }


def run_lines(record: Record, count: int) -> list[str]:
    case, outcome = record.case, record.outcome
    limit = "no limit" if record.limit is None else f"limit {record.limit:,}"
    usage = f"; {outcome.usage}" if outcome and outcome.usage else ""
    return [
        f"{outcome.verdict if outcome else 'unfinished'}: {_message(record)}",
        f"  {case.problem.name}, N = {case.n}, seed {case.seed}, secret {spaced(case.secret, 12)}",
        f"  {record.player}: {queries(count)}, {limit}{usage}",
        *(f"  warning: {warning}" for warning in (outcome.warnings if outcome else ())),
    ]


def exit_with(outcome: Outcome | None) -> NoReturn:
    raise typer.Exit(0 if outcome is None or outcome.accepted else 1)


def _message(record: Record) -> str:
    outcome = record.outcome
    if outcome is None:
        return "the run has no answer yet"
    if outcome.verdict is Verdict.WRONG_ANSWER and outcome.answer is not None and len(record.transcript):
        why = explain_wrong_answer(record.transcript, record.case.secret, outcome.answer)[1]
        return f"{outcome.message}. {why}" if why else outcome.message
    return outcome.message
