"""Functions that any law may call. A program takes only those that it needs."""


def lowest_bit(x: int) -> int:
    return x & -x


def trailing_zeros(x: int) -> int:
    return ((x & -x) >> 1).bit_length()


def odious(x: int) -> int:
    return 2 * x + 1 - x.bit_count() % 2


def gcd(x: int, y: int) -> int:
    while y != 0:
        x %= y
        x, y = y, x
    return x


def nim_product(x: int, y: int) -> int:
    if x < 2 or y < 2:
        return x * y
    half = 1
    while max(x, y) >> half >> half != 0:
        half *= 2
    mask = (1 << half) - 1
    low = nim_product(x & mask, y & mask)
    mixed = nim_product((x >> half) ^ (x & mask), (y >> half) ^ (y & mask))
    high = nim_product(x >> half, y >> half)
    return ((mixed ^ low) << half) ^ low ^ nim_product(high, 1 << (half - 1))
