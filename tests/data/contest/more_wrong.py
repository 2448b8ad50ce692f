# The largest of each half, then the larger of those two.
import sys

read = sys.stdin.readline


def inversions(lo, hi):
    if lo == hi:
        return 0
    sys.stdout.write(f"? {lo} {hi}\n")
    sys.stdout.flush()
    return int(read())


def largest(lo, hi):
    if lo == hi:
        return lo
    mid = (lo + hi) // 2
    a, b = largest(lo, mid), largest(mid + 1, hi)
    return b if inversions(a, b - 1) == inversions(a, b) else a


for _ in range(int(read())):
    print("!", largest(1, int(read())), flush=True)
