"""A decision tree drawn from left to right: queries in boxes, and replies as branches as thick as their secrets."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsScene

from engine.optimal.tree import Node
from engine.wording import clipped, counted
from gui.kit.pictures import save_buffer
from gui.kit.theme import LIGHT, Colours
from gui.kit.widgets import tooltip

THICKEST = 0.8  # of a line of text
MARGIN = 12


@dataclass
class Folds:
    """A tree, and how it is shown."""

    root: Node
    unfolded: set[Node] = field(default_factory=set)
    lit: list[Node] = field(default_factory=list)  # from the root
    deepest: list[Node] = field(default_factory=list)
    deepest_caption: str = ""

    def visible(self) -> list[tuple[Node, int]]:
        """With their depths, each parent before its children."""
        found, stack = [], [(self.root, 0)]
        while stack:
            node, depth = stack.pop()
            found.append((node, depth))
            if node in self.unfolded:
                stack += [(child, depth + 1) for child in reversed(node.children)]
        return found


class TreeScene(QGraphicsScene):
    def __init__(self, folds: Folds, theme: Colours, font: QFont) -> None:
        super().__init__()
        self.boxes: dict[Node, QRectF] = {}
        self._folds, self._theme = folds, theme
        self._metrics = QFontMetricsF(font)
        self.setFont(font)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setBackgroundBrush(QColor(theme.paper))
        self._lay_out()
        for node in self.boxes:
            for child in node.children if node in folds.unfolded else ():
                self._draw_branch(node, child)
        for node in self.boxes:
            self._draw_node(node)
        self.setSceneRect(self.itemsBoundingRect().adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))

    def node_at(self, point: QPointF) -> Node | None:
        return next((node for node, box in self.boxes.items() if box.contains(point)), None)

    def _caption(self, node: Node) -> str:
        if node.line is None:
            return "+"
        if node.is_leaf:
            return f"{'✗ ' * bool(node.failure)}{node.line}"
        return node.line if node in self._folds.unfolded else f"{node.line}  +"

    def _lay_out(self) -> None:
        """Each leaf or folded node gets a row, and a parent stands midway between its children."""
        visible, height, measure = (
            self._folds.visible(),
            self._metrics.height(),
            self._metrics.horizontalAdvance,
        )
        labels, boxes = ([0.0] * (max(depth for _, depth in visible) + 1) for _ in range(2))
        for node, depth in visible:
            labels[depth] = max(labels[depth], measure(_branch_label(node)) + 2 * height if depth else 0)
            boxes[depth] = max(boxes[depth], measure(self._caption(node)) + height)
        lefts, right = [], 0.0
        for label, box in zip(labels, boxes, strict=True):
            lefts.append(right + label)
            right += label + box
        self._bends = {node: lefts[depth] - labels[depth] for node, depth in visible}
        tops: dict[Node, float] = {}
        rows = 0
        for node, _ in reversed(visible):
            if node.children and node in self._folds.unfolded:
                tops[node] = (tops[node.children[0]] + tops[node.children[-1]]) / 2
            else:
                tops[node], rows = -rows * height * 1.9, rows + 1
        for node, depth in visible:
            self.boxes[node] = QRectF(
                lefts[depth], tops[node], measure(self._caption(node)) + height, height * 1.4
            )

    def _draw_branch(self, parent: Node, child: Node) -> None:
        height, theme, is_lit = self._metrics.height(), self._theme, child in self._folds.lit
        start = QPointF(self.boxes[parent].right(), self.boxes[parent].center().y())
        end = QPointF(self.boxes[child].left(), self.boxes[child].center().y())
        bend = self._bends[child]
        path = QPainterPath(start)
        path.lineTo(bend, start.y())
        path.cubicTo(bend + height, start.y(), bend + height / 2, end.y(), bend + 1.5 * height, end.y())
        path.lineTo(end)
        width = max(1.0, THICKEST * height * math.sqrt(child.size / self._folds.root.size))
        pen = QPen(QColor(theme.query if is_lit else theme.line), width + is_lit, c=Qt.PenCapStyle.FlatCap)
        self.addPath(path, pen).setZValue(-1 if is_lit else -2)
        label = _branch_label(child)
        corner = end - QPointF(self._metrics.horizontalAdvance(label) + 4, height + width / 2 - 1)
        self._write(label, corner, theme.ink if is_lit else theme.muted)

    def _draw_node(self, node: Node) -> None:
        box, theme, folds = self.boxes[node], self._theme, self._folds
        ink = theme.bad if node.failure else theme.proved if node.is_leaf else theme.ink
        edge = theme.query if node in folds.lit else ink if node.is_leaf else theme.muted
        outline = QPainterPath()
        outline.addRoundedRect(box, 4, 4)
        fill = theme.tint if node.children and node in folds.unfolded else theme.paper
        item = self.addPath(outline, QPen(QColor(edge), 2 if node in folds.lit else 1), QColor(fill))
        action = "open its run" if node.is_leaf else "fold" if node in folds.unfolded else "unfold"
        item.setToolTip(tooltip(f"{node.failure or counted(node.size, 'secret')}. Click to {action}."))
        item.setCursor(Qt.CursorShape.PointingHandCursor)
        inset = self._metrics.height() / 2
        self._write(self._caption(node), box.topLeft() + QPointF(inset, inset * 0.4), ink)
        if node in folds.deepest and (node.is_leaf or node not in folds.unfolded):
            caption = folds.deepest_caption if node.is_leaf else "deepest"
            self._write(f"◀ {caption}", box.topRight() + QPointF(4, inset * 0.4), theme.belief)

    def _write(self, text: str, corner: QPointF, colour: str) -> None:
        item = self.addSimpleText(text, self.font())
        item.setBrush(QColor(colour))
        item.setPos(corner)


def _branch_label(node: Node) -> str:
    reply = clipped(" ".join(node.reply.split()), 16)
    return f"{reply}  ({node.size:,})" if node.size > 1 else reply


def save_svg(folds: Folds, font: QFont, title: str, path: Path) -> None:
    """What is unfolded, in the light theme."""
    scene, buffer, generator = TreeScene(folds, LIGHT, font), QBuffer(), QSvgGenerator()
    area = QRectF(QPointF(), scene.sceneRect().size())
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    generator.setOutputDevice(buffer)
    generator.setTitle(title)
    generator.setDescription("A decision tree")
    generator.setSize(area.size().toSize())
    generator.setViewBox(area)
    with QPainter(generator) as painter:
        scene.render(painter, area, scene.sceneRect())
    save_buffer(buffer, path)
