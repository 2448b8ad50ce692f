"""The commentary of `constructed`. Places count from 0 here, and from 1 in all that it says."""

from collections.abc import Iterator

from engine import Belief, Conclusion, Mark, Note, Progress, Value
from engine.problems.passcode import P

MOST_BELIEFS = 100  # each is a copy of N values


def found_t(n: int, weighted: int) -> Iterator[Note]:
    yield Progress("values found", 0, n)
    yield Value("T, weighted", weighted)
    yield Conclusion(f"T = {weighted}.")


def found_s(n: int, weighted: int, shifted: int, total: int) -> Iterator[Note]:
    yield Value("S, the sum", total)
    yield Conclusion(
        f"S = ({shifted} − {weighted}) / {n} = {total}{_mod(shifted - weighted == n * total)}. "
        "T and S now predict the reply to any row that just counts on."
    )


def found_value(i: int, total: int, weighted: int, reply: int, x: list[int]) -> Iterator[Note]:
    n = len(x)
    predicted, lift = (weighted + i * n * total) % P, n * n
    division = f"({reply} − {predicted}) / {lift} = {x[i]}"
    yield Progress("values found", i - 1, n)
    yield Mark("lifted", [i + 1])
    yield Value("argument", f"{i * n + i} + {lift} = {i * n + i + lift}")
    yield Value("predicted", f"T + {i * n}·S = {predicted}")
    yield Value("division", division)
    yield Conclusion(
        f"Without the lift, the reply would be {weighted} + {i * n}·{total} = {predicted}. The excess is "
        f"{lift}·x{i + 1}, so x{i + 1} = {division}{_mod(reply - weighted - i * n * total == lift * x[i])}."
    )
    if i % (n // MOST_BELIEFS + 1) == 0:
        yield Belief("One value from each lifted argument.", values=x)


def found_first_two(total: int, weighted: int, x: list[int]) -> Iterator[Note]:
    of_t, of_s = (weighted - x[1]) % P, (total - x[0]) % P
    yield Progress("values found", len(x), len(x))
    yield Conclusion(
        f"The values found make up {of_t} of T, which leaves x2 = {weighted} − {of_t} = {x[1]}. "
        f"Then S leaves x1 = {total} − {of_s} = {x[0]}{_mod(weighted >= of_t and total >= of_s)}."
    )
    yield Belief("What is left of the two sums gives the first two values.", values=x)


def _mod(holds_without: bool) -> str:
    return "" if holds_without else ", all mod p"
