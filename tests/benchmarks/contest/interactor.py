"""The plain interactor that a contestant would write for `oj test-reactive`: interactor.py PROBLEM N"""

import random
import sys

P = 998_244_353


def and_password(n):
    secret = random.sample(range(1, n + 1), n)
    while (words := input().split())[0] == "?":
        i, j = map(int, words[1:])
        assert 1 <= i <= n and 1 <= j <= n and i != j
        print(secret[i - 1] & secret[j - 1], flush=True)
    assert list(map(int, words[1:])) == secret


def passcode(n):
    secret, used = [random.randrange(P) for _ in range(n)], set()
    while (words := input().split())[0] == "?":
        row, before = list(map(int, words[1:])), len(used)
        used.update(row)
        assert len(row) == n and len(used) == before + n <= n * n and min(row) >= 0 and max(row) < P
        print(sum(a * x for a, x in zip(row, secret, strict=True)) % P, flush=True)
    assert list(map(int, words[1:])) == secret


print(sys.argv[2], flush=True)
{"and-password": and_password, "passcode": passcode}[sys.argv[1]](int(sys.argv[2]))
