import shutil
import subprocess
import sys
from pathlib import Path

from tests.helpers import ROOT

BAD_IMPORTS = {
    "engine/wording.py": "import gui, PySide6, engine.judge",
    "gui/kit/theme.py": "def late():\n    import gui.run.tab",
    "gui/run/session.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import gui.run.controller",
}


def test_each_import_contract_catches_a_bad_import(tmp_path):
    for package in "engine", "gui", "solvers":
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name, code in BAD_IMPORTS.items():
        with (tmp_path / name).open("a") as file:
            print(code, file=file)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    linter = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([linter], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Contracts: 0 kept" in done.stdout
