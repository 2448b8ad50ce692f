"""The rows of cells that any board may want."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.arrays import Ints
from engine.hand import BLANK
from engine.problem import Answer
from engine.wording import clipped, counted
from gui.boards.content import Content
from gui.boards.paints import by_size, shades
from gui.boards.scene import Scene
from gui.kit.theme import colours


def padded(words: list[str], length: int) -> list[str]:
    return (words + [BLANK] * length)[:length]


def word_row(title: str, note: str, words: Sequence[str]) -> Content:
    return Content(
        title,
        shades([0.3 * (word != BLANK) for word in words], colours().accent),
        lambda index: [clipped(words[index], 12)],
        (min(12, max(3, *map(len, words))),),
        lambda index: f"value {index + 1}: {clipped(words[index])}",
        note,
    )


def value_row(
    title: str,
    values: Sequence[int] | Ints | None,
    length: int,
    largest: int,
    name: Callable[[int], str],
    absent: str = "?",
) -> Content:
    """Numbers shaded by size; or, without `values`, cells that say nothing."""
    letters = (min(20, len(str(largest))),)
    if values is None:
        return Content(
            title, by_size(np.zeros(length), 1), lambda _: [absent], letters, lambda i: name(i + 1)
        )
    return Content(
        title,
        by_size(values, largest),
        lambda index: [clipped(str(values[index]), 20)],
        letters,
        lambda index: f"{name(index + 1)} = {values[index]}",
    )


def belief_note(scene: Scene) -> str:
    """Its caption, or what is wrong with it."""
    belief = scene.belief
    assert belief is not None
    for part, wanted, word in (
        (belief.values, scene.length, "value"),
        (belief.groups, scene.n, "group number"),
    ):
        if wanted and np.size(part) not in (0, wanted):
            return f"⚠ it has {counted(np.size(part), word)}, not {wanted:,}. {belief.caption}"
    links = np.asarray(belief.links)
    if len(strays := links[(links < 1) | (links > scene.n)]):
        return f"⚠ it links item {strays[0]}, outside 1..{scene.n}. {belief.caption}"
    return f"its own claim. {belief.caption}" if belief.caption else "none yet"


def guess_row(scene: Scene, largest: int) -> Content | None:
    """A solver's belief about each value."""
    if scene.belief is None:
        return None
    guessed = np.asarray(scene.belief.values, int)
    values = np.append(guessed, np.full(max(0, scene.length - len(guessed)), -1))
    return Content(
        "The solver's belief",
        shades(0.55 * (values >= 0), colours().belief),
        lambda index: [str(values[index]) if values[index] >= 0 else ""],
        (len(str(largest)),),
        lambda index: (
            f"value {index + 1}: " + (f"believed to be {values[index]}" if values[index] >= 0 else "no guess")
        ),
        belief_note(scene),
        numbered=False,
    )


def item_row(title: str, count: int, first: int = 1) -> Content:
    """Cells that only say which item they are."""
    return Content(
        title,
        shades([0], colours().belief).repeat(count),
        lambda index: [str(index + first)],
        (len(str(count + first - 1)),),
        lambda index: f"item {index + first}",
        numbered=False,
    )


def answer_row(given: Answer, right: Answer) -> Content:
    """A wrong answer, with the judge's value under each that differs."""
    words, wanted = list(map(str, given)), padded(list(map(str, right)), len(given))
    note = "ringed where it differs, over what the judge has"
    if len(right) != len(given):
        note += f"; that is {counted(len(right), 'value')}, not {len(given):,}"
    content = word_row("The answer given", note, words)
    content.marks = {index: colours().bad for index, word in enumerate(words) if word != wanted[index]}
    content.lines = lambda i: [clipped(words[i], 12), clipped(wanted[i], 12) * (words[i] != wanted[i])]
    content.letters = content.letters[0], min(12, max(map(len, wanted)))
    content.tip = lambda i: f"value {i + 1}: {clipped(words[i])}; the judge has {clipped(wanted[i])}"
    return content
