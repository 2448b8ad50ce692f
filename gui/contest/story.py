"""What the Dialogue tab says in words about the cursor's position."""

from bisect import bisect_right

from engine.dialogue import Dialogue, RunFacts, Side
from engine.wording import queries, spaced
from gui.contest.viewer import Showing
from gui.kit.dialogs import as_shown
from gui.run.story import Paragraph

MOST_STDERR = 4000  # letters shown at once
MOST_PIECES = 200  # looked through for one side's
MOST_VALUES = 2000
FACE_DOWN = "The test is face down while you play. Ctrl+D turns it over."
BY_HAND_HELP = (
    "Type what a program would print. End is the program's exit, which many judges wait for before they decide. "
    "Undo starts a fresh judge, and sends it your earlier lines."
)


def headline(showing: Showing) -> Paragraph:
    outcome = showing.dialogue.outcome
    if showing.notice:
        return Paragraph(f"⚠ {as_shown(showing.notice)}", "bad")
    if outcome:
        mark, tone = ("✓", "proved") if outcome.accepted else ("✗", "bad")
        return Paragraph(f"{mark} {outcome.verdict}: {outcome.message}", tone)
    if showing.game and showing.game.is_waiting:
        return Paragraph("The judge waits for your line. After your last one, press End.", "muted")
    return Paragraph(
        ("Waiting for the judge…" if showing.game else "Working…") if showing.running else "", "muted"
    )


def why(showing: Showing) -> list[Paragraph]:
    dialogue, step = showing.dialogue, showing.cursor
    first, _, details = showing.notice.partition("\n")
    parts = [Paragraph(first and as_shown(first), "bad"), Paragraph(details, fixed=True)]
    if run := dialogue.run:
        index = bisect_right(run.phases, step, key=lambda phase: phase[0])
        phase = f" · {run.phases[index - 1][1]}".removesuffix(" · ") if index else ""
        if 0 < step <= dialogue.lines.steps:
            parts += [Paragraph(f"Step {step:,}{phase}", heading=True), Paragraph(run.reasons.get(step, ""))]
        parts.append(Paragraph("Its problem is not loaded, so this run is shown as it was saved.", "muted"))
    parts += _ending(dialogue) if dialogue.outcome else []
    if showing.takes_lines:
        parts += [Paragraph("Your turn", heading=True), Paragraph(BY_HAND_HELP)]
    parts.append(Paragraph(showing.remark, "muted"))
    if not (showing.running or any(part.text for part in parts)):
        parts.append(Paragraph("These lines came with no verdict.", "muted"))
    return parts


def test_text(showing: Showing) -> str:
    dialogue = showing.dialogue
    if showing.hides_test:
        return FACE_DOWN
    return _facts(dialogue.run, showing.cursor) if dialogue.run else dialogue.test_text


def stderr(showing: Showing, side: Side) -> list[Paragraph]:
    """What came with the current step, and then what came before it, latest first."""
    if showing.hides_test:  # a judge often logs its secret
        return [Paragraph(FACE_DOWN, "muted")]
    dialogue, cursor, parts, room = showing.dialogue, showing.cursor, list[Paragraph](), MOST_STDERR
    end = bisect_right(dialogue.stderr, cursor, key=lambda piece: dialogue.step_at(piece.offset))
    for piece in reversed(dialogue.stderr[max(0, end - MOST_PIECES) : end]):
        if piece.side is side and room > 0 and len(parts) < 24:
            step = dialogue.step_at(piece.offset)
            tone, text = "ink" if step == cursor else "muted", piece.text.rstrip()
            where = (
                "At the end" if step == dialogue.last else f"With step {step:,}" if step else "At the start"
            )
            shown = text if len(text) <= room else "…" + text[-room:]
            parts += [Paragraph(where, tone, heading=True), Paragraph(shown, tone, fixed=True)]
            room -= len(text)
    if not parts and (
        later := next((p for p in dialogue.stderr[end : end + MOST_PIECES] if p.side is side), None)
    ):
        step = dialogue.step_at(later.offset)
        return [Paragraph(f"Nothing yet. There is some at step {step:,}.", step=step)]
    return parts or [Paragraph(f"What the {side} writes to stderr shows here, at its step.", "muted")]


def _ending(dialogue: Dialogue) -> list[Paragraph]:
    outcome = dialogue.outcome
    assert outcome is not None
    mark, tone = ("✓", "proved") if outcome.accepted else ("✗", "bad")
    score = "" if dialogue.score is None else f", score {dialogue.score:g}"
    message, _, details = outcome.message.partition("\n")
    return [
        Paragraph(f"{mark} {outcome.verdict}{score}", tone, heading=True),
        Paragraph(message[:MOST_STDERR]),
        Paragraph(details[-MOST_STDERR:], fixed=True),
        *(Paragraph(f"⚠ {as_shown(warning)}", "bad") for warning in outcome.warnings[:20]),
        Paragraph(f"Used {outcome.usage}." if outcome.usage else "", "muted"),
    ]


def _facts(run: RunFacts, step: int) -> str:
    number = run.place_of(step)[0]
    case = run.cases[number - 1]
    limit = "no limit" if case.limit is None else f"limit {case.limit:,}"
    which = f"case {number:,} of {len(run.sizes):,}, " * (len(run.sizes) > 1)
    about = f"{which}N = {case.n}, seed {run.seed}" + (f", {case.pattern}" if case.pattern else "")
    return f"{about}\n{queries(case.queries)}, {limit}\n\nsecret: {spaced(case.secret, MOST_VALUES)}"
