import json
import subprocess
import sys
from pathlib import Path

KEPT = Path(__file__).with_name("kept")
FILES = Path(__file__).with_name("files")
CLI = str(Path(sys.executable).with_name("queryscope-cli"))
WINDOW = str(Path(sys.executable).with_name("queryscope"))


def kept(name):
    return json.loads((KEPT / name).read_text(encoding="utf-8"))


def started(*words, **options):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=180, **options)
