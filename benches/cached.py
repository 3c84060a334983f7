"""The usual brute force: `cached.py RULES POSITION` prints a Grundy value, for a game with no sums."""

import ast
import runpy
import sys
import threading
from functools import cache
from typing import Any

moves = runpy.run_path(sys.argv[1])["moves"]


@cache
def value(position: Any) -> int:
    options = moves(*position) if type(position) is tuple else moves(position)
    seen = {value(option) for option in options}
    least = 0
    while least in seen:
        least += 1
    return least


sys.setrecursionlimit(10**6)
threading.stack_size(1 << 29)
threading.Thread(target=lambda: print(value(ast.literal_eval(sys.argv[2])))).start()
