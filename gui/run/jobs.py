"""The work that the Run tab hands to a worker process. Each job is a generator, and none touches Qt."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.arrays import Ints
from engine.case import Case
from engine.debugging.crash_line import add_line, wants_line
from engine.debugging.debugger import Instructions, instructions
from engine.experiments.stress import Stress
from engine.experiments.stress_report import StressReport
from engine.files.runs import open_run
from engine.knowledge.analysis import Certainty, analyse, certainty, explain_wrong_answer
from engine.knowledge.causes import fixing_replies
from engine.knowledge.hint import most_informative
from engine.knowledge.listing import check_listed
from engine.knowledge.model import Knowledge
from engine.limits import Limits
from engine.notes import Notes
from engine.player import Player
from engine.problem import Problem, Secret
from engine.programs.run import ProgramRun
from engine.record import Record
from engine.run import start_run
from engine.stepping import Run
from engine.transcript import Transcript
from engine.verdict import Outcome
from gui.kit.worker_process import send_now

BATCH_SECONDS = 0.03


class Part(NamedTuple):
    """What is new in one case."""

    number: int
    steps: Transcript
    notes: Notes
    limit: int | None
    outcome: Outcome | None
    adversary: (
        tuple[Secret, dict[int, str]] | None
    )  # a secret that fits so far, and the reasons for its replies


def play(case: Case, player: Player, limits: Limits) -> Iterator[list[Part]]:
    with start_run(case, player, limits) as run:
        progress, moves, due, going = _Progress(run), 0, 0.0, True
        if isinstance(run, ProgramRun):
            run.while_waiting(_StallAlert())
        while going:
            going, moves = run.step(), moves + 1
            # The first steps go singly, so that they are on screen if the player then hangs.
            if not going or moves <= 32 or time.monotonic() > due:
                yield progress.news()
                due = time.monotonic() + BATCH_SECONDS
    if wants_line(run.record, player):  # the verdict is on screen meanwhile
        add_line(run.record, player, limits)
        yield progress.news()


class Stall(NamedTuple):
    """What `play` also sends, whenever a program begins or ceases to look stuck."""

    is_stalled: bool


class _StallAlert:
    def __init__(self) -> None:
        self._is_stalled = False

    def __call__(self, is_stalled: bool) -> None:
        if is_stalled != self._is_stalled:
            self._is_stalled = is_stalled
            send_now(Stall(is_stalled))


class _Progress:
    """How much of a run the window has been sent."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._number, self._steps = 1, 0

    def news(self) -> list[Part]:
        whole, parts = self._run.record, []
        records = whole.later[self._number - 2 :] if self._number > 1 else whole.records
        for number, record in enumerate(records, self._number):
            sent, count = self._steps if number == self._number else 0, len(record.transcript)
            steps = record.transcript.part(sent, count)
            adversary = (self._secret_of(record), record.reply_reasons) if record.case.has_adversary else None
            parts.append(Part(number, steps, record.notes.drain(), record.limit, record.outcome, adversary))
        self._number, self._steps = number, count
        return parts

    def _secret_of(self, record: Record) -> Secret:
        return record.case.secret if record.outcome else self._run.judge.opponent.witness(None)


class Insight(NamedTuple):
    knowledge: Knowledge
    certainty: Certainty | None = None  # of a right answer
    mistake: tuple[int | None, str] = (None, "")  # of a wrong one


def understand(transcript: Transcript, secret: Secret, outcome: Outcome | None) -> Iterator[Insight]:
    knowledge = analyse(transcript)
    if knowledge.listing is not None:
        check_listed(transcript.problem, transcript.n, knowledge.listing.at(len(transcript)), secret)
        knowledge.fixed_by = fixing_replies(transcript, knowledge)
    if outcome is None or outcome.answer is None:
        yield Insight(knowledge)
    elif transcript.problem.is_correct(secret, outcome.answer):
        yield Insight(knowledge, certainty(transcript, secret, knowledge, outcome.answer))
    else:
        yield Insight(knowledge, None, explain_wrong_answer(transcript, secret, outcome.answer))


def hint(transcript: Transcript, secrets: Ints) -> Iterator[tuple[str, str]]:
    """A query's line and why it is the best; the line is empty if no query helps."""
    problem, history = transcript.problem, transcript.problem.history_rule(transcript.n)
    if history is not None:
        for query, _ in transcript:
            history.add(query)
    found = most_informative(problem, transcript.n, secrets, history)
    if found:
        yield problem.query_line(found.query), found.reason(len(secrets))
    else:
        yield "", "No query can tell you more, so it is time to answer."


def debugger_instructions(
    record: Record, player: Player, limits: Limits, replies: Path
) -> Iterator[Instructions]:
    yield instructions(record, player, limits, replies)


def load_run(path: Path, problem: Problem | None) -> Iterator[Record]:
    yield open_run(path, problem)


def stress(
    problem: Problem, player: Player, limits: Limits, seconds: float, seed: int
) -> Iterator[StressReport]:
    hunt, due = Stress(problem, player.built(), limits, seconds, seed), 0.0
    for report in hunt.run():
        if time.monotonic() > due:
            yield report
            due = time.monotonic() + 0.5
    yield hunt.report
