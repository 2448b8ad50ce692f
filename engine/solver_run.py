"""A run in which a solver plays."""

import time
from pathlib import Path

from msgspec.structs import replace

from engine.case import solver_stream
from engine.driver import Driver, SolverFailed
from engine.errors import Fault
from engine.limits import SOLVER_SECONDS
from engine.line import write_words
from engine.notes import BadNote, Place
from engine.problem import Reply
from engine.programs.system.alarm import CLOCK_TICK, OutOfTime, cpu_alarm
from engine.referee import Referee
from engine.solver import Draw, Note, Solver
from engine.stepping import Run
from engine.verdict import Outcome, Usage, Verdict
from engine.watchdog import watchdog


class SolverRun(Run):
    def __init__(
        self,
        referee: Referee,
        solver: Solver,
        seconds: float = SOLVER_SECONDS,
        *,
        take_notes: bool = False,
        draw: bool = True,
    ) -> None:
        super().__init__(referee)
        self._solver = solver
        self._seconds = seconds
        self._take_notes, self._draws = take_notes, draw
        self._rng = solver_stream(referee.judge.case.seed)  # one stream serves all the cases
        self._reply: Reply | None
        self._begin_case()
        self._stacks: dict[tuple[Place, ...], tuple[Place, ...]] = {}
        self._bad_notes: dict[str, str] = {}  # the first warning for each line
        self._thinking = 0.0
        self._began = time.perf_counter(), time.thread_time()

    def step(self) -> bool:
        if self.outcome is not None:
            return False
        judge, driver, began = self.referee.judge, self._driver, time.perf_counter()
        try:
            asks = driver.advance(self._reply)
            self._thinking += time.perf_counter() - began
            if asks:
                self._reply = judge.ask(driver.query)
                if self._take_notes:
                    stack = driver.stack()
                    self.notes.add_query(str(driver.reason), self._stacks.setdefault(stack, stack))
            elif driver.answer is None:
                judge.end(Verdict.NO_ANSWER, f"the solver returned no answer, {judge.so_far}")
            else:
                judge.answer(driver.answer)
        except SolverFailed as where:
            judge.end(Verdict.RUNTIME_ERROR, f"the solver failed {judge.so_far}: {where}")
        except Fault as fault:
            judge.reject(fault, self._last_move())
        return judge.outcome is None or self._end_case()

    def finish(self) -> Outcome:
        watchdog.allow_solver(self._seconds)
        try:
            with cpu_alarm(self._seconds):
                return super().finish()
        except OutOfTime:
            message = f"the solver was stopped at {self._seconds:g} s of CPU, {self.judge.so_far}"
            if self.outcome is None:
                self.referee.go_on()  # it may have been stopped between two cases
                self.judge.end(Verdict.TIME_LIMIT, message)
                self._thinking = time.perf_counter() - self._began[0]
                self._conclude()
            return super().finish()

    def close(self) -> None:
        self._driver.close()

    def _begin_case(self) -> None:
        case = self.referee.judge.case
        self._driver = Driver(
            self._solver, case.problem, case.n, self._rng, self._note if self._take_notes else None
        )
        self._reply = None

    def _end_case(self) -> bool:
        """Returns whether another has begun."""
        self._driver.close()
        if goes_on := self.referee.go_on():
            self._begin_case()
        else:
            self._conclude()
        return goes_on

    def _note(self, note: Note) -> None:
        if type(note) is Draw and not self._draws:
            return
        try:
            self.notes.take(self.judge.count, note)
        except BadNote as error:
            where = "".join(
                f"{Path(place.file).name}, line {place.line}: " for place in self._driver.stack()[-1:]
            )
            self._bad_notes.setdefault(where, f"{where}{error}")

    def _last_move(self) -> str:
        problem, driver = self.judge.case.problem, self._driver
        if driver.answer is not None:
            return problem.answer_line(driver.answer)
        try:
            return problem.query_line(driver.query)
        except Exception:  # it was refused, so it may be of any type
            return f"{problem.query_marker} {write_words(driver.query)}"

    def _conclude(self) -> None:
        # Reading the CPU clock at every query would cost more than the query, so it is shared out by wall time.
        # It is the thread's clock: while the alarm is set, that of the process moves only in ticks of 4 ms or more.
        wall, cpu = time.perf_counter() - self._began[0], time.thread_time() - self._began[1]
        outcome = self.referee.outcome
        assert outcome is not None
        usage = Usage(self._thinking * min(1.0, (cpu + CLOCK_TICK) / max(wall, 1e-9)), self._thinking)
        self._end_with(replace(outcome, usage=usage, warnings=(*outcome.warnings, *self._bad_notes.values())))
