"""Shared by the tests that build and run a source file."""

import shutil
import sys

import pytest

from engine import Case, find_problem
from engine.limits import Limits
from engine.player import Player
from engine.run import start_run

BRIEF = 3 if sys.platform == "win32" else 0.3  # seconds; under Wine, CPU time is known only once a second

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it uses a shell script, fork or a signal")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs what only Linux shows or allows")


def need(tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")


def small_case():
    return Case.given(find_problem("and-password"), (2, 1, 3))


def outcome_of(program, case=None, **limits):
    """`program` is a player, or the path of a source file."""
    player = program if isinstance(program, Player) else Player.of_program([program])
    with start_run(case or small_case(), player, Limits(**limits)) as run:
        return run.finish()
