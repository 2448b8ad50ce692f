"""A run in which an outside program plays.

The verdict is the first fault in protocol order. So every line that the program wrote is judged before its
crash or its limits are looked at, whichever of them Queryscope happened to notice first.
"""

from collections.abc import Callable
from time import perf_counter

from msgspec.structs import replace

from engine.limits import Limits
from engine.notes import Notes
from engine.programs import messages
from engine.programs.dialogue import Dialogue
from engine.programs.lines import LineGuard
from engine.programs.marked_lines import MarkedLines
from engine.programs.program import Program
from engine.programs.running import RunningProgram
from engine.programs.stderr import StderrLog
from engine.programs.streams import READS_ALL_FIRST, reads_all_first, why_redirected
from engine.programs.watch import WALL_FACTOR, Breach
from engine.referee import Referee
from engine.stepping import Run
from engine.transcript import MAX_QUERIES
from engine.verdict import Outcome, Verdict
from engine.wording import queries, quoted

GRACE_SECONDS = 0.4  # once the verdict is fixed, to see what the program does next
STEPS_BETWEEN_RALLIES = 50  # after one that came to nothing, so that trying costs little


class ProgramRun(Run):
    def __init__(self, referee: Referee, program: Program, limits: Limits) -> None:
        super().__init__(referee)
        self._stderr, self._marked = StderrLog(), MarkedLines()
        self._guard = LineGuard(referee, self._rest_of_move)
        self._last_query, self._last_reply = b"", ""
        self._warnings = [program.warning] if program.warning else []
        self._failed_in_a_move = False
        opening = referee.opening
        self.running = RunningProgram(program, limits, self._stderr.add)
        self._child, self._watch = self.running.child, self.running.watch
        self._dialogue = Dialogue(self._child, self._watch, self._guard.max_bytes)
        self._dialogue.unsent = f"{opening}\n".encode() if opening else b""

    def step(self) -> bool:
        referee, dialogue = self.referee, self._dialogue
        judge, notes = referee.judge, referee.record.notes
        while self.outcome is None:
            line = dialogue.next_line()
            if line is None and (line := self._last_line()) is None:
                self._explain_silence()
                self._conclude(self._verdict())
                break
            reply = self._guard.hear(line)
            if reply is not None:
                dialogue.unsent += reply.encode() + b"\n"
            if judge.count > MAX_QUERIES:  # without a transcript to fill, nothing else would stop it
                judge.end(Verdict.QUERY_LIMIT, f"a program is stopped once it passes {queries(MAX_QUERIES)}")
            if referee.judge.outcome is not None:
                outcome = self._verdict()
                self._conclude(
                    outcome if self._failed_in_a_move else self._check_after_verdict(outcome, reply)
                )
            elif reply is not None or judge.outcome is not None:
                self._last_query, self._last_reply = line, reply or ""
                if self._stderr.pending:
                    self._note_stderr(notes, judge.count + (judge.outcome is not None))
                return True
        return False

    def finish(self) -> Outcome:
        steps_to_rally = STEPS_BETWEEN_RALLIES
        while self.step():
            steps_to_rally -= 1
            if not steps_to_rally:
                steps_to_rally = 1 if self._rally() else STEPS_BETWEEN_RALLIES
        return super().finish()

    def close(self) -> None:
        self.running.close()

    def while_waiting(self, look: Callable[[bool], object]) -> None:
        """Has `look` called many times a second inside `step`, with whether the program seems to be stuck."""
        self._dialogue.on_look = lambda: look(self._watch.is_stalled)

    def _rally(self) -> bool:
        """Many steps at once, for as long as they are of the plainest kind. False if the next was not."""
        with self.judge.skimming() as hear:
            last = self._dialogue.rally(hear)
        if last:
            self._last_query, self._last_reply = last[0][:-1], last[1][:-1].decode()
        return last is not None

    def _last_line(self) -> bytes | None:
        """A program that ends well needs no newline after its last line. One cut short is not judged."""
        dialogue, exit = self._dialogue, self._child.exit
        if exit is None or exit.status or dialogue.overflowed or not dialogue.partial.strip():
            return None
        line = bytes(dialogue.partial)
        dialogue.partial.clear()
        return line

    # Endings that the judge did not decide

    def _rest_of_move(self) -> bytes | None:
        """A move that a crash or a limit cuts short is no fault of its own."""
        line = self._dialogue.next_line()
        if line is None and (line := self._last_line()) is None:
            self._failed_in_a_move = self._end_on_failure(f"in the middle of a move, {self.judge.so_far}")
        return line

    def _explain_silence(self) -> None:
        if not self._end_on_failure(when := self.judge.so_far):
            what, context = (
                "exited with status 0 and no answer",
                when + self._context(bytes(self._dialogue.partial)),
            )
            self.judge.end(Verdict.NO_ANSWER, self.running.message(what, self._stderr.tail, context))

    def _end_on_failure(self, when: str) -> bool:
        self._guard.check_start(partial := bytes(self._dialogue.partial))
        if self.judge.outcome is None and (failure := self._failure(when, partial)):
            self.judge.end(*failure)
        return self.judge.outcome is not None

    def _verdict(self) -> Outcome:
        outcome = self.referee.outcome
        assert outcome is not None
        return outcome

    def _failure(self, when: str, partial: bytes = b"") -> tuple[Verdict, str] | None:
        """The limit that the program passed, or its crash."""
        breach = self._dialogue.breach
        if breach is Breach.DEADLOCK or breach is Breach.ASLEEP:
            return Verdict.IDLE, self._explain_idle(breach, when, partial)
        return self.running.failure(breach, self._stderr.tail, when + self._context(partial))

    def _explain_idle(self, breach: Breach, when: str, partial: bytes) -> str:
        wall = f"{WALL_FACTOR * self._watch.seconds:g} s"
        if self.judge.outcome is not None:
            return f"the program had not exited within {wall}, {when}: flush the answer and return"
        if breach is Breach.DEADLOCK or self._watch.waiting:
            what = f"the program waits for input while the judge waits for a line, {when}"
        else:
            what = f"the program kept the judge waiting for {wall}, mostly asleep or blocked, {when}"
        if partial.strip():
            advice = messages.unfinished_line(partial)
        elif breach is Breach.DEADLOCK:
            return self._explain_deadlock(what)
        else:
            advice = self._redirection() or "look for a sleep, a lock, a missing flush or one read too many"
        return f"{what}; {advice}{self._last_exchange()}"

    def _explain_deadlock(self, what: str) -> str:
        was_silent = not self._dialogue.times_heard
        # What it says once its input is closed is the judge's doing, and would mislead.
        self._note_stderr(self.notes, self.judge.count + 1, last=True)
        released = self._read_rest_briefly(close_input=True)
        advice = messages.why_deadlocked(released, has_ended=self._child.exit is not None)
        self._dialogue.stop()
        self._stderr.take()
        redirection = self._redirection()
        if (
            was_silent
            and not redirection
            and reads_all_first(self.running.program, self.record.case, released)
        ):
            return READS_ALL_FIRST
        return f"{what}; {redirection or advice}{self._last_exchange()}"

    def _redirection(self) -> str | None:
        has_read = self._child.may_have_read() if self._child.sees_waiting else None
        return why_redirected(
            self.running.program, has_written=self._dialogue.times_heard > 0, has_read=has_read
        )

    def _context(self, partial: bytes) -> str:
        unfinished = f"; it left the line {messages.shown(partial)} unfinished" if partial.strip() else ""
        return self._last_exchange() + unfinished

    def _last_exchange(self) -> str:
        if not self.judge.count:
            return ""
        return f"; the last exchange was {messages.shown(self._last_query)} → {quoted(self._last_reply)}"

    # What follows the judge's verdict

    def _check_after_verdict(self, outcome: Outcome, refusal: str | None) -> Outcome:
        if outcome.accepted:
            self._warn_of_more(self._dialogue.read_rest(lambda heard: False, close_input=True))
            failure = self._failure("after giving the right answer")
            return replace(outcome, verdict=failure[0], message=failure[1]) if failure else outcome
        has_answered = outcome.verdict is Verdict.WRONG_ANSWER and not self.referee.has_more_cases
        if outcome.verdict is Verdict.WRONG_ANSWER and not has_answered and refusal is None:
            return outcome  # it has not been told, and rightly waits for the next case
        more = self._read_rest_briefly(close_input=has_answered, until_output=refusal is not None)
        exit, sequel = self._child.exit, ""
        if has_answered:
            self._warn_of_more(more)
        if refusal is not None and more.strip():
            sequel = f"; it went on after the judge's {refusal}, where it should exit"
        elif self._dialogue.breach or self._watch.overuse():
            sequel = "; the program also passed a limit of time or memory"
        elif exit is not None and exit.status:
            sequel = f"; then the program {messages.ending(exit.status)}"
            sequel += messages.end_of_stderr(self._stderr.tail)
        elif exit is None and refusal is not None:
            sequel = f"; it did not exit after the judge's {refusal}"
        return replace(outcome, message=outcome.message + sequel)

    def _read_rest_briefly(self, *, close_input: bool, until_output: bool = True) -> bytes:
        deadline = perf_counter() + GRACE_SECONDS

        def enough(heard: bytes) -> bool:
            is_blocked = not close_input and self._watch.waiting is not None
            return is_blocked or perf_counter() > deadline or (until_output and b"\n" in heard.lstrip())

        self._watch.waiting = None
        return self._dialogue.read_rest(enough, close_input=close_input)

    def _warn_of_more(self, more: bytes) -> None:
        if more.strip():
            what = f"the program wrote {messages.shown(more)}"
        elif b"\n" in more:
            what = "a blank line"
        else:
            return
        self._warnings.append(f"after the answer: {what}; a stricter judge may refuse it")

    def _conclude(self, outcome: Outcome) -> None:
        self._dialogue.stop()
        if outcome.verdict not in (Verdict.ACCEPTED, Verdict.IDLE) and (cause := self._redirection()):
            outcome = replace(outcome, message=messages.led_by(cause, outcome.message))
        usage = self.running.usage(self._dialogue.waited)
        self.close()
        self._note_stderr(self.notes, self.judge.count + 1, last=True)
        if not self.running.program.is_debug:
            self._warnings += messages.original_limit_warnings(self.judge.case.problem, usage)
        self._end_with(replace(outcome, warnings=(*outcome.warnings, *self._warnings), usage=usage))

    def _note_stderr(self, notes: Notes, step: int, *, last: bool = False) -> None:
        if text := self._stderr.take(last=last):
            notes.stderr.append((step, text))
            self._marked.read(notes, step, text, last=last)
