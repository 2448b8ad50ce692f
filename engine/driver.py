"""Runs a solver's generator, for the judge in this process and for one outside alike."""

import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from engine.errors import PluginError, describe_exception
from engine.notes import Place
from engine.problem import Problem, Query, Reply
from engine.solver import NOTE_TYPES, Ask, Note, Play, Solver


class SolverFailed(Exception):
    """The solver's own code raised. The message says where."""


class Driver:
    """One solver on one case."""

    def __init__(
        self,
        solver: Solver,
        problem: Problem,
        n: int,
        rng: np.random.Generator,
        take_note: Callable[[Note], None] | None = None,
    ) -> None:
        self.query: Query = None
        self.reason = ""
        self.answer: Any = None
        self._solver, self._take_note = solver, take_note
        self._read_reply = problem.reply_as_read if problem.defines("read_reply") else None
        public = [problem.public] if problem.has_public else []
        self._play = self._start(None if problem.n_is_hidden else n, rng, *public)

    def advance(self, reply: Reply | None) -> bool:
        """Hands over the last reply. Returns True with the next `query`, and False with the `answer`."""
        if self._read_reply and reply is not None:
            reply = self._read_reply(self.query, reply)
        try:
            try:
                move = self._play.send(reply)
                while type(move) in NOTE_TYPES:
                    if self._take_note:
                        self._take_note(move)
                    move = self._play.send(None)
            except StopIteration as stop:
                self.answer = _worked_out(stop.value)
                return False
            query, self.reason = move if type(move) is Ask else (move, "")
            self.query = query if type(query) is tuple else _worked_out(query)
        except PluginError:  # a solver that calls the rules is not to blame for them
            raise
        except (Exception, SystemExit) as error:
            raise SolverFailed(self._describe(error)) from None
        return True

    def stack(self) -> tuple[Place, ...]:
        """The calls that it is paused in, outermost first."""
        places = []
        play: Any = self._play
        while frame := getattr(play := play.gi_yieldfrom, "gi_frame", None):
            places.append(Place(frame.f_code.co_filename, frame.f_code.co_name, frame.f_lineno))
        return tuple(places)

    def close(self) -> None:
        self._play.close()

    def _describe(self, error: BaseException) -> str:
        file = self._solver.file
        if file and traceback.extract_tb(error.__traceback__)[-1].filename == __file__:
            # As in `return map(int, words)`, which fails on no line of the solver's.
            return f"{Path(file).name}: {describe_exception(error.with_traceback(None))}"
        return describe_exception(error, file)

    def _start(self, *arguments: Any) -> Play[Any]:
        return (yield from self._solver(*arguments))


def _worked_out(value: Any) -> Any:
    """A lazy sequence is still the solver's code, so it must run here, where a failure is the solver's."""
    if isinstance(value, Iterator):
        value = list(value)
    if type(value) in (list, tuple) and set(map(type, value)) - {int, str}:
        return type(value)(map(_worked_out, value))
    return value
