"""A compiled program on Windows. `under-wine` builds it with MinGW; elsewhere Queryscope does."""

import os
import sys
from pathlib import Path

import pytest

from engine import Verdict
from engine.limits import Limits
from engine.player import Player
from engine.run import start_run
from tests.programs import need, outcome_of, small_case

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it is for Windows")


def contestant(way):
    if not (program := os.environ.get("QUERYSCOPE_CONTESTANT")):
        need("g++")
    return Player.of_program([program or str(Path(__file__).with_name("contestant.cpp")), way])


@pytest.mark.parametrize(
    ("way", "verdict", "words"),
    [
        ("deep", Verdict.ACCEPTED, "the right answer"),
        ("null", Verdict.RUNTIME_ERROR, "0xC0000005 (a bad index or pointer)"),
        ("assert", Verdict.RUNTIME_ERROR, "n == 99"),
        ("spin", Verdict.TIME_LIMIT, "1 s of CPU"),
        ("reserve", Verdict.ACCEPTED, "the right answer"),
        ("touch", Verdict.MEMORY_LIMIT, "150 MB"),
    ],
)
def test_verdicts(way, verdict, words):
    outcome = outcome_of(contestant(way), seconds=1 if way == "spin" else 60, megabytes=150)
    assert (outcome.verdict, words in outcome.message) == (verdict, True), outcome.message


def test_a_short_run_has_a_time_and_its_stderr_in_order():
    with start_run(small_case(), contestant("well"), Limits()) as run:
        assert run.finish().usage.cpu_seconds > 0
    assert run.notes.stderr == [(1, "before"), (2, "after")]


def test_a_missing_flush_is_suspected_long_before_the_limit():
    def look(is_stalled):
        if is_stalled:
            raise TimeoutError

    with start_run(small_case(), contestant("unflushed"), Limits(seconds=60)) as run:
        run.while_waiting(look)
        with pytest.raises(TimeoutError):
            run.finish()
