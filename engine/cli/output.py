"""Results go to stdout, progress and messages to stderr."""

import errno
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import typer

from engine.errors import QueryscopeError
from engine.knowledge.analysis import explain_wrong_answer
from engine.record import Record, Used
from engine.verdict import Outcome, Verdict
from engine.wording import printable, spaced

if TYPE_CHECKING:
    from rich.progress import Progress


CLOSED_PIPE_STATUS = 141  # as if by SIGPIPE, so that it is not taken for a verdict

_results: list[TextIO] = []


@contextmanager
def stdout_for_results() -> Iterator[None]:
    """In this block only `results()` reaches stdout. What a problem or a solver prints goes to stderr."""
    _results.append(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _results.pop()


def results() -> TextIO:
    return _results[-1] if _results else sys.stdout


def say(*lines: str) -> None:
    _write_result(printable("\n".join(lines)) + "\n")


def remark(*lines: str) -> None:
    print(printable("\n".join(lines)), file=sys.stderr)


def say_json(value: object) -> None:
    _write_result(json.dumps(value) + "\n")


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
    console = Console(file=results(), width=None if results().isatty() else 160)
    with console.capture() as drawn:
        console.print(table)
    _write_result(drawn.get())


def _write_result(text: str) -> None:
    try:
        print(text, end="", file=results(), flush=True)
    except OSError as error:
        if is_closed_pipe(error):
            raise typer.Exit(CLOSED_PIPE_STATUS) from None
        raise QueryscopeError(f"cannot write to stdout: {error.strerror or error}") from None


def is_closed_pipe(error: OSError) -> bool:
    return error.errno in (errno.EPIPE, errno.EINVAL)  # Windows has the second for the first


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


def run_facts(whole: Record, used: Used | None = None) -> dict[str, Any]:
    """`used` is for a run whose transcripts were not kept. The keys about a case are those of the first."""
    case, outcome, used = whole.case, whole.last.outcome, used or whole.used
    usage = outcome.usage if outcome else None
    return {
        "problem": case.problem.name,
        "n": case.n,
        "seed": case.seed,
        "pattern": case.pattern,
        "adversary": case.has_adversary,
        "solver": whole.player,
        "secret": case.secret,
        "public": case.public,
        "verdict": outcome.verdict if outcome else None,
        "queries": used.queries,
        "cost": used.cost,
        "limit": whole.limit,
        "cases": len(case.cases),
        "case": len(whole.records),
        "sizes": [each.n for each in case.cases],
        "message": _message(whole.last),
        "warnings": outcome.warnings if outcome else [],
        "cpu_seconds": usage and usage.cpu_seconds,
        "wall_seconds": usage and usage.wall_seconds,
        "megabytes": usage and usage.megabytes,
    }


def run_lines(whole: Record, used: Used | None = None) -> list[str]:
    """Of T cases it describes the one that failed, or else the first."""
    outcome, count = whole.last.outcome, len(whole.case.cases)
    record = whole if outcome and outcome.accepted else whole.last
    case, problem = record.case, record.case.problem
    about = [problem.name, f"seed {case.seed}", f"secret {problem.secret_shape.brief(case.secret, 12)}"]
    about[1:1] = [f"N = {case.n}"] * problem.has_n + [f"public input {spaced(case.public, 8)}"] * bool(
        case.public
    )
    limit = "no limit" if record.limit is None else f"limit {record.limit:,}"
    if count > 1:
        about.insert(1, f"case {1 if record is whole else len(whole.records):,} of {count:,}")
        limit = f"in all; {limit} in that case"
    usage = f"; {outcome.usage}" if outcome and outcome.usage else ""
    return [
        f"{outcome.verdict if outcome else 'unfinished'}: {_message(whole.last)}",
        f"  {', '.join(about)}",
        f"  {whole.player}: {used or whole.used}{' ' if count > 1 else ', '}{limit}{usage}",
        *_on_the_adversary(record),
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


def _on_the_adversary(record: Record) -> Iterator[str]:
    if record.case.has_adversary:
        from engine.optimal.adversary import how_it_played

        yield f"  {how_it_played(record)}"
