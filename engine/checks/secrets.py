"""Checks of how a problem draws and lists its secrets."""

from collections import Counter
from itertools import islice

from engine.case import Case
from engine.checks.samples import SMALL_SIZES, Samples, require
from engine.errors import Fault, PluginError, QueryscopeError
from engine.files.exports import as_test_input
from engine.files.secrets import case_from_text
from engine.knowledge.listing import all_secrets, check_listed, fitting
from engine.opponent import as_reply

SECONDS = 2
MAX_TYPED_VALUES = 1000


def check_secrets(samples: Samples) -> str:
    problem, sizes = samples.problem, samples.sizes
    for n in samples.each(sizes):
        for pattern in problem.patterns():
            case = Case.draw(problem, n, 1, pattern)
            require(
                case == Case.draw(problem, n, 1, pattern),
                f"{pattern} must draw only from the rng it is given",
            )
            try:
                Case.given(problem, case.secret, n=n, public=case.public)
            except PluginError:
                raise
            except QueryscopeError as error:
                raise Fault(f"at N = {n} the pattern {pattern} gives what is {error}") from None
            if problem.has_shape and 0 < len(case.secret) <= MAX_TYPED_VALUES:
                typed = case_from_text(problem, as_test_input(case), 1, n)
                require(typed.secret == case.secret, f"at N = {n} a secret changes when written and typed in")
    reach = f", up to N = {sizes[-1]:,}, past which a secret is too long to try" * (sizes[-1] < problem.max_n)
    return f"every pattern gives a legal secret, and the same one from the same seed{reach}"


def check_listing(samples: Samples) -> str:
    largest = None
    for n in samples.each(samples.sizes[:SMALL_SIZES], SECONDS):
        problem = samples.problem.typical(n)
        secrets = all_secrets(problem, n)
        if secrets is None:
            break
        rows = Counter(map(tuple, secrets.tolist()))
        require(len(rows) == len(secrets), f"at N = {n} all_secrets repeats a secret")
        count = None if problem.n_is_hidden else problem.secret_count(n)
        require(count in (None, len(rows)), f"at N = {n} secret_count is not {len(rows)}")
        queries = [
            query for case, some in samples.queries if case.n == n and not case.public for query in some[:10]
        ]
        for secret in islice((each for each in problem.some_secrets(n, 200) if each not in rows), 10):
            alike = secrets  # one that stands for it must give the same replies
            for query in queries:
                alike = alike[fitting(problem, alike, query, as_reply(problem.reply(secret, query)))]
            check_listed(problem, n, alike, secret)
        largest = n
    if largest is None:
        return "none, so no exact knowledge"
    return "distinct, with every secret that was drawn" + f", up to N = {largest}" * samples.problem.has_n
