"""Saved runs. Opening one runs nothing that the file names."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from engine.case import MAX_CASES, MAX_SEED, Case
from engine.disk import read_bytes, writing
from engine.errors import Fault, PluginError, QueryscopeError
from engine.files.formats import RUN, VERSIONS, check_header, decode, encode, is_sweep
from engine.files.saved_notes import Count, SavedNotes
from engine.judge import Judge
from engine.opponent import as_reply
from engine.problem import Problem
from engine.record import Record
from engine.registry import defining_file, installed
from engine.transcript import MAX_QUERIES, Transcript
from engine.verdict import Outcome, Verdict
from engine.wording import clipped, quoted

MAX_MEGABYTES = 1024  # a full transcript of Zamboni colourings is 800 MB as text


class SavedStep(msgspec.Struct, omit_defaults=True, gc=False):
    query: str
    reply: int | str
    reason: str = ""
    reply_reason: str = ""


class SavedCase(SavedNotes, kw_only=True):
    n: Annotated[int, msgspec.Meta(ge=1)]
    pattern: str | None = None
    limit: Annotated[int, msgspec.Meta(ge=0)] | None
    public: tuple[int, ...] = ()
    secret: tuple[int, ...]
    outcome: Outcome | None
    steps: Annotated[list[SavedStep], msgspec.Meta(max_length=MAX_QUERIES)]


class SavedRun(SavedCase):
    """Its own keys are those of the first case."""

    format: str
    version: int
    problem: str
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]
    player: str
    problem_file: str | None = None
    later_cases: Annotated[list[SavedCase], msgspec.Meta(max_length=MAX_CASES)] = msgspec.field(
        default_factory=list
    )
    hints: Count = 0
    undos: Count = 0


def save_run(record: Record, path: Path) -> None:
    """`record` is that of the first case."""
    first = record.case
    unplayed = [
        Record(case, "", None, Transcript(case.problem, case.n)) for case in first.later[len(record.later) :]
    ]
    saved = SavedRun(
        RUN,
        VERSIONS[RUN],
        first.problem.name,
        first.seed,
        record.player,
        defining_file(first.problem),
        [SavedCase(**_fields_of(each)) for each in record.later + unplayed],
        record.hints,
        record.undos,
        **_fields_of(record),
    )
    with writing(path) as file:
        file.write(encode(saved, as_reply))  # an answer may hold NumPy's numbers
        file.write(b"\n")


def open_run(path: Path, problem: Problem | None = None) -> Record:
    """Reads a run and judges it again. A run of a problem from a file needs that `problem`."""
    saved = read_run(path)
    if (rules := rules_for(saved, problem, path)) is None:
        raise QueryscopeError(f"{path} is a run of {quoted(saved.problem)}, which is not loaded")
    return judged_again(saved, rules, path)


def rules_for(saved: SavedRun, given: Problem | None, path: Path) -> Problem | None:
    """None where that would take loading a file that the run names."""
    if given is not None and given.name != saved.problem:
        raise QueryscopeError(f"{path} is a run of {quoted(saved.problem)}, not of {given.name}")
    if given is None and saved.problem_file is None:
        return installed().problems.get(saved.problem)
    return given


def judged_again(saved: SavedRun, problem: Problem, path: Path) -> Record:
    cases: list[Case] = []
    records: list[Record] = []
    for number, part in enumerate([saved, *saved.later_cases], 1):
        try:
            case, transcript = _judge_again(saved, part, problem)
        except PluginError:
            raise
        except QueryscopeError as error:
            where = f"case {number}: " if saved.later_cases else ""
            raise QueryscopeError(f"{path} does not hold a true run: {where}{error}") from None
        if not records or (records[-1].outcome and records[-1].outcome.accepted):
            notes = part.restore([step.reason for step in part.steps], path)
            records.append(Record(case, saved.player, part.limit, transcript, notes, part.outcome))
            reasons = enumerate((step.reply_reason for step in part.steps), 1)
            records[-1].reply_reasons = {step: reason for step, reason in reasons if reason}
        cases.append(case)
    records[0].case, records[0].later = Case.in_turn(cases), records[1:]
    records[0].hints, records[0].undos = saved.hints, saved.undos
    return records[0]


def _fields_of(record: Record) -> dict[str, Any]:
    case, notes, transcript = record.case, record.notes, record.transcript
    steps = [
        SavedStep(transcript.line(step), reply, notes.reason(step), record.reply_reasons.get(step, ""))
        for step, reply in enumerate(transcript.replies, 1)
    ]
    return {
        "n": case.n,
        "pattern": case.pattern,
        "limit": record.limit,
        "public": case.public,
        "secret": case.secret,
        "outcome": record.outcome,
        "steps": steps,
        **SavedNotes.fields_of(notes),
    }


def read_run(path: Path) -> SavedRun:
    data = read_bytes(path, MAX_MEGABYTES)
    if path.is_file() and is_sweep(path):
        raise QueryscopeError(f"{path} is a saved sweep, not a run; the window opens it")
    check_header(data, RUN, path)
    return decode(data, SavedRun, path)


def _judge_again(saved: SavedRun, part: SavedCase, problem: Problem) -> tuple[Case, Transcript]:
    given = Case.given(problem, part.secret, saved.seed, part.n, unlimited=True, public=part.public)
    judge = Judge(case := replace(given, pattern=part.pattern), part.limit)
    for number, step in enumerate(part.steps, 1):
        move = judge.read(step.query)
        if move.is_answer or judge.outcome:
            raise Fault(f"query {number} {'is an answer' if move.is_answer else 'follows the winning reply'}")
        if (reply := str(judge.make(move))) != str(step.reply):
            given_reply = f"the judge gives {clipped(reply)}"
            raise Fault(f"the reply to query {number} is {clipped(str(step.reply))}, but {given_reply}")
    if part.outcome and part.outcome.verdict in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER):
        if judge.outcome is None:
            if part.outcome.answer is None:
                raise Fault(f"it is marked {part.outcome.verdict}, but has no answer")
            judge.answer(part.outcome.answer)
        if judge.outcome and judge.outcome.verdict != part.outcome.verdict:
            raise Fault(f"it is marked {part.outcome.verdict}, but the judge gives {judge.outcome.verdict}")
    return case, judge.transcript
