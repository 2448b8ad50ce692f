"""Checks of what passes between the judge and a player."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from engine.case import Case, most_cases
from engine.checks.samples import Samples, require
from engine.collaborators import FAST_PATHS
from engine.errors import Fault, PluginError, QueryscopeError
from engine.fast_paths import FastPaths
from engine.grammar import answer_in
from engine.judge import Judge
from engine.knowledge.listing import as_rows
from engine.knowledge.stated import facts_of, items_of
from engine.line import NextLine, write_words
from engine.opponent import as_reply
from engine.outside_judge import OutsideJudge
from engine.problem import Query
from engine.referee import run_opening
from engine.transcript import Transcript
from engine.verdict import Outcome, Verdict
from engine.wording import counted, listed, quoted

JUNK = ("", "x", "0", "-1", "1 x", "1.5 2", "1 " * 70, "9" * 5000, f"1 {2**64 + 2}", "٣ ٤")
NO_QUERY = "no legal query was found to try: write all_queries, or add a solver"


def check_opening(samples: Samples) -> str:
    problem, says_something = samples.problem, False
    for n in samples.each(samples.sizes[:8]):
        first = Case.draw(problem, n, 1).first_of(min(2, most_cases(problem, n)))
        texts = [run_opening(first), *(case.problem.opening(case.n) for case in first.cases)]
        says_something = any(texts)
        judge = OutsideJudge(problem, _lines_of("\n".join(texts)), None if says_something else n)
        require(
            _tells(judge, first), f"the opening {quoted(texts[1])} does not read back: write read_opening"
        )
    return "it tells a solver what the case holds" if says_something else "none"


def _tells(judge: OutsideJudge, first: Case) -> bool:
    """Whether a solver learns each case's N and public input from this judge."""
    try:
        read = list(judge.cases())
    except PluginError:
        raise
    except QueryscopeError:
        return False
    return len(read) == len(first.cases) and all(
        problem is case.problem and (n == case.n or problem.n_is_hidden)
        for case, (problem, n) in zip(first.cases, read, strict=True)
    )


def check_answers(samples: Samples) -> str:
    problem = samples.problem
    if problem.winning_reply is not None:
        return f"none, as a case is won on the reply {quoted(str(problem.winning_reply))}"
    for n in samples.each(samples.sizes):
        case = Case.draw(problem, n, 1)
        outcome = _outcome_of_answer(case, case)
        require(outcome.accepted, f"at N = {n} the right answer is refused: {outcome.message}")
    # Each case hears the answer to the one before, which is at times smaller, as the answer may be N itself.
    cases = [Case.draw(problem, n, seed) for n in samples.sizes[:8] for seed in range(2, 10)]
    is_refused = any(
        _outcome_of_answer(case, other).verdict is Verdict.WRONG_ANSWER for other, case in pairwise(cases)
    )
    require(is_refused, "one answer is right for every secret: no other secret's answer was judged wrong")
    return "the right answer is accepted, and a wrong one is not"


def _outcome_of_answer(case: Case, answered: Case) -> Outcome:
    """Of the answer that is right for `answered`."""
    problem, judge = case.problem, Judge(case, 0)
    text = answered.problem.answer_line(answered.problem.answer_for(answered.secret))
    # Some protocols know the answer by how many queries came before it.
    counts = [k for k in (0, 1, 2, problem.query_limit(case.n)) if answer_in(problem, text, k) is not None]
    require(counts, f"the right answer, {quoted(text)}, is not taken for an answer: see is_answer")
    judge.count = counts[0]
    _say(judge, text)
    return judge.outcome or Outcome(Verdict.NO_ANSWER, "it is written as a blank line")


def check_bad_lines(samples: Samples) -> str:
    problem = samples.problem
    for n in samples.each(samples.sizes[:3]):
        case = Case.draw(problem, n, 1)
        for marker in problem.query_marker, problem.answer_marker:
            for junk in JUNK:
                Judge(case, None).hear(f"{marker} {junk}")
    return "nonsense gets a verdict and never an exception"


def check_queries(samples: Samples) -> str:
    tried = sum(_try_query(case, query) for case, queries in samples.queries for query in queries)
    require(tried, NO_QUERY)
    return f"{counted(tried, 'query', 'queries')} read back as written, with steady replies"


