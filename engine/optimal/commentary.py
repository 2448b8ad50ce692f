"""A review in words."""

from engine.optimal.advisor import Range
from engine.optimal.review import Grade, Report
from engine.optimal.split import Split
from engine.wording import counted, listed, queries, sentence


def par_text(par: Range | None) -> str:
    if par is None or par.upper is None:
        return ""
    return f"par {par.upper:,}" if par.exact else f"par ≤ {par.upper:,}"


def mark(grade: Grade) -> str:
    if grade.is_needless:
        return "needless"
    if grade.is_wasted:
        return "wasted"
    if grade.lost:
        return f"slip +{grade.lost:,}"
    if grade.is_slip:
        return "weak"
    if grade.lost is None:
        return "" if grade.optimum is None else "open"
    return "optimal" if grade.is_proved else "fine"


def comment(grade: Grade) -> str:
    worst, optimum, better = grade.asked.worst, grade.optimum, grade.better
    if grade.is_needless:
        return "Needless: one answer was already right for every secret left."
    if grade.is_wasted:
        return "Wasted: every secret left gives this reply."
    if grade.lost:
        other = f" by {better.line}" if better else ""
        return f"A slip: the worst case from here was {optimum}{other}, and this query makes it {worst}."
    if grade.lost == 0:
        kept = (
            f"It keeps the {'optimal' if grade.is_proved else 'best known'} worst case, {optimum} from here"
        )
        return f"{kept}, though {better.line} tells more on average." if better else f"{kept}."
    unsettled = (
        f"The search did not settle this: the worst case was {optimum}, and with this query is {worst}. "
    )
    return (unsettled if optimum else "") + (f"{better.line} tells more on average." if better else "")


def outlook(split: Split, best_bits: float | None) -> str:
    """Of a query that has not been asked. It does not name the best, which is what a hint is for."""
    if len(split.sizes) == 1:
        return f"The reply is already certain: it will be {next(iter(split.sizes))}."
    best = "" if best_bits is None else f", against {max(best_bits, split.bits):.2f} for the best query"
    worst = counted(max(split.sizes.values()), "secret")
    return f"{split.bits:.2f} bits expected{best}. At most {worst} would be left."


def summary(report: Report, count: int) -> list[str]:
    """Of a run of `count` queries."""
    grades, lines = report.grades, []
    if best := sum(grade.best_bits for grade in grades):
        skill = sum(grade.asked.split.bits for grade in grades) / best
        slips = [step for step, grade in enumerate(grades, 1) if grade.is_slip]
        where = f"{'a slip' if len(slips) == 1 else 'slips'} at {listed(slips)}" if slips else "no slip found"
        is_compared = any(grade.most_informative and grade.bits_decide for grade in grades)
        lines.append(f"Skill: {skill:.0%} of the best bits; {where}." if is_compared else sentence(where))
        lines.append(f"Luck: {sum(grade.luck for grade in grades):+z.1f} bits, against what was expected.")
    if report.won_at is not None and count > report.won_at:
        lines.append(
            f"The answer was certain after {queries(report.won_at)}, and {count - report.won_at:,} more came."
        )
    if count > len(grades):
        lines.append(f"Only the first {queries(len(grades))} are graded.")
    if report.remark:
        lines.append(f"{'Par may be lower' if report.par else 'There is no par'}: {report.remark}.")
    return lines


def final_score(par: Range | None, report: Report | None, help_taken: tuple[int, int] | None) -> str:
    """`help_taken` is a person's hints and undos."""
    parts = [par_text(par)]
    if report and report.is_finished:
        parts.append(counted(sum(grade.is_slip for grade in report.grades), "slip"))
    if help_taken:
        parts += [counted(help_taken[0], "hint"), counted(help_taken[1], "undo")]
    return sentence(", ".join(filter(None, parts))) if any(parts) else ""
