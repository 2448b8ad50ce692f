"""The commentary of `all-pairs`."""

from collections.abc import Iterator

from engine import Conclusion, Mark, Note, Progress, Value
from solvers.and_password.commentary.bits import binary, is_due, ones_so_far


def met(ones: list[int], i: int, j: int, reply: int) -> Iterator[Note]:
    n = len(ones) - 1
    yield Progress("pairs asked", (i - 1) * (2 * n - i) // 2 + j - i, n * (n - 1) // 2)
    yield Mark("done", range(1, i))
    yield Mark("first", [i])
    yield Mark("second", [j])
    yield Value("ones seen at first", binary(n, ones[i]))
    yield Value("ones seen at second", binary(n, ones[j]))
    text = f"The reply is {binary(n, reply)}, so they share no bit."
    if reply:
        text = (
            f"Both have the ones of {binary(n, reply)}. ORed in, that makes {binary(n, ones[i])} "
            f"at position {i} and {binary(n, ones[j])} at position {j}."
        )
    yield Conclusion(text)
    if j == n:
        for position in [i] if i < n - 1 else [i, n]:
            why = (
                "as some other value shares each of its ones"
                if ones[position]
                else "which alone shares no bit"
            )
            yield Conclusion(
                f"Position {position} has met all the others, so it holds {ones[position] or n}, {why}."
            )
    if n <= 32 or (j == n and is_due(i + 1, n)):
        yield ones_so_far(ones[1:])
