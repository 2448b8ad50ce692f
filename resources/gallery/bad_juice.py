"""One of N bottles of juice has gone bad. Find it in one evening, with as few friends as can do it.

The run opens with N. Write the number of friends M, which must be the least that always suffices, and then a line
`K a_1 … a_K` for each: the K bottles that this friend drinks from, in rising order. The reply is M digits with no
spaces, 1 for each friend who had the bad bottle. End with the bare number of the bottle.

The rules are those of AtCoder ABC337 E.
"""

from numpy.random import Generator

from engine import Ask, Conclusion, Fault, Line, Play, Problem, Secret, Table, shapes, solver

Batch = list[tuple[int, ...]]  # the bottles of each friend


class BadJuice(Problem):
    name, title = "bad-juice", "Bad juice"
    min_n, max_n = 2, 100
    secret_shape = shapes.Number()
    query_marker = answer_marker = ""

    def query_limit(self, n: int) -> int:
        return 1

    def is_answer(self, line: Line, asked: int) -> bool:
        return asked > 0

    def read_query(self, n: int, line: Line) -> Batch:
        if (friends := line.integer()) != (n - 1).bit_length():
            raise Fault(f"M is {friends}, and the least that always suffices is {(n - 1).bit_length()}")
        return [read_bottles(n, line) for _ in range(friends)]

    def write_query(self, query: Batch) -> str:
        return "\n".join([str(len(query)), *(" ".join(map(str, (len(each), *each))) for each in query)])

    def reply(self, secret: Secret, query: Batch) -> str:
        return "".join(str(int(secret[0] in bottles)) for bottles in query)

    def all_queries(self, n: int) -> list[Batch]:
        return []

    def named_items(self, n: int, query: Batch) -> set[int]:
        return set().union(*query)


def read_bottles(n: int, line: Line) -> tuple[int, ...]:
    line.next_line()
    bottles = line.distinct(line.integer(0, n), 1, n)
    if list(bottles) != sorted(bottles):
        raise Fault("a friend's bottles must be in rising order")
    return bottles


@solver(
    "bad-juice",
    "binary-digits",
    summary="Each friend stands for one binary digit of the bottle's number.",
    bound="one batch of ⌈log₂ N⌉ friends",
    proved=True,
)
def binary_digits(n: int, rng: Generator) -> Play[int]:
    """Number the bottles from 0, in binary. Friend i drinks from those whose digit i is 1.

    The reply then spells the bad bottle's number. Fewer friends would have fewer replies than there are bottles.
    """
    digits = range((n - 1).bit_length())
    batch = [tuple(bottle + 1 for bottle in range(n) if bottle >> digit & 1) for digit in digits]
    reply = yield Ask(
        batch, "Friend i drinks from the bottles whose number, counted from 0, has binary digit i."
    )
    bad = int(reply[::-1], 2) + 1
    rows = [(digit + 1, 2**digit, " ".join(map(str, batch[digit])), reply[digit]) for digit in digits]
    yield Table("Friends", rows, ("friend", "worth", "bottles", "ill"))
    yield Conclusion(f"The ill friends are worth {bad - 1} together, so it is bottle {bad}.")
    return bad
