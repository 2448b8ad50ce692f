"""One test, played against an interactor: its passes, and the outcome."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from engine.dialogue import MAX_BYTES, MAX_LINES, Piece, Side
from engine.interactors.conventions import CALLS, Calls, Interactor, Ruling
from engine.interactors.processes import JUDGE_MEGABYTES, Party, called
from engine.interactors.recorder import Recorder, Speaker
from engine.interactors.relay import Relay
from engine.interactors.suite import FileTest
from engine.limits import PROGRAM_SECONDS, Limits
from engine.programs import messages
from engine.programs.program import Program
from engine.programs.watch import WALL_FACTOR, Breach
from engine.verdict import Outcome, Usage, Verdict
from engine.wording import queries

JUDGE_SECONDS = 10.0  # of its own time, or twice the program's limit if that is more

Pass = Generator[None, None, Ruling]


class Match(ABC):
    def __init__(self, interactor: Interactor, test: FileTest, judge_seconds: float) -> None:
        self.recorder = Recorder()
        self._interactor, self._test = interactor, test
        self._judge_seconds = interactor.seconds or judge_seconds
        self._usage: Usage | None = None
        self._warnings: list[str] = []

    def pieces(self) -> Generator[Piece, None, None]:
        """The dialogue as it happens. The last piece has the outcome."""
        interactor, test, recorder = self._interactor, self._test, self.recorder
        with TemporaryDirectory(prefix="queryscope-", ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            calls = CALLS[interactor.convention](
                interactor, (test.input, test.answer), scratch, self._judge_seconds
            )
            while True:
                with closing(self._pass(calls, scratch)) as steps:
                    ruling = yield from self._draining(steps)
                yield recorder.drain()
                if not ruling.again:
                    break
                recorder.next_pass()
        if recorder.is_full:
            self._warnings.append(
                f"only the first {MAX_LINES:,} lines or {MAX_BYTES >> 20} MB of a dialogue are kept"
            )
        outcome = Outcome(ruling.verdict, ruling.message, warnings=tuple(self._warnings), usage=self._usage)
        yield Piece(b"", (), outcome, ruling.score)

    @abstractmethod
    def _pass(self, calls: Calls, scratch: Path) -> Pass:
        """Yields whenever there may be something new to show."""

    def _draining(self, steps: Pass) -> Generator[Piece, None, Ruling]:
        try:
            while True:
                next(steps)
                yield self.recorder.drain()
        except StopIteration as stop:
            ruling: Ruling = stop.value
            return ruling

    def _start_judge(self, calls: Calls, scratch: Path) -> Party:
        judge = called(
            self._interactor.program, calls.arguments(self._test.judge_arguments), scratch / "judge"
        )
        return Party(judge, Limits(self._judge_seconds, JUDGE_MEGABYTES), Speaker(Side.JUDGE, self.recorder))

    def _ruling(self, calls: Calls, judge: Party) -> Ruling:
        exit, stderr = judge.child.exit, judge.speaker.stderr.tail
        if exit is None or exit.cpu_seconds > judge.seconds:
            what = f"the judge was stopped after {judge.seconds:g} s of its own time"
            return Ruling(Verdict.JUDGE_ERROR, what + messages.end_of_stderr(stderr))
        return calls.ruling(exit.status, stderr)


class ProgramMatch(Match):
    def __init__(self, interactor: Interactor, test: FileTest, program: Program, limits: Limits) -> None:
        super().__init__(interactor, test, max(JUDGE_SECONDS, 2 * (limits.seconds or PROGRAM_SECONDS)))
        self._program, self._limits = program, limits

    def _pass(self, calls: Calls, scratch: Path) -> Pass:
        folder = Path(mkdtemp(dir=scratch))  # a new one, or a file could carry the secret to the next pass
        player = called(self._program, self._test.program_arguments, folder)
        with (
            closing(self._start_judge(calls, scratch)) as judge,
            closing(Party(player, self._limits, Speaker(Side.PLAYER, self.recorder))) as program,
        ):
            relay = Relay(judge, program)
            yield from relay.until_judged()
            if relay.breach is Breach.DEADLOCK:
                ruling = Ruling(Verdict.IDLE, relay.why_deadlocked(self._so_far()))
            else:
                ruling = self._ruling(calls, judge)
                if ruling.verdict is Verdict.ACCEPTED or relay.sent_end:
                    yield from relay.until_program_ends()
                    ruling = self._unless_failed(ruling, program, relay.breach)
            program.stop()
            usage = program.running.usage(program.waited)
        if self._usage is None or usage.cpu_seconds > self._usage.cpu_seconds:
            self._usage = usage
        return ruling

    def _so_far(self) -> str:
        return f"after {queries(self.recorder.counts.turns)}"

    def _unless_failed(self, ruling: Ruling, program: Party, breach: Breach | None) -> Ruling:
        """The program's crash, or the limit that it passed, in place of the judge's ruling."""
        when = "though the judge accepted it" if ruling.verdict is Verdict.ACCEPTED else self._so_far()
        failure = program.running.failure(breach, program.speaker.stderr.tail, when)
        if breach is Breach.ASLEEP:
            what = f"the program was mostly asleep or blocked for {WALL_FACTOR * program.seconds:g} s, {when}"
            failure = Verdict.IDLE, f"{what}; look for a sleep, a lock, a missing flush or one read too many"
        if failure and ruling.verdict is Verdict.JUDGE_ERROR:
            self._warnings.append(f"once the program had ended, {ruling.message}")
        return Ruling(*failure) if failure else ruling
