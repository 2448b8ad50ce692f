"""Passcode at its largest N, against the targets: python -m tests.benchmarks.passcode"""

import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

from engine import Case, Verdict, find_problem
from engine.judge import Judge
from engine.knowledge.analysis import analyse
from engine.threads import use_one_thread
from engine.transcript import Transcript
from solvers.passcode.elimination import random_row
from tests.benchmarks.report import report
from tests.helpers import CLI

N = 2500


def largest_case():
    return Case.draw(find_problem("passcode"), N, seed=1)


def dense_rows():
    rng = np.random.default_rng(1)
    return (random_row(N, i, rng) for i in range(N))


def judge_seconds(as_text):
    case = largest_case()
    moves = [case.problem.query_line(row) if as_text else row for row in dense_rows()]
    began = time.process_time()
    judge = Judge(case, N)
    for move in moves:
        (judge.hear if as_text else judge.ask)(move)
    assert judge.count == N
    return time.process_time() - began


def knowledge_seconds_and_megabytes(waste_a_query):
    case = largest_case()
    transcript, oracle = Transcript(case.problem, N), case.problem.oracle(case.secret)
    for step, row in enumerate(dense_rows(), 1):
        query = (
            2 * transcript.query(1) % case.problem.reply_count(N) if waste_a_query and step == N // 2 else row
        )
        transcript.append(query, oracle(query))
    began = time.process_time()
    knowledge = analyse(transcript)
    assert knowledge.facts.rank[-1] == N - waste_a_query
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.process_time() - began, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


def solve_seconds():
    judge = Judge(largest_case(), N)
    with subprocess.Popen(
        [CLI, "solve", "passcode", "--seed", "1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    ) as solver:
        print(judge.opening, file=solver.stdin)
        for line in solver.stdout:
            if (reply := judge.hear(line)) is None:
                break
            print(reply, file=solver.stdin)
    assert judge.outcome and judge.outcome.verdict is Verdict.ACCEPTED, judge.outcome
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def alone(measure, *arguments):
    """In a new process, whose peak memory and children are the measurement's own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


def main():
    use_one_thread()
    print(f"Passcode at N = {N}; times are CPU")
    report("Judge a dense run, as arrays", alone(judge_seconds, False), "s", under=1)
    report("Judge a dense run, as text", alone(judge_seconds, True), "s", under=1)
    for waste, name in (False, "a dense run"), (True, "a dense run with a wasted query"):
        seconds, megabytes = alone(knowledge_seconds_and_megabytes, waste)
        report(f"Knowledge of {name}", seconds, "s", under=15)
        report("  peak memory of the process", megabytes, "MB")
    report("queryscope-cli solve passcode", alone(solve_seconds), "s", under=2)


if __name__ == "__main__":
    main()
