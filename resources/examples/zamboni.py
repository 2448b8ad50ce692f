"""Dr Zamboni's Molecules: start at an end, and find each next molecule by binary search."""

n = int(input())


def ask(coloured):
    digits = ["0"] * n
    for molecule in coloured:
        digits[molecule - 1] = "1"
    print("?", "".join(digits), flush=True)
    return int(input())


molecules = range(1, n + 1)
chain = [next(molecule for molecule in molecules if ask([molecule]) == 1)]
unplaced = [molecule for molecule in molecules if molecule != chain[0]]
while unplaced:
    candidates = unplaced
    while len(candidates) > 1:
        half, others = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        # Colouring the tip as well adds a change for each of its links, unless one leads into the half.
        is_in_half = ask([*half, chain[-1]]) <= ask(half)
        candidates = half if is_in_half else others
    chain.append(candidates[0])
    unplaced.remove(chain[-1])
print("!", *chain, flush=True)
