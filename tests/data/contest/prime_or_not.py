# A composite up to 100 has two prime factors below 50, or the square of one.
divisors = 0
for d in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 4, 9, 25, 49]:
    print(d, flush=True)
    divisors += input() == "yes"
print("composite" if divisors > 1 else "prime", flush=True)
