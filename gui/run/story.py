"""What the window says in words about the cursor's position. Face down, none of it gives the secret away."""

import math
from typing import NamedTuple

import numpy as np

from engine.knowledge.analysis import Certainty
from engine.programs.messages import STALLED
from engine.record import BY_HAND
from engine.verdict import Outcome, Verdict
from engine.wording import clipped, listed, queries, sentence
from gui.kit.dialogs import as_shown
from gui.run.session import Session, without_secret

MOST_LISTED = 60
PROVED_BY_THE_SOLVER = (
    "By its own account the solver has proved it. The board's deduction does not reach so far."
)


class Paragraph(NamedTuple):
    text: str
    tone: str = "ink"  # the name of a colour in the theme
    heading: bool = False
    step: int | None = None  # where a click on it seeks
    fixed: bool = False
    case: int | None = None  # of `step`, if it need not be the one in view


def headline(session: Session, face_down: bool) -> Paragraph:
    """The one sentence that matters most."""
    if session.notice:
        return Paragraph(f"⚠ {as_shown(session.notice)}", "bad")
    if session.is_stalled and session.running:
        return Paragraph(f"⚠ {sentence(STALLED)}", "bad")
    if ending := session.ending:
        verdict, *rest = _ending(session, ending, face_down)
        text = f"{verdict.text}: " + " ".join(part.text.strip().rpartition("\n")[2] for part in rest)
        return Paragraph(text, verdict.tone)
    if (verdict := _rerun_verdict(session)).text:
        return verdict._replace(text=f"{verdict.text} {_change(session).text}")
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
    rerun = [verdict, _change(session)] if (verdict := _rerun_verdict(session)).text else []
    return notice + rerun + (_query(session) if session.step else _player(session))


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


def _change(session: Session) -> Paragraph:
    if session.change is None:
        return Paragraph("")
    text, difference = sentence(str(session.change)), session.change.difference
    return (
        Paragraph(text, step=difference.step, case=difference.case)
        if difference
        else Paragraph(text, "muted")
    )


def _rerun_verdict(session: Session) -> Paragraph:
    """A rerun keeps the cursor, so its verdict is told wherever that is."""
    outcome = session.whole.last.outcome
    if not (session.change and outcome) or session.hides_future:
        return Paragraph("")
    mark, tone = ("✓", "proved") if outcome.accepted else ("✗", "bad")
    cause = "" if outcome.verdict is Verdict.WRONG_ANSWER else ": " + outcome.message.partition(";")[0]
    return Paragraph(f"{mark} {outcome.verdict}{cause}.", tone)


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
    elif knowledge and not math.isnan(knowledge.bits[step]):
        reach = "" if knowledge.exact[step] else ", as far as the board can deduce unaided"
        parts.append(Paragraph(f"After the reply, {knowledge.secrets_left(step)}{reach}.", "muted"))
    return [*parts, Paragraph(session.warning and sentence(session.warning), "bad")]


def _wasted(causes: tuple[int, ...] | None) -> Paragraph:
    if causes is None:
        return Paragraph("Wasted: this reply follows from the earlier ones.", "bad")
    if not causes:
        return Paragraph("Wasted: every secret gives this reply.", "bad")
    which = "that to query" if len(causes) == 1 else "those to queries"
    return Paragraph(f"Wasted: this reply follows from {which} {listed(causes, 12)}.", "bad")


def _ending(session: Session, ending: Outcome, face_down: bool) -> list[Paragraph]:
    name = (
        f"case {session.case_number:,} is right"
        if session.case_number < session.cases_begun
        else ending.verdict
    )
    mark, tone = ("✓", "proved") if ending.accepted else ("✗", "bad")
    message, _, details = (without_secret(ending, session) if face_down else ending).message.partition("\n")
    parts = [Paragraph(f"{mark} {name}", tone, heading=True), Paragraph(as_shown(message))]
    parts += [Paragraph(details, fixed=True), Paragraph(session.score), _change(session)]
    if insight := session.insight:
        certainty, solver = insight.certainty, session.solver
        if certainty and certainty.determined is None and solver and solver.proved:
            parts.append(Paragraph(PROVED_BY_THE_SOLVER))
        elif certainty:
            parts.append(Paragraph(str(Certainty(certainty.determined) if face_down else certainty)))
        parts.append(Paragraph(insight.mistake[1], step=insight.mistake[0]))
    parts += [Paragraph(f"⚠ {as_shown(warning)}", "bad") for warning in ending.warnings]
    parts.append(Paragraph(f"Used {ending.usage}." if ending.usage else "", "muted"))
    return [part for part in parts if part.text]
