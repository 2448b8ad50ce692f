"""The commentary of `elimination`. It reduces each row as it comes, where the solver does them all at the end."""

from collections.abc import Iterator

import numpy as np

from engine import Conclusion, Heat, Mark, Note, Progress, Table
from engine.arrays import Ints
from engine.problems.passcode import P
from engine.wording import counted

MOST_IN_FULL, MOST_WRITTEN, MOST_REDUCED = 3, 16, 32  # N, up to which the numbers are shown in each way
OUTLINE = 48  # rows and columns
OTHER = 0.35  # the shade of a number that is neither 0 nor 1
NAME = "The reduced rows"


class Commentary:
    def __init__(self, n: int) -> None:
        self._n = n
        self._rows = np.zeros((0, n + 1), np.int64)

    def heard(self, count: int, row: Ints, reply: int) -> Iterator[Note]:
        n = self._n
        yield Progress("equations", count, n)
        if n > MOST_REDUCED:
            yield from self._outline(count)
            return
        new = np.append(row, reply).astype(np.int64)
        for earlier in self._rows:
            new = (new - new[np.flatnonzero(earlier)[0]] * earlier) % P
        if not new.any():
            yield Conclusion(
                "Subtracting the earlier rows leaves nothing, so this equation says nothing new."
            )
            return
        pivot, cleared = int(np.flatnonzero(new)[0]), len(self._rows)
        divisor = int(new[pivot])
        new = new * pow(divisor, -1, P) % P
        self._rows = np.vstack([(self._rows - self._rows[:, pivot, None] * new) % P, new])
        yield Mark("pivot", [pivot + 1])
        yield self._picture()
        before = (
            f"Subtracting multiples of the rows above clears {counted(cleared, 'unknown')} from the new row. "
        )
        after = f", with which x{pivot + 1} is cleared from the rows above"
        yield Conclusion(
            f"{before * bool(cleared)}Dividing by {divisor} mod p leaves 1 as the multiple of x{pivot + 1}, the pivot"
            f"{after * bool(cleared)}. {_still_free(n - len(self._rows))}"
        )

    def _picture(self) -> Table | Heat:
        n, rows = self._n, self._rows
        if n > MOST_WRITTEN:
            shades = np.zeros((n, n))
            shades[: len(rows)] = np.where(rows[:, :n] > 1, OTHER, rows[:, :n])
            return Heat(NAME, shades, [len(rows) - 1], "Dark is 1, blank is 0, and pale is any other number.")
        cells = [
            [value if value < 2 or n <= MOST_IN_FULL else "•" for value in row[:n]] + [row[n]]
            for row in rows.tolist()
        ]
        header = [f"{'x' * (n < 10)}{place}" for place in range(1, n + 1)]
        caption = "Each row is an equation mod p." + " A • is a number other than 0 or 1." * (
            n > MOST_IN_FULL
        )
        return Table(NAME, cells, [*header, "="], [len(rows) - 1], caption)

    def _outline(self, count: int) -> Iterator[Note]:
        n = self._n
        yield Conclusion(
            f"Reduced by the earlier rows, it is the pivot row of x{count}. {_still_free(n - count)}"
        )
        if count == 1 or count * OUTLINE // n > (count - 1) * OUTLINE // n:
            done = count * OUTLINE // n
            shades = np.zeros((OUTLINE, OUTLINE))
            shades[:done, :done], shades[:done, done:] = np.eye(done), OTHER
            caption = (
                "In outline, as independent rows come out: dark is 1, blank is 0, pale is any other number."
            )
            yield Heat(NAME, shades, caption=caption)


def _still_free(count: int) -> str:
    if count:
        return f"{counted(count, 'unknown is', 'unknowns are')} still free."
    return "No unknown is free now, so the right-hand sides are the secret."
