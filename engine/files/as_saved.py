"""A saved run whose problem is not loaded. It is a dialogue: shown as it was saved, and not judged again."""

from pathlib import Path

from engine.dialogue import (
    JUDGE,
    PLAYER,
    CaseFacts,
    Dialogue,
    Piece,
    RunFacts,
    Side,
    Stderr,
    in_pieces,
    marked,
)
from engine.files.dialogues import is_dialogue, open_dialogue
from engine.files.runs import SavedCase, SavedRun, judged_again, read_run, rules_for
from engine.line import write_words
from engine.problem import Problem
from engine.record import Record


def open_judged_or_as_saved(path: Path, problem: Problem | None = None) -> Record | Dialogue:
    if is_dialogue(path):
        return open_dialogue(path)
    saved = read_run(path)
    rules = rules_for(saved, problem, path)
    return _as_dialogue(saved, path) if rules is None else rules.delegate(judged_again, saved, rules, path)


def _as_dialogue(saved: SavedRun, path: Path) -> Dialogue:
    parts = [saved, *saved.later_cases]
    run = RunFacts(saved.problem_file, saved.seed, [part.n for part in parts])
    dialogue = Dialogue(saved.problem, saved.player, run=run)
    for part in parts:
        _add_case(dialogue, run, part, path)
        dialogue.outcome = part.outcome
        if not (part.outcome and part.outcome.accepted):
            break
    return dialogue


def _add_case(dialogue: Dialogue, run: RunFacts, part: SavedCase, path: Path) -> None:
    """The rules would give the true opening and the answer's form; without them they are N and `! values`."""
    lines, outcome = dialogue.lines, part.outcome
    before, notes = lines.steps, part.restore([step.reason for step in part.steps], path)
    run.cases.append(
        CaseFacts(part.n, part.pattern, part.limit, part.public, part.secret, len(part.steps), before)
    )
    text = bytearray(_said(JUDGE, write_words([part.n, *part.public])))
    for asked in part.steps:
        text += _said(PLAYER, asked.query) + _said(JUDGE, str(asked.reply))
    if outcome and outcome.answer is not None:
        text += _said(PLAYER, f"! {write_words(outcome.answer)}")
    elif outcome and outcome.rejected is not None:
        text += _said(PLAYER, outcome.rejected)
    for piece in in_pieces(text):
        dialogue.extend(piece)
    run.phases.extend((before + step, name) for step, name in [(1, ""), *notes.phases])
    replies = enumerate((asked.reply_reason for asked in part.steps), 1)
    for step, words in [*enumerate(notes.reasons, 1), *replies, *notes.conclusions]:
        if words:
            run.reasons[before + step] = f"{run.reasons.get(before + step, '')}\n{words}".strip()
    offsets = ((lines.offset(lines.of_step(before + step).start), words) for step, words in notes.stderr)
    dialogue.extend(Piece(b"", tuple(Stderr(offset, Side.PLAYER, words) for offset, words in offsets)))


def _said(mark: bytes, text: str) -> bytes:
    return marked(mark, text.encode())
