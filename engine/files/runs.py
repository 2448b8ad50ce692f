"""Saved runs. Opening one runs nothing that the file names."""

from pathlib import Path
from typing import Annotated

import msgspec

from engine.case import MAX_SEED, Case
from engine.disk import read_bytes, writing
from engine.errors import Fault, PluginError, QueryscopeError
from engine.files.formats import RUN, VERSIONS, check_header, decode, is_sweep
from engine.files.saved_notes import Count, SavedNotes
from engine.judge import Judge
from engine.problem import Problem
from engine.record import Record
from engine.registry import defining_file, installed
from engine.transcript import MAX_QUERIES, Transcript
from engine.unloaded import UnloadedProblem
from engine.verdict import Outcome, Verdict
from engine.wording import clipped, quoted

MAX_MEGABYTES = 1024  # a full transcript of Zamboni colourings is 800 MB as text


class SavedStep(msgspec.Struct, omit_defaults=True, gc=False):
    query: str
    reply: int | str
    reason: str = ""


class SavedRun(SavedNotes, kw_only=True):
    format: str = RUN
    version: int = VERSIONS[RUN]
    problem: str
    problem_file: str | None = None
    n: Count
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    pattern: str | None = None
    player: str
    limit: Annotated[int, msgspec.Meta(ge=0)] | None
    secret: tuple[int, ...]
    outcome: Outcome | None
    steps: Annotated[list[SavedStep], msgspec.Meta(max_length=MAX_QUERIES)]


def save_run(record: Record, path: Path) -> None:
    case, notes = record.case, record.notes
    saved = SavedRun(
        problem=case.problem.name,
        problem_file=defining_file(case.problem),
        n=case.n,
        seed=case.seed,
        pattern=case.pattern,
        player=record.player,
        limit=record.limit,
        secret=case.secret,
        outcome=record.outcome,
        steps=[
            SavedStep(case.problem.query_line(query), reply, notes.reason(step))
            for step, (query, reply) in enumerate(record.transcript, 1)
        ],
        **SavedNotes.fields_of(notes),
    )
    with writing(path) as file:
        file.write(msgspec.json.encode(saved))
        file.write(b"\n")


def open_run(path: Path, problem: Problem | None = None) -> Record:
    """Reads a run and judges it again.

    A run of a problem from a file is judged only if that `problem` is passed. Otherwise it is returned as it
    was saved, with an `UnloadedProblem`.
    """
    saved = _read(path)
    if problem is not None and problem.name != saved.problem:
        raise QueryscopeError(f"{path} is a run of {quoted(saved.problem)}, not of {problem.name}")
    if problem is None and saved.problem_file is None:
        problem = installed().problems.get(saved.problem)
    try:
        case, transcript = _as_saved(saved) if problem is None else _judge_again(saved, problem)
    except PluginError:
        raise
    except QueryscopeError as error:
        raise QueryscopeError(f"{path} does not hold a true run: {error}") from None
    return Record(
        case,
        saved.player,
        saved.limit,
        transcript,
        saved.restore([step.reason for step in saved.steps], path),
        saved.outcome,
    )


def _read(path: Path) -> SavedRun:
    data = read_bytes(path, MAX_MEGABYTES)
    if path.is_file() and is_sweep(path):
        raise QueryscopeError(f"{path} is a saved sweep, not a run; the window opens it")
    check_header(data, RUN, path)
    return decode(data, SavedRun, path)


def _as_saved(saved: SavedRun) -> tuple[Case, Transcript]:
    problem = UnloadedProblem(saved.problem, saved.problem_file or "", saved.n)
    transcript = Transcript(problem, saved.n)
    for step in saved.steps:
        transcript.append(step.query, step.reply)
    return Case(problem, saved.n, saved.secret, saved.seed, saved.pattern), transcript


def _judge_again(saved: SavedRun, problem: Problem) -> tuple[Case, Transcript]:
    Case.given(problem, saved.secret, n=saved.n, unlimited=True)
    case = Case(problem, saved.n, saved.secret, saved.seed, saved.pattern)
    judge = Judge(case, saved.limit)
    for number, step in enumerate(saved.steps, 1):
        move = judge.read(step.query)
        if move.is_answer:
            raise Fault(f"query {number} is an answer")
        if str(reply := judge.make(move)) != str(step.reply):
            raise Fault(
                f"the reply to query {number} is {clipped(str(step.reply))}, but the judge gives {reply}"
            )
    if saved.outcome and saved.outcome.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER):
        if saved.outcome.answer is None:
            raise Fault(f"it is marked {saved.outcome.verdict}, but has no answer")
        judge.answer(saved.outcome.answer)
        if judge.outcome and judge.outcome.verdict != saved.outcome.verdict:
            raise Fault(f"it is marked {saved.outcome.verdict}, but the judge gives {judge.outcome.verdict}")
    return case, judge.transcript
