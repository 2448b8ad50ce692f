"""What the process from which the tests' workers are forked does once for all of them."""

import gc
from importlib import import_module

from engine.cli.app import COMMANDS
from engine.optimal.advisor import searching_advisor
from engine.registry import installed
from gui.kit.sizes import TEACHING_SIZE

PRELOADED = (
    *(f"gui.{part}.jobs" for part in ("run", "scaling", "review", "contest")),
    *(f"engine.cli.{module}" for module in COMMANDS.values()),
    *("gui.stand_in.problem", "engine.optimal.adversary", "engine.cli.grading"),
    *("flint", "pebble", "rich.progress", "rich.table", "scipy.sparse", "scipy.special"),
)

for name in PRELOADED:
    import_module(name)
for name in (
    "and-password",
    "zamboni",
):  # the tables behind par and the review, at the size that a window opens on
    _ = searching_advisor(installed().problems[name], TEACHING_SIZE).search.symmetry
gc.freeze()
