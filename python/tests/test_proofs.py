"""Proofs, what is solved by them, and their scripts for Walnut."""

import pickle

import pytest
import walnut

import grundy

TWO_HEAPS = """
def moves(a, b):
    yield from ((k, b) for k in range(a))
    yield from ((a, k) for k in range(b))
"""
THIRD = "def moves(n):\n    yield from range(n - n // 3, n)"
WYTHOFF = "min(a, b) != (isqrt(5 * (b - a) ** 2) + abs(b - a)) // 2"


def test_a_claim_is_proved_or_has_a_least_counterexample():
    game = grundy.game(TWO_HEAPS)
    assert game.prove(value="a ^ b").status == "proved"
    assert game.prove("1..", b="5..", wins="a != b", where="a % 2")
    wrong = game.prove(wins="a != b or a == 10**13")
    assert not wrong
    assert (wrong.counterexample.position, wrong.counterexample.winner) == ((10**13, 10**13), "second")
    assert "product" in game.prove(wins="a * a != b * b").obstacle
    with pytest.raises(TypeError, match="as a text"):
        game.prove(value=lambda a, b: a ^ b)


def test_a_function_is_solved_far_away_by_its_law():
    @grundy.game
    def moves(n):
        for taken in range(1, n // 3 + 1):
            yield n - taken

    answer = moves.solve(999999999999999989)
    assert answer.value == 5780509971944204
    assert "Levine" in answer.proof
    assert moves.value(answer.move.to[0]) == 0
    assert moves.table(range(3 * 10**15, 3 * 10**15 + 1)).proof == answer.proof
    assert moves.solve(100).proof is None
    with pytest.raises(grundy.OutOfBudget):
        grundy.game(THIRD, laws=False).solve(10**18, max_memory=2**24)


def test_a_proved_guess_survives_a_pickle():
    guess = pickle.loads(pickle.dumps(grundy.game(TWO_HEAPS).guess(walnut=True)))
    assert (guess.status, guess.obstacle) == ("proved", None)
    assert "eval" in guess.walnut


def test_a_saltus():
    found = grundy.game("0.3F").period(500, saltus=True)
    assert (found.proved, found.period, found.saltus) == (True, 6, 3)


@pytest.mark.parametrize(
    ("rules", "claim"),
    [
        (TWO_HEAPS, {"value": "a ^ b"}),
        ("wythoff", {"wins": WYTHOFF}),
        ("def moves(n):\n    if n:\n        yield from range(n // 2 + 1)", {"value": "n.bit_length()"}),
        ("def moves(n):\n    yield from range(min(n, 2**31))", {"value": "min(n, 2**31)"}),
        ("subtract:1,3,4", {"value": "(0, 1, 0, 1, 2, 3, 2)[n % 7]"}),
    ],
)
def test_another_prover_confirms_the_script(rules, claim):
    results = walnut.run(grundy.game(rules).prove(**claim, walnut=True).walnut)
    assert len(results) >= 3
    assert all(results)


def test_that_prover_notices_a_wrong_script():
    script = grundy.game(TWO_HEAPS).prove(value="a ^ b", walnut=True).walnut
    assert not all(walnut.run(script.replace("[1,1,0]", "[1,1,1]")))


def test_the_script_of_maximum_nim_checks_the_condition_of_the_theorem():
    script = grundy.game(THIRD).guess(walnut=True).walnut
    assert "m rises by 0 or 1" in script
    assert all(walnut.run(script))
