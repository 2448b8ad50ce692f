"""What the strip under the board says at the cursor. None of it depends on the secret."""

from engine.optimal.adversary import why_fixed
from engine.optimal.commentary import comment
from engine.optimal.review import Option, Report
from engine.wording import clipped, counted
from gui.review.jobs import Preview
from gui.review.strip import Bar, Words
from gui.run.session import Session

MOST_ALIVE = 12  # secrets written out

Rows = list[Bar | Words]


def draft_rows(preview: Preview) -> Rows:
    words = Words(preview.text, "bad" if preview.is_wasted else "ink")
    return (
        [Bar("This query would split them", preview.split, tone="query"), words] if preview.split else [words]
    )


def step_rows(session: Session, report: Report | None, in_review: bool) -> Rows:
    """A better query is shown only to someone who is looking at the review."""
    step, rows = session.step, Rows()
    grade = report.grades[step - 1] if report and 0 < step <= len(report.grades) else None
    if grade:
        rows.append(_bar(f"{step}.", grade.asked, grade.reply, "accent"))
    if grade and in_review:
        rows += [_bar("or", grade.better, None, "proved")] if grade.better else []
        rows.append(Words(comment(grade), "bad" if grade.is_slip else "ink"))
    elif reason := session.record.reply_reasons.get(step):
        rows.append(Words(reason))
    return rows


def adversary_row(session: Session, is_listed: bool) -> Words:
    if not is_listed or session.problem.n_is_hidden:
        return Words(why_fixed(session.case), "muted")
    knowledge = session.knowledge_at(session.step)
    if knowledge is None or knowledge.listing is None:
        return Words("")
    alive, brief = knowledge.listing.at(session.step), session.problem.secret_shape.brief
    some = alive[:: -(-len(alive) // MOST_ALIVE)].tolist()
    names = "   ·   ".join(brief(tuple(secret)) for secret in some)
    return Words(
        f"{counted(len(alive), 'secret')} alive{', such as' * (len(some) < len(alive))}:   {names}", "muted"
    )


def _bar(lead: str, option: Option, given: str | None, tone: str) -> Bar:
    return Bar(
        f"{lead}  {clipped(option.line, 16)}   {option.split.bits:.2f} bits", option.split, given, tone
    )
