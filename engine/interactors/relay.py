"""Carries one pass between an interactor and a program, and holds both to their limits.

Protocol order: all that the program wrote is passed on, and the end of its output only once it has ended and
the judge has used the rest. So whether a rejection came before that end is the same on every run.
"""

from collections.abc import Iterator
from time import perf_counter

from engine.interactors.processes import Party
from engine.programs import messages
from engine.programs.watch import DEADLOCK_LOOKS, LOOK_SECONDS, Breach

MAX_BACKLOG_BYTES = 8 * 2**20  # past it the writer is blocked, as it would be by a pipe
LONGEST_LOOK = 5 * LOOK_SECONDS  # a longer one means that Queryscope itself was held up, by Ctrl-Z for one
QUICK_LOOK_SECONDS = 0.005  # while the judge uses up what a failed program left
QUIET_SECONDS = 0.5  # without CPU, after which it is taken to have, where the system cannot tell
SHORT_BYTES = 4096
RELEASE_SECONDS = 0.25  # after a deadlock, for each side to show what it had not flushed


class Relay:
    def __init__(self, judge: Party, program: Party) -> None:
        self.breach: Breach | None = None  # the program's
        self.sent_end = False  # of the program's output
        self.is_choked = False  # each writes, and neither reads
        self._judge, self._program, self._watch = judge, program, program.running.watch
        self._turn = judge, program  # who is listened to first
        self._unsent = b""  # to that one
        self._last_speaker = program
        self._uncharged = 0.0  # the silence since it spoke, until it is known whose that is
        self._quiet = 0.0  # how long the judge has used no CPU since the program ended
        self._choked_looks = 0
        judge.child.wake_for(program.child)
        program.child.wake_for(judge.child)

    def until_judged(self) -> Iterator[None]:
        """Yields at each look, until the judge has ended or hung, or the two are in a deadlock."""
        judge, program = self._judge, self._program
        while judge.child.exit is None and not judge.is_out_of_time() and self.breach is not Breach.DEADLOCK:
            if program.child.exit is not None and not self.sent_end and self._may_send_end():
                self._send_end()
            holds_end = program.child.exit is not None and not self.sent_end
            self._look(self._carry(QUICK_LOOK_SECONDS if holds_end else LOOK_SECONDS))
            yield

    def until_program_ends(self) -> Iterator[None]:
        self._program.child.close_input()
        while self._program.child.exit is None:
            self._look(self._carry(LOOK_SECONDS))
            yield

    def why_deadlocked(self, when: str) -> str:
        """Closes each side's input in turn, since a process flushes as it exits."""
        judge, program = self._judge, self._program
        if self.is_choked:
            return f"the program and the judge each wait for the other to read what it wrote, {when}"
        what = f"the program waits for input while the judge waits for a line, {when}"
        if judge.speaker.partial.strip():
            return f"{what}; the judge wrote {messages.shown(judge.speaker.partial)} with no newline"
        if program.speaker.partial.strip():
            return f"{what}; {messages.unfinished_line(bytes(program.speaker.partial))}"
        released = _release(program)
        advice = messages.why_deadlocked(released, has_ended=program.child.exit is not None)
        program.child.kill()
        if not released.strip() and (withheld := _release(judge)).strip():
            advice += f"; or the judge does not flush: it wrote {messages.shown(withheld)} only as it ended"
        return f"{what}; {advice}"

    def _carry(self, seconds: float) -> float:
        """For about this long, or until a side ends. Returns how long it was, if nobody wrote anything.

        The wait for some output is charged to the side that then wrote it.
        """
        judge, program = self._judge, self._program
        (here, there), data = self._turn, self._unsent
        charged = judge.waited, program.waited
        began = now = perf_counter()
        then = silent_since = began - self._uncharged
        while now - began < seconds:
            if here.child.exit is not None:
                here, there, data = there, here, b""
            elif data and there.child.exit is None:
                answers, asked, data = here.child.volley(there.child, data, began + seconds)
                if answers:
                    here.speaker.alternate(there.speaker, answers)
                    if len(answers) % 2:
                        here, there = there, here
                    then, self._last_speaker = asked, there
                    if data:  # it ended on an answer, which may have been slow
                        then = perf_counter()
                        there.charge(then - asked)
            data = here.child.exchange(data, max(0.0, began + seconds - perf_counter()))
            now = perf_counter()
            if data:
                here.charge(now - then)
                here.speaker.say(data)
                then, self._last_speaker = now, here
            here, there = there, here
            if there.child.exit is not None:
                if here.child.exit is None:
                    here.speaker.say(here.child.exchange(data, 0))
                data = b""
                break
            if not data or len(data) > SHORT_BYTES:
                self._hold_floods()
        self._turn, self._unsent = (here, there), data
        if now - began > LONGEST_LOOK:
            judge.waited, program.waited = charged
        silence = min(now - then, LONGEST_LOOK)
        self._uncharged = 0.0 if then == silent_since else silence
        return silence - self._uncharged

    def _hold_floods(self) -> None:
        judge, program = self._judge.child, self._program.child
        for writer, reader in (judge, program), (program, judge):
            writer.hold_output(reader.exit is None and reader.backlog > MAX_BACKLOG_BYTES)

    def _look(self, silence: float) -> None:
        judge, program = self._judge, self._program
        self._hold_floods()
        # Not at once: a judge that is exiting may reject, and what the program then did would only mislead.
        if silence and judge.child.output_ended and judge.child.exit is None:
            program.child.close_input()
        if program.child.exit is not None:
            judge.waited += silence
            self._quiet = self._quiet + silence if silence and judge.is_resting() else 0
            return
        judge_reads = silence > 0 and judge.child.exit is None and judge.is_reading()
        if judge_reads or judge.child.exit is not None:
            program.waited += silence
        elif silence > 0:
            (judge if self._last_speaker is program or program.is_reading() else program).waited += silence
        if judge_reads and program.child.output_ended and program.is_reading():
            self._send_end()  # it cannot end before the judge does
        if self.breach is None:
            self.breach = self._watch.look(program.waited, silent=judge_reads)
            if self.breach not in (None, Breach.DEADLOCK):
                program.child.kill()
        if silence and min(judge.child.backlog, program.child.backlog) > MAX_BACKLOG_BYTES:
            self._choked_looks += 1
            if self._choked_looks > DEADLOCK_LOOKS and self.breach is None:
                self.breach, self.is_choked = Breach.DEADLOCK, True
        else:
            self._choked_looks = 0

    def _may_send_end(self) -> bool:
        judge, exit = self._judge, self._program.child.exit
        assert exit is not None
        if not (exit.status or self.breach or self._watch.overuse()):
            return True  # the program has no fault for a rejection to give way to
        if not judge.child.sees_waiting:
            return self._quiet > QUIET_SECONDS
        waiting = None if judge.child.backlog else judge.child.waiting_for_input()
        return (waiting is not None and waiting.alone) or self._quiet > judge.seconds / 2

    def _send_end(self) -> None:
        self.sent_end = True
        self._judge.child.close_input()


def _release(party: Party) -> bytes:
    """What it writes once its input is closed. That is our doing, so none of it is recorded."""
    party.speaker.finish()
    party.child.close_input()
    released, deadline = b"", perf_counter() + RELEASE_SECONDS
    while party.child.exit is None and b"\n" not in released.lstrip() and perf_counter() < deadline:
        released = (released + party.child.exchange(b"", LOOK_SECONDS))[:SHORT_BYTES]
    return released
