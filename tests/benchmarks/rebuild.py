"""From saving an edit to its verdict, against a plain build: python -m tests.benchmarks.rebuild

It needs GCC. The times are wall times, so run it on a quiet machine.
"""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from engine.programs.cache import builds_folder
from tests.benchmarks.report import report
from tests.helpers import CLI, EXAMPLES

REPEATS = 7


def save(source, edit):
    """The And Password example as contestants write it, with one include for everything."""
    lines = (EXAMPLES / "and_password.cpp").read_text(encoding="utf-8").splitlines()
    code = [line for line in lines if not line.startswith("#include")]
    source.write_text(
        "\n".join(["#include <bits/stdc++.h>", *code, f"int edit = {edit};\n"]), encoding="utf-8"
    )


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure(folder):
    watched, other = folder / "watched.cpp", folder / "other.cpp"
    command = [CLI, "run", "and-password", "--n", "100", "--seed", "1", "--json"]
    save(watched, 0)
    with subprocess.Popen([*command, "--watch", "--", watched], stdout=subprocess.PIPE) as watch:

        def verdict():
            assert json.loads(watch.stdout.readline())["verdict"] == "accepted"

        try:
            report("The first verdict, with nothing cached", timed(verdict), "s")
            while any(builds_folder().glob("unfinished-*")):  # the header is being compiled
                time.sleep(0.1)
            rounds = []
            for edit in range(1, REPEATS + 1):  # they take turns, so that a change in load meets all three
                save(other, edit)
                plain = timed(
                    lambda: subprocess.run(["g++", "-O2", "-o", folder / "plain", other], check=True)
                )
                fresh = timed(
                    lambda: subprocess.run([*command, "--", other], check=True, capture_output=True)
                )
                save(watched, edit)
                rounds.append((plain, fresh, timed(verdict)))
        finally:
            watch.terminate()
    plain, fresh, saved = map(statistics.median, zip(*rounds, strict=True))
    print(f"The median of {REPEATS} edits")
    report("A plain g++ -O2 build", plain, "s")
    report("From a save to the verdict, with --watch", saved, "s", under=1)
    report("  against the plain build", saved / plain, "×", under=0.4)
    report("A new `run` command after the edit", fresh, "s")
    report("  against the plain build", fresh / plain, "×")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = os.environ["XDG_CONFIG_HOME"] = scratch
        measure(Path(scratch))