def _try_query(case: Case, query: Query) -> bool:
    """As the first of a run. False where a rule across queries does not allow it there."""
    problem, judge = case.problem, Judge(case, None)
    text = problem.query_line(query)
    advice = "" if problem.answer_marker else ": give an answer_marker, or write is_answer"
    require(answer_in(problem, text, 0) is None, f"the query {quoted(text)} reads as the answer{advice}")
    heard = _say(judge, text)
    if not judge.count and problem.defines("history_rule"):
        return False
    why = f": {judge.outcome.message}" if judge.outcome else ""
    require(
        judge.count and problem.query_line(judge.transcript.query(1)) == text,
        f"{quoted(text)} changes when written and read back; write_query must undo read_query{why}",
    )
    query = judge.transcript.query(1)
    reply = str(as_reply(problem.reply(case.secret, query)))
    require(heard == reply, f"{quoted(text)} gets different replies from one secret")
    check_revealed(case, judge.transcript)
    items_of(problem, case.n, query)
    _check_lines_of_reply(case, query, reply)
    return True


def check_revealed(case: Case, transcript: Transcript) -> None:
    problem = case.problem
    for query, reply in transcript if problem.defines("reveals") else ():
        for fact in facts_of(problem, query, reply):
            if not problem.secret_shape.shows(case.secret, fact):
                after = quoted(problem.query_line(query))
                raise Fault(
                    f"reveals says {write_words(fact)} after {after}, which is not true of the secret"
                )


def check_fast_paths(samples: Samples) -> str:
    problem = samples.problem
    if type(problem.fast_paths) is FastPaths:
        return "none"
    require(any(queries for _, queries in samples.queries), NO_QUERY)
    for case, queries in samples.queries:
        problem, n = case.problem, case.n
        fast, secrets = problem.fast_paths, list(problem.some_secrets(n, 6))
        for query in queries:
            text = problem.query_line(query)
            plain = [str(as_reply(problem.reply(secret, query))) for secret in secrets]
            skimmed = fast.skim_query(n, text)
            agreements = {
                "check_query": problem.query_line(fast.check_query(n, query)) == text,
                "skim_query": skimmed is None or problem.query_line(skimmed) == text,
                "oracle": _as_texts(fast.oracle(secret)(query) for secret in secrets) == plain,
                "replies": _as_texts(fast.replies(as_rows(secrets), query)) == plain,
                "pack or unpack": problem.query_line(fast.unpack(n, fast.pack(query))) == text,
            }
            for name, agrees in agreements.items():
                require(agrees, f"at N = {n}, {name} differs from the plain methods on {quoted(text)}")
        for junk in (*JUNK, *(f"{n + 1} {k}" for k in (1, n + 1)), "1 1", str(n + 1)):
            _check_refusal(case, junk)
    own = [name for name in FAST_PATHS if problem.defines(name)]
    supplied = [name for name in FAST_PATHS if name in vars(type(problem.supplied_paths))]
    return f"the plain methods agree with {listed(own or supplied)}"


def _lines_of(text: str) -> NextLine:
    return partial(next, iter(text.split("\n")), None)


def _say(judge: Judge, text: str) -> str | None:
    next_line = _lines_of(text)
    return judge.hear(next_line() or "", next_line)


def _as_texts(replies: Iterable[object]) -> list[str]:
    return [str(as_reply(reply)) for reply in replies]


def _check_lines_of_reply(case: Case, query: Query, reply: str) -> None:
    problem = case.problem
    if not problem.defines("read_reply"):
        others = (str(as_reply(problem.reply(secret, query))) for secret in problem.some_secrets(case.n, 4))
        steady = all(other.count("\n") == reply.count("\n") for other in others)
        require(
            steady, f"the lines in the reply to {quoted(problem.query_line(query))} vary, so write read_reply"
        )


def _check_refusal(case: Case, arguments: str) -> None:
    problem, n = case.problem, case.n
    try:
        problem.parse_query(n, arguments)
    except Fault:
        skimmed = problem.fast_paths.skim_query(n, f"{problem.query_marker} {arguments}".strip())
        require(skimmed is None, f"skim_query takes {quoted(arguments)}, which read_query refuses")
