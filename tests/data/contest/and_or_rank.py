# a + b = (a and b) + (a or b), and three sums give three values.
def total(i, j):
    print("and", i, j, flush=True)
    both = int(input())
    print("or", i, j, flush=True)
    return both + int(input())


n, k = map(int, input().split())
sums = [total(1, i) for i in range(2, n + 1)]
first = (sums[0] + sums[1] - total(2, 3)) // 2
print("finish", sorted([first] + [s - first for s in sums])[k - 1], flush=True)
