"""The library, as it is compiled.

A function without an underscore is named by a declaration in `grundy_lang::library`, or by a `Routine` in
`prelude.rs`. A test there holds the three together.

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


def spread(items, count):
    assert len(items) == count
    return items


def unpack_starred(iterable, before, after):
    items = [*iterable]
    assert len(items) >= before + after
    return items[:before], items[before : len(items) - after], items[len(items) - after :]


def head_and_tail(iterable):
    items = tuple(iterable)
    return items[0], items[1:]


def zipped(iterables, strict):
    assert not strict
    if len(iterables) == 2:
        a, b = _indexable(iterables[0]), _indexable(iterables[1])
        for i in range(min(len(a), len(b))):
            yield a[i], b[i]
    elif iterables:
        lists = [_indexable(items) for items in iterables]
        for i in range(min(len(items) for items in lists)):
            yield tuple(items[i] for items in lists)


def chained(iterables):
    for items in iterables:
        yield from items


def neighbours(iterable):
    items = _indexable(iterable)
    for i in range(1, len(items)):
        yield items[i - 1], items[i]


def running_totals(numbers):
    total = 0
    for number in numbers:
        total += number
        yield total


def runs(iterable):
    items, start = list(iterable), 0
    for end in range(1, len(items) + 1):
        if end == len(items) or items[end] != items[start]:
            yield items[start], items[start:end]
            start = end


def cartesian_product(iterables, repeat):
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


def subsets(iterable, r):
    assert r >= 0
    items = _indexable(iterable)
    if r == 2:
        for i in range(len(items)):
            for j in range(i + 1, len(items)):
                yield items[i], items[j]
    else:
        yield from _combinations(list(items), r, 1)


def multisets(iterable, r):
    assert r >= 0
    yield from _combinations(list(iterable), r, 0)


def _combinations(items, r, gap):
    if r == 0:
        yield ()
    else:
        for i in range(len(items) - gap * (r - 1)):
            for rest in _combinations(items[i + gap :], r - 1, gap):
                yield (items[i], *rest)


def orderings(iterable):
    items = list(iterable)
    yield from arrangements(items, len(items))


def arrangements(iterable, r):
    assert r >= 0
    items = list(iterable)
    if r == 0:
        yield ()
    elif r <= len(items):
        for i in range(len(items)):
            for rest in arrangements(items[:i] + items[i + 1 :], r - 1):
                yield (items[i], *rest)


# Numbers


def gcd_of(numbers):
    return reduce(gcd, numbers, 0)


def lcm_of(numbers):
    return reduce(lambda a, b: abs(a // max(1, gcd(a, b)) * b), numbers, 1)


def product_of(numbers):
    return reduce(lambda a, b: a * (b + 0), numbers, 1)


def float_root(n):
    assert n < 2**52
    return isqrt(n)


# Sorting and searching


def sorted_list(iterable, reverse):
    items = list(iterable)
    if _is_flat(items):
        return _sort(items)[::-1] if reverse + 0 else _sort(items)
    return sorted_by([(item, item) for item in items], reverse)


def sorted_by(pairs, reverse):
    return [item for _, item in _ordered(list(pairs), reverse + 0)]


def _ordered(pairs, reverse):
    if len(pairs) < 2:
        return pairs
    pivot = pairs[len(pairs) // 2][0]
    less = _ordered([pair for pair in pairs if pair[0] < pivot], reverse)
    more = _ordered([pair for pair in pairs if pair[0] > pivot], reverse)
    same = [pair for pair in pairs if pair[0] == pivot]
    return more + same + less if reverse else less + same + more


def candidates(arguments):
    assert len(arguments) != 1 or _kind(arguments[0]) == "int"
    return arguments


def min_by(pairs, default):
    if default and not pairs:
        return default[-1]
    return reduce(lambda best, pair: pair if pair[0] < best[0] else best, pairs)[1]


def max_by(pairs, default):
    if default and not pairs:
        return default[-1]
    return reduce(lambda best, pair: pair if pair[0] > best[0] else best, pairs)[1]


def lower_bound(items, wanted):
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if items[middle] < wanted else (low, middle)
    return low


def count_of(items, wanted):
    if _kind(items) == "str":
        return sum(1 for _ in _matches(items, wanted))
    assert _is_sequence(items)
    return sum(item == wanted for item in items)


def index_of(items, wanted):
    if _kind(items) == "str":
        return next(_matches(items, wanted))
    assert _is_sequence(items)
    return next(i for i, item in enumerate(items) if item == wanted)


def copy_of(items):
    assert _kind(items) == "list" or _is_set(items)
    return items


# Changes of lists and sets


def _list(items):
    assert _kind(items) == "list"
    return items


def list_append(items, item):
    return _list(items) + [item]


def list_extend(items, more):
    return [*_list(items), *more]


def list_insert(items, index, item):
    return [*_list(items)[:index], item, *items[index:]]


def list_set_item(items, index, item):
    _list(items)[index]
    at = index + len(items) if index < 0 else index
    return [*items[:at], item, *items[at + 1 :]]


def list_delete_item(items, index):
    _list(items)[index]
    at = index + len(items) if index < 0 else index
    return items[:at] + items[at + 1 :]


def list_set_slice(items, start, stop, others):
    before = _list(items)[:start]
    return [*before, *others, *items[max(len(before), len(items[:stop])) :]]


def list_sort(items, reverse):
    return sorted_list(_list(items), reverse)


def list_sort_by(items, pairs, reverse):
    _list(items)
    return sorted_by(pairs, reverse)


def list_reverse(items):
    return _list(items)[::-1]


def remove_item(items, item):
    if _kind(items) == "set":
        assert item in items
        return set_discard(items, item)
    return list_delete_item(items, index_of(items, item))


def set_add(items, item):
    assert _kind(items) == "set"
    return set_union(items, (item,))


def set_discard(items, item):
    assert _kind(items) == "set"
    return set_difference(items, set_of((item,)))


# Sets and dicts


def empty_set():
    return _as("set", [])


def set_of(iterable):
    items = sorted_list(iterable, False)
    return _as("set", [item for i, item in enumerate(items) if i == 0 or item != items[i - 1]])


def empty_frozenset():
    return _as("frozenset", [])


def frozenset_of(iterable):
    return _as("frozenset", iterable if _is_set(iterable) else set_of(iterable))


def in_set(members, wanted):
    items = _as("list", members)
    at = lower_bound(items, wanted)
    return at < len(items) and items[at] == wanted


def set_union(a, b):
    return _same(a, set_of([*a, *b]))


def set_intersection(a, b):
    return _same(a, [item for item in a if item in b])


def set_difference(a, b):
    return _same(a, [item for item in a if item not in b])


def set_symmetric_difference(a, b):
    return set_union(set_difference(a, b), set_difference(b, a))


def _place(mapping, key):
    """Where a key is among those of a dict, or -1."""
    assert _kind(mapping) == "dict"
    keys, _, order = _as("tuple", mapping)
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if keys[order[middle]] < key else (low, middle)
    return order[low] if low < len(order) and keys[order[low]] == key else -1


def in_dict(mapping, key):
    return _place(mapping, key) >= 0


def dict_value(mapping, key):
    at = _place(mapping, key)
    assert at >= 0
    return _as("tuple", mapping)[1][at]


def dict_get(mapping, key, default):
    return dict_value(mapping, key) if key in mapping else default


def dict_keys(mapping):
    assert _kind(mapping) == "dict"
    return _as("view", _as("tuple", mapping)[0])


def dict_values(mapping):
    assert _kind(mapping) == "dict"
    return _as("view", _as("tuple", mapping)[1])


def dict_items(mapping):
    return _as("view", list(zip(dict_keys(mapping), dict_values(mapping))))  # noqa: B905


# Strings


def code_of(character):
    (code,) = _codes(character)
    return code


def character_of(code):
    assert 0 <= code < 0xD800
    return _as("str", (code,))


def _digits(number, base):
    size, count = abs(number), 1
    while size // base**count:
        count += 1
    return _as("str", [48 + size // base**place % base for place in reversed(range(count))])


def str_of(value):
    if _kind(value) == "str":
        return value
    assert value not in (0, 1)  # it may be False or True
    return "-" * (value < 0) + _digits(value, 10)


def binary_of(number):
    return "-" * (number < 0) + "0b" + _digits(number, 2)


def int_in_base(text, base):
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


def in_text(text, part):
    return not _codes(part) or any(True for _ in _matches(text, part))


def str_find(text, part):
    return next(_matches(text, part), -1)


def str_find_from(text, part, start):
    assert start >= 0
    at = str_find(text[start:], part)
    return at if at < 0 else start + at


def str_startswith(text, prefix):
    return _codes(text)[: len(prefix)] == _codes(prefix)


def str_startswith_from(text, prefix, start):
    assert 0 <= start <= len(text)
    return str_startswith(text[start:], prefix)


def str_endswith(text, suffix):
    return _codes(text)[max(0, len(text) - len(suffix)) :] == _codes(suffix)


def str_join(between, pieces):
    if not _codes(between):
        return _as("str", [code for piece in pieces for code in _codes(piece)])
    return _as("str", [code for piece in pieces for code in _codes(between + piece)])[len(between) :]


def str_split(text, separator, cuts):
    ends = [-len(separator), *_matches(text, separator)]
    ends = [*(ends if cuts < 0 else ends[: cuts + 1]), len(text)]
    return [text[ends[i - 1] + len(separator) : ends[i]] for i in range(1, len(ends))]


def str_replace(text, old, new, count):
    return str_join(new, str_split(text, old, count))


def str_lstrip(text, unwanted):
    _codes(unwanted)
    return text[next((i for i in range(len(_codes(text))) if text[i] not in unwanted), len(text)) :]


def str_rstrip(text, unwanted):
    return str_lstrip(text[::-1], unwanted)[::-1]


def str_strip(text, unwanted):
    return str_rstrip(str_lstrip(text, unwanted), unwanted)
