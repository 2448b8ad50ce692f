"""What `run` does with its options: once, or with --watch at every save of the program."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from engine.case import Case
from engine.cli.output import remark, run_facts, run_lines, say, say_json
from engine.debugging.crash_line import add_line, wants_line
from engine.debugging.debugger import instructions
from engine.debugging.difference import Change, first_difference
from engine.errors import QueryscopeError
from engine.files.exports import export_replies
from engine.files.runs import save_run
from engine.limits import Limits
from engine.player import Player
from engine.programs.edits import LOOK_SECONDS, Edits
from engine.programs.messages import STALLED
from engine.programs.run import ProgramRun
from engine.programs.system import many_runs_follow
from engine.record import Record
from engine.run import start_run
from engine.wording import listed


class _SavedAgain(Exception):
    pass


@dataclass
class JudgedRun:
    case: Case
    limits: Limits
    save: Path | None
    replies: Path | None
    json: bool

    def once(self, player: Player, before: Record | None = None, edits: Edits | None = None) -> Record:
        # Unlimited and unsaved, a solver is only counted, as in a sweep, and so cannot outgrow a transcript.
        keep = bool(self.save or self.replies or player.is_program or not self.limits.unlimited)
        look = _looking(edits)
        with start_run(self.case, player, self.limits, keep=keep, draw=bool(self.save)) as run:
            if isinstance(run, ProgramRun):
                run.while_waiting(look)
            outcome, record = run.finish(), run.record
        if wants_line(record, player) and sys.stderr.isatty():
            remark(f"{outcome.verdict}; looking for its line with a debug build…")
        add_line(record, player, self.limits, look)
        if self.save:
            save_run(record, self.save)
        facts, lines = run_facts(record, run.referee.used), run_lines(record, run.referee.used)
        if before is not None:
            difference = first_difference(before, record)
            facts["first_difference"] = difference and difference._asdict()
            lines.append(f"  {Change(difference)}")
        if self.json:
            say_json(facts)
        else:
            say(*lines)
        if self.replies:
            write_replies(record, player, self.limits, self.replies, remark if self.json else say)
        return record

    def watch(self, player: Player, edits: Edits) -> NoReturn:
        """Until Ctrl-C. A source that does not build is reported, and waited on like any other."""
        remark(f"watching {listed([file.name for file in edits.files])}; Ctrl-C stops")
        many_runs_follow.set()
        before = None
        while True:
            try:
                before = self.once(player, before, edits)
            except _SavedAgain:
                remark("stopped for a newer save")
                continue
            except QueryscopeError as error:
                remark(f"error: {error}")
            while not edits.saved():
                time.sleep(LOOK_SECONDS)
            remark(f"\nsaved at {time.strftime('%H:%M:%S')}")


def write_replies(
    record: Record, player: Player | None, limits: Limits, path: Path, tell: Callable[..., None]
) -> None:
    export_replies(record, path)
    tell(f"The judge's lines are in {path}.")
    if player and player.is_program:
        tell(*instructions(record, player, limits, path).lines())


def _looking(edits: Edits | None) -> Callable[[bool], None]:
    has_warned = False

    def look(is_stalled: bool) -> None:
        nonlocal has_warned
        if is_stalled and not has_warned:
            remark(f"note: {STALLED}")
            has_warned = True
        if edits and edits.saved():
            raise _SavedAgain

    return look
