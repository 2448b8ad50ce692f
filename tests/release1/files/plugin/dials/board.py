"""A board that paints a magenta patch, and prints each scene that it is given."""

import json

from PySide6.QtWidgets import QLabel

from gui.boards.board import Board, guess_row, value_row
from gui.boards.scene import Scene


class DialsBoard(Board):
    problem_name = "dials"
    can_fill = False
    working_rows = 1

    def __init__(self):
        super().__init__()
        self.patch = QLabel()
        self.patch.setStyleSheet("background: #ff00ff")
        self.patch.setMinimumHeight(40)
        self.arrange((self.secret, 2), self.working, (self.patch, 2), (self.belief, 1), draft_stretch=1)

    def draw(self, scene):
        assert isinstance(scene, Scene)
        self.secret.show_content(value_row("Dials", scene.secret, scene.length, scene.n, "dial {}".format))
        self.belief.show_content(guess_row(scene, scene.n))
        seen = {
            "problem": scene.problem.name,
            "n": scene.n,
            "length": scene.length,
            "secret": scene.secret,
            "step": scene.step,
            "query": scene.query,
            "reply": scene.reply if scene.query else None,
            "belief": scene.belief and scene.belief.caption,
            "known": [scene.known_step, scene.known_note("ready"), scene.knowledge and scene.knowledge.steps],
            "absent": [scene.ending, scene.answer, scene.facts, scene.draft],
            "drafts": [scene.drafted_answer, scene.drafted_query],
            "replies": scene.transcript.replies[: scene.step],
        }
        print(json.dumps(seen), flush=True)

    def work_out(self, scene):
        return [[(f"dial {scene.query} reads ", "ink"), (str(scene.reply), "query")]]

    def proved_answer(self):
        return ["_"] * self.scene.n

    @staticmethod
    def brief(problem, query):
        return f"dial {query}"
