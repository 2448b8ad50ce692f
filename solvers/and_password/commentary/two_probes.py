"""The commentary of `two-probes`. Each function is given the sheet, the two positions asked and their reply."""

from collections.abc import Iterator
from itertools import combinations

from engine import Conclusion, Erase, Mark, Note, Progress, Value
from solvers.and_password.commentary.bits import binary, is_due, ones_so_far, pattern
from solvers.and_password.sheet import Sheet


def searched(group: list[int], sheet: Sheet, i: int, j: int, reply: int) -> Iterator[Note]:
    n, ones, wanted = sheet.n, sheet.ones, sheet.wanted
    best = max(
        combinations(sorted(group, key=lambda each: -ones[each].bit_count()), 2),
        key=lambda pair: ((ones[pair[0]] | ones[pair[1]]) & wanted).bit_count(),
    )
    a, b = sorted(best)
    missing = wanted & ~(ones[a] | ones[b])
    yield Mark("group", group)
    yield Mark("best two", [a, b])
    yield Value("ones seen at the two", f"{binary(n, ones[a])} and {binary(n, ones[b])}")
    yield Value("together they cover", binary(n, ones[a] | ones[b]))
    yield Value("bits wanted", binary(n, wanted))
    yield ones_so_far(ones.values())
    shown = (
        f"Positions {i} and {j} both have the ones of {binary(n, reply)}." if reply else "They share no bit."
    )
    if missing:
        yield Conclusion(f"{shown} The best two, {a} and {b}, have not shown {binary(n, missing)} yet.")
    else:
        rest = "" if j == group[-2] else f", once {i} has met the whole group"
        yield Conclusion(
            f"{shown} Positions {a} and {b} have every wanted bit between them, so the search ends{rest}."
        )


def read(probes: tuple[int, int], sheet: Sheet, probe: int, position: int, reply: int) -> Iterator[Note]:
    n, value = sheet.n, sheet.ones[position]
    yield Erase("group", "best two", "ones seen at the two", "together they cover", "bits wanted")
    replies = [sheet.reply(each, position) for each in probes if each != position]
    for number, each in enumerate(probes, 1):
        yield Mark(f"probe {number}", [each])
        yield Value(f"probe {number} covers", binary(n, sheet.ones[each]))
    for number, through in enumerate((sheet.reply(each, position) for each in probes), 1):
        yield Value(f"read through {number}", "–" if through is None else binary(n, through))
    yield Mark("read", [position])
    yield Value("OR of the replies", binary(n, value))
    yield Progress("positions read", position - (None in replies), n)
    if is_due(position, n):
        yield ones_so_far(sheet.ones.values())
    if None in replies and not sheet.ones[probe]:
        yield Conclusion("This probe has shown no ones, so it adds nothing: the other has every wanted bit.")
        return
    if None in replies:
        shown = pattern(n, reply, sheet.ones[probe] & ~reply)
        yield Conclusion(
            f"So position {position} is {shown}. The other probe covers the bits that this one lacks."
        )
        return
    top = sheet.top_bit
    unsure = not (sheet.wanted | value) & top and value + top <= n
    holds = f"{value} or {value + top}, as no probe is known to have the top bit" if unsure else str(value)
    holds = holds if value else f"{top}, the one value with none of the wanted bits"
    yield Conclusion(f"Its replies OR to {binary(n, value)}, so position {position} holds {holds}.")


def told_apart(twin: int, sheet: Sheet, lone: int, position: int, reply: int) -> Iterator[Note]:
    low, top = sheet.ones[position] & sheet.wanted, sheet.top_bit
    yield Erase()
    yield Mark("top bit only", [lone])
    yield Mark("look alike", [position, twin], [(position, twin)])
    high, other = (position, twin) if reply else (twin, position)
    yield Conclusion(
        f"The reply is {reply}, so position {high} holds {low + top} and position {other} holds {low}."
    )
