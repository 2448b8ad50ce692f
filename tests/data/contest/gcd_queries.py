# Of any three places, two queries rule one out.
import sys


def ask(i, j):
    print("?", i, j, flush=True)
    return int(input())


for _ in range(int(input())):
    n = int(input())
    a, b = 1, 2
    for c in range(3, n + 1):
        x, y = ask(a, c), ask(b, c)
        if x > y:
            b = c
        elif x < y:
            a = c
    print("!", a, b, flush=True)
    if int(input()) != 1:
        sys.exit()
