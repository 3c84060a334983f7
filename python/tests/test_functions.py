"""Decorated functions, compiled and under CPython. A warning that one is not compiled fails its test."""

import functools
import itertools as it
import math
import random
import runpy
import traceback
from collections import namedtuple
from fractions import Fraction
from math import isqrt as root

import networkx as nx
import numpy as np
import pytest

import grundy

TAKE = (1, 3, 4)


@functools.cache
def fibonacci(k: int) -> int:
    return k if k < 2 else fibonacci(k - 1) + fibonacci(k - 2)


def allowed(n, most=1 + 2):
    return [k for k in it.chain(TAKE[:most], [root(n), math.gcd(n, 6), fibonacci(n % 9)]) if 0 < k <= n]


def test_constants_helpers_and_closures_are_compiled():
    many = set(range(0, 9_000, 7))

    def moves(n: np.int64, least=0):
        """Its docstring."""
        yield from (n - k for k in allowed(n) if n - k >= least and n not in many)

    game = grundy.game(moves)
    assert list(game.table(range(200))) == list(grundy.game(moves, compiled=False).table(range(200)))
    assert (game.__doc__, list(game(1))) == ("Its docstring.", [0] * 4)


def test_a_changed_constant_counts(monkeypatch):
    @grundy.game
    def take(n):
        yield from (n - k for k in TAKE if k <= n)

    @grundy.game(misere=True)
    def misere(n):
        yield from take(n)

    assert (take.period().period, misere.wins(1)) == (7, False)
    monkeypatch.setitem(globals(), "TAKE", [1, 2])
    assert take.period().period == 3


def test_a_file_that_was_edited_since_is_not_trusted(tmp_path):
    file = tmp_path / "rules.py"
    file.write_text("def moves(a, b):\n    yield from ((k, b) for k in range(a))\n")
    moves = runpy.run_path(str(file))["moves"]
    file.write_text("def moves(a, b):\n    yield from ((k, a) for k in range(b))\n")
    with pytest.warns(grundy.NotCompiledWarning, match="not the code"):
        assert grundy.game(moves).value(3, 5) == 3


@pytest.mark.parametrize("play", [{}, {"misere": True}, {"loopy": True}, {"score": True}])
def test_both_ways_agree_on_random_games(play):
    rng = random.Random(1)
    for _ in range(10):
        reach, is_scoring = (lambda n: 30) if "loopy" in play else (lambda n: n), "score" in play
        graph = [
            [(rng.randrange(reach(n)), rng.randrange(-3, 9)) for _ in range(min(n, 3))] for n in range(30)
        ]

        def moves(n, graph=graph, is_scoring=is_scoring):
            for to, gain in graph[n]:
                if is_scoring:
                    yield {"to": to, "gain": gain}
                else:
                    yield to

        fast, slow = (grundy.game(moves, compiled=way, **play) for way in (True, False))
        assert np.asarray(fast.table(range(30))).tolist() == list(slow.table(range(30)))
        assert fast.solve(29, all=True) == slow.solve(29, all=True)


@pytest.mark.parametrize("compiled", [True, False])
def test_tuples_strings_and_sums(compiled):
    @grundy.game(compiled=compiled)
    def whole(heaps):
        for i, heap in enumerate(heaps):
            yield from (heaps[:i] + (left,) + heaps[i + 1 :] for left in range(heap))

    @grundy.game(compiled=compiled)
    def starred(*heaps):
        yield from whole(heaps)

    @grundy.game(compiled=compiled)
    def pins(row):
        yield from ([row[:i], row[i + 2 :]] for i in range(len(row)) if row[i : i + 2] == "||")

    assert whole.solve((1, 2, 4)).move.to == starred.solve(1, 2, 4).move.to == ((1, 2, 3),)
    assert whole.value((5,), [1, 2]) == 6
    assert pins.solve("||||").move.to == ("|", "|")


def test_any_position_and_any_library():
    graph = nx.petersen_graph()

    @grundy.game
    def node_kayles(alive):
        for vertex in alive:
            rest = graph.subgraph(alive - {vertex, *graph[vertex]})
            yield [frozenset(part) for part in nx.connected_components(rest)]

    with pytest.warns(grundy.NotCompiledWarning, match="Graph|networkx") as warned:
        assert [node_kayles.value(frozenset(graph)), node_kayles.value({0, 1, 2})] == [1, 2]
    assert [warning.filename for warning in warned] == [__file__]

    State = namedtuple("State", "share")
    halves = grundy.game(lambda s: [State(s.share / 2)] * (s.share > Fraction(1, 8)), compiled=False)
    assert halves.solve(State(Fraction(1))).move.to[0].share == Fraction(1, 2)


def test_cpython_has_no_recursion_limit_and_every_request():
    chain = grundy.game(lambda n: range(max(0, n - 2), n), compiled=False)
    assert chain.value(300_001) == 1
    assert chain.check(range(50), value="n % 3") and chain.guess().law.text == "g(n) = n % 3"


def test_a_slice_is_never_read_as_an_object_that_play_has_met():
    game = grundy.game(lambda h: {3: ["x", "y"], "y": [0]}.get(h, []), compiled=False)
    with pytest.raises(grundy.InputError, match="only integers"):
        game.table(at="((n,),) if n else 3", n=range(2))


def test_cpython_takes_over_where_the_language_ends():
    @grundy.game
    def large(n):
        if n > 0:
            yield n * 10**18 // (2 * 10**18)

    @grundy.game
    def negative(n):
        if n > -2:
            yield n - 1

    with pytest.warns(grundy.NotCompiledWarning, match="overflow"):
        assert large.value(64) == 1
    with pytest.warns(grundy.NotCompiledWarning, match="negative"):
        assert negative.value(1) == 1


@pytest.mark.parametrize("compiled", [True, False])
def test_an_exception_keeps_its_traceback(compiled):
    def share(n):
        return 12 // (n - 3)

    @grundy.game(compiled=compiled)
    def moves(n):
        yield from range(min(n, abs(share(n))))

    with pytest.raises(ZeroDivisionError) as caught:
        moves.table(range(9))
    assert [frame.name for frame in traceback.extract_tb(caught.tb)][-2:] == ["moves", "share"]
    assert caught.value.__notes__ == ["while listing the moves of 3"]


def test_mistakes_in_rules_name_their_place():
    @grundy.game
    def unguarded(n):
        yield n - 1

    with pytest.raises(grundy.SourceError, match="negative") as caught:
        unguarded.value(3)
    assert (caught.value.file, caught.value.line) == (
        __file__,
        unguarded.__wrapped__.__code__.co_firstlineno + 2,
    )
    for function, start, words in [
        (lambda s: ["ab".replace(s, "")], "a", "cycle of moves: 'a' -> 'b' -> 'a'"),
        (lambda a, b: [[a, b]], (1, 2), "list of numbers"),
        (lambda a, b: [a], (1, 2), "2 coordinates"),
        (lambda n: None, 1, "holds no moves"),
    ]:
        with pytest.raises(grundy.InputError, match=words):
            grundy.game(function, compiled=False).value(start)
