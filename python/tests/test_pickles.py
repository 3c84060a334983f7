"""Games and results in other processes, and in later releases."""

import multiprocessing
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import grundy
from grundy import lights, problems

STORED = Path(__file__).parent / "stored/results-1.pickle"


@grundy.game
def halve(n):
    yield from range(n // 2, n)


def copied(it):
    return pickle.loads(pickle.dumps(it))


def results():
    return {
        "table": grundy.game("wythoff").table(range(3, 9), range(9), where="a <= b"),
        "guess": grundy.game("bachet", constants={"K": 3}).guess(),
        "solution": lights.solve(size=(5, 5), fewest=True),
        "game": grundy.game("nim", misere=True),
    }


def test_a_decorated_game_and_its_table_cross_to_another_process():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(halve.value, range(9)) == [*map(halve.value, range(9))]
        assert list(pool.apply(halve.table, [range(9)])) == list(halve.table(range(9)))


def test_a_game_takes_its_rules_along(tmp_path):
    file = tmp_path / "take.py"
    file.write_text("K = 1\ndef moves(n):\n    yield from range(max(n - K, 0), n)\n")
    pickled = pickle.dumps(grundy.game(file, constants={"K": 4}))
    file.unlink()
    assert pickle.loads(pickled).value(14) == 4
    assert copied(grundy.game("kayles")).value(10**18) == 1


def test_tables():
    scored = "def moves(n):\n    if n:\n        yield {'to': n - 1, 'gain': -n}\n"
    arrays = "def moves(*a):\n    if a:\n        yield a[1:]\n"
    for table in (
        grundy.game("nim").table(range(1000)),
        grundy.game("wythoff", misere=True).table(range(9), range(9), lost=True),
        grundy.game(scored, score=True).table(range(9)),
        grundy.game(arrays).table(range(2), length="1..2"),
    ):
        copy = copied(table)
        assert (repr(copy), list(copy.items())) == (repr(table), list(table.items()))
        assert np.array_equal(copy, table)


def test_laws():
    found = grundy.game("wythoff").guess(outcome=True)
    copy = copied(copied(found))
    assert (repr(copy), copy.code("cpp")) == (repr(found), found.code("cpp"))
    law = copied(found.law)
    assert [law(6, 10), law(7, 10)] == [False, True]
    with pytest.raises(grundy.InputError):
        law(6)


def test_puzzles():
    for result in lights.solve(size=3), lights.level(4, 2, seed=1), grundy.block(["A.A", ".N."]):
        copy = copied(result)
        assert (repr(copy), copy.png()) == (repr(result), result.png())
    with pytest.raises(grundy.InputError):
        copied(lights.solve(size=(10**18, 2))).svg()
    game = problems.Zillionim(20, 3)
    game.play(5)
    assert copied(game).rows == game.rows == [range(1, 5), range(8, 21)]


def test_format_1_is_read():
    stored, fresh = pickle.loads(STORED.read_bytes()), results()
    assert list(stored["table"].items()) == list(fresh["table"].items())
    assert stored["guess"].law(10**18 - 1) == 3
    assert "fn value" in stored["guess"].code("rust")
    assert stored["solution"].count == 15 and stored["solution"].png().startswith(b"\x89PNG")
    assert stored["game"].wins(1, 1)


def test_a_table_out_of_time_keeps_what_it_finished():
    game = grundy.game("def moves(n):\n    while n >= 5:\n        pass\n    yield from range(n)\n")
    with pytest.raises(grundy.OutOfTime) as caught:
        game.table(range(2, 9), timeout=1)
    assert list(copied(caught.value).finished.items()) == [(2, 2), (3, 3), (4, 4)]


def test_a_slow_call_needs_no_standard_error(monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(grundy.OutOfTime):
        grundy.game("officers").value(10**8, timeout=1.5, progress=True)


def test_a_law_of_arrays():
    piles = "def moves(*a):\n for i, x in enumerate(a):\n  yield a[:i] + a[i + 1:] + (x - 1,) * (x > 1)\n"
    law = copied(grundy.game(piles).guess("1..", length="1..", outcome=True, timeout=30).law)
    assert [law(10**9, 3, 4), law(*[1] * 1000)] == [True, False]
