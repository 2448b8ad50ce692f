"""A solver's whole strategy for one size and seed, in a window beside the run."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QDialog, QGraphicsView, QPushButton, QWidget

from engine.case import Case
from engine.optimal.tree import Node, Path, graft, shared_steps
from engine.problem import Secret
from engine.transcript import Transcript
from engine.wording import counted, queries
from gui.kit.dialogs import as_shown, save_as
from gui.kit.theme import colours
from gui.kit.widgets import BAD, MUTED, OneLine, caption, choice_box, column, fill_choices, row
from gui.kit.worker import Worker
from gui.review import jobs
from gui.review.jobs import Survey
from gui.review.tree_scene import Folds, TreeScene, save_svg

MOST_UNFOLDED = 720  # secrets, for unfolding all at once
MOST_LABELLED = 30  # children of a node, without a click on each


class TreeView(QGraphicsView):
    """Dragging scrolls it, and the wheel with Ctrl zooms."""

    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.drawn: TreeScene | None = None
        self._pressed = QPoint()
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.setAccessibleName("Decision tree")

    def draw(self, scene: TreeScene, steady: Node) -> None:
        """The node `steady` stays where it is on the screen, as far as the scroll bars allow."""
        before = self.place_of(steady)
        self.setScene(scene)
        self.drawn = scene
        if before is not None and (after := self.place_of(steady)) is not None:
            shift = after - before
            for bar, by in (self.horizontalScrollBar(), shift.x()), (self.verticalScrollBar(), shift.y()):
                bar.setValue(bar.value() + by)

    def place_of(self, node: Node) -> QPoint | None:
        box = self.drawn.boxes.get(node) if self.drawn else None
        return None if box is None else self.mapFromScene(box.center())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        is_click = (
            event.button() == Qt.MouseButton.LeftButton and (point - self._pressed).manhattanLength() < 5
        )
        if is_click and self.drawn and (node := self.drawn.node_at(self.mapToScene(point))):
            self.clicked.emit(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            super().wheelEvent(event)
        elif 0.05 < (factor := 1.0015 ** event.angleDelta().y()) * self.transform().m11() < 4:
            self.scale(factor, factor)


class TreeWindow(QDialog):
    opened = Signal(object, str)  # a leaf's case, and the solver

    def __init__(self, parent: QWidget, case: Case, total: int, solver: str, seen: Transcript | None) -> None:
        """`seen` is the play so far where the secret is face down, and then only that much is lit."""
        super().__init__(parent)
        self._case, self._total, self._seen = case, total, seen
        self._unfolder, self._surveyor = Worker(self, linger=True), Worker(self)
        self._waiting: list[tuple[Callable[[], Iterator[Path]], Callable[[list[Node], Path], object]]] = []
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self._draw)
        self.view, self.status, self.solver = TreeView(), OneLine(), choice_box()
        names = [name for name, each in case.problem.solvers.items() if each.takes(case.n)]
        fill_choices(self.solver, [(name, name) for name in names], solver)
        self.buttons = {
            "deepest": self._button("Show the &deepest", self._show_deepest),
            "all": self._button("&Unfold all", self._unfold_all),
            "export": self._button("&Export as SVG…", self._export),
        }
        self.buttons["all"].setEnabled(total <= MOST_UNFOLDED)
        self.buttons["all"].setToolTip(f"For up to {MOST_UNFOLDED} secrets")
        bar = row(caption("&Solver", self.solver), self.solver, None, *self.buttons.values())
        self.setLayout(column(bar, (self.view, 1), self.status, margin=8))
        self.setWindowTitle(f"Decision tree: {case.problem.title}, N = {case.n}")
        self.resize(1100, 640)
        self.view.clicked.connect(self._click)
        self.solver.activated.connect(self._begin)
        self._begin()

    @property
    def busy(self) -> bool:
        return self._unfolder.busy or self._surveyor.busy or self._soon.isActive()

    def done(self, result: int) -> None:
        self._soon.stop()
        self._unfolder.close()
        self._surveyor.close()
        super().done(result)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.isVisible():
            self._soon.start()
        super().changeEvent(event)

    def _button(self, text: str, action: Callable[[], object]) -> QPushButton:
        made = QPushButton(text, autoDefault=False)
        made.clicked.connect(lambda: action())
        return made

    def _begin(self) -> None:
        case, solver = self._case, self.solver.currentText()
        self.folds = Folds(Node(self._total, case.secret))
        self._steady = self.folds.root
        self._revealed: Node | None = None  # to be scrolled into view, once
        self._waiting.clear()
        self._unlabelled: list[Node] = []
        self._unfolder.stop()
        self.status.say("Playing the solver…", MUTED)
        if self._seen is None:
            self._grow(self._paths([case.secret]), self._light)
        else:
            self._grow(partial(jobs.path_like, case, solver, self._seen), self._light)
        self._surveyor.start(partial(jobs.survey, case, solver), self._take_survey, self._fail)
        self._soon.start()

    def _grow(self, job: Callable[[], Iterator[Path]], then: Callable[[list[Node], Path], object]) -> None:
        self._waiting.append((job, then))
        self._next_job()

    def _next_job(self) -> None:
        """What was clicked for comes before the nodes that only lack their label."""
        if self._unfolder.busy:
            return
        self._unlabelled = [node for node in self._unlabelled if node.line is None]
        if not self._waiting and self._unlabelled:
            self._grow(self._paths([self._unlabelled.pop(0).example]), lambda *_: None)
        elif self._waiting:
            job, then = self._waiting.pop(0)
            self._unfolder.start(
                job, lambda path: then(graft(self.folds.root, path), path), self._fail, self._grown
            )

    def _paths(self, through: list[Secret] | None) -> Callable[[], Iterator[Path]]:
        return partial(jobs.paths, self._case, self.solver.currentText(), through)

    def _grown(self) -> None:
        if not self._soon.isActive():
            self._soon.start()
        self._next_job()

    def _light(self, nodes: list[Node], path: Path) -> None:
        self.folds.lit = nodes if self._seen is None else nodes[: shared_steps(path, self._seen) + 1]
        self.folds.unfolded.update(self.folds.lit)
        self._revealed = self._steady
        self._learn_children(self.folds.lit)

    def _learn_children(self, nodes: list[Node]) -> None:
        """So that each folded node shows its query, and a leaf is seen to be one."""
        self._unlabelled[:0] = [child for node in nodes for child in node.children[:MOST_LABELLED]]
        self._next_job()

    def _take_survey(self, survey: Survey) -> None:
        folds, is_done = self.folds, survey.played == self._total or survey.is_optimum
        if survey.deepest:
            folds.deepest = graft(folds.root, survey.deepest)
            self._depth = len(survey.deepest) - 1
        caption = f"deepest{'' if is_done else ' so far'}: {queries(self._depth)}"
        if caption != folds.deepest_caption:
            folds.deepest_caption = caption
            self._soon.start()
        if survey.is_optimum:
            self.status.say(f"Played against the adversary; {caption}, which is the optimum.", MUTED)
            return
        played = (
            f"All {counted(self._total, 'secret')}"
            if is_done
            else f"{survey.played:,} of {self._total:,} secrets"
        )
        failed = f", and {survey.failed:,} lost" if survey.failed else ""
        self.status.say(f"{played} played with this run's seed{failed}; {caption}.", BAD if failed else MUTED)

    def _click(self, node: Node) -> None:
        self._steady = self._revealed = node
        if node.is_leaf:
            self._case, self._seen = replace(self._case, secret=node.example, pattern=None), None
            self._grow(self._paths([node.example]), self._light)
            self.opened.emit(self._case, self.solver.currentText())
        elif node in self.folds.unfolded:
            self.folds.unfolded.remove(node)
        else:
            self.folds.unfolded.add(node)
            job = self._paths([node.example])
            self._grow(job, lambda *_: self._learn_children([node]))
        self._soon.start()

    def _show_deepest(self) -> None:
        if deepest := self.folds.deepest:
            self.folds.unfolded.update(deepest)
            self._steady = self._revealed = deepest[-1]
            self._learn_children(deepest)
            self._soon.start()

    def _unfold_all(self) -> None:
        job = self._paths(None)
        self._grow(job, lambda nodes, _: self.folds.unfolded.update(nodes))

    def _export(self) -> None:
        case, solver = self._case, self.solver.currentText()
        write = partial(save_svg, self.folds, self._font(), f"{solver} on {case.problem.title}, N = {case.n}")
        save_as(self, "SVG picture", f"{case.problem.name}-{solver}-{case.n}.svg", write)

    def _font(self) -> QFont:
        """In pixels, so that a picture's text fits its boxes at any resolution."""
        font = QFont(self.font())
        font.setPixelSize(self.fontInfo().pixelSize())
        return font

    def _draw(self) -> None:
        scene = TreeScene(self.folds, colours(), self._font())
        self.view.draw(scene, self._steady)
        shown, self._revealed = [self._revealed, *self._revealed.children[:1]] if self._revealed else [], None
        for box in filter(None, map(scene.boxes.get, shown)):
            self.view.ensureVisible(box, 150, 20)

    def _fail(self, why: str) -> None:
        self.status.say(as_shown(why), BAD)
