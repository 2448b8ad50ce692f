import os
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from engine.cli import options
from engine.cli.output import exit_with, remark, results, run_lines
from engine.disk import check_outputs
from engine.files.runs import save_run
from engine.programs.lines import LineGuard
from engine.referee import Referee
from engine.registry import find_problem
from engine.run import opponent_of
from engine.verdict import Verdict

LAST_REPLIES_SECONDS = 2.0


def judge(
    problem_name: options.ProblemName,
    n: options.N = None,
    pattern: options.Pattern = None,
    secret: options.SecretText = None,
    secret_file: options.SecretFile = None,
    public: options.PublicText = None,
    cases: options.Cases = 1,
    adversary: options.Adversary = False,
    seed: options.Seed = None,
    save: options.Save = None,
    query_limit: options.QueryLimit = None,
    unlimited: options.Unlimited = False,
) -> None:
    """Be the judge on stdin and stdout, with the verdict on stderr."""
    problem = find_problem(problem_name)
    limits = options.make_limits(None, None, query_limit, unlimited)
    case = options.make_case(
        problem, n, pattern, secret, secret_file, seed, unlimited, public, cases, adversary
    )
    check_outputs([save], options.files_read(problem, secret_file=secret_file))
    referee = Referee(case, "stdin", limits, opponent_of=opponent_of)
    _converse(referee)
    referee.close_record(referee.outcome)
    remark(*run_lines(referee.whole))
    if save:
        save_run(referee.whole, save)
    exit_with(referee.outcome)


def _converse(referee: Referee) -> None:
    def next_line() -> bytes | None:
        return sys.stdin.buffer.readline(guard.max_bytes + 1) or None

    guard, sender = LineGuard(referee, next_line), _Sender(results().fileno())
    sender.send(referee.opening or None)
    while referee.judge.outcome is None:
        if line := next_line():
            sender.send(guard.hear(line))
        else:
            referee.judge.end(Verdict.NO_ANSWER, f"the input ended with no answer, {referee.judge.so_far}")
    sender.finish()


class _Sender:
    """On a thread, since a player may write all of its lines without reading one."""

    def __init__(self, file: int) -> None:
        self._file = file
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        self._sent = 0
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def send(self, text: str | None) -> None:
        if text is not None:
            self._unsent.put(f"{text}\n".encode())

    def finish(self) -> None:
        """Waits for as long as the player goes on reading."""
        self._unsent.put(b"")
        before = None
        while self._thread.is_alive() and before != self._sent:
            before = self._sent
            self._thread.join(LAST_REPLIES_SECONDS)

    def _write(self) -> None:
        with suppress(OSError):  # a player that has stopped reading may have written its answer already
            while data := self._unsent.get():
                while data:
                    data = data[os.write(self._file, data) :]
                    self._sent += 1
