"""What `replay` says of a dialogue, or of a run whose problem is not loaded. Neither is judged again."""

from typing import Any

from engine.case import ADVERSARY
from engine.dialogue import Dialogue, RunFacts
from engine.verdict import Usage
from engine.wording import counted, queries, spaced

UNFINISHED = "the run has no answer yet"


def saved_facts(dialogue: Dialogue, step: int) -> dict[str, Any]:
    facts = {"problem": dialogue.title, "solver": dialogue.player}
    about = _run_facts(dialogue.run) if dialogue.run else {"test": dialogue.test, "score": dialogue.score}
    unproved: dict[str, Any] = {
        "step": step,
        "consistent": None,
        "determined": None,
        "wasted": [],
        "judged": False,
    }
    outcome = dialogue.outcome
    usage = outcome.usage if outcome else None
    ending = {
        "verdict": outcome and outcome.verdict,
        "message": outcome.message if outcome else UNFINISHED,
        "warnings": outcome.warnings if outcome else [],
        **{name: usage and getattr(usage, name) for name in Usage.__struct_fields__},
    }
    return facts | about | ending | unproved


def saved_lines(dialogue: Dialogue) -> list[str]:
    """Of T cases it describes the one that failed, or else the first."""
    outcome, run = dialogue.outcome, dialogue.run
    about, used = [dialogue.title, dialogue.test], counted(len(dialogue.lines), "line")
    if run:
        number = 1 if outcome and outcome.accepted else len(run.cases)
        case, is_several = run.cases[number - 1], len(run.sizes) > 1
        about[1:] = [f"case {number:,} of {len(run.sizes):,}"] * is_several
        about += [f"N = {case.n}", f"seed {run.seed}", f"secret {spaced(case.secret, 12)}"]
        limit = "no limit" if case.limit is None else f"limit {case.limit:,}"
        used = queries(sum(each.queries for each in run.cases))
        used += f" in all; {limit} in that case" if is_several else f", {limit}"
    usage = f"; {outcome.usage}" if outcome and outcome.usage else ""
    return [
        f"{outcome.verdict}: {outcome.message}"
        if outcome
        else f"unfinished: {UNFINISHED}"
        if run
        else "no verdict",
        f"  {', '.join(filter(None, about))}",
        f"  {dialogue.player or 'the dialogue'}: {used}{usage}",
        *(f"  warning: {warning}" for warning in (outcome.warnings if outcome else ())),
    ]


def _run_facts(run: RunFacts) -> dict[str, Any]:
    first = run.cases[0]
    return {
        "n": first.n,
        "seed": run.seed,
        "pattern": first.pattern,
        "adversary": first.pattern == ADVERSARY,
        "secret": first.secret,
        "public": first.public,
        "queries": sum(case.queries for case in run.cases),
        "cost": None,
        "limit": first.limit,
        "cases": len(run.sizes),
        "case": len(run.cases),
        "sizes": run.sizes,
    }
