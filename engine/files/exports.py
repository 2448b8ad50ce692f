"""A run in the forms that other tools read."""

from collections.abc import Iterator
from pathlib import Path

from engine.case import Case
from engine.disk import writing
from engine.grammar import answer_in
from engine.line import write_words
from engine.record import Record
from engine.referee import run_opening

JUDGE, PLAYER = "<", ">"


def export_interaction(record: Record, path: Path) -> None:
    """The ICPC `.interaction` form: `<` starts a judge's line and `>` a player's."""
    with writing(path) as file:
        for side, text in _turns(record):
            file.writelines(f"{side}{line}\n".encode() for line in text.split("\n"))


def export_replies(record: Record, path: Path) -> None:
    """All that the judge said, on which a program can be run with no judge."""
    with writing(path) as file:
        file.writelines(f"{text}\n".encode() for side, text in _turns(record) if side == JUDGE)


def export_test_input(record: Record, path: Path) -> None:
    with writing(path) as file:
        file.write(as_test_input(record.case).encode())


def as_test_input(case: Case) -> str:
    head = write_words([case.n, *case.public]) + "\n" if case.problem.has_n or case.public else ""
    return f"{head}{case.problem.secret_shape.write(case.n, case.secret)}\n"


def _turns(whole: Record) -> Iterator[tuple[str, str]]:
    def said(text: str | None) -> list[tuple[str, str]]:
        return [(JUDGE, text)] if text else []

    yield from said(run_opening(whole.case))
    for record in whole.records:
        problem, outcome, transcript = record.case.problem, record.outcome, record.transcript
        yield from said(problem.opening(record.case.n))
        for step, reply in enumerate(transcript.replies, 1):
            yield from ((PLAYER, transcript.line(step)), (JUDGE, str(reply)))
        if outcome and outcome.answer is not None:
            yield PLAYER, problem.answer_line(outcome.answer)
            yield from said(
                problem.answer_replies[not problem.is_correct(record.case.secret, outcome.answer)]
            )
        elif outcome and outcome.rejected is not None:
            yield PLAYER, outcome.rejected
            yield from said(
                problem.reply_to_fault(answer_in(problem, outcome.rejected, len(transcript)) is not None)
            )
