# Keep a 0 on the left and a 1 on the right.
lo, hi = 1, int(input())
while hi - lo > 1:
    mid = (lo + hi) // 2
    print(f"? {mid}", flush=True)
    if input().strip() == "0":
        lo = mid
    else:
        hi = mid
print(f"! {lo}", flush=True)
