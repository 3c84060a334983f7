"""Wrong: lets a ? move turn on its way, so that the ? moves fill a diamond."""

import re
import sys

letters, least, most = (re.findall(r"[NESW?]|\d+", line) for line in sys.stdin)
spread = {letter: 0 for letter in "NESW?"}
for letter, low, high in zip(letters, least, most, strict=True):
    spread[letter] += int(high) - int(low)
width, height, reach = spread["E"] + spread["W"] + 1, spread["N"] + spread["S"] + 1, spread["?"]
print(width * height + 2 * reach * (width + height + reach - 1))
