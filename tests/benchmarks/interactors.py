"""An outside judge: python -m tests.benchmarks.interactors [ICPC_PACKAGE]

It needs Linux and g++. With a package it also runs `bt run` on a copy, and installs BAPCtools into a temporary
environment unless `bt` is on the search path.
"""

import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import venv
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from engine.dialogue import Dialogue
from engine.interactors.choices import Convention
from engine.interactors.contest import bare_interactor
from engine.interactors.match import ProgramMatch
from engine.interactors.suite import Solution
from engine.limits import Limits
from engine.player import Player
from engine.programs.build import prepare
from tests.benchmarks.report import report
from tests.helpers import CLI

JUDGE, PLAYER = (Path(__file__).with_name("contest") / f"echo_{name}.cpp" for name in ("judge", "player"))
TRIPS, REPEATS, SEEKS = 100_000, 3, 100
THEIR_VERDICTS = {
    "accepted": "AC",
    "wrong-answer": "WA",
    "runtime-error": "RTE",
    "time-limit": "TLE",
    "idle": "TLE",
}


def seconds_of(work):
    """Wall time, and the CPU time of this process and those that it waited for."""
    began, before = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - began, sum(os.times()[:4]) - before


def best_of(*works):
    """They take turns, so that a change in the machine's load meets both."""
    rounds = [[seconds_of(work) for work in works] for _ in range(REPEATS)]
    return [tuple(map(min, zip(*times, strict=True))) for times in zip(*rounds, strict=True)]


def round_trips():
    contest, player = bare_interactor(JUDGE, Convention.PLAIN), prepare([str(PLAYER), str(TRIPS)])
    interactor = contest.build().interactor

    def crossed():
        with subprocess.Popen(
            interactor.program.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        ) as judge:
            subprocess.run(player.command, stdin=judge.stdout, stdout=judge.stdin, check=True)

    def relayed():
        dialogue = Dialogue("")
        for piece in ProgramMatch(interactor, contest.tests[0], player, Limits(60)).pieces():
            dialogue.extend(piece)
        assert (dialogue.outcome.accepted, len(dialogue.lines)) == (True, 2 * TRIPS)

    cores = os.sched_getaffinity(0)
    for where, allowed in ("one core", {max(cores)}), ("every core", cores):
        os.sched_setaffinity(0, allowed)
        (bare, bare_cpu), (ours, our_cpu) = best_of(crossed, relayed)
        report(f"Round trips on {where}, two crossed pipes", TRIPS / bare, "/s")
        report("  recorded through Queryscope", TRIPS / ours, "/s")
        report("  Queryscope against the pipes", bare / ours, "×", at_least=0.3)
        report("  the same by CPU time", bare_cpu / our_cpu, "×")


def long_dialogue(what, queries, width):
    from engine.files.dialogues import save_dialogue
    from gui.contest import jobs
    from gui.contest.viewer import Showing
    from gui.shell.application import show, wait_until_settled
    from gui.shell.first_view import FirstView
    from gui.shell.window import Window
    from tests.benchmarks.watch import Watch, painted, start

    start()
    window, contest = Window(FirstView(), remembers=False), bare_interactor(JUDGE, Convention.PLAIN)
    window.resize(1920, 1080)
    show(window)
    contests, player = (
        window.opener.contests,
        Solution("echo", Player.of_program([str(PLAYER), str(queries), str(width)])),
    )
    contests.show_dialogue(Showing(Dialogue("")))
    wait_until_settled(window)
    viewer = contests.dialogue.viewer
    with tempfile.TemporaryDirectory() as scratch:
        with Watch() as playing:
            viewer.show(
                Showing(Dialogue("")),
                partial(jobs.play, contest, contest.tests[0], player, Limits(600), Path(scratch)),
            )
            wait_until_settled(window)
        with Watch() as saving:
            contests.dialogue.write_in_background(save_dialogue, file := Path(scratch, "saved.json"))
        with Watch() as opening:
            contests.open_dialogue(file)
            wait_until_settled(window)
    rng, dialogue = random.Random(1), viewer.session.dialogue
    assert (dialogue.outcome.accepted, len(dialogue.lines)) == (True, 2 * queries)
    times = [painted(partial(viewer.seek, rng.randint(0, dialogue.last))) for _ in range(SEEKS)]
    times += [painted(partial(viewer.move, 1)) for _ in range(SEEKS)]
    window.stop_work()
    report(f"A dialogue of {what}: seek until painted, median", statistics.median(times), "ms", under=16)
    report("  the same, at worst", max(times), "ms", under=50)
    for when, watch in ("played", playing), ("saved", saving), ("opened", opening):
        report(f"  longest freeze while it is {when}", watch.freeze_ms, "ms", under=100)
        report("    peak memory of window and worker", watch.megabytes, "MB", under=600)


def suit_to_bt(package):
    """It takes neither a draft of the format, nor a validator in a folder of its own."""
    settings = package / "problem.yaml"
    settings.write_text(settings.read_text().replace("2023-07-draft", "2025-09"))
    for folder in list(package.glob("output_validator/*/")):
        for file in list(folder.iterdir()):
            file.rename(folder.parent / file.name)
        folder.rmdir()


def beside_bt(package, scratch):
    if not (bt := shutil.which("bt")):
        venv.create(scratch / "venv", with_pip=True)
        subprocess.run([scratch / "venv/bin/pip", "install", "-q", "bapctools"], check=True)
        bt = scratch / "venv/bin/bt"
    copy = shutil.copytree(package, scratch / "contest" / re.sub(r"\W", "", package.name), symlinks=True)
    suit_to_bt(copy)
    run = partial(subprocess.run, cwd=copy, text=True, capture_output=True)
    ours, theirs = partial(run, [CLI, "test", ".", "--json"]), partial(run, [bt, "run", "-G", "--no-bar"])
    said = theirs()
    lines = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", said.stdout + said.stderr)
    solutions = json.loads(ours().stdout)["solutions"]
    same = sum(
        re.search(
            rf"{re.escape(each['name'].removeprefix('submissions/'))}:? +{THEIR_VERDICTS[each['verdict']]}",
            lines,
        )
        is not None
        for each in solutions
    )
    report("Solutions with the verdict of bt run", same, "", at_least=len(solutions))
    (our_wall, _), (their_wall, _) = best_of(ours, theirs)
    report("queryscope-cli test, with warm builds", our_wall, "s")
    report("bt run", their_wall, "s")
    report("  Queryscope against bt", our_wall / their_wall, "×", under=0.5)


if __name__ == "__main__":
    if sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            beside_bt(Path(sys.argv[1]).resolve(), Path(folder))
    round_trips()
    for sizes in ("1,000,000 lines", 500_000, 0), ("100 MB", 50_000, 2090):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            fresh.submit(long_dialogue, *sizes).result()
