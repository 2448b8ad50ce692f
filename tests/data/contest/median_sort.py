# Insertion by ternary search: the median of two placed items and a new one picks a third of the gaps.
import sys


def say(*numbers):
    print(*numbers, flush=True)
    reply = int(input())
    if reply == -1:
        sys.exit()
    return reply


t, n, q = map(int, input().split())
for _ in range(t):
    order = [1, 2]
    for x in range(3, n + 1):
        lo, hi = 0, len(order)  # the gaps in which x may go
        while lo < hi:
            gaps = hi - lo + 1
            a = min(lo + max(1, gaps // 3) - 1, len(order) - 2)
            b = max(a + 1, hi - max(1, gaps // 3))
            median = say(order[a], order[b], x)
            if median == order[a]:
                hi = a
            elif median == x:
                lo, hi = max(lo, a + 1), min(hi, b)
            else:
                lo = b + 1
        order.insert(lo, x)
    say(*order)
