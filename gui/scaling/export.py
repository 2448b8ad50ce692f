"""The plot as a picture for a slide: light, 16 by 9, with large type."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from engine.errors import QueryscopeError
from engine.experiments.results import Results
from gui.kit.pictures import save_buffer, save_png
from gui.kit.theme import LIGHT
from gui.scaling.plot import Plot
from gui.scaling.series import View

WIDTH, HEIGHT = 1600, 900


def export_plot(results: Results, view: View, path: Path) -> None:
    write = {".png": save_png, ".svg": _save_svg}.get(path.suffix.lower())
    if write is None:
        raise QueryscopeError(f"cannot write {path}: a plot is saved as .png or .svg")
    plot, font = Plot(weight=1.75), QApplication.font()
    font.setPointSizeF(16 * 96 / plot.logicalDpiY())
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.setFrameShape(Plot.Shape.NoFrame)
    plot.traces.setCacheMode(plot.traces.CacheMode.NoCache)  # or an SVG would hold a picture of the curves
    plot.resize(WIDTH, HEIGHT)
    plot.show_results(results, view, LIGHT, font)
    plot.show()
    try:
        plot.grab()  # an axis learns how wide its labels are by drawing them
        plot.plotItem.layout.activate()
        write(plot, path)
    finally:
        plot.close()
        plot.deleteLater()


def _save_svg(plot: Plot, path: Path) -> None:
    """pyqtgraph's own exporter fails on recent PySide6."""
    buffer, generator, area = QBuffer(), QSvgGenerator(), QRectF(0, 0, WIDTH, HEIGHT)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    generator.setOutputDevice(buffer)
    generator.setResolution(plot.logicalDpiX())  # with any other, the axes silently misstate the data
    generator.setSize(area.size().toSize())
    generator.setViewBox(area)
    with QPainter(generator) as painter:
        painter.fillRect(area, QColor(LIGHT.paper))
        plot.scene().render(painter, area, area)
    save_buffer(buffer, path)
