"""A run advances a player through the judge, exactly one query per step."""

import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Protocol, Self

from msgspec.structs import replace

from engine.case import Case, solver_stream
from engine.errors import Fault, describe_exception
from engine.judge import Judge
from engine.limits import SOLVER_SECONDS, Limits
from engine.line import write_words
from engine.notes import Notes, Place
from engine.record import Record
from engine.registry import find_solver
from engine.solver import Ask, Belief, Phase, Play, Solver
from engine.verdict import Outcome, Usage, Verdict
from engine.wording import queries


class Run(ABC):
    """Use it in a `with` block, which lets go of the player however the run ends."""

    def __init__(self, judge: Judge, player: str) -> None:
        self.judge = judge
        self.player = player
        self.notes = Notes()
        self.outcome: Outcome | None = None  # the judge's, completed with what only the run can see

    @abstractmethod
    def step(self) -> bool:
        """Has one more query answered and returns True, or sets `outcome` and returns False."""

    @abstractmethod
    def close(self) -> None: ...

    def finish(self) -> Outcome:
        while self.step():
            pass
        assert self.outcome is not None
        return self.outcome

    @property
    def record(self) -> Record:
        judge = self.judge
        return Record(judge.case, self.player, judge.limit, judge.transcript, self.notes, self.outcome)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class OutsidePlayer(Protocol):
    """A player that is not a solver, and starts its own kind of run. It must survive pickling."""

    @property
    def name(self) -> str: ...

    def start(self, judge: Judge, limits: Limits) -> Run: ...


Player = str | OutsidePlayer  # a string names a solver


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
        self._thinking = 0.0
        self._began = time.perf_counter(), time.thread_time()

    def step(self) -> bool:
        if self.outcome is not None:
            return False
        began = time.perf_counter()
        try:
            move = self._play.send(self._reply)
            while type(move) is Phase or type(move) is Belief:
                self._note(move)
                move = self._play.send(None)
        except StopIteration as stop:
            self._thinking += time.perf_counter() - began
            self._hand_in(stop.value)
            return self._conclude()
        except (Exception, SystemExit) as error:
            where = describe_exception(error, source_file(self._solver))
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
            self.notes.reasons.append(str(reason))
            self.notes.places.append(self._stack())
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

    def _note(self, note: Phase | Belief) -> None:
        if not self._take_notes:
            return
        if isinstance(note, Phase):
            self.notes.begin_phase(self.judge.count + 1, str(note.name))
        else:
            self.notes.believe(self.judge.count, note)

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
        self.outcome = replace(self.judge.outcome, usage=usage)
        return False


def source_file(solver: Solver) -> str:
    method: Any = solver.method
    return str(getattr(method, "func", method).__code__.co_filename)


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


def player_name(player: Player) -> str:
    return player if isinstance(player, str) else player.name


def start_run(case: Case, player: Player, limits: Limits, *, keep: bool = True) -> Run:
    """With `keep` off, nothing is stored that grows with the queries."""
    judge = Judge(case, limits.query_limit(case.problem, case.n), keep_transcript=keep)
    if not isinstance(player, str):
        return player.start(judge, limits)
    solver = find_solver(case.problem, player, case.n)
    return SolverRun(judge, solver, limits.seconds or SOLVER_SECONDS, take_notes=keep)


def play(case: Case, solver: str | None = None, *, unlimited: bool = False) -> Record:
    """Plays a whole run with a solver, by default the problem's best."""
    name = find_solver(case.problem, solver, case.n).name
    with start_run(case, name, Limits(unlimited=unlimited)) as run:
        run.finish()
        return run.record
