"""The library, as it is compiled. `name_n` is the function or method `name` with n arguments.

Arguments that are None at the end are left out, and generators arrive as lists. A method that changes its
receiver returns the new value. A failed assertion or any other error hands the position to the evaluator,
which has the true library, so these need be right only where they return.

`_kind(x)` names the kind of a value. `_as(kind, items)` takes a sequence for one of another kind: a string
is the numbers of its characters, a set its items in order, and a dict its keys, its values, and the places
of its keys in order. `_is_flat(items)` tells whether they are integers, and `_sort(items)` sorts those.
"""

# ruff: noqa: F821


def _same(model, items):
    return _as(_kind(model), items)


def _is_set(value):
    return _kind(value) in ("set", "frozenset")


def _is_sequence(value):
    return _kind(value) in ("tuple", "list", "deque", "range")


def _codes(text):
    assert _kind(text) == "str"
    return _as("tuple", text)


def _indexable(items):
    return items if _is_sequence(items) or _kind(items) == "str" else list(items)


# Iterators


def spread_2(items, count):
    assert len(items) == count
    return items


def _starred(iterable, before, after):
    items = [*iterable]
    assert len(items) >= before + after
    return items[:before], items[before : len(items) - after], items[len(items) - after :]


def _head_and_tail(iterable):
    items = tuple(iterable)
    return items[0], items[1:]


def zip_2(iterables, strict):
    assert not strict
    if len(iterables) == 2:
        a, b = _indexable(iterables[0]), _indexable(iterables[1])
        for i in range(min(len(a), len(b))):
            yield a[i], b[i]
    elif iterables:
        lists = [_indexable(items) for items in iterables]
        for i in range(min(len(items) for items in lists)):
            yield tuple(items[i] for items in lists)


def chain_1(iterables):
    for items in iterables:
        yield from items


def pairwise_1(iterable):
    items = _indexable(iterable)
    for i in range(1, len(items)):
        yield items[i - 1], items[i]


def accumulate_1(numbers):
    total = 0
    for number in numbers:
        total += number
        yield total


def groupby_1(iterable):
    items, start = list(iterable), 0
    for end in range(1, len(items) + 1):
        if end == len(items) or items[end] != items[start]:
            yield items[start], items[start:end]
            start = end


def product_2(iterables, repeat):
    assert repeat >= 0
    if len(iterables) * repeat == 2:
        seconds = _indexable(iterables[-1])
        for first in _indexable(iterables[0]):
            for second in seconds:
                yield first, second
    else:
        yield from _product([list(items) for items in iterables] * repeat)


def _product(pools):
    if not pools:
        yield ()
    else:
        for before in _product(pools[:-1]):
            for last in pools[-1]:
                yield (*before, last)


def combinations_2(iterable, r):
    assert r >= 0
    items = _indexable(iterable)
    if r == 2:
        for i in range(len(items)):
            for j in range(i + 1, len(items)):
                yield items[i], items[j]
    else:
        yield from _combinations(list(items), r, 1)


def combinations_with_replacement_2(iterable, r):
    assert r >= 0
    yield from _combinations(list(iterable), r, 0)


def _combinations(items, r, gap):
    if r == 0:
        yield ()
    else:
        for i in range(len(items) - gap * (r - 1)):
            for rest in _combinations(items[i + gap :], r - 1, gap):
                yield (items[i], *rest)


def permutations_1(iterable):
    items = list(iterable)
    yield from permutations_2(items, len(items))


def permutations_2(iterable, r):
    assert r >= 0
    items = list(iterable)
    if r == 0:
        yield ()
    elif r <= len(items):
        for i in range(len(items)):
            for rest in permutations_2(items[:i] + items[i + 1 :], r - 1):
                yield (items[i], *rest)


# Numbers


def gcd_of_1(numbers):
    return reduce(gcd, numbers, 0)


