"""Pictures as the frames of a GIF that loops."""

from io import BytesIO
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage

from engine.disk import writing

FRAME_MILLISECONDS, LAST_FRAME_MILLISECONDS = 1500, 4000
COLOURS = 128


class Animation:
    def __init__(self) -> None:
        self._frames: list[Any] = []

    def add(self, picture: QImage) -> None:
        from PIL import Image

        picture = picture.convertToFormat(QImage.Format.Format_RGBX8888)
        frame = Image.frombytes("RGBX", (picture.width(), picture.height()), bytes(picture.constBits()))
        self._frames.append(frame.convert("RGB").quantize(COLOURS, Image.Quantize.MEDIANCUT))

    def save(self, path: Path) -> None:
        first, *later = self._frames
        durations = [FRAME_MILLISECONDS] * len(later) + [LAST_FRAME_MILLISECONDS]
        encoded = BytesIO()  # a cancel while it is encoded then leaves nothing on the disk
        first.save(encoded, "GIF", save_all=True, append_images=later, duration=durations, loop=0)
        with writing(path) as file:
            file.write(encoded.getbuffer())
