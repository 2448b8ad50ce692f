"""The strips for a secret that is a row, a text, or one of many items."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from PySide6.QtGui import QColor

from engine.arrays import Ints
from engine.wording import clipped, listed
from gui.boards.content import MOST_RINGS, Content
from gui.boards.paints import Paints, by_size, shades
from gui.boards.scene import Scene
from gui.boards.shapes.proved import Possible, how_much
from gui.kit.theme import colours

MOST_LETTERS = 20
MOST_SEEN = 10_000  # cells in a map; among more, a few proved ones are ringed to be seen
TINT = 0.55  # of a mark's colour, over the cell's own


def secret_row(scene: Scene, values: Ints | None) -> Content:
    noun, count = _noun(scene), scene.length
    if not count:
        note = "face down, and so is its length" if values is None else "it is empty"
        return Content("Secret", by_size([0], 1), lambda _: ["…"], (1,), lambda _: note, note, numbered=False)
    if values is None:
        blank = np.full(count, by_size([0], 1)[0])
        return Content(
            "Secret", blank, lambda _: ["?"], (_width(count),), lambda i: f"{noun} {i + 1}", "face down"
        )
    low, high = int(values.min()), int(values.max())
    return Content(
        "Secret",
        _shaded(values, low, high),
        lambda index: [clipped(written(scene, values[index]), MOST_LETTERS)],
        (_width(count, written(scene, low), written(scene, high)),),
        lambda index: f"{noun} {index + 1} = {written(scene, values[index])}",
        "before any query changed it" * scene.problem.has_state,
    )


def known_row(scene: Scene, possible: Possible, before: Possible) -> Content:
    # A hidden length is shown only as far as the replies allow it.
    count = scene.length or int(possible.first.max(initial=1))
    options, options_before = (
        np.bincount(each.first - 1, minlength=count)[:count] for each in (possible, before)
    )
    is_proved, noun = np.zeros(count, bool), _noun(scene)
    is_proved[(places := possible.first[possible.proved] - 1)[places < count]] = True

    def left(index: int) -> list[str]:
        start, end = possible.first.searchsorted([index + 1, index + 2])
        return [written(scene, value) for value in possible.second[start:end].tolist()]

    def lines(index: int) -> list[str]:
        if is_proved[index]:
            return [clipped(left(index)[0], MOST_LETTERS), "proved"]
        return ["?", f"{options[index]:,} left"]

    def tip(index: int) -> str:
        if is_proved[index] or not options[index]:
            return f"{noun} {index + 1} is " + (
                f"proved to be {left(index)[0]}" if options[index] else "not known"
            )
        return f"{noun} {index + 1} can be {listed(left(index), 16, 'or')}"

    extremes = [written(scene, end(possible.second)) for end in (np.min, np.max) if len(possible.second)]
    letters = _width(count, *extremes), 5 + len(f"{options.max():,}")
    some = np.flatnonzero(options > 0)
    is_sparse = count > MOST_SEEN and len(some) <= MOST_RINGS // 2
    paints = np.full(count, QColor(colours().blank).rgba(), np.uint32)
    paints[some] = shades(
        np.where(is_proved[some], 0.85, 0.85 / np.maximum(2, options[some])), colours().proved
    )
    return Content(
        "Known so far",
        paints,
        lines,
        letters if possible.is_complete else letters[:1],
        tip,
        how_much(scene, possible, f"{noun}s") + "; ◆ marks this step's gain",
        marks=dict.fromkeys(some.tolist(), colours().proved) if is_sparse else {},
        gained=np.flatnonzero(options != options_before).tolist(),
    )


def candidate_row(scene: Scene, numbers: range, possible: Possible | None) -> Content:
    """A cell for each number that the secret could be."""
    theme, fits, is_secret = colours(), np.ones(len(numbers), bool), np.zeros(len(numbers), bool)
    if possible is not None and len(possible.second):
        fits = np.isin(np.arange(len(numbers)), possible.second - numbers.start)
    if scene.secret and scene.secret[0] in numbers:
        is_secret[scene.secret[0] - numbers.start] = True
    paints = shades(fits * (0 if possible is None else 0.85 if fits.sum() == 1 else 0.35), theme.proved)
    paints[is_secret] = QColor(theme.proved if fits.sum() == 1 else theme.accent).rgba()
    notes = [f"it is {scene.secret[0]}, the round one" if scene.secret else "face down"]
    notes += [how_much(scene, possible, "values") + ", in green" * (possible is not None)]

    def tip(index: int) -> str:
        known = "" if possible is None else ": it fits every reply" if fits[index] else ": ruled out"
        return f"{numbers[index]}{', the secret' * bool(is_secret[index])}{known}"

    return Content(
        "Secret number",
        paints,
        lambda index: [str(numbers[index])],
        (max(len(str(numbers[0])), len(str(numbers[-1]))),),
        tip,
        "; ".join(notes),
        numbered=False,
        rounded=is_secret,
    )


def mark_cells(content: Content, items: Collection[int], first: int, colour: str) -> None:
    """Rings the items, of which the first cell has number `first`. Too many are tinted, and only the ends ringed."""
    numbers = (
        np.arange(items.start, items.stop, items.step)
        if isinstance(items, range)
        else np.array([*items], int)
    )
    cells = numbers[(numbers >= first) & (numbers < first + len(content.paints))] - first
    if len(cells) > MOST_RINGS // 2:
        own, tint = content.paints[cells].view(np.uint8), np.uint32(QColor(colour).rgba())
        mixed = own.reshape(-1, 4) * (1 - TINT) + np.array([tint]).view(np.uint8) * TINT
        content.paints[cells] = mixed.round().astype(np.uint8).view(np.uint32).ravel()
        cells = cells[[cells.argmin(), cells.argmax()]]
    added = dict.fromkeys(cells.tolist(), colour)  # they go last, as a zoomed row follows the last
    content.marks = {cell: ring for cell, ring in content.marks.items() if cell not in added} | added


def written(scene: Scene, value: Any) -> str:
    letters: Sequence[str] = scene.problem.secret_shape.letters
    return letters[value] if 0 <= value < len(letters) else str(value)


def _shaded(values: Ints, low: int, high: int) -> Paints:
    if values.dtype.kind == "i" and high - low < len(values):  # a look-up is quicker for a long text
        return np.asarray(by_size(np.arange(low, high + 1), max(-low, high)).take(values - low))
    return by_size(values, max(-low, high))


def _noun(scene: Scene) -> str:
    return "letter" if scene.problem.secret_shape.letters else "value"


def _width(count: int, *texts: str) -> int:
    """In letters. In a long row, a cell leaves room for the number of its place."""
    return min(MOST_LETTERS, max([1, len(str(count)) - 2 + (count > 999), *map(len, texts)]))
