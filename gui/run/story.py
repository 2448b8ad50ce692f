"""What the window says in words about the cursor's position. Face down, none of it gives the secret away."""

import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from engine.knowledge.analysis import Certainty
from engine.record import BY_HAND
from engine.verdict import Outcome
from engine.wording import clipped, listed, queries, sentence
from gui.kit.dialogs import as_shown
from gui.run.session import Session, without_secret

MOST_LISTED = 60
MOST_STDERR = 6000  # letters shown at once


class Paragraph(NamedTuple):
    text: str
    tone: str = "ink"  # the name of a colour in the theme
    heading: bool = False
    step: int | None = None  # where a click on it seeks
    fixed: bool = False


def headline(session: Session, face_down: bool) -> Paragraph:
    """The one sentence that matters most."""
    if session.notice:
        return Paragraph(f"⚠ {as_shown(session.notice)}", "bad")
    if ending := session.ending:
        verdict, *rest = _ending(session, ending, face_down)
        text = f"{verdict.text}: " + " ".join(part.text.strip().rpartition("\n")[2] for part in rest)
        return Paragraph(text, verdict.tone)
    if session.warning:
        return Paragraph(f"⚠ {sentence(session.warning)}", "bad")
    knowledge = session.knowledge_at(session.step)
    return Paragraph(sentence(knowledge.secrets_left(session.step)) if knowledge else "", "muted")


def why(session: Session, face_down: bool) -> list[Paragraph]:
    first, _, details = session.notice.partition("\n")
    notice = [Paragraph(as_shown(first), "bad"), Paragraph(details, fixed=True)] if first else []
    if first and not session.last:
        return [*notice, Paragraph("F5 tries again.", "muted")]
    if session.ending:
        return [
            *notice,
            *_ending(session, session.ending, face_down),
            Paragraph(conclusion(session), "belief"),
        ]
    return notice + (_query(session) if session.step else _player(session))


def on_a_slide(session: Session, face_down: bool) -> list[Paragraph]:
    """As `why`, with the phase for a heading and without the keys to press."""
    if session.ending:
        return [part for part in why(session, face_down) if not part.text.startswith("Used ")]
    if session.step == 0:
        return _player(session)[:-1]
    phase = session.record.notes.phase(session.step)
    return [Paragraph(sentence(phase).rstrip(".") if phase else "", heading=True), *_query(session)[1:]]


def conclusion(session: Session) -> str:
    """What the player concludes at the cursor."""
    text = session.record.notes.conclusion(session.cursor)
    if not text or session.cursor != session.step or not session.step:
        return text
    return f"Reply {clipped(str(session.record.transcript.reply(session.step)))} → {text}"


def proved(session: Session) -> list[Paragraph]:
    step, knowledge = session.step, session.knowledge_at(session.step)
    if knowledge is None:
        return [Paragraph("Working it out…", "muted")]
    parts = [Paragraph(f"After {queries(step)}, {knowledge.secrets_left(step)}", heading=True)]
    if not knowledge.exact[step] and not math.isnan(knowledge.bits[step]):
        parts.append(Paragraph("That is an upper bound: the replies may prove more than is shown.", "muted"))
    if session.warning:
        parts.append(Paragraph(sentence(session.warning), "bad"))
    if wasted := np.flatnonzero(knowledge.wasted[: step + 1]).tolist():
        parts.append(Paragraph(f"Wasted, as the reply was certain: {listed(wasted, most=12)}."))
    if knowledge.listing is not None:
        fitting = knowledge.listing.at(step)
        lines = [session.problem.secret_shape.brief(secret) for secret in fitting[:MOST_LISTED].tolist()]
        more = [f"and {len(fitting) - MOST_LISTED:,} more"] * (len(fitting) > MOST_LISTED)
        parts.append(Paragraph("\n".join(lines + more), fixed=True))
    return parts


def stderr_so_far(session: Session) -> list[tuple[int, str]]:
    """The latest few pieces up to the cursor."""
    pieces = session.record.notes.stderr
    end = bisect_right(pieces, session.cursor, key=lambda piece: piece[0])
    return pieces[max(0, end - 12) : end]


