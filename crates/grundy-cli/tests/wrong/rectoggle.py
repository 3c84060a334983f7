"""Wrong: the ordinary product in place of the nim product."""

import re
import sys

rows, cols, (most_rows,), (most_cols,) = (list(map(int, re.findall(r"\d+", line))) for line in sys.stdin)


def ruler(place, most):
    return min(place + 1 & -(place + 1), 1 << most.bit_length() - 1)


total = 0
for row, col in zip(rows, cols, strict=True):
    total ^= ruler(row, most_rows) * ruler(col, most_cols)
print(1 if total else 2)
