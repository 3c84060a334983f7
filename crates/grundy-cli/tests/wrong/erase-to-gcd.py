"""Wrong: takes away the subsets of each larger prime factor, and so takes those that share two twice."""

import re
import sys

*values, goal = map(int, re.findall(r"\d+", sys.stdin.read()))


def subsets(divisor):
    return 2 ** sum(value % divisor == 0 for value in values) - 1


primes = [p for p in range(2, max(values) + 1) if all(p % d for d in range(2, p))]
print((subsets(goal) - sum(subsets(goal * p) for p in primes)) % (10**9 + 7))
