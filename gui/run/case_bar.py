"""The problem, the size, the secret and the player. Any change starts a new run."""

import dataclasses
import secrets
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Signal, SignalInstance
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from engine.case import ADVERSARY, Case, fresh_seed, most_cases
from engine.errors import PluginError, QueryscopeError
from engine.limits import Limits
from engine.player import PERSON, Player
from engine.problem import Problem
from gui.kit.actions import Actions
from gui.kit.catalogue import Catalogue
from gui.kit.dialogs import reporting
from gui.kit.players import choose_program, fitting_player, solvers_at
from gui.kit.sizes import fitting_size, like_size
from gui.kit.widgets import LARGEST, button, caption, choice_box, fill_choices, read_seed, row, spin_box
from gui.run.controller import Controller
from gui.run.forms import LimitsDialog, SecretDialog

MOST_HIDDEN_N = 30  # that a new secret for a person may have


class CaseBar(QWidget):
    done = Signal()  # with typing, so that the keys can go back to the run

    def __init__(self, controller: Controller, catalogue: Catalogue, actions: Actions) -> None:
        super().__init__()
        self._controller, self._catalogue = controller, catalogue
        self._shown: object = None
        self._program: Player | None = None
        self._players: list[Player | None] = []
        self.problem, self.pattern, self.player = choice_box(16), choice_box(9), choice_box(14)
        self.pattern.setPlaceholderText("hidden")
        self.n, self.cases = spin_box(1, LARGEST), spin_box(1, LARGEST)
        self.seed = QLineEdit(placeholderText="hidden")
        self._on(self.problem.activated, self._choose_problem)
        self._on(self.n.valueChanged, lambda: self._redraw(n=self.n.value()))
        self._on(
            self.cases.valueChanged,
            lambda: self.start(self._controller.session.whole.case, cases=self.cases.value()),
        )
        self._on(self.pattern.activated, self._choose_pattern)
        self._on(self.seed.editingFinished, self._take_seed)
        self._on(self.player.activated, self._choose_player)
        for field in self.n.lineEdit(), self.cases.lineEdit(), self.seed:
            field.returnPressed.connect(self.done)
        for box in self.problem, self.pattern, self.player:
            box.activated.connect(lambda: self.done.emit() if controller.session.hand else None)
        self.buttons = {name: button(actions[name]) for name in ("shuffle", "face")}
        self.buttons |= {name: button(actions[name], True) for name in ("take_over", "go_back", "stress")}
        # The layout would otherwise ask for room for all four buttons, which never show together.
        self.setMinimumWidth(760)
        fields = {
            "&Problem": self.problem,
            "&N": self.n,
            "C&ases": self.cases,
            "&Secret": self.pattern,
            "See&d": self.seed,
        }
        self._captions = {field: caption(text, field) for text, field in fields.items()}
        self.setLayout(
            row(
                *(part for field, text in self._captions.items() for part in (text, field)),
                self.buttons["shuffle"],
                self.buttons["face"],
                caption("P&layer", self.player),
                self.player,
                None,
                *(self.buttons[name] for name in ("go_back", "take_over", "stress")),
            )
        )

    def refresh(self) -> None:
        session, face_down = self._controller.session, self._controller.face_down
        if (session, face_down, self.font()) == self._shown:
            return
        self._shown = session, face_down, self.font()
        problem, case = session.problem, session.whole.case
        fill_choices(self.problem, self._catalogue.choices(), problem.source)
        self._show_number(
            self.n,
            case.n,
            problem.min_n,
            problem.largest_n(session.limits.unlimited),
            session.hides_n(face_down),
        )
        self._show_number(self.cases, len(case.cases), 1, max(len(case.cases), most_cases(problem, case.n)))
        patterns: list[tuple[str, object]] = [(name, name) for name in problem.patterns()]
        fill_choices(self.pattern, [*patterns, ("adversary", ADVERSARY), ("my own…", None)], case.pattern)
        if face_down and case.pattern not in ("random", ADVERSARY, None):
            self.pattern.setCurrentIndex(-1)
        self.seed.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 13))
        self.seed.setText("" if face_down else str(case.seed))
        self._list_players()
        for name in "take_over", "stress":
            self.buttons[name].setVisible(not session.hand)
        self.buttons["go_back"].setVisible(session.origin is not None)

    # Changes

    def set_problem(self, problem: Problem) -> None:
        session = self._controller.session
        limits = replace(session.limits, queries=None)
        n = like_size(problem, session.whole.case, limits.unlimited)
        pattern = ADVERSARY if session.case.has_adversary else problem.textbook_pattern
        self.start(
            Case.draw(problem, n, self._next_seed(), pattern, unlimited=limits.unlimited), limits, cases=1
        )

    def shuffle(self) -> None:
        session = self._controller.session
        sizes = range(session.problem.min_n, fitting_size(session.problem, MOST_HIDDEN_N) + 1)
        self._redraw(
            secrets.choice(sizes) if session.hides_n(self._controller.face_down) else None, fresh_seed()
        )

    def choose_secret(self) -> None:
        dialog = SecretDialog(self, self._controller.session)
        if dialog.run():
            self.start(dialog.case)

    def choose_limits(self) -> None:
        dialog = LimitsDialog(self, self._controller.session)
        if dialog.run():
            case, limits = self._controller.session.whole.case, dialog.limits
            n = fitting_size(case.problem, case.n, limits.unlimited)
            self.start(case if n == case.n else Case.draw(case.problem, n, case.seed), limits)

    def choose_program(self) -> None:
        if player := choose_program(self):
            self._controller.switch_player(player)

    def rerun(self) -> None:
        """On the same secret, with the program and the problem's file as they are now."""
        session = self._controller.session
        first, problem = session.whole.case, self._catalogue.load(session.problem.source)
        try:
            self.start(Case.in_turn(_under(problem, case, session.limits.unlimited) for case in first.cases))
        except PluginError:
            raise
        except QueryscopeError:  # the rules no longer allow it
            self.set_problem(problem)

    def start(self, case: Case, limits: Limits | None = None, cases: int | None = None) -> None:
        """With the same player, where it can play, and as many cases as before, where there is room."""
        session = self._controller.session
        if cases is not None or not case.later:
            case = case.first_of(
                min(cases or len(session.whole.case.cases), most_cases(case.problem, case.n))
            )
        player = fitting_player(session.player or Player(session.record.player), case.problem, case.n)
        self._controller.start(case, player, limits or session.limits)

    def _show_number(self, box: QSpinBox, value: int, least: int, most: int, is_hidden: bool = False) -> None:
        """Only where there is a choice."""
        with QSignalBlocker(box):
            box.setRange(min(LARGEST, least), min(LARGEST, most))
            box.setValue(min(LARGEST, value))
        box.setToolTip(f"From {box.minimum():,} to {box.maximum():,}")
        for widget in box, self._captions[box]:
            widget.setVisible(least < most and not is_hidden)

    def _on(self, signal: SignalInstance, change: Callable[[], object]) -> None:
        def apply() -> None:
            with reporting(self):
                change()
            self._shown = None  # if it was refused or cancelled, the fields go back
            self.refresh()

        signal.connect(lambda *_: apply())

    def _next_seed(self) -> int:
        """A person must not meet a secret whose seed they have seen."""
        session = self._controller.session
        return fresh_seed() if session.hand else session.case.seed

    def _redraw(self, n: int | None = None, seed: int | None = None, pattern: str | None = None) -> None:
        session = self._controller.session
        self.start(
            Case.draw(
                session.problem.unbound,
                n or session.whole.case.n,
                self._next_seed() if seed is None else seed,
                pattern or session.whole.case.pattern or "random",
                unlimited=session.limits.unlimited,
            )
        )

    def _choose_problem(self) -> None:
        if source := self.problem.currentData():
            self.set_problem(self._catalogue.load(source))

    def _choose_pattern(self) -> None:
        if pattern := self.pattern.currentData():
            self._redraw(pattern=pattern)
        else:
            self.choose_secret()

    def _take_seed(self) -> None:
        if not self.seed.isModified():
            return
        self.seed.setModified(False)
        case, seed = self._controller.session.whole.case, read_seed(self.seed)
        if case.pattern:
            self._redraw(seed=seed)
        else:
            self.start(Case.in_turn(dataclasses.replace(each, seed=seed) for each in case.cases))

    def _list_players(self) -> None:
        session = self._controller.session
        if session.player and session.player.is_program:
            self._program = session.player
        players: list[Player] = [*map(Player, solvers_at(session.problem, session.whole.case.n)), PERSON]
        players += [self._program] if self._program else []
        names = [player.short_name for player in players] + ["my program…"]
        self._players = [*players, None]
        if session.player is None:
            names.append(f"{session.record.player} (saved)")
        current = len(names) - 1 if session.player is None else players.index(session.player)
        fill_choices(self.player, [(name, index) for index, name in enumerate(names)], current)

    def _choose_player(self) -> None:
        index = self.player.currentIndex()
        if index >= len(self._players):
            return
        if player := self._players[index]:
            self._controller.switch_player(player)
        else:
            self.choose_program()


def _under(problem: Problem, case: Case, unlimited: bool) -> Case:
    checked = Case.given(problem, case.secret, case.seed, case.n, unlimited=unlimited, public=case.public)
    return dataclasses.replace(checked, pattern=case.pattern)
