"""And Password by asking every pair. It has a bug, for practice: see docs/programs.md."""

import sys

n = int(input())
values = [0] * (n + 1)
for i in range(1, n + 1):
    for j in range(i + 1, n + 1):
        print("?", i, j, flush=True)
        reply = int(input())
        if reply == -1:
            sys.exit()
        values[i] |= reply
        values[j] |= reply
        print(f"P{i} has at least the bits of {values[i]}, and P{j} those of {values[j]}", file=sys.stderr)
print("!", *values[1:], flush=True)
