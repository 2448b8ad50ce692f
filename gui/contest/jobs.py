"""The work that these tabs hand to a worker process. Each job is a generator, and none touches Qt."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.dialogue import Dialogue, Piece, in_pieces
from engine.files.as_saved import open_judged_or_as_saved
from engine.files.dialogues import read_dialogue
from engine.interactors.contest import Contest
from engine.interactors.grading import Saving, built, grade
from engine.interactors.hand import HandMatch
from engine.interactors.match import ProgramMatch
from engine.interactors.suite import FileTest, Solution, Suite
from engine.interactors.table import Event, Table
from engine.limits import Limits
from engine.problem import Problem
from engine.record import BY_HAND, Record

STDERR_PIECES = 2000  # at a time


class Waiting(NamedTuple):
    """The judge has answered this many typed lines, and wants another."""

    played: int


News = Dialogue | Piece | Waiting  # a dialogue comes first, without its lines
Job = Callable[[], Iterator[News]]


def find_suite(find: Callable[[], Suite]) -> Iterator[Suite]:
    yield find()


def fill(table: Table, scratch: Path) -> Iterator[Event]:
    _use(scratch)
    yield from grade(table, saving=Saving(scratch, every_run=False))


def load_saved(path: Path, problem: Problem | None) -> Iterator[Record | Dialogue]:
    yield open_judged_or_as_saved(path, problem)


def load(path: Path) -> Iterator[News]:
    dialogue, text = read_dialogue(path)
    yield replace(dialogue, stderr=[], outcome=None)
    yield from _small([Piece(text, tuple(dialogue.stderr), dialogue.outcome, dialogue.score)])


def play(
    contest: Contest, test: FileTest, solution: Solution, limits: Limits, scratch: Path
) -> Iterator[News]:
    _use(scratch)
    examiner, program = contest.build(), built(solution).program
    assert program is not None
    yield examiner.begin(test, solution.name)
    yield from _small(ProgramMatch(examiner.interactor, test, program, limits).pieces())


def play_by_hand(contest: Contest, test: FileTest, typed: Path) -> Iterator[News]:
    _use(typed.parent)
    examiner, told = contest.build(), None
    yield examiner.begin(test, BY_HAND)
    match = HandMatch(examiner.interactor, test, typed)
    for piece in match.pieces():
        yield from _small([piece])
        if match.is_waiting and (piece.text or told != match.played):
            yield Waiting(told := match.played)


def _small(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        yield from in_pieces(piece.text)
        for start in range(0, len(piece.stderr), STDERR_PIECES):
            yield Piece(b"", piece.stderr[start : start + STDERR_PIECES])
        if piece.outcome:
            yield Piece(b"", (), piece.outcome, piece.score)


def _use(scratch: Path) -> None:
    """A worker that is killed removes no temporary files, so they go where the window will."""
    tempfile.tempdir = str(scratch)
