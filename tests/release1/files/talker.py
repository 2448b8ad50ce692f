"""Plays And Password at N = 3, and talks on stderr."""

import sys

input()
values = [0, 0, 0]
for i, j in (0, 1), (0, 2), (1, 2):
    print("?", i + 1, j + 1, flush=True)
    both = int(input())
    print("heard", both, file=sys.stderr, flush=True)
    values[i] |= both
    values[j] |= both
print("!", *values, flush=True)
