"""When N = 2^k − 1, the value N has every bit set, so ANDing with it reads any other value whole."""

import numpy as np

from engine import Ask, Draw, Phase, Play, is_watched, solver
from solvers.and_password.commentary.all_ones import Commentary


@solver(
    "and-password",
    "all-ones",
    summary="Find the position whose value has every bit set, then read every other value through it.",
    bound="about 2N queries; needs N = 2^k − 1",
    proved=True,
    sizes=[2**k - 1 for k in range(2, 15)],
)
def solve(n: int, rng: np.random.Generator) -> Play[list[int]]:
    order: list[int] = (rng.permutation(n) + 1).tolist()  # so that no secret is worse than another
    show = Commentary(n) if (yield from is_watched()) else None
    finalists = yield from knock_out(order, show)
    probe = yield from play_final(*finalists, order, show)
    return (yield from read_all(n, probe, show))


def knock_out(order: list[int], show: Commentary | None) -> Play[tuple[int, int]]:
    """Keeps two positions, one of which holds the all-ones value if it has been met."""
    yield Phase("knock out")
    a, b, *challengers = order
    held = yield Ask((a, b), f"Positions {a} and {b} are the first two contenders for the all-ones value.")
    if show:
        yield Draw(show.met, a, b, held)
    for c in challengers:
        reply = yield Ask(
            (b, c),
            f"Position {c} is new, and is C. Comparing B AND C with A AND B = {held} puts one of the three out.",
        )
        if show:
            yield Draw(show.challenged, a, b, c, held, reply)
        if reply > held:  # were a all ones, `held` would be b's whole value, which no reply can pass
            a, held = c, reply
        elif reply == held:  # were b all ones, a and c would hold the same value
            b = c
            held = yield Ask((a, b), f"The tie leaves positions {a} and {b}, which have not met yet.")
            if show:
                yield Draw(show.met, a, b, held)
        # Otherwise c is out: all ones would have shown b's whole value, which is at least `held`.
    return a, b


def play_final(a: int, b: int, order: list[int], show: Commentary | None) -> Play[int]:
    """The all-ones value hides nothing, so it gives the larger reply as soon as the two differ."""
    yield Phase("final")
    for c in order:
        if c not in (a, b):
            reason = f"Position {a} or {b} is all ones: whichever gives the larger reply with position {c}."
            through_a = yield Ask((a, c), reason)
            if show:
                yield Draw(show.compared, a, b, c, through_a, None)
            through_b = yield Ask(
                (b, c), f"Ask B with position {c} too, to compare with the reply {through_a} of A."
            )
            if show:
                yield Draw(show.compared, a, b, c, through_a, through_b)
            if through_a != through_b:
                break
    return a if through_a > through_b else b


def read_all(n: int, probe: int, show: Commentary | None) -> Play[list[int]]:
    yield Phase("read the values")
    values = [n if position == probe else -1 for position in range(1, n + 1)]
    for position in range(1, n + 1):
        if position != probe:
            reason = f"Position {probe} is all ones, so the reply is the value at position {position}."
            values[position - 1] = yield Ask((probe, position), reason)
            if show:
                yield Draw(show.read, probe, position, values)
    return values
