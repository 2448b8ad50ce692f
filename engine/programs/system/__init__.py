"""Everything that is particular to an operating system: starting a program, watching it and ending it."""

from engine.programs.system.child import PASSING_SECONDS, Child, Exit, Launch, Turn, Waiting
from engine.programs.system.host import (
    BACKSLASH_ESCAPES,
    EXECUTABLE_SUFFIX,
    STACK_BYTES,
    launch,
    start_detached,
    why_not_runnable,
)
from engine.programs.system.tree import (
    be_killed_with_parent,
    die_with_parent,
    end_descendants_on_sigterm,
    kill_tree,
    many_runs_follow,
    shielded_from_interrupts,
)

__all__ = [
    "BACKSLASH_ESCAPES",
    "EXECUTABLE_SUFFIX",
    "PASSING_SECONDS",
    "STACK_BYTES",
    "Child",
    "Exit",
    "Launch",
    "Turn",
    "Waiting",
    "be_killed_with_parent",
    "die_with_parent",
    "end_descendants_on_sigterm",
    "kill_tree",
    "launch",
    "many_runs_follow",
    "shielded_from_interrupts",
    "start_detached",
    "why_not_runnable",
]
