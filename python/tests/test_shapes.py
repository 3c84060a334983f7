"""Tables and checks of strings, trees and grids."""

import pickle

import pytest

import grundy


def shorten(k, s):
    for taken in range(1, min(k, len(s)) + 1):
        yield k, s[taken:]


def strip(s):
    if s.endswith("a"):
        yield s[:-1]


def drop_last(items):
    if items:
        yield (items[:-1],)


@pytest.fixture(params=[True, False], ids=["compiled", "CPython"])
def game(request):
    return grundy.game(compiled=request.param)


def test_strings(game):
    table = game(strip).table(letters="ab", length="0..2")
    assert table.positions() == ["", "a", "b", "aa", "ab", "ba", "bb"]
    assert table.lost() == ["", "b", "aa", "ab", "bb"]
    assert table["ba"] == 1
    with pytest.raises(KeyError):
        table["c"]
    led = game(shorten).table(k=2, letters="ab", length=2, where="s[0] == 'b'")
    assert list(led.items()) == [((2, "ba"), 2), ((2, "bb"), 2)]
    assert led[2, "ba"] == 2


def test_trees_and_grids(game):
    dropping = game(drop_last)
    trees = dropping.table(trees=True, length="1..3")
    assert trees.positions() == [((),), (((0, 1),),), (((0, 1), (0, 2)),), (((0, 1), (1, 2)),)]
    grids = dropping.table(range(2), grids=True, length="1..2")
    assert len(grids) == dropping.summary(range(2), grids=True, length="1..2").count == 26
    for table in trees, grids:
        for position, value in table.items():
            (alone,) = position
            assert table[position] == table[alone] == dropping.value(position) == value == len(alone) % 2


def test_checks(game):
    assert game(shorten).check(range(1, 4), letters="ab", length="0..5", value=lambda k, s: len(s) % (k + 1))
    for claim in "len(items) == 1", lambda items: len(items) == 1:
        checked = game(drop_last).check(trees=True, length="1..5", wins=claim)
        assert checked.counterexample.position == (((0, 1), (0, 2), (0, 3)),)
    for claim in "'a' in s", lambda s: "a" in s:
        assert game(strip).check(letters="ab", length="1..3", wins=claim).counterexample.position == "aa"


def test_pickles_and_no_pictures():
    for table in (
        grundy.game(strip).table(letters="a\n", length="0..3", lost=True),
        grundy.game(drop_last).table(trees=True, length="1..4"),
        grundy.game(drop_last).table(range(2), grids=True, length="1..2"),
    ):
        copy = pickle.loads(pickle.dumps(table))
        assert (repr(copy), list(copy.items())) == (repr(table), list(table.items()))
        with pytest.raises(grundy.InputError, match="no axes"):
            table.svg()


def test_mistakes_name_keywords():
    with pytest.raises(grundy.InputError, match="trees=True needs length="):
        grundy.game(drop_last).table(trees=True)
    with pytest.raises(grundy.InputError) as caught:
        grundy.game("def moves(s):\n    yield from s[1:]\n").table(range(3))
    assert "letters=" in caught.value.help


def test_a_coordinate_may_have_the_name_of_a_shape():
    named = grundy.game("def moves(letters, trees, grids):\n    yield from []\n")
    assert named.table(letters="1..2", trees=range(3), grids=0).shape == (2, 3, 1)
