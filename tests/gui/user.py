"""Works the window as a person would, with keys and the mouse."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox, QLineEdit, QMessageBox

from engine import Case, find_problem
from gui.shell.first_view import FirstView
from gui.shell.window import Window

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
PATIENCE = 90_000


class User:
    def __init__(self, qtbot, problem=None, n=8, solver=None, secret=None, seed=1):
        self.qtbot, self.expected, self.surprises, self.messages = qtbot, [], [], []
        opening = FirstView()
        if problem:
            rules = find_problem(problem)
            case = Case.given(rules, secret, seed) if secret else Case.draw(rules, n, seed)
            opening = FirstView(rules, case, solver)
        self.window = Window(opening)
        self.window.resize(1280, 720)  # a remembered size would be cut to fit the small stand-in screen
        self.run = self.window.run
        self._watch = QTimer(interval=20)
        self._watch.timeout.connect(self._answer_dialog)
        self._watch.start()
        self.window.show()
        self._activate()

    @property
    def session(self):
        return self.run.session

    @property
    def headline(self):
        return self.run.headline.text()

    def wait_for(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        QTest.qWait(1)
        self.wait_for(lambda: not self.window.busy)
        return self

    def press(self, *keys):
        for each in keys:
            self._activate()
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(each))
            QApplication.processEvents()

    def type(self, text):
        self._activate()
        QTest.keyClicks(QApplication.focusWidget() or self.window, text)

    def enter(self, *lines):
        for line in lines:
            self.type(line)
            self.press("Return")

    def click(self, widget, at=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, PLAIN, at or widget.rect().center())

    def click_cell(self, cells, index):
        self.click(cells.viewport(), cells.cell_rect(index).center().toPoint())

    def choose(self, box, text):
        """From a drop-down list."""
        self.click(box)
        view = box.view()
        index = view.model().index(box.findText(text), 0)
        assert index.isValid(), [box.itemText(row) for row in range(box.count())]
        view.setCurrentIndex(index)
        QTest.keyClick(view, Qt.Key.Key_Return)
        QTest.qWait(1)
        self._activate()

    def fill(self, field, text):
        self._activate()
        field.setFocus()
        field.selectAll()
        self.enter(str(text))
        QTest.qWait(1)

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        place, copy = QPointF(300, 300), Qt.DropAction.CopyAction
        QApplication.sendEvent(self.window, QDragEnterEvent(place.toPoint(), copy, data, LEFT, PLAIN))
        QApplication.sendEvent(self.window, QDropEvent(place, copy, data, LEFT, PLAIN))
        QTest.qWait(5)

    # Dialogs are answered in the order that they are expected in.

    def will_press(self, name):
        def answer(box):
            self.messages.append(box.text())
            self.click(box.button(QMessageBox.StandardButton[name]))

        self.expected.append(answer)

    def will_pick(self, path):
        def answer(dialog):
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            dialog.accept()

        self.expected.append(answer)

    def will_fill(self, fill):
        def answer(dialog):
            fill(dialog)
            self.confirm(dialog)

        self.expected.append(answer)

    def confirm(self, dialog):
        self.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok))

    def leave(self):
        if self.run.controller.by_hand:
            self.run.controller.by_hand.unsaved = False
        self.window.close()
        self._watch.stop()

    def _activate(self):
        """With no window manager, nothing gives the keys back after a list or a dialog closes."""
        QApplication.processEvents()
        if QApplication.activeWindow() is not self.window and not QApplication.activeModalWidget():
            self.window.activateWindow()
            self.wait_for(lambda: QApplication.activeWindow() is self.window)

    def _answer_dialog(self):
        dialog = QApplication.activeModalWidget()
        if (
            dialog is None
            or dialog.windowModality() == Qt.WindowModality.WindowModal
            or not self.window.isVisible()
        ):
            return
        try:
            if self.expected:
                self.expected.pop(0)(dialog)
            else:
                self.surprises.append(
                    dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
                )
        finally:
            if dialog.isVisible():
                dialog.reject()
