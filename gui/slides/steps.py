"""Which steps of a run become slides. Nothing here touches Qt."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from engine.errors import QueryscopeError
from engine.wording import quoted

SUFFIXES = ".pdf", ".gif"
MOST_SLIDES = 120


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise QueryscopeError(
            f"a run is exported as .pdf or .gif, not as {quoted(path.name)}; .png and .svg need a saved sweep"
        )


def read_steps(text: str, last: int) -> range:
    """`3-12`, `3-end` or `7`. Step 0 is before the first query, and `last` is the verdict."""
    match = re.fullmatch(r"([0-9]{1,12}|end)(?:\s*(?:-|–|\.\.)\s*([0-9]{1,12}|end))?", text.strip().lower())
    if match is None:
        raise QueryscopeError(f"steps are written as 3-12, 3-end or 7, not as {quoted(text)}")
    first, final = (last if word == "end" else int(word) for word in (match[1], match[2] or match[1]))
    if max(first, final) > last:
        raise QueryscopeError(
            f"this run's steps go from 0 to {last:,}, so it has no step {max(first, final):,}"
        )
    if final < first:
        raise QueryscopeError(f"the steps {first}-{final} run backwards")
    return range(first, final + 1)


def sample(steps: range, phase_starts: Iterable[int], most: int = MOST_SLIDES) -> list[int]:
    """All of them if they are few. Otherwise both ends, each phase's start, and an even spread between."""
    if len(steps) <= most:
        return list(steps)
    kept = _spread(sorted({steps[0], steps[-1], *(step for step in phase_starts if step in steps)}), most)
    return sorted({*kept, *_spread(steps, most - len(kept) + 2)})


def _spread(steps: Sequence[int], count: int) -> list[int]:
    return [steps[index] for index in np.unique(np.linspace(0, len(steps) - 1, count).round().astype(int))]
