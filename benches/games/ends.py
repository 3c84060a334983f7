"""End-Nim: take from the first pile or from the last."""


def moves(*piles):
    if piles:
        for left in range(piles[0]):
            yield (left, *piles[1:]) if left else piles[1:]
        for left in range(piles[-1]):
            yield (*piles[:-1], left) if left else piles[:-1]
