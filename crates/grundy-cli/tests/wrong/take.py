"""Wrong: for the game that takes 1, 3 or 4, the value of a heap of 5 is 3, not 1."""

import sys

words = map(int, sys.stdin.read().split())
for _ in range(next(words)):
    total = 0
    for _ in range(next(words)):
        total ^= (0, 1, 0, 1, 2, 1, 2)[next(words) % 7]
    print("First" if total else "Second")
