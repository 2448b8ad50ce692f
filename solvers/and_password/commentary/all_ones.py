"""The commentary of `all-ones`."""

from collections.abc import Iterator

from engine import Belief, Conclusion, Erase, Mark, Note, Progress, Value
from solvers.and_password.commentary.bits import binary, is_due, pattern


class Commentary:
    def __init__(self, n: int) -> None:
        self._n = n
        self._ones = [0] * (n + 1)  # seen at each position
        self._out: list[int] = []

    def met(self, a: int, b: int, held: int) -> Iterator[Note]:
        yield from self._contenders(a, b, None, {(a, b): held})
        yield Conclusion(f"A AND B is {held}. If A is all ones, B holds {held}; if B is, A does.")

    def challenged(self, a: int, b: int, c: int, held: int, reply: int) -> Iterator[Note]:
        if reply > held:
            loser, why = (
                a,
                f"More than {held}. Were A all ones, B would hold just {held}, and could not give {reply}",
            )
            then = f", and {c} becomes A"
        elif reply == held:
            loser, why = b, f"A tie at {held}. Were B all ones, A and C would both hold {held}"
            then = f", and {c} becomes B"
        else:
            loser, why = (
                c,
                f"Less than {held}. Were C all ones, it would show all of B, which is at least {held}",
            )
            then = ""
        yield from self._contenders(a, b, c, {(a, b): held, (b, c): reply})
        yield Conclusion(f"{why}. So position {loser} is out{then}.")
        self._out.append(loser)

    def compared(self, a: int, b: int, c: int, through_a: int, through_b: int | None) -> Iterator[Note]:
        yield from self._contenders(
            a, b, c, {(a, c): through_a} | ({} if through_b is None else {(b, c): through_b})
        )
        if through_b is None:
            yield Conclusion(f"A shows {through_a} of position {c}. B is next.")
        elif through_a == through_b:
            yield Conclusion(f"Both show {through_a}, which decides nothing, so another position is tried.")
        else:
            less, more = sorted([(through_a, a), (through_b, b)])
            yield Conclusion(
                f"Position {less[1]} shows only {less[0]} where position {more[1]} shows {more[0]}, so it hides a bit. "
                f"Position {more[1]} is all ones: it holds {self._n}."
            )

    def read(self, probe: int, position: int, values: list[int]) -> Iterator[Note]:
        n, value = self._n, values[position - 1]
        yield Erase()
        yield Mark("probe", [probe])
        yield Mark("read", [position])
        yield Value("the probe covers", binary(n, n))
        count = position + (probe > position)
        yield Progress("values read", count, n)
        yield Conclusion(f"{binary(n, n)} AND anything hides no bit, so position {position} holds {value}.")
        if is_due(count, n):
            yield Belief("The values read so far.", values=values)

    def _contenders(
        self, a: int, b: int, c: int | None, replies: dict[tuple[int, int], int]
    ) -> Iterator[Note]:
        n, letters = self._n, {a: "A", b: "B", c: "C"}
        for (i, j), reply in replies.items():
            self._ones[i] |= reply
            self._ones[j] |= reply
        yield Mark("A: contender", [a])
        yield Mark("B: contender", [b])
        yield Mark("C: third", [c] if c else [])
        if is_due(len(self._out), n) or len(self._out) == n - 2:
            yield Mark("out", self._out)
        yield Value("ones seen at A", pattern(n, self._ones[a]))
        yield Value("ones seen at B", pattern(n, self._ones[b]))
        shown = {f"{letters[i]} AND {letters[j]}": reply for (i, j), reply in replies.items()}
        for name in "A AND B", "A AND C", "B AND C":
            yield Value(name, f"{binary(n, shown[name])} = {shown[name]}") if name in shown else Erase(name)
