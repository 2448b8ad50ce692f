"""Dormitory Passcode: count 0, 1, 2, … through the queries, and lift one argument in each to expose a value."""

P = 998_244_353
n = int(input())
lift = n * n  # above every plain argument, so none is repeated


def ask(i):
    row = list(range(i * n, (i + 1) * n))
    if i >= 2:
        row[i] += lift
    print("?", " ".join(map(str, row)), flush=True)
    return int(input())


# With S the sum of x[j] and T the sum of j·x[j], reply i is T + i·N·S, and from i = 2 on, N²·x[i] more.
weighted = ask(0)
total = (ask(1) - weighted) * pow(n, -1, P) % P
x = [0, 0] + [(ask(i) - weighted - i * n * total) * pow(lift, -1, P) % P for i in range(2, n)]
x[1] = (weighted - sum(j * value for j, value in enumerate(x))) % P
x[0] = (total - sum(x)) % P
print("!", *x, flush=True)
