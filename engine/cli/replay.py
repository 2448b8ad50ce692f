from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import numpy as np
import typer

from engine.cli import options
from engine.cli.as_saved import saved_facts, saved_lines
from engine.cli.judged_run import write_replies
from engine.cli.output import exit_with, remark, run_facts, run_lines, say, say_json
from engine.dialogue import Dialogue
from engine.disk import check_outputs
from engine.errors import QueryscopeError
from engine.files.as_saved import open_judged_or_as_saved
from engine.knowledge.analysis import analyse, certainty
from engine.limits import Limits
from engine.player import Player
from engine.record import Record
from engine.registry import find_problem
from engine.wording import clipped, listed, queries, sentence

Item = TypeVar("Item")


def read_step(text: str, last: int) -> int:
    if text.lower() == "end":
        return last
    if not (text.isdecimal() and len(text) < 10 and int(text) <= last):
        raise QueryscopeError(f"--step must be `end` or a number from 0 to {last}, not {clipped(text)}")
    return int(text)


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved run.")],
    program: options.ProgramWords = None,
    step: Annotated[str, typer.Option(metavar="K", help="Say what the first K queries prove.")] = "end",
    case: Annotated[
        int | None,
        typer.Option(min=1, metavar="C", help="Of T cases, the one to look at; by default the last."),
    ] = None,
    json: options.Json = False,
    replies: options.Replies = None,
    problem: Annotated[
        str | None, typer.Option(metavar="PATH", help="Load this problem file, to judge a run of it again.")
    ] = None,
) -> None:
    """Judge a saved run again, and say what its replies prove."""
    record = open_judged_or_as_saved(file, find_problem(problem) if problem else None)
    if isinstance(record, Dialogue):
        if program or replies:
            raise QueryscopeError("--replies needs a run whose problem is loaded: add --problem")
        _replay_as_saved(record, step, case, json)
    if program and not replies:
        raise QueryscopeError("a program is given to replay only with --replies, to say how to debug it")
    player = Player.of_program(program).built() if program else None
    check_outputs([replies], [file, *options.files_read(record.case.problem, *filter(None, [player]))])
    chosen = _chosen(record.records, case)
    facts, lines = _proved_at(chosen, read_step(step, len(chosen.transcript)))
    if record.case.later and lines:
        lines.insert(0, f"In case {case or len(record.records):,}:")
    if json:
        say_json(run_facts(record) | facts)
    else:
        say(*run_lines(record), *lines)
    if replies:
        limits = Limits(unlimited=record.limit is None, queries=None if record.case.later else record.limit)
        write_replies(record, player, limits, replies, remark if json else say)
    exit_with(record.last.outcome)


def _chosen(cases: Sequence[Item], number: int | None) -> Item:
    if number and number > len(cases):
        raise QueryscopeError(f"--case must be from 1 to {len(cases)}, not {number}")
    return cases[number - 1 if number else -1]


def _replay_as_saved(dialogue: Dialogue, step: str, case: int | None, json: bool) -> NoReturn:
    run = dialogue.run
    at = read_step(step, _chosen(run.cases, case).queries if run else dialogue.lines.steps)
    if run:
        remark(
            f"not judged again: to load the rules of {dialogue.title}, add --problem {run.problem_file or 'PATH'}"
        )
    if json:
        say_json(saved_facts(dialogue, at))
    else:
        say(*saved_lines(dialogue))
    exit_with(dialogue.outcome)


def _proved_at(record: Record, step: int) -> tuple[dict[str, Any], list[str]]:
    outcome = record.outcome
    transcript = record.transcript.part(0, step)
    knowledge = analyse(transcript)
    won = outcome is not None and outcome.accepted and step == len(record.transcript)
    sure = certainty(transcript, record.case.secret, knowledge, outcome.answer if outcome and won else None)
    wasted = np.flatnonzero(knowledge.wasted).tolist()
    lines = [f"After {queries(step)}: {knowledge.secrets_left(step)}.", str(sure) if won else sure.midway()]
    if wasted:
        lines.append(
            f"Taught nothing: {'query' if len(wasted) == 1 else 'queries'} {listed(wasted, most=20)}."
        )
    if knowledge.warning:
        lines.append(sentence(knowledge.warning[1]))
    facts = {
        "step": step,
        "consistent": int(knowledge.count[step]) or None,
        "determined": sure.determined,
        "wasted": wasted,
        "rival": sure.rival,
        "judged": True,
    }
    return facts, lines
