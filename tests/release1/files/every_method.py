"""A problem file that overrides every method of release 1's `Problem`, and notes in `used` which are called."""

from itertools import product

import numpy as np

from engine import Ask, Belief, Fault, Phase, Problem, solver
from engine.knowledge.model import Knowledge
from engine.problem import Subtask

used = set()


class NoRepeat:
    def __init__(self):
        self.last = None

    def check(self, query):
        if query == self.last:
            raise Fault("the same lamp twice running")

    def add(self, query):
        self.last = query


class Lamps(Problem):
    name = "lamps"
    title = "Lamps"
    min_n, max_n, unlimited_max_n = 2, 30, 60
    query_marker, answer_marker, refusal = "ask", "say", "no"
    default_solver, textbook_solver = "backwards", "forwards"
    awkward_sizes = (7,)
    subtasks = (Subtask("few", 40, lambda n: n <= 4), Subtask("any", 60, lambda n: True))
    original_seconds, original_megabytes = 1.0, 64
    shorthand_help = "`last` is lamp N"
    used = used

    def query_limit(self, n):
        return n + 1

    def random_secret(self, n, rng):
        return rng.integers(0, 2, n)

    def read_query(self, n, line):
        line.word("lamp")
        return {"lamp": line.integer(1, n)}

    def reply(self, secret, query):
        return "on" if secret[query["lamp"] - 1] else "off"

    def answer_for(self, secret):
        return ("lit", sum(secret))

    def is_correct(self, secret, answer):
        return answer in (("lit", sum(secret)), ("dark", len(secret) - sum(secret)))

    def read_answer(self, n, line):
        return line.word("lit", "dark"), line.integer(0, n)

    def patterns(self):
        return {**super().patterns(), "all-on": lambda n, rng: [1] * n}

    def check_secret(self, n, secret):
        super().check_secret(n, secret)
        if set(secret) - {0, 1}:
            raise Fault("a lamp is 0 or 1")

    def all_secrets(self, n):
        return product((0, 1), repeat=n) if n <= 8 else ()

    def all_queries(self, n):
        used.add("all_queries")
        return [{"lamp": lamp} for lamp in range(1, n + 1)]

    def secret_count(self, n):
        return 2**n

    def reply_count(self, n):
        return 2

    def rules(self):
        return "Count the lamps that are lit."

    def opening(self, n):
        return f"{n} {n + 1}\nlamps ready"

    def write_query(self, query):
        return f"lamp {query['lamp']}"

    def expand_shorthand(self, n, text):
        return text.replace("last", f"lamp {n}")

    def history_rule(self, n):
        return NoRepeat()

    def deduce(self, transcript, listing):
        used.add("deduce")
        seen, unseen = set(), [transcript.n]
        for query, _ in transcript:
            seen.add(query["lamp"])
            unseen.append(transcript.n - len(seen))
        bits = np.array(unseen, float)
        wasted = np.diff(bits, prepend=np.inf) == 0
        return Knowledge(bits, np.ones(len(bits), bool), 2 ** np.array(unseen), wasted, facts=seen)

    def find_rival(self, transcript, secret, knowledge):
        lamp = max(set(range(1, transcript.n + 1)) - knowledge.facts)
        return tuple(value ^ (place == lamp) for place, value in enumerate(secret, 1))

    def check_query(self, n, query):
        used.add("check_query")
        return super().check_query(n, {"lamp": query} if isinstance(query, int) else query)

    def skim_query(self, n, line):
        used.add("skim_query")
        return {"lamp": 1} if line.strip() == "ask lamp 1" else None

    def oracle(self, secret):
        plain = super().oracle(secret)

        def reply(query):
            used.add("oracle")
            return plain(query)

        return reply

    def replies(self, secrets, query):
        used.add("replies")
        return np.where(secrets[:, query["lamp"] - 1] == 1, "on", "off")

    def pack(self, query):
        used.add("pack")
        return bytes([query["lamp"]])

    def unpack(self, n, packed):
        used.add("unpack")
        return {"lamp": packed[0]}


@solver("lamps", "forwards", summary="Ask each lamp.", bound="N", proved=True)
def forwards(n, rng):
    lit = 0
    for lamp in range(1, n + 1):
        lit += (yield {"lamp": lamp}) == "on"
    return "lit", lit


@solver("lamps", "backwards", sizes=range(2, 61))
def backwards(n, rng):
    yield Phase("look")
    values = [-1] * n
    for lamp in range(n, 0, -1):
        values[lamp - 1] = int((yield Ask({"lamp": lamp}, "It is the next.")) == "on")
        yield Belief("the lamps seen", values=list(values))
    return "dark", values.count(0)


@solver("lamps", "bare-numbers")
def bare_numbers(n, rng):
    return "lit", [(yield 1), (yield 2)].count("on")
