# A short train is measured directly. On a long one, write a pattern and walk until it comes round.
PATTERN = [int(bit) for bit in "11101001000110111100010100110000101111011001010010"]
light = int(input())


def do(action):
    global light
    print("?", action, flush=True)
    light = int(input())
    return light


def switch_to(wanted):
    if light != wanted:
        do("flip")


def carriages():
    for _ in PATTERN:
        switch_to(0)
        do("right")
    switch_to(1)
    for walked in range(1, len(PATTERN) + 1):
        if do("left"):
            return walked
    for bit in PATTERN:
        do("right")
        switch_to(bit)
    seen, walked = [*PATTERN[1:], do("right")], 1
    while seen != PATTERN:
        seen, walked = [*seen[1:], do("right")], walked + 1
    return walked


print("!", carriages(), flush=True)
