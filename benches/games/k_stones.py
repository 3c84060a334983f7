"""Take a number of stones that is in the set A; who wins?"""

A = [3, 11, 26, 47, 58, 94, 131, 170, 203, 266, 319, 385, 442, 517, 608, 673, 759, 841, 926, 997]


def moves(k):
    for a in A:
        if k >= a:
            yield k - a
