"""Checks of what passes between the judge and a player."""

from collections.abc import Iterable
from itertools import islice

from engine.case import Case, most_cases
from engine.checks.samples import Samples, require
from engine.collaborators import FAST_PATHS
from engine.errors import Fault
from engine.fast_paths import FastPaths
from engine.grammar import answer_in
from engine.judge import Judge
from engine.knowledge.listing import as_rows
from engine.limits import Limits
from engine.line import write_words
from engine.opponent import as_reply
from engine.outside_judge import OutsideJudge
from engine.problem import Query
from engine.referee import Referee
from engine.wording import counted, listed, quoted

JUNK = ("", "x", "0", "-1", "1 x", "1.5 2", "1 " * 70, "9" * 5000, f"1 {2**64 + 2}", "٣ ٤")
NO_QUERY = "no legal query was found to try: write all_queries, or add a solver"


def check_opening(samples: Samples) -> str:
    problem = samples.problem
    for n in samples.each(samples.sizes[:8]):
        first = Case.draw(problem, n, 1).first_of(min(2, most_cases(problem, n)))
        texts = [
            Referee(first, "", Limits()).opening,
            *(case.problem.opening(case.n) for case in first.later),
        ]
        lines = iter("\n".join(filter(None, texts)).splitlines())
        read = OutsideJudge(problem, lambda lines=lines: next(lines, None), None if any(texts) else n).cases()  # type: ignore[misc]
        for case, (told, size) in zip(first.cases, read, strict=True):
            agrees = told is case.problem and (size == case.n or problem.n_is_hidden)
            require(
                agrees,
                f"the opening {quoted(case.problem.opening(case.n))} does not read back: write read_opening",
            )
    return "it tells a solver what the case holds" if any(texts) else "none"


def check_answers(samples: Samples) -> str:
    problem = samples.problem
    if problem.winning_reply is not None:
        return f"none, as a case is won on the reply {quoted(str(problem.winning_reply))}"
    for n in samples.each(samples.sizes):
        judge = Judge(case := Case.draw(problem, n, 1), 0)
        answer = tuple(case.problem.answer_for(case.secret))
        text = case.problem.answer_line(answer)
        # Some protocols know the answer by how many queries came before it.
        asked = next(
            (
                k
                for k in (0, 1, 2, case.problem.query_limit(n))
                if answer_in(case.problem, text, k) is not None
            ),
            None,
        )
        require(
            asked is not None, f"the right answer, {quoted(text)}, is not taken for an answer: see is_answer"
        )
        judge.count = asked or 0
        _say(judge, text)
        why = judge.outcome.message if judge.outcome else ""
        require(judge.outcome and judge.outcome.accepted, f"at N = {n} the right answer is refused: {why}")
    others = [Case.draw(problem, n, seed) for n in samples.sizes[:8] for seed in range(2, 10)]
    answers = [(case, tuple(case.problem.answer_for(case.secret))) for case in others]
    can_be_wrong = any(
        len(answer) != len(own) or not case.problem.is_correct(case.secret, answer)
        for (case, own), (other, answer) in zip(answers, answers[1:] + answers[:1], strict=True)
        if other.n <= case.n or not problem.defines("is_correct")
    )
    require(can_be_wrong, "one answer is right for every secret")
    return "the right answer is accepted, and a wrong one is not"


def check_bad_lines(samples: Samples) -> str:
    problem = samples.problem
    for n in samples.each(samples.sizes[:3]):
        case = Case.draw(problem, n, 1)
        for marker in problem.query_marker, problem.answer_marker:
            for junk in JUNK:
                Judge(case, None).hear(f"{marker} {junk}")
    return "nonsense gets a verdict and never an exception"


def check_queries(samples: Samples) -> str:
    tried = 0
    for case, queries in samples.queries:
        problem = case.problem
        for query in queries:
            text, judge = problem.query_line(query), Judge(case, None)
            advice = "" if problem.answer_marker else ": give an answer_marker, or write is_answer"
            require(
                answer_in(problem, text, 0) is None, f"the query {quoted(text)} reads as the answer{advice}"
            )
            reply = str(as_reply(problem.reply(case.secret, query)))
            heard = _say(judge, text)
            if not len(judge.transcript) and problem.defines("history_rule"):
                continue
            why = f": {judge.outcome.message}" if judge.outcome else ""
            same = len(judge.transcript) and problem.query_line(judge.transcript.query(1)) == text
            require(
                same,
                f"{quoted(text)} changes when written and read back; write_query must undo read_query{why}",
            )
            require(heard == reply, f"{quoted(text)} gets different replies from one secret")
            for fact in problem.reveals(query, judge.transcript.reply(1)):
                true = problem.secret_shape.shows(case.secret, tuple(fact))  # type: ignore[arg-type]
                require(
                    true,
                    f"reveals says {write_words(fact)} after {quoted(text)}, which is not true of the secret",
                )
            list(islice(problem.named_items(case.n, query), 3))
            _check_lines_of_reply(case, query, reply)
            tried += 1
    require(tried, NO_QUERY)
    return f"{counted(tried, 'query', 'queries')} read back as written, with steady replies"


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
    names = [
        name for name in FAST_PATHS if problem.defines(name) or name in vars(type(problem.supplied_paths))
    ]
    return (
        f"the plain methods agree with {listed([name for name in names if problem.defines(name)] or names)}"
    )


def _say(judge: Judge, text: str) -> str | None:
    lines = iter(text.split("\n"))
    return judge.hear(next(lines), lambda: next(lines, None))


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
