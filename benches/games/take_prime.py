"""Take a prime number of stones from a heap."""

MAX = 100000
sieve = [True] * (MAX + 1)
primes = []
for i in range(2, MAX + 1):
    if sieve[i]:
        primes.append(i)
        for j in range(i * i, MAX + 1, i):
            sieve[j] = False


def moves(n):
    for p in primes:
        if p > n:
            break
        yield n - p
