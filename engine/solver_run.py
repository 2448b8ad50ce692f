"""A run in which a solver plays."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

from msgspec.structs import replace

from engine.case import solver_stream
from engine.errors import Fault, describe_exception
from engine.judge import Judge
from engine.limits import SOLVER_SECONDS
from engine.line import write_words
from engine.notes import BadNote, Place
from engine.solver import NOTE_TYPES, Ask, Note, Play, Solver
from engine.stepping import Run
from engine.verdict import Outcome, Usage, Verdict
from engine.wording import queries


class _OutOfTime(BaseException):
    """Not an Exception, so that a solver's own handlers let it through."""


class SolverRun(Run):
    def __init__(
        self, judge: Judge, solver: Solver, seconds: float = SOLVER_SECONDS, *, take_notes: bool = False
    ) -> None:
        super().__init__(judge, solver.name)
        self._solver = solver
        self._seconds = seconds
        self._take_notes = take_notes
        self._play = self._start()
        self._reply: Any = None
        self._stacks: dict[tuple[Place, ...], tuple[Place, ...]] = {}
        self._bad_notes: dict[str, str] = {}  # the first warning for each line
        self._thinking = 0.0
        self._began = time.perf_counter(), time.thread_time()

    def step(self) -> bool:
        if self.outcome is not None:
            return False
        began = time.perf_counter()
        try:
            move = self._play.send(self._reply)
            while type(move) in NOTE_TYPES:
                if self._take_notes:
                    self._note(move)
                move = self._play.send(None)
        except StopIteration as stop:
            self._thinking += time.perf_counter() - began
            self._hand_in(stop.value)
            return self._conclude()
        except (Exception, SystemExit) as error:
            where = describe_exception(error, self._solver.file)
            message = f"the solver failed after {queries(self.judge.count)}: {where}"
            self.judge.end(Verdict.RUNTIME_ERROR, message)
            return self._conclude()
        self._thinking += time.perf_counter() - began
        query, reason = move if type(move) is Ask else (move, "")
        try:
            self._reply = self.judge.ask(query)
        except Fault as fault:
            self.judge.reject(fault, self._as_line(query))
            return self._conclude()
        if self._take_notes:
            self.notes.add_query(str(reason), self._stack())
        return True

    def finish(self) -> Outcome:
        try:
            with _cpu_alarm(self._seconds):
                return super().finish()
        except _OutOfTime:
            message = (
                f"the solver was stopped at {self._seconds:g} s of CPU, after {queries(self.judge.count)}"
            )
            self.judge.end(Verdict.TIME_LIMIT, message)
            self._thinking = time.perf_counter() - self._began[0]
            self._conclude()
            return super().finish()

    def close(self) -> None:
        self._play.close()

    def _start(self) -> Play[Any]:
        case = self.judge.case
        return (yield from self._solver(case.n, solver_stream(case.seed)))

    def _note(self, note: Note) -> None:
        try:
            self.notes.take(self.judge.count, note)
        except BadNote as error:
            where = "".join(f"{Path(place.file).name}, line {place.line}: " for place in self._stack()[-1:])
            self._bad_notes.setdefault(where, f"{where}{error}")

    def _stack(self) -> tuple[Place, ...]:
        places = []
        play: Any = self._play
        while frame := getattr(play := play.gi_yieldfrom, "gi_frame", None):
            places.append(Place(frame.f_code.co_filename, frame.f_code.co_name, frame.f_lineno))
        stack = tuple(places)
        return self._stacks.setdefault(stack, stack)

    def _as_line(self, query: Any) -> str:
        problem = self.judge.case.problem
        try:
            return problem.query_line(query)
        except Exception:  # it was refused, so it may be of any type
            return f"{problem.query_marker} {write_words(query)}"

    def _hand_in(self, answer: Any) -> None:
        if answer is None:
            message = f"the solver returned no answer, after {queries(self.judge.count)}"
            self.judge.end(Verdict.NO_ANSWER, message)
            return
        try:
            self.judge.answer(answer)
        except Fault as fault:
            self.judge.reject(fault, self.judge.case.problem.answer_line(answer))

    def _conclude(self) -> bool:
        # Reading the CPU clock at every query would cost more than the query, so it is shared out by wall time.
        # It is the thread's clock: while the alarm is set, that of the process moves only in ticks of 4 ms or more.
        wall, cpu = time.perf_counter() - self._began[0], time.thread_time() - self._began[1]
        assert self.judge.outcome is not None
        usage = Usage(self._thinking * min(1.0, cpu / max(wall, 1e-9)), self._thinking)
        warnings = *self.judge.outcome.warnings, *self._bad_notes.values()
        self.outcome = replace(self.judge.outcome, usage=usage, warnings=warnings)
        return False


@contextmanager
def _cpu_alarm(seconds: float) -> Iterator[None]:
    """Interrupts the block once it has used this much CPU, where the system has such a timer."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def interrupt(number: int, frame: FrameType | None) -> None:
        raise _OutOfTime

    before = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
