"""The work behind the review and the tree. Each job is a generator, and none touches Qt."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.case import ADVERSARY, Case
from engine.limits import Limits
from engine.optimal.adversary import Adversary
from engine.optimal.advisor import run_for, searching_advisor
from engine.optimal.commentary import outlook
from engine.optimal.game import OutOfReach
from engine.optimal.review import Report, Review, most_informative_option
from engine.optimal.split import Alive, Split
from engine.optimal.tree import Path, path_of
from engine.player import Player
from engine.problem import Answer, Problem, Secret
from engine.record import Record
from engine.run import start_run
from engine.transcript import Transcript

SLICE_SECONDS = 0.15  # the longest that a review makes a draft wait
PAR_SECONDS = 0.3
MOST_SEARCHED = 720  # secrets on which `optimal` is played, once its deepest leaf is known
SOLVER_LIMITS = Limits(seconds=20, unlimited=True)

_reviews: list[Review] = []  # the one in hand, kept from one slice to the next


def begin_review(transcript: Transcript) -> Iterator[Report]:
    if start := Alive.at_start(transcript.problem, transcript.n):
        _reviews[:] = [Review(transcript, start)]
        yield from continue_review()


def continue_review() -> Iterator[Report]:
    for review in _reviews:
        run_for(review.work, SLICE_SECONDS)
        yield review.report


def quick_par(problem: Problem, n: int) -> Iterator[Report]:
    with suppress(OutOfReach):
        advisor = searching_advisor(problem, n)
        if run_for(advisor.search.narrow(advisor.game.opening), PAR_SECONDS):
            yield Report(par=advisor.optimum(), is_finished=True)


class Preview(NamedTuple):
    text: str
    is_wasted: bool
    split: Split | None = None


def preview(transcript: Transcript, packed: bytes) -> Iterator[Preview]:
    """It is not told the secret."""
    query = transcript.problem.fast_paths.unpack(transcript.n, packed)
    if alive := Alive.after(transcript):
        split, best = Split.of(alive.branches(query)), most_informative_option(transcript, alive)
        yield Preview(
            outlook(split, best.split.bits if best else None), split.is_wasted(alive.problem), split
        )
    elif foresee := transcript.problem.foresight:
        yield Preview(*foresee(transcript, query))


def respond(case: Case, transcript: Transcript, move: Answer | bytes) -> Iterator[tuple[Secret, str]]:
    """The secret by which the adversary answers a person's packed query or answer, and why."""
    adversary = Adversary(case, transcript)
    if isinstance(move, bytes):
        adversary.reply(case.problem.fast_paths.unpack(case.n, move))
    else:
        adversary.witness(move)
    yield adversary.secret, "".join(adversary.reasons.values())


def compare(case: Case) -> Iterator[tuple[str, str]]:
    """The counting bound, and then how each solver does on this secret."""
    if (bound := case.problem.counting_bound(case.n)) is not None:
        yield "counting bound", f"{bound:,}"
    for name, solver in case.problem.solvers.items():
        if solver.takes(case.n) and not solver.on_request:
            with start_run(case, Player(name), SOLVER_LIMITS, keep=False) as run:
                outcome = run.finish()
            yield name, f"{run.judge.spent:,}" if outcome.accepted else str(outcome.verdict)


def paths(case: Case, solver: str, through: list[Secret] | None) -> Iterator[Path]:
    """The solver's path for each of these secrets, or for all."""
    secrets = _secrets(case)
    for secret in through or secrets:
        yield path_of(_played(case, solver, secret), secrets)


def path_like(case: Case, solver: str, seen: Transcript) -> Iterator[Path]:
    """For a secret that is face down: the path of any that fits the replies seen."""
    if alive := Alive.after(seen):
        yield from paths(case, solver, [alive[0]])


class Survey(NamedTuple):
    played: int
    failed: int
    deepest: Path | None  # only when it has changed
    is_optimum: bool = False  # the deepest is as deep as the optimum, so the other secrets are not played


def survey(case: Case, solver: str) -> Iterator[Survey]:
    """Plays every secret, in a mixed order so that a deep leaf turns up early."""
    secrets, failed, most, due = _secrets(case), 0, -1, 0.0
    if solver == "optimal" and len(secrets) > MOST_SEARCHED and (record := _at_the_optimum(case)):
        yield Survey(1, 0, path_of(record, secrets), is_optimum=True)
        return
    for played, row in enumerate(np.random.default_rng(0).permutation(len(secrets)), 1):
        record = _played(case, solver, secrets[row])
        failed += not (record.outcome and record.outcome.accepted)
        is_deeper, most = len(record.transcript) > most, max(most, len(record.transcript))
        if is_deeper or time.monotonic() > due or played == len(secrets):
            yield Survey(played, failed, path_of(record, secrets) if is_deeper else None)
            due = time.monotonic() + 0.25


def _at_the_optimum(case: Case) -> Record | None:
    """The adversary leads `optimal` to a deepest leaf in one run, where a search for every secret could take hours."""
    record = _played(replace(case, pattern=ADVERSARY), "optimal", _secrets(case)[0])
    if case.problem.has_cost or not (record.outcome and record.outcome.accepted):
        return None
    count = len(record.transcript)
    return record if searching_advisor(case.problem, case.n).optimum() == (count, count) else None


def _secrets(case: Case) -> Alive:
    secrets = Alive.at_start(case.problem, case.n)
    assert secrets is not None
    return secrets


def _played(case: Case, solver: str, secret: Secret) -> Record:
    with start_run(replace(case, secret=secret), Player(solver), Limits(seconds=20, queries=1000)) as run:
        run.finish()
    return run.record
