"""Games by name, and their requests."""

import gc
import pickle
from pathlib import Path

import numpy as np
import pytest

import grundy

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_values_and_moves():
    kayles = grundy.game("kayles")
    assert kayles.value(10**18) == kayles.value(72 + (10**18 - 72) % 12)
    answer = kayles.solve(40, 27)
    assert (answer.winner, answer.values, answer.move.part) == ("first", (1, 8), 1)
    assert kayles.value(40, *answer.move.to) == 0
    assert len(grundy.game("nim").solve(3, 5, 7, all=True).moves) == 3
    assert grundy.game("nim").solve(3, 5, 7, limit=2).truncated
    assert grundy.game("ruler").solve(3, 1).move.turn == [[range(0, 4)]]


def test_one_position_needs_no_brackets():
    wythoff = grundy.game("wythoff")
    ways = [wythoff.solve(7, 10), wythoff.solve((7, 10)), wythoff.solve(np.array([7, 10]))]
    assert [answer.move.to for answer in ways] == [((6, 10),)] * 3
    assert not wythoff.wins((7, 10), (7, 10))
    assert wythoff.options(0, 2) == [((0, 0),), ((0, 1),)]


def test_files_texts_constants_and_variants():
    assert grundy.game(EXAMPLES / "take.py", constants={"TAKE": (1, 2)}).period().period == 3
    assert grundy.game("def moves(n):\n    yield from range(n)").value(9) == 9
    misere = pickle.loads(pickle.dumps(grundy.game(grundy.game("nim"), misere=True)))
    assert [misere.wins(1), misere.wins(1, 1)] == [False, True]
    assert all(grundy.game(name).coordinates for name in grundy.games())


def test_numpy_shares_a_table():
    table = grundy.game("wythoff").table(range(300), b=range(1, 300))
    array = np.asarray(table)
    assert np.shares_memory(array, np.asarray(table)) and not array.flags.writeable
    assert (array.shape, array.dtype, table[3, 5], array[3, 4]) == ((300, 299), np.uint16, 0, 0)
    with pytest.raises(KeyError):
        table[3, 0]
    rows = table.tolist()
    del table
    gc.collect()
    assert array.tolist() == rows


def test_slices_and_filters():
    wythoff = grundy.game("wythoff")
    lost = wythoff.table(range(9), range(9), where="a <= b", lost=True)
    assert lost.positions() == lost.lost() == [(0, 0), (1, 2), (3, 5), (4, 7)]
    assert np.asarray(lost).tolist() == [0] * 4 and lost[4, 7] == 0
    assert dict(wythoff.table(at="n, n", n=range(3)).items()) == {0: 0, 1: 2, 2: 1}
    assert wythoff.summary("0..3", "0..5").zeros == 4


@pytest.mark.parametrize("claim", ["n % 7 % 2", lambda n: n % 7 % 2])
def test_check(claim):
    take = grundy.game(EXAMPLES / "take.py")
    failed = take.check(range(100), value=claim)
    assert not failed and failed.checked == 5
    assert failed.counterexample == grundy.Counterexample(position=4, claimed=0, actual=2, winner="first")
    assert take.check(range(100), wins="n % 7 not in (0, 2)") and take.check(3, wins=lambda n: n)


def test_laws():
    found = grundy.game("wythoff").guess(outcome=True)
    code = {}
    exec(found.code(), code)
    assert found.status == "proved" and "<details>" in found._repr_html_()
    assert found.cut_short == any("cut short" in note for note in found.notes)
    assert [found.law(6, 10), code["wins"](6, 10), found.law(7, 10)] == [False, False, True]
    assert grundy.game("kayles").guess().status == "proved"
    assert grundy.guess(np.arange(1, 99) % 5, start=1).law(10**18 - 2) == 3
    assert grundy.guess(grundy.game("nim").table(range(50))).law.text == "g(n) = n"


def test_values_as_dicts_and_arrays():
    sequence = {n: n % 5 for n in range(3, 60)}
    for values in [sequence, sequence.items(), list(sequence.items())]:
        assert grundy.guess(values).law.text == "g(n) = n % 5"
    grid = np.array([[(a + 2 * b) % 3 for b in range(16)] for a in range(16)])
    for values in [grid, grid.tolist(), dict(np.ndenumerate(grid))]:
        assert grundy.guess(values).law(100, 1001) == (100 + 2 * 1001) % 3
    assert grundy.guess(grid[1:, 1:], start=1).law(100, 1001) == (100 + 2 * 1001) % 3
    assert grundy.guess(np.arange(60) % 3 > 0, outcome=True).law(301) is True


def test_pictures(tmp_path):
    table = grundy.game("wythoff").table(range(20), range(20))
    table.save(tmp_path / "w.svg")
    assert (tmp_path / "w.svg").read_text() == table.svg() and table._repr_png_()[0].startswith(b"\x89PNG")
    assert (
        grundy.game("nails").table(*[range(1, 3)] * 2, range(1, 3), 1, where="r <= rows")._repr_png_() is None
    )


@pytest.mark.parametrize(
    ("ask", "kind", "words"),
    [
        (lambda: grundy.game("kales"), grundy.InputError, "did you mean kayles"),
        (lambda: grundy.game(0.77), TypeError, "quotes"),
        (lambda: grundy.game("def moves(n):\n    yield n @ 2"), grundy.SourceError, "<rules>:2"),
        (lambda: grundy.game("nim").value(1e18), grundy.InputError, "float"),
        (lambda: grundy.game("nim").value(-1), grundy.InputError, "-1"),
        (lambda: grundy.game("nim").value(2**70), grundy.InputError, "too large"),
        (lambda: grundy.game("nim").table(range(0, 9, 2)), grundy.InputError, "step"),
        (lambda: grundy.game("nim").table([1, 2]), TypeError, "range"),
        (lambda: grundy.game("nim").value(1, timout=1), TypeError, "timout"),
        (lambda: grundy.game("nim").value(1, timeout=-1), grundy.InputError, "positive"),
        (lambda: grundy.game("def moves(n):\n    yield n").value(1), grundy.SourceError, "loopy=True"),
        (lambda: grundy.game("0.007").period(10**9, timeout=0.05), grundy.OutOfTime, "stopped after"),
        (lambda: grundy.game("nim").table(range(10**9), max_memory=1e6), grundy.OutOfMemory, "limit"),
    ],
)
def test_errors(ask, kind, words):
    with pytest.raises(kind, match=words) as caught:
        ask()
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_error_has_its_kind_and_position_and_names_keywords():
    with pytest.raises(grundy.SourceError) as caught:
        grundy.game("def moves(a, s):\n    yield 1 // a, s").value(0, "--at")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.kind, copy.position) == ("rules_failed", (0, "--at"))
    assert "'--at'" in copy.text
    with pytest.raises(grundy.SourceError) as caught:
        grundy.game("nim").table(range(3), where="1 // n")
    assert caught.value.file == "where="
