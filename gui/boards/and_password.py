"""And Password: the values in binary, their AND bit by bit, and the bits proved so far."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.arrays import Ints
from engine.hand import BLANK
from engine.line import to_integer
from engine.problems.and_password.facts import AndFacts
from engine.wording import counted, listed
from gui.boards.board import Board, guess_row, value_row
from gui.boards.cells import Content
from gui.boards.paints import shades
from gui.boards.scene import Scene
from gui.boards.working import Span
from gui.kit.theme import colours


class AndPasswordBoard(Board[AndFacts]):
    problem_name = "and-password"
    working_rows = 3

    def __init__(self) -> None:
        super().__init__()
        self.arrange((self.secret, 1), self.working, (self.known, 1), (self.belief, 1), draft_stretch=1)
        self.secret.pressed.connect(self._pick)
        self.known.pressed.connect(self._pick)

    def draw(self, scene: Scene[AndFacts]) -> None:
        marks = {position - 1: colours().query for position in scene.query or ()}
        marks |= {position - 1: colours().ink for position in _picked(scene)}
        for cells, content in (self.secret, _secret(scene)), (self.known, _known(scene)):
            content.marks = marks
            cells.show_content(content)
        self.belief.show_content(guess_row(scene, scene.n))

    def orders(self, scene: Scene[AndFacts]) -> dict[str, Callable[[], Ints]]:
        def first_asked() -> Ints:
            asked_from = scene.facts.asked_from if scene.facts else np.zeros(scene.n, int)
            known = np.minimum(asked_from, scene.step + 1) if scene.hides_future else asked_from
            return np.argsort(known, kind="stable")

        return {"by when first asked": first_asked, **super().orders(scene)}

    def work_out(self, scene: Scene[AndFacts]) -> Sequence[Sequence[Span]]:
        bits, digits, reply = scene.n.bit_length(), len(str(scene.n)), int(scene.reply)
        common = f"{reply:0{bits}b}"

        def spelled(name: str, value: object, binary: str, tone: str) -> list[Span]:
            columns = [
                (f"{digit} ", "query" if both == "1" else "ink")
                for digit, both in zip(binary, common, strict=True)
            ]
            return [
                (f"{name:>{digits + 7}} = ", "muted"),
                (f"{value:>{digits}}", tone),
                (" = ", "muted"),
                *columns,
            ]

        lines = []
        for prefix, position in zip(("", "AND "), scene.query or (), strict=True):
            known = _known_bits(scene, position - 1)
            if scene.secret:
                value = scene.secret[position - 1]
                line = spelled(f"{prefix}P[{position}]", value, f"{value:0{bits}b}", "ink")
                lines.append([*line, (f"   proved: {known}", "muted")])
            else:
                lines.append(
                    spelled(f"{prefix}P[{position}]", "?" if "?" in known else int(known, 2), known, "ink")
                )
        return [*lines, spelled("reply", reply, common, "query")]

    def proved_answer(self) -> list[str]:
        scene, facts = self.scene, self.scene.facts
        if facts is None:
            return [BLANK] * scene.n
        return np.where(facts.value_from <= scene.known_step, facts.value.astype(str), BLANK).tolist()  # type: ignore[no-any-return]

    def _pick(self, index: int) -> None:
        if self.scene.drafted_query is None:
            return
        picked = _picked(self.scene)
        picked = [p for p in picked if p != index + 1] if index + 1 in picked else [*picked[-1:], index + 1]
        self.offer("?", list(map(str, picked)))


def _picked(scene: Scene[AndFacts]) -> list[int]:
    numbers = map(to_integer, (scene.drafted_query or "").split()[:2])
    return [number for number in numbers if number and 1 <= number <= scene.n]


def _known_bits(scene: Scene[AndFacts], index: int) -> str:
    facts, step = scene.facts, scene.known_step
    if facts is None:
        return "?" * scene.n.bit_length()
    ones, zeros = facts.one_from[index, ::-1].tolist(), facts.zero_from[index, ::-1].tolist()
    return "".join(
        "1" if one <= step else "0" if zero <= step else "?" for one, zero in zip(ones, zeros, strict=True)
    )


def _secret(scene: Scene[AndFacts]) -> Content:
    secret, bits = scene.secret, scene.n.bit_length()
    content = value_row("Secret P", secret, scene.n, scene.n, lambda position: f"P[{position}]")
    content.note = "shaded by size" if secret else "face down"
    if scene.drafted_query is not None:
        content.note += "; click two cells to ask about them"
    if secret:
        content.lines = lambda index: [str(secret[index]), f"{secret[index]:0{bits}b}"]
        content.letters = (len(str(scene.n)), bits)
        content.tip = lambda index: f"P[{index + 1}] = {secret[index]} = {secret[index]:0{bits}b}"
    return content


def _known(scene: Scene[AndFacts]) -> Content:
    facts, step, bits = scene.facts, scene.known_step, scene.n.bit_length()
    if facts is None:
        content = value_row("Known so far", None, scene.n, scene.n, lambda position: f"P[{position}]")
        content.note = "working it out…"
        return content
    bit_from = np.minimum(facts.one_from, facts.zero_from)
    solved, share = facts.value_from <= step, (bit_from <= step).mean(axis=1)
    letters = max(len(str(scene.n)), 5)

    def lines(index: int) -> list[str]:
        few = "|".join(map(str, facts.candidates(index, step)[:letters].tolist()))
        return [few if len(few) <= letters else "?", _known_bits(scene, index)]

    def tip(index: int) -> str:
        candidates = facts.candidates(index, step).tolist()
        return (
            f"P[{index + 1}] has bits {_known_bits(scene, index)}\n"
            f"{counted(len(candidates), 'candidate')}: {listed(candidates, 12)}"
        )

    return Content(
        "Known so far",
        shades(np.where(solved, 0.9, 0.45 * share), colours().proved),
        lines,
        (letters, bits),
        tip,
        scene.known_note(
            f"{solved.sum():,} of {scene.n:,} values proved; ◆ this step's gain"
            + "; a|b is a or b" * (scene.n < 100)
        ),
        gained=scene.gained(bit_from),
    )
