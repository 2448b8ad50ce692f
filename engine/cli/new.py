import re
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.output import say
from engine.disk import writing
from engine.errors import QueryscopeError
from engine.wording import quoted
from resources.files import FOLDER


def new(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="Such as hidden-tree, or a path that ends in .py.")
    ],
) -> None:
    """Write a problem file to start from."""
    path = Path(name if name.lower().endswith(".py") else f"{name}.py")
    words = re.findall(r"[^\W_]+", path.stem)
    if not (words and re.fullmatch(r"[\w -]+", path.stem)):
        raise QueryscopeError(f"{quoted(name)} will not do as a name: use letters, digits and - or _")
    if path.exists():
        raise QueryscopeError(f"{path} is there already, so choose another name")
    class_name = "".join(map(str.capitalize, words))
    if not class_name.isidentifier() or class_name in ("Ask", "Fault", "Problem", "None", "True", "False"):
        class_name = "MyProblem"
    text = (FOLDER / "examples" / "template.py").read_text(encoding="utf-8")
    parts = {"FILE": path.name, "ClassName": class_name, "problem-name": "-".join(path.stem.split())}
    with writing(path) as file:
        file.write(re.sub("|".join(parts), lambda found: parts[found[0]], text).encode())
    say(f"Wrote {path}. Change its rules, and then: queryscope-cli check {path}")