def lcm_1(numbers):
    return reduce(lambda a, b: abs(a // max(1, gcd(a, b)) * b), numbers, 1)


def prod_1(numbers):
    return reduce(lambda a, b: a * (b + 0), numbers, 1)


def float_root_1(n):
    assert n < 2**52
    return isqrt(n)


# Sorting and searching


def sorted_2(iterable, reverse):
    items = list(iterable)
    if _is_flat(items):
        return _sort(items)[::-1] if reverse + 0 else _sort(items)
    return sorted_by_2([(item, item) for item in items], reverse)


def sorted_by_2(pairs, reverse):
    return [item for _, item in _ordered(list(pairs), reverse + 0)]


def _ordered(pairs, reverse):
    if len(pairs) < 2:
        return pairs
    pivot = pairs[len(pairs) // 2][0]
    less = _ordered([pair for pair in pairs if pair[0] < pivot], reverse)
    more = _ordered([pair for pair in pairs if pair[0] > pivot], reverse)
    same = [pair for pair in pairs if pair[0] == pivot]
    return more + same + less if reverse else less + same + more


def candidates_1(arguments):
    assert len(arguments) != 1 or _kind(arguments[0]) == "int"
    return arguments


def min_by_2(pairs, default):
    if default and not pairs:
        return default[-1]
    return reduce(lambda best, pair: pair if pair[0] < best[0] else best, pairs)[1]


def max_by_2(pairs, default):
    if default and not pairs:
        return default[-1]
    return reduce(lambda best, pair: pair if pair[0] > best[0] else best, pairs)[1]


def bisect_left_2(items, wanted):
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if items[middle] < wanted else (low, middle)
    return low


def count_2(items, wanted):
    if _kind(items) == "str":
        return sum(1 for _ in _matches(items, wanted))
    assert _is_sequence(items)
    return sum(item == wanted for item in items)


def index_2(items, wanted):
    if _kind(items) == "str":
        return next(_matches(items, wanted))
    assert _is_sequence(items)
    return next(i for i, item in enumerate(items) if item == wanted)


def copy_1(items):
    assert _kind(items) == "list" or _is_set(items)
    return items


# Changes of lists and sets


def _list(items):
    assert _kind(items) == "list"
    return items


def append_2(items, item):
    return _list(items) + [item]


def extend_2(items, more):
    return [*_list(items), *more]


def insert_3(items, index, item):
    return [*_list(items)[:index], item, *items[index:]]


def __setitem___3(items, index, item):
    _list(items)[index]
    at = index + len(items) if index < 0 else index
    return [*items[:at], item, *items[at + 1 :]]


def __delitem___2(items, index):
    _list(items)[index]
    at = index + len(items) if index < 0 else index
    return items[:at] + items[at + 1 :]


def __setslice___4(items, start, stop, others):
    before = _list(items)[:start]
    return [*before, *others, *items[max(len(before), len(items[:stop])) :]]


def sort_2(items, reverse):
    return sorted_2(_list(items), reverse)


def _sort_by_3(items, pairs, reverse):
    _list(items)
    return sorted_by_2(pairs, reverse)


def reverse_1(items):
    return _list(items)[::-1]


def remove_2(items, item):
    if _kind(items) == "set":
        assert item in items
        return discard_2(items, item)
    return __delitem___2(items, index_2(items, item))


def add_2(items, item):
    assert _kind(items) == "set"
    return _union(items, (item,))


def discard_2(items, item):
    assert _kind(items) == "set"
    return _difference(items, set_1((item,)))


# Sets and dicts


def set_0():
    return _as("set", [])


def set_1(iterable):
    items = sorted_2(iterable, False)
    return _as("set", [item for i, item in enumerate(items) if i == 0 or item != items[i - 1]])


def frozenset_0():
    return _as("frozenset", [])


def frozenset_1(iterable):
    return _as("frozenset", iterable if _is_set(iterable) else set_1(iterable))


def _in_set(members, wanted):
    items = _as("list", members)
    at = bisect_left_2(items, wanted)
    return at < len(items) and items[at] == wanted


def _union(a, b):
    return _same(a, set_1([*a, *b]))


def _intersection(a, b):
    return _same(a, [item for item in a if item in b])


def _difference(a, b):
    return _same(a, [item for item in a if item not in b])


def _symmetric_difference(a, b):
    return _union(_difference(a, b), _difference(b, a))


def _place(mapping, key):
    """Where a key is among those of a dict, or -1."""
    assert _kind(mapping) == "dict"
    keys, _, order = _as("tuple", mapping)
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if keys[order[middle]] < key else (low, middle)
    return order[low] if low < len(order) and keys[order[low]] == key else -1


def _in_dict(mapping, key):
    return _place(mapping, key) >= 0


def _value(mapping, key):
    at = _place(mapping, key)
    assert at >= 0
    return _as("tuple", mapping)[1][at]


def get_3(mapping, key, default):
    return _value(mapping, key) if key in mapping else default


def keys_1(mapping):
    assert _kind(mapping) == "dict"
    return _as("view", _as("tuple", mapping)[0])


def values_1(mapping):
    assert _kind(mapping) == "dict"
    return _as("view", _as("tuple", mapping)[1])


def items_1(mapping):
    return _as("view", list(zip(keys_1(mapping), values_1(mapping))))  # noqa: B905


# Strings


def ord_1(character):
    (code,) = _codes(character)
    return code


def chr_1(code):
    assert 0 <= code < 0xD800
    return _as("str", (code,))


def _digits(number, base):
    size, count = abs(number), 1
    while size // base**count:
        count += 1
    return _as("str", [48 + size // base**place % base for place in reversed(range(count))])


def str_1(value):
    if _kind(value) == "str":
        return value
    assert value not in (0, 1)  # it may be False or True
    return "-" * (value < 0) + _digits(value, 10)


def bin_1(number):
    return "-" * (number < 0) + "0b" + _digits(number, 2)


def int_in_base_2(text, base):
    assert text and 2 <= base <= 10 and all(0 <= code - 48 < base for code in _codes(text))
    return reduce(lambda number, code: number * base + code - 48, _codes(text), 0)


def _matches(text, part):
    """Where a part is in a text, without overlaps."""
    assert _codes(part)
    at = 0
    while at + len(part) <= len(_codes(text)):
        found = text[at : at + len(part)] == part
        if found:
            yield at
        at += len(part) if found else 1


def _in_text(text, part):
    return not _codes(part) or any(True for _ in _matches(text, part))


def find_2(text, part):
    return next(_matches(text, part), -1)


def find_3(text, part, start):
    assert start >= 0
    at = find_2(text[start:], part)
    return at if at < 0 else start + at


def startswith_2(text, prefix):
    return _codes(text)[: len(prefix)] == _codes(prefix)


def startswith_3(text, prefix, start):
    assert 0 <= start <= len(text)
    return startswith_2(text[start:], prefix)


def endswith_2(text, suffix):
    return _codes(text)[max(0, len(text) - len(suffix)) :] == _codes(suffix)


def join_2(between, pieces):
    if not _codes(between):
        return _as("str", [code for piece in pieces for code in _codes(piece)])
    return _as("str", [code for piece in pieces for code in _codes(between + piece)])[len(between) :]


def split_3(text, separator, cuts):
    ends = [-len(separator), *_matches(text, separator)]
    ends = [*(ends if cuts < 0 else ends[: cuts + 1]), len(text)]
    return [text[ends[i - 1] + len(separator) : ends[i]] for i in range(1, len(ends))]


def replace_4(text, old, new, count):
    return join_2(new, split_3(text, old, count))


def lstrip_2(text, unwanted):
    _codes(unwanted)
    return text[next((i for i in range(len(_codes(text))) if text[i] not in unwanted), len(text)) :]


def rstrip_2(text, unwanted):
    return lstrip_2(text[::-1], unwanted)[::-1]


def strip_2(text, unwanted):
    return rstrip_2(lstrip_2(text, unwanted), unwanted)
