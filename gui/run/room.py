"""Sharing the Run tab's room. The source takes some from the board and the log, and a second board takes the side."""

from PySide6.QtWidgets import QSplitter

SOURCE_COLUMNS = 90
MOST_OF_WIDTH, MOST_OF_HEIGHT = 0.55, 0.75  # that the source takes


class Room:
    def __init__(self, middle: QSplitter, side: QSplitter) -> None:
        self._splitters = middle, side
        self._usual: list[list[int]] = []

    def make_for_source(self, letter_width: int) -> None:
        if self._usual:
            return
        self._usual = [each.sizes() for each in self._splitters]
        width, height = map(sum, self._usual)
        wishes = min(width * MOST_OF_WIDTH, SOURCE_COLUMNS * letter_width), height * MOST_OF_HEIGHT
        for splitter, sizes, wish in zip(self._splitters, self._usual, wishes, strict=True):
            second = max(sizes[1], round(wish))
            splitter.setSizes([sum(sizes) - second, second])

    def give_back(self) -> None:
        for splitter, sizes in zip(self._splitters, self._usual, strict=False):
            splitter.setSizes(sizes)
        self._usual = []
