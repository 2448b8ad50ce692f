import shutil
import subprocess
import sys
from pathlib import Path

from tests.helpers import ROOT


def test_the_import_contracts_catch_a_bad_import(tmp_path):
    for package in "engine", "gui", "solvers":
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").touch()
    (tmp_path / "engine" / "bad.py").write_text("import gui\nimport PySide6\n")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    linter = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([linter], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "0 kept, 2 broken" in done.stdout
