"""A run in the forms that other tools read."""

from collections.abc import Iterator
from pathlib import Path

from engine.disk import writing
from engine.judge import after_marker
from engine.line import write_words
from engine.record import Record


def export_interaction(record: Record, path: Path) -> None:
    """The ICPC `.interaction` form: `<` starts a judge's line and `>` a player's."""
    with writing(path) as file:
        file.writelines(f"{line}\n".encode() for line in _interaction(record))


def export_test_input(record: Record, path: Path) -> None:
    with writing(path) as file:
        file.write(f"{record.case.n}\n{write_words(record.case.secret)}\n".encode())


def _interaction(record: Record) -> Iterator[str]:
    problem, outcome = record.case.problem, record.outcome
    yield from (f"<{line}" for line in problem.opening(record.case.n).splitlines())
    for query, reply in record.transcript:
        yield f">{problem.query_line(query)}"
        yield f"<{reply}"
    if outcome and outcome.answer is not None:
        yield f">{problem.answer_line(outcome.answer)}"
    elif outcome and outcome.rejected is not None:
        yield f">{outcome.rejected}"
        if problem.refusal and after_marker(outcome.rejected, problem.answer_marker) is None:
            yield f"<{problem.refusal}"
