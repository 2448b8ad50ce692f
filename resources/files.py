"""Where the package's data is: icons, the rules of the bundled problems, and examples."""

from pathlib import Path

FOLDER = Path(__file__).parent


def rules_of(problem: str) -> str:
    return (FOLDER / "rules" / f"{problem}.md").read_text(encoding="utf-8")