def stderr(session: Session) -> list[Paragraph]:
    """What came with the current query, and then what came before it, latest first."""
    pieces, earlier = session.record.notes.stderr, stderr_so_far(session)
    if not earlier:
        if pieces and not session.hides_future:
            return [Paragraph(f"Nothing yet. It starts at query {pieces[0][0]:,}.", step=pieces[0][0])]
        return [
            Paragraph("What your program writes to stderr shows here, at the query it came with.", "muted")
        ]
    parts, room = [], MOST_STDERR
    for step, text in reversed(earlier):
        where = f"With query {step:,}" if step <= session.count else "At the end"
        tone = "ink" if step == session.cursor else "muted"
        shown = text.rstrip() if len(text) <= room else "…" + text[-room:].rstrip()
        parts += [Paragraph(where, tone, heading=True), Paragraph(shown, tone, fixed=True)]
        if (room := room - len(text)) <= 0:
            break
    return parts


def _player(session: Session) -> list[Paragraph]:
    name = session.record.player
    if session.case_number > 1:
        won = Paragraph(f"✓ Case {session.case_number - 1:,} was right.", "proved")
        return [Paragraph(f"Case {session.case_number:,}", heading=True), won, Paragraph("")]
    if name == BY_HAND:
        return [
            Paragraph("Your turn", heading=True),
            Paragraph("Find the secret in as few queries as you can. Rules says what you may ask."),
            Paragraph("If you have seen this secret, Ctrl+N draws another.", "muted"),
        ]
    solver = session.solver
    parts = [Paragraph(name, heading=True)]
    if solver:
        answer = "proved" if solver.proved else "not proved"
        parts.append(Paragraph(solver.summary))
        parts.append(Paragraph(f"Queries: {solver.bound or 'not stated'}. The answer is {answer}.", "muted"))
    return [*parts, Paragraph("Press → to step, or Space to play.", "muted")]


def _query(session: Session) -> list[Paragraph]:
    step, notes, knowledge = session.step, session.record.notes, session.knowledge_at(session.step)
    phase, spent = notes.phase(step), session.record.transcript.spent
    parts = [
        Paragraph(f"Query {step:,}" + (f" · {phase}" if phase else ""), heading=True),
        Paragraph(notes.reason(step)),
        Paragraph(
            f"The adversary. {why}" if (why := session.record.reply_reasons.get(step)) else "", "muted"
        ),
        Paragraph(f"It costs {spent(step) - spent(step - 1):,}." * session.problem.has_cost, "muted"),
        Paragraph(conclusion(session), "belief"),
    ]
    if knowledge and knowledge.wasted[step]:
        parts.append(_wasted(knowledge.fixed_by.get(step)))
    elif knowledge:
        parts.append(Paragraph(f"After the reply, {knowledge.secrets_left(step)}.", "muted"))
    return [*parts, Paragraph(session.warning and sentence(session.warning), "bad")]


def _wasted(causes: tuple[int, ...] | None) -> Paragraph:
    if causes is None:
        return Paragraph("Wasted: the earlier replies already fixed this one.", "bad")
    if not causes:
        return Paragraph("Wasted: every secret gives this reply.", "bad")
    which = "reply to query" if len(causes) == 1 else "replies to queries"
    return Paragraph(f"Wasted: the {which} {listed(causes, 12)} already fixed this one.", "bad")


def _ending(session: Session, ending: Outcome, face_down: bool) -> list[Paragraph]:
    name = (
        f"case {session.case_number:,} is right"
        if session.case_number < session.cases_begun
        else ending.verdict
    )
    mark, tone = ("✓", "proved") if ending.accepted else ("✗", "bad")
    message, _, details = (without_secret(ending, session) if face_down else ending).message.partition("\n")
    parts = [Paragraph(f"{mark} {name}", tone, heading=True), Paragraph(as_shown(message))]
    parts += [Paragraph(details, fixed=True), Paragraph(session.score)]
    if insight := session.insight:
        if certainty := insight.certainty:
            parts.append(Paragraph(str(Certainty(certainty.determined) if face_down else certainty)))
        parts.append(Paragraph(insight.mistake[1], step=insight.mistake[0]))
    parts += [Paragraph(f"⚠ {as_shown(warning)}", "bad") for warning in ending.warnings]
    parts.append(Paragraph(f"Used {ending.usage}." if ending.usage else "", "muted"))
    return [part for part in parts if part.text]
