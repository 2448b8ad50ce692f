"""Secrets that are written in letters: a text or a grid. A letter is kept as its place in `letters`, from 0."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from engine.arrays import Ints
from engine.errors import Fault, mistake_in_problem
from engine.line import Line, write_words
from engine.shapes.rows import MAX_LISTED, Row
from engine.shapes.shape import OfN, Shape, at, check_length, check_sizes, pairs_in, sorted_flat
from engine.vocabulary import Answer, Pattern, Secret
from engine.wording import clipped, counted, quoted, spaced

MAX_PICTURED_SQUARES = 2500


class Text(Row):
    """`length` letters."""

    def __init__(self, letters: str = "01", length: OfN = None) -> None:
        if not (isinstance(letters, str) and letters):
            raise TypeError(f'the letters must be one text, such as "ab", not {letters!r}')
        super().__init__(0, len(letters) - 1, length)
        self.letters = letters

    def text(self, secret: Iterable[int]) -> str:
        return "".join([self.letters[value] for value in secret])

    def patterns(self) -> Mapping[str, Pattern]:
        return {
            "one-letter": lambda n, rng: [0] * self.length(n),
            "cycling": lambda n, rng: np.arange(self.length(n)) % len(self.letters),
        }

    def check(self, n: int, secret: Secret) -> None:
        check_length(n, secret, self.length(n), "letter")
        super().check(n, secret)

    def write(self, n: int, secret: Secret) -> str:
        return self.text(secret)

    def brief(self, secret: Sequence[int], most: int = 24) -> str:
        return clipped(self.text(secret[: 2 * most + 1]), 2 * most)

    def answer(self, secret: Secret) -> Answer:
        return (self.text(secret),)

    def claimed(self, answer: Answer) -> Secret | None:
        values = tuple(map(self.letters.find, "".join(map(str, answer))))
        return None if -1 in values else values

    def read_answer(self, n: int, line: Line) -> Answer:
        return (self._read_word(line, self.length(n)),)

    def difference(self, given: Answer, right: Answer) -> str:
        letters = (tuple("".join(map(str, answer))) for answer in (given, right))
        return super().difference(*letters).replace("value", "letter", 1)

    def _read_word(self, line: Line, length: int) -> str:
        word = line.word()
        if strange := word.strip(self.letters) and next(char for char in word if char not in self.letters):
            raise Fault(f"{quoted(strange)} is not one of the letters {clipped(self.letters)}")
        if len(word) != length:
            raise Fault(f"expected {counted(length, 'letter')}, found {len(word):,}")
        return word


class Grid(Text):
    """`rows` by `columns` letters, kept row by row. As an answer it is its rows, a line each."""

    def __init__(self, letters: str = ".#", rows: OfN = None, columns: OfN = None) -> None:
        check_sizes(rows, columns)
        super().__init__(letters, lambda n: math.prod(self.sides(n)))
        self._rows, self._columns = rows, columns

    def sides(self, n: int) -> tuple[int, int]:
        return at(n, self._rows), at(n, self._columns)

    def items(self, n: int) -> int:
        return self.sides(n)[0]

    def cells(self, n: int, secret: Secret) -> Ints:
        return np.array(secret).reshape(self.sides(n))

    def write(self, n: int, secret: Secret) -> str:
        return "\n".join(map(self.text, self.cells(n, secret).tolist()))

    def read_answer(self, n: int, line: Line) -> Answer:
        rows, columns = self.sides(n)
        words = []
        for _ in range(rows):
            line.next_line()
            words.append(self._read_word(line, columns))
        return tuple(words)

    def write_answer(self, answer: Any) -> str:
        return "".join(f"\n{row}" for row in write_words(answer).split())

    def answer(self, secret: Secret) -> Answer:
        return tuple(self.write(self.size_of(secret, range(1, len(secret) + 1)) or 1, secret).split("\n"))


class SparseGrid(Shape):
    """A grid with `marks` marked squares, kept as the row and column of each, from 1 and in rising order."""

    def __init__(self, letters: str = ".#", marks: OfN = None, rows: OfN = None, columns: OfN = None) -> None:
        check_sizes(marks)
        self.letters, self._marks, self._whole = letters, marks, Grid(letters, rows, columns)

    def sides(self, n: int) -> tuple[int, int]:
        return self._whole.sides(n)

    def squares(self, secret: Sequence[int]) -> list[tuple[int, int]]:
        return pairs_in(secret)

    def cells(self, n: int, secret: Secret) -> Ints:
        cells = np.zeros(self.sides(n), np.uint8)
        cells[np.array(secret[::2], int) - 1, np.array(secret[1::2], int) - 1] = 1
        return cells

    def length(self, n: int) -> int:
        return 2 * at(n, self._marks)

    def items(self, n: int) -> int:
        return self.sides(n)[0]

    def facts_in(self, n: int) -> int:
        return at(n, self._marks)

    def draw(self, n: int, rng: np.random.Generator) -> Iterable[int]:
        rows, columns = self.sides(n)
        if not 0 <= (marks := at(n, self._marks)) <= rows * columns:
            raise mistake_in_problem(
                f"at N = {n} secret_shape cannot mark {marks} of {rows * columns} squares"
            )
        chosen = np.sort(rng.choice(rows * columns, marks, replace=False))
        return sorted_flat((square // columns + 1, square % columns + 1) for square in chosen.tolist())

    def every(self, n: int) -> Iterable[Sequence[int]]:
        if (self.count(n) or math.inf) > MAX_LISTED:
            return ()
        squares = product(*(range(1, side + 1) for side in self.sides(n)))
        return (sum(chosen, ()) for chosen in combinations(squares, at(n, self._marks)))

    def count(self, n: int) -> int | None:
        return math.comb(math.prod(self.sides(n)), at(n, self._marks)) if at(n, self._marks) <= 5000 else None

    def canonical(self, values: Iterable[int]) -> Secret:
        numbers = super().canonical(values)
        return numbers if len(numbers) % 2 else sorted_flat(pairs_in(numbers))

    def check(self, n: int, secret: Secret) -> None:
        if len(secret) % 2:
            raise Fault("the last square has a row and no column")
        squares, (rows, columns) = pairs_in(secret), self.sides(n)
        check_length(n, squares, at(n, self._marks), "marked square")
        for row, column in squares:
            if not (0 < row <= rows and 0 < column <= columns):
                raise Fault(f"a grid of {rows} by {columns} has no square {spaced((row, column))}")
        if len(set(squares)) < len(squares):
            raise Fault("a square is marked twice")

    def shows(self, secret: Secret, fact: tuple[int, int]) -> bool:
        """A fact is a marked square."""
        return fact in pairs_in(secret)

    def write(self, n: int, secret: Secret) -> str:
        if math.prod(self.sides(n)) > MAX_PICTURED_SQUARES:
            return "\n".join(map(write_words, pairs_in(secret)))
        return "\n".join(map(self._whole.text, self.cells(n, secret).tolist()))

    def brief(self, secret: Sequence[int], most: int = 24) -> str:
        return spaced((f"({row},{column})" for row, column in pairs_in(secret[: most + 2])), most // 2)

    def from_letters(self, rows: list[list[int]]) -> tuple[int | None, list[int]]:
        squares = [(r, c) for r, row in enumerate(rows, 1) for c, value in enumerate(row, 1) if value]
        return len(rows) if self.sides(len(rows)) == (len(rows), len(rows[0])) else None, [
            *sorted_flat(squares)
        ]

    def size_of(self, secret: Secret, sizes: range) -> int | None:
        return (
            Row(0, length=self.length).size_of(secret, sizes)
            if self._marks is None or callable(self._marks)
            else None
        )

    def read_answer(self, n: int, line: Line) -> Answer:
        return self.canonical(line.integers(self.length(n)))
