# Binary search for the empty row, then for the empty column.
n = int(input())


def search(rectangle):
    lo, hi = 1, n
    while lo < hi:
        mid = (lo + hi) // 2
        print("?", *rectangle(lo, mid), flush=True)
        if int(input()) == mid - lo + 1:
            lo = mid + 1
        else:
            hi = mid
    return lo


x = search(lambda a, b: (a, b, 1, n))
y = search(lambda c, d: (1, n, c, d))
print("!", x, y, flush=True)
