"""The library, as it is compiled.

A function without an underscore is named by a declaration in `grundy_lang::library`, or by a `Routine` in
`prelude.rs`. A test there holds the three together.

Arguments that are None at the end are left out, and generators arrive as lists. A method that changes its
receiver returns the new value. A failed assertion or any other error hands the position to the evaluator,
which has the true library, so these need be right only where they return.

`_kind(x)` names the kind of a value. `_as(kind, items)` takes a sequence for one of another kind: a string
is the numbers of its characters, a set its items in order, and a dict its keys, its values, the places
of its keys in order, and its marks: one zero for a Counter, two for a `defaultdict(int)`, and else none.
`_is_flat(items)` tells whether the items are integers, and `_sort(items)` sorts those.

A number among the arguments is an integer, unless its parameter is declared as an item. Items may be floats.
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


def repeated(item, times):
    assert _kind(item) in ("int", "str", "tuple")
    for _ in range(times):
        yield item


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


def factorial_of(n):
    assert n >= 0
    return product_of(range(2, n + 1))


def binomial(n, k):
    assert n >= 0 and k >= 0
    return reduce(lambda ways, taken: ways * (n - taken) // (taken + 1), range(min(k, n - k)), int(k <= n))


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


def upper_bound(items, wanted):
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if wanted < items[middle] else (middle + 1, high)
    return low


def leading(count, items):
    return items[: max(count, 0)]


def count_of(items, wanted):
    if _kind(items) == "str":
        return sum(1 for _ in _matches(items, wanted))
    assert _is_sequence(items) or _kind(items) in ("bytes", "bytearray") and _is_byte(wanted)
    return sum(item == wanted for item in items)


def index_of(items, wanted):
    if _kind(items) == "str":
        return next(_matches(items, wanted))
    assert _is_sequence(items)
    return next(i for i, item in enumerate(items) if item == wanted)


def copy_of(items):
    assert _kind(items) in ("list", "deque", "bytearray", "dict") or _is_set(items)
    return items


# Changes of lists, deques and bytes


def _list(items):
    assert _kind(items) == "list"
    return items


def _queue(items):
    """The items of a list or a deque, as a list."""
    assert _kind(items) in ("list", "deque")
    return _as("list", items)


def _is_byte(item):
    return _kind(item) == "int" and 0 <= item < 256


def _holding(items, others):
    """The items of a list, a deque or a bytearray that can hold these others, as a list."""
    assert _kind(items) != "bytearray" or all(_is_byte(item) for item in others)
    return _as("list", items) if _kind(items) == "bytearray" else _queue(items)


def empty_deque():
    return _as("deque", [])


def deque_of(iterable):
    return _as("deque", list(iterable))


def bytearray_of(source):
    assert source >= 0 if _kind(source) == "int" else _kind(source) != "str"
    items = [0] * source if _kind(source) == "int" else list(source)
    assert all(_is_byte(item) for item in items)
    return _as("bytearray", items)


def list_append(items, item):
    return _same(items, _holding(items, (item,)) + [item])


def deque_appendleft(items, item):
    return _same(items, [item] + _queue(items))


def list_extend(items, more):
    return _same(items, [*_queue(items), *more])


def list_insert(items, index, item):
    return [*_list(items)[:index], item, *items[index:]]


def list_insort(items, item):
    return list_insert(items, upper_bound(items, item), item)


def _replaced(items, index, item):
    items[index]
    at = index + len(items) if index < 0 else index
    return [*items[:at], item, *items[at + 1 :]]


def _deleted(items, index):
    items[index]
    at = index + len(items) if index < 0 else index
    return items[:at] + items[at + 1 :]


def set_item(items, index, item):
    return (
        _with_entry(items, index, item)
        if _kind(items) == "dict"
        else _same(items, _replaced(_holding(items, (item,)), index, item))
    )


def delete_item(items, index):
    return (
        _without_key(items, index) if _kind(items) == "dict" else _same(items, _deleted(_queue(items), index))
    )


def _pop_index(items, arguments):
    assert len(arguments) < 2
    all_items = _queue(items)
    return (
        (all_items[arguments[0]], _same(items, _deleted(all_items, arguments[0])))
        if arguments
        else (all_items[-1], _same(items, all_items[:-1]))
    )


def _pop_greatest(members, arguments):
    assert not arguments
    items = _as("list", members)
    return items[-1], _as("set", items[:-1])


def _pop_key(mapping, arguments):
    assert len(arguments) < 3
    if arguments[0] not in mapping:
        return arguments[1], mapping
    return mapping[arguments[0]], _without_key(mapping, arguments[0])


def pop_from(items, arguments):
    """The item that is taken, and what is left."""
    return (
        _pop_greatest(items, arguments)
        if _kind(items) == "set"
        else _pop_key(items, arguments)
        if _kind(items) == "dict"
        else _pop_index(items, arguments)
    )


def pop_left(items):
    return _queue(items)[0], _same(items, _queue(items)[1:])


def cleared(items):
    assert _kind(items) in ("list", "deque", "set", "dict")
    return _empty_like(items) if _kind(items) == "dict" else _same(items, [])


def list_set_strided(items, start, stop, step, others):
    assert step > 0
    new = list(others)
    old = _holding(items, new)
    places = range(len(old[:start]), len(old[:stop]), step)
    assert len(places) == len(new)
    first = len(old[:start])
    return _same(items, [new[(i - first) // step] if i in places else old[i] for i in range(len(old))])


def list_set_slice(items, start, stop, others):
    before = _list(items)[:start]
    return [*before, *others, *items[max(len(before), len(items[:stop])) :]]


def list_sort(items, reverse):
    return sorted_list(_list(items), reverse)


def list_sort_by(items, pairs, reverse):
    _list(items)
    return sorted_by(pairs, reverse)


def list_reverse(items):
    return _same(items, _queue(items)[::-1])


def remove_item(items, item):
    if _kind(items) == "set":
        assert item in items
        return set_discard(items, item)
    return _same(items, _deleted(_queue(items), index_of(items, item)))


# Heaps


def _raised(heap, place, top, item):
    """The heap with the item at this place, or else as far towards the place `top` as it belongs."""
    items, at = heap, place
    while at > top and item < items[(at - 1) // 2]:
        items, at = _replaced(items, at, items[(at - 1) // 2]), (at - 1) // 2
    return _replaced(items, at, item)


def _sunk(heap, top, item):
    items, at = heap, top
    while 2 * at + 1 < len(items):
        child = 2 * at + 1
        child += child + 1 < len(items) and not items[child] < items[child + 1]
        items, at = _replaced(items, at, items[child]), child
    return _raised(items, at, top, item)


def heap_push(heap, item):
    return _raised(_list(heap) + [item], len(heap), 0, item)


def heap_pop(heap):
    rest = _list(heap)[:-1]
    return heap[0], _sunk(rest, 0, heap[-1]) if rest else rest


def heap_of(items):
    return reduce(
        lambda heap, top: _sunk(heap, top, heap[top]), reversed(range(len(items) // 2)), _list(items)
    )


# Sets


def set_add(members, item):
    assert _kind(members) == "set"
    items = _as("list", members)
    at = lower_bound(items, item)
    is_there = at < len(items) and items[at] == item
    return members if is_there else _as("set", [*items[:at], item, *items[at:]])


def set_discard(members, item):
    assert _kind(members) == "set"
    _as("set", [item])
    items = _as("list", members)
    at = lower_bound(items, item)
    is_there = at < len(items) and items[at] == item
    return _as("set", items[:at] + items[at + 1 :]) if is_there else members


def empty_set():
    return _as("set", [])


def _without_repeats(items):
    return _as("set", [item for i, item in enumerate(items) if i == 0 or item != items[i - 1]])


def _set_of_sequences(items):
    if all(items[i - 1] < items[i] for i in range(1, len(items))):
        return _as("set", items)
    if len(items) <= 32:
        return reduce(set_add, items, empty_set())
    return _without_repeats(sorted_list(items, False))


def _set_of_list(items):
    return _without_repeats(_sort(items)) if _is_flat(items) else _set_of_sequences(items)


def set_of(iterable):
    return _as("set", iterable) if _is_set(iterable) else _set_of_list(list(iterable))


def empty_frozenset():
    return _as("frozenset", [])


def frozenset_of(iterable):
    return _as("frozenset", set_of(iterable))


def in_set(members, wanted):
    items = _as("list", members)
    at = lower_bound(items, wanted)
    return at < len(items) and items[at] == wanted


def _merged(a, b):
    at = 0
    for item in b:
        while at < len(a) and a[at] < item:
            yield a[at]
            at += 1
        if at == len(a) or a[at] != item:
            yield item
    yield from a[at:]


def set_union(a, b):
    return _same(a, list(_merged(_as("list", a), b)))


def set_intersection(a, b):
    return _same(a, [item for item in a if item in b])


def set_difference(a, b):
    return _same(a, [item for item in a if item not in b])


def set_symmetric_difference(a, b):
    return set_union(set_difference(a, b), set_difference(b, a))


def _set(members):
    assert _is_set(members)
    return members


def union_of(members, others):
    return reduce(lambda a, b: set_union(a, set_of(b)), others, _set(members))


def intersection_of(members, others):
    return reduce(lambda a, b: set_intersection(a, set_of(b)), others, _set(members))


def difference_of(members, others):
    return reduce(lambda a, b: set_difference(a, set_of(b)), others, _set(members))


def symmetric_difference_of(members, others):
    (other,) = others
    return set_symmetric_difference(_set(members), set_of(other))


def is_subset(members, other):
    others = set_of(other)
    return all(item in others for item in _set(members))


def is_superset(members, other):
    _set(members)
    return all(item in members for item in other)


def is_disjoint(members, other):
    _set(members)
    return not any(item in members for item in other)


def updated(container, other):
    return (
        _updated_dict(container, other)
        if _kind(container) == "dict"
        else set_union(_plain_set(container), set_of(other))
    )


def _plain_set(members):
    assert _kind(members) == "set"
    return members


# Dicts


def _columns(mapping):
    assert _kind(mapping) == "dict"
    return _as("tuple", mapping)


def _is_counter(mapping):
    return len(_columns(mapping)[3]) == 1


def _empty_like(mapping):
    return _as("dict", ([], [], [], _columns(mapping)[3]))


def empty_dict():
    return _as("dict", ([], [], [], ()))


def empty_counter():
    return _as("dict", ([], [], [], (0,)))


def empty_defaultdict():
    return _as("dict", ([], [], [], (0, 0)))


def dict_of(source):
    return _updated_dict(empty_dict(), source)


def counter_of(source):
    return _updated_dict(empty_counter(), source)


def _updated_dict(mapping, source):
    result = mapping
    for item in source:
        key, value = (
            (item, source[item]) if _kind(source) == "dict" else (item, 1) if _is_counter(mapping) else item
        )
        result = _with_entry(result, key, dict_get(result, key, 0) + value if _is_counter(mapping) else value)
    return result


def _search(mapping, key):
    """How many keys are less than this one, and its place among the keys, or -1."""
    keys, _, order, _marks = _columns(mapping)
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if keys[order[middle]] < key else (low, middle)
    return low, order[low] if low < len(order) and keys[order[low]] == key else -1


def _with_entry(mapping, key, value):
    _as("set", [key])
    keys, values, order, marks = _columns(mapping)
    rank, at = _search(mapping, key)
    if at >= 0:
        return _as("dict", (keys, _replaced(values, at, value), order, marks))
    return _as("dict", (keys + [key], values + [value], list_insert(order, rank, len(keys)), marks))


def _without_key(mapping, key):
    keys, values, order, marks = _columns(mapping)
    _, at = _search(mapping, key)
    assert at >= 0
    places = [place - (place > at) for place in order if place != at]
    return _as("dict", (_deleted(keys, at), _deleted(values, at), places, marks))


def in_dict(mapping, key):
    return _search(mapping, key)[1] >= 0


def _value(mapping, key, has_zeros):
    _, at = _search(mapping, key)
    assert has_zeros or at >= 0
    return 0 if has_zeros and at < 0 else _columns(mapping)[1][at]


def dict_value(mapping, key):
    """A defaultdict would gain the key, so only a Counter may lack it."""
    return _value(mapping, key, _is_counter(mapping))


def value_to_update(mapping, key):
    return _value(mapping, key, len(_columns(mapping)[3]) > 0)


def dict_get(mapping, key, default):
    _as("set", [key])
    _, at = _search(mapping, key)
    return _columns(mapping)[1][at] if at >= 0 else default


def dict_get_or_none(mapping, key):
    return dict_get(mapping, key, None)


def by_count(counter):
    assert _is_counter(counter)
    return sorted_by([(count, (key, count)) for key, count in dict_items(counter)], True)


def most_common(counter, count):
    return leading(count, by_count(counter))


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


def _digits_from_last(number, base):
    rest = abs(number)
    while True:
        digit = rest % base
        yield digit + (48 if digit < 10 else 87)
        rest //= base
        if not rest:
            return


def _digits(number, base):
    return _as("str", list(_digits_from_last(number, base))[::-1])


def str_of(value):
    if _kind(value) == "str":
        return value
    assert value not in (0, 1)  # it may be False or True
    return "-" * (value < 0) + _digits(value, 10)


def binary_of(number):
    return "-" * (number < 0) + "0b" + _digits(number, 2)


def formatted(number, spec):
    """Only an integer, with perhaps a width and zeros, and perhaps the letter of a base."""
    assert _kind(number) == "int" and _codes(spec)
    has_letter = spec[-1] in "bodx"
    base = 2 if spec[-1] == "b" else 8 if spec[-1] == "o" else 16 if spec[-1] == "x" else 10
    width = spec[: len(spec) - has_letter]
    text = "-" * (number < 0) + _digits(number, base)
    if not width:
        return text
    size = int_in_base(width, 10)
    return str_zfill(text, size) if width[0] == "0" else str_rjust(text, size, " ")


def str_zfill(text, width):
    signs = _codes(text)[:1] in ((43,), (45,))
    return text[:signs] + "0" * (width - len(text)) + text[signs:]


def str_ljust(text, width, fill):
    code_of(fill)
    return text + fill * (width - len(_codes(text)))


def str_rjust(text, width, fill):
    code_of(fill)
    return fill * (width - len(_codes(text))) + text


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
