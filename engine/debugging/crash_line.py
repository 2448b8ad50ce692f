"""Finds the line of a crash by playing the same case again with a debug build."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from engine.debugging.same_case import same_case
from engine.errors import QueryscopeError
from engine.limits import PROGRAM_SECONDS, Limits
from engine.player import Player
from engine.programs import messages
from engine.programs.build import can_sanitise, prepare
from engine.programs.crashes import Crash
from engine.programs.program import Program
from engine.programs.run import ProgramRun
from engine.record import Record
from engine.run import start_run
from engine.wording import queries

# The replay's limit is this many times what the crash took, on top of a debug build's own factor.
SLOWDOWN = 10
LEAST_SECONDS = 2.0


def wants_line(record: Record, player: Player) -> bool:
    """Whether the run is a crash that a debug build might place."""
    outcome = record.last.outcome
    if not (outcome and player.is_program and messages.is_crash_without_a_line(outcome.message)):
        return False
    with suppress(QueryscopeError):
        return not player.debug and can_sanitise(player.words)
    return False


def add_line(
    record: Record, player: Player, limits: Limits, look: Callable[[bool], object] = lambda is_stalled: None
) -> None:
    """Puts the cause and the line in front of a crash's message, where a debug build finds them.

    The judge is asked again, so the replies are the same for the same queries, and true for any others.
    """
    outcome = record.last.outcome
    if outcome is None or not wants_line(record, player):
        return
    taken = outcome.usage.cpu_seconds if outcome.usage else 0.0
    seconds = min(limits.seconds or PROGRAM_SECONDS, max(LEAST_SECONDS, SLOWDOWN * taken))
    limits = replace(limits, seconds=seconds)
    try:
        debug = prepare(player.words, debug=True)
        crash, count = _replay(record, debug, limits, look)
        earlier = ""
        if crash and crash.is_overflow and crash.calls:  # as in a hash: it may have no part in the crash
            later, later_count = _replay(
                record, dataclasses.replace(debug, passes_overflows=True), limits, look
            )
            if later and not later.is_overflow:
                crash, count, earlier = later, later_count, f", following an overflow at {crash.calls[0]}"
    except QueryscopeError:  # checked containers refuse some sources that otherwise build
        return
    if crash:
        when = "" if count == record.used.queries else f", after {queries(count)}"
        found = f"{crash} (found by a debug build{when}{earlier})"
        record.last.outcome = replace(outcome, message=messages.led_by(found, outcome.message))


def _replay(
    record: Record, program: Program, limits: Limits, look: Callable[[bool], object]
) -> tuple[Crash | None, int]:
    """What a sanitiser found, and after how many queries."""
    player = Player("debug build", program.command, program, debug=True)
    with start_run(same_case(record), player, limits, keep=False) as run:
        assert isinstance(run, ProgramRun)
        run.while_waiting(look)
        run.finish()
    crash = run.running.crash
    return crash if crash and crash.is_from_sanitiser else None, run.referee.used.queries
