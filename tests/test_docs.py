"""Runs the commands and code of each page, in order, in a folder of its own that holds the examples.

In a console block, a command must exit with 0 unless it ends in `# exits with N`, and each line shown below it
must be in its output, where … stands for anything. A Python block that opens with `# NAME.py` is saved as that.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import EXAMPLES, ROOT

BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def run(command, folder):
    """The README's commands, and any that needs a shell, start as a user's do. The others are forked, to save time."""
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": search_path, "QT_QPA_PLATFORM": "offscreen"}
    name, *words = shlex.split(command, comments=True)
    is_plain = name == "queryscope-cli" and not re.search(r"[|<>*$&;]", command)
    if is_plain and sys.platform == "linux" and command not in README.read_text(encoding="utf-8"):
        from tests.quick_workers import forked_cli

        return forked_cli(words, folder, environment)
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=240,
    )
    return done.returncode, done.stdout


def check_command(command, shown, folder):
    status, output = run(command, folder)
    wanted = re.search(r"# exits with (\d+)$", command)
    assert status == (int(wanted[1]) if wanted else 0), f"{command}\n{output}"
    for line in shown:
        assert re.search(".*".join(map(re.escape, line.strip().split("…"))), output), f"{line}\n{output}"


@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.name)
def test_the_commands_and_code_of_a_page_work(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / EXAMPLES.relative_to(ROOT))
    for language, text in blocks_of(page):
        if language == "python":
            name = named[1] if (named := re.match(r"# (\w+\.py)\n", text)) else "block.py"
            (tmp_path / name).write_text(text, encoding="utf-8")
            if "sys.argv" not in text:  # or a later command runs it, with its arguments
                check_command(f"python {name}", [], tmp_path)
        else:
            for exchange in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, *shown = exchange.splitlines()
                check_command(command, shown, tmp_path)
