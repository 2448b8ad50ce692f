# Binary insertion of each place among those before it.
n = int(input())
order = []
for i in range(1, n + 1):
    lo, hi = 0, len(order)
    while lo < hi:
        mid = (lo + hi) // 2
        print("?", i, order[mid], flush=True)
        if input().strip() == "<":
            hi = mid
        else:
            lo = mid + 1
    order.insert(lo, i)
p = [0] * n
for value, i in enumerate(order, 1):
    p[i - 1] = value
print("!", *p, flush=True)
