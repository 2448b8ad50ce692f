"""The work that the window hands to a worker process. Each job is a generator, and none touches Qt."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from engine.arrays import Ints
from engine.case import Case
from engine.errors import QueryscopeError, describe_exception
from engine.experiments.plan import Plan, Trial
from engine.experiments.results import Results
from engine.experiments.stress import Stress
from engine.experiments.stress_report import StressReport
from engine.experiments.sweep import Progress, Sweep
from engine.files.runs import open_run
from engine.files.sweeps import open_sweep
from engine.knowledge.analysis import Certainty, analyse, certainty, explain_wrong_answer
from engine.knowledge.hint import most_informative
from engine.knowledge.model import Knowledge
from engine.limits import Limits
from engine.notes import Notes
from engine.problem import Problem, Secret
from engine.programs.build import prepare
from engine.programs.program import Program
from engine.programs.system import die_with_parent
from engine.record import Record
from engine.run import Player, start_run
from engine.threads import use_one_thread
from engine.transcript import Transcript
from engine.verdict import Outcome

BATCH_SECONDS = 0.03
BATCH_TRIALS = 250
LAST_FOLLOWS = b""  # so that the window's listener can tell the end of a job without unpickling

Entry = str | tuple[str, ...]  # a solver's name, or the words of a program that may still need building


def serve(connection: Connection) -> None:
    """The worker's life: for each job, ("item", x) for all that it yields, then ("done", None) or ("error", why)."""
    die_with_parent()
    use_one_thread()
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C in a terminal is for the window to act on
    if hasattr(os, "nice"):
        os.nice(5)  # drawing comes first
    with suppress(EOFError, ConnectionError):
        while True:
            ending = _work(connection)
            connection.send_bytes(LAST_FOLLOWS)
            connection.send(ending)


def _work(connection: Connection) -> tuple[str, str | None]:
    try:
        job, arguments = connection.recv()
        for item in job(*arguments):
            connection.send(("item", item))
    except QueryscopeError as error:
        return "error", str(error)
    except Exception as error:
        return "error", f"an unexpected failure: {describe_exception(error)}"
    return "done", None


def _player(entry: Entry) -> Player:
    return entry if isinstance(entry, str) else prepare(entry)


class Batch(NamedTuple):
    steps: Transcript
    notes: Notes
    outcome: Outcome | None


def play(case: Case, entry: Entry, limits: Limits) -> Iterator[Batch]:
    with start_run(case, _player(entry), limits) as run:
        sent, due, going = 0, 0.0, True
        while going:
            going = run.step()
            # The first steps go singly, so that they are on screen if the player then hangs.
            if not going or sent < 32 or time.monotonic() > due:
                yield Batch(run.judge.transcript.part(sent, run.judge.count), run.notes.drain(), run.outcome)
                sent, due = run.judge.count, time.monotonic() + BATCH_SECONDS


class Insight(NamedTuple):
    knowledge: Knowledge
    certainty: Certainty | None = None  # of a right answer
    mistake: tuple[int | None, str] = (None, "")  # of a wrong one


def understand(transcript: Transcript, secret: Secret, outcome: Outcome | None) -> Iterator[Insight]:
    knowledge = analyse(transcript)
    if outcome is None or outcome.answer is None:
        yield Insight(knowledge)
    elif transcript.problem.is_correct(secret, outcome.answer):
        yield Insight(knowledge, certainty(transcript, secret, knowledge, outcome.answer))
    else:
        yield Insight(knowledge, None, explain_wrong_answer(transcript, secret, outcome.answer))


def hint(transcript: Transcript, secrets: Ints) -> Iterator[tuple[str, str]]:
    """A query's line and why it is the best; the line is empty if no query helps."""
    problem, history = transcript.problem, transcript.problem.history_rule(transcript.n)
    if history:
        for query, _ in transcript:
            history.add(query)
    found = most_informative(problem, transcript.n, secrets, history)
    if found:
        yield problem.query_line(found.query), found.reason(len(secrets))
    else:
        yield "", "No query can tell you more, so it is time to answer."


def load_run(path: Path, problem: Problem | None) -> Iterator[Record]:
    yield open_run(path, problem)


def load_sweep(path: Path) -> Iterator[Plan | list[Trial]]:
    results = open_sweep(path)
    yield results.plan
    for start in range(0, len(results.trials), BATCH_TRIALS):
        yield results.trials[start : start + BATCH_TRIALS]


def build(words: tuple[str, ...]) -> Iterator[Program]:
    yield prepare(words)


def sweep(plan: Plan, problem: Problem, program: Program | None, keep_in: Path) -> Iterator[Trial | Progress]:
    running, due = Sweep(Results(plan), problem, program, keep_in), 0.0
    for trial in running.run():
        yield trial
        if time.monotonic() > due:
            yield running.progress()
            due = time.monotonic() + 0.25


def stress(
    problem: Problem, entry: Entry, limits: Limits, seconds: float, seed: int
) -> Iterator[StressReport]:
    hunt, due = Stress(problem, _player(entry), limits, seconds, seed), 0.0
    for report in hunt.run():
        if time.monotonic() > due:
            yield report
            due = time.monotonic() + 0.5
    yield hunt.report
