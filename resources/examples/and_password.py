"""And Password in about 2 N queries: read every value through two probes that have all bits between them."""

import random
import sys
from itertools import combinations

n = int(input())
ones = [0] * (n + 1)  # a one in a reply is a one at both positions
positions = range(1, n + 1)


def ask(i, j):
    if i != j:
        print("?", i, j, flush=True)
        reply = int(input())
        if reply == -1:
            sys.exit()
        ones[i] |= reply
        ones[j] |= reply


def find_probes(wanted):
    group = []
    for newcomer in random.Random(1).sample(positions, n):
        for member in group:
            ask(newcomer, member)
        group.append(newcomer)
        for a, b in combinations(group, 2):
            if (ones[a] | ones[b]) & wanted == wanted:
                return a, b
    raise AssertionError("each wanted bit is in two values")


# A probe with a rare top bit would take too long to find, so that bit is left for the end.
top = 1 << n.bit_length() - 1
top_is_rare = 3 * (n - top) < n
for probe in find_probes(top - 1 if top_is_rare else 2 * top - 1):
    for i in positions:
        ask(probe, i)

if top_is_rare:  # v and v + top may still look alike, and the value `top` itself tells them apart
    lone = next(i for i in positions if ones[i] % top == 0)
    ones[lone] = top
    first_with = {}
    for i in positions:
        twin = first_with.setdefault(ones[i] % top, i)
        if twin != i:
            ask(lone, twin)
            if ones[twin] < top:
                ones[i] |= top

print("!", *ones[1:], flush=True)
