//! Machine code against the evaluator.

use crate::{built_in_games, generate, load, options, searcher, seeds};

pub const POSITIONS: [[u64; 2]; 6] = [[0, 0], [1, 5], [7, 2], [12, 12], [31, 64], [1 << 61, 3]];

#[test]
fn generated_programs_have_the_same_moves_and_errors() {
    let mut programs = 0;
    let mut compiled = 0;
    let mut listed = 0;
    let mut handed_over = 0;
    for seed in seeds(300) {
        let text = generate::anything(seed);
        let fast = load(&text);
        let slow = load(&text).evaluated();
        let mut fast_engine = searcher(&fast);
        let mut slow_engine = searcher(&slow);
        let is_compiled = fast.why_not_compiled().is_none();
        for position in POSITIONS {
            let before = fast_engine.counters().evaluated;
            let found = options(&mut fast_engine, &position);
            assert_eq!(found, options(&mut slow_engine, &position), "seed {seed} at {position:?}\n{text}");
            if is_compiled && found.is_ok() {
                listed += 1;
                handed_over += fast_engine.counters().evaluated - before;
            }
        }
        programs += 1;
        compiled += u64::from(is_compiled);
    }
    // Otherwise the test would be comparing the evaluator with itself.
    assert!(compiled * 100 >= programs * 97, "{compiled} of {programs} were compiled");
    assert!(
        listed >= 2 * programs && handed_over * 50 <= listed,
        "{handed_over} of {listed} were handed over"
    );
}

#[test]
fn the_evaluator_goes_on_where_compiled_code_gives_up() {
    // Compiled code stops at half the limit on recursion, after it has delivered thousands of moves.
    let text = "def deep(n):\n    return 0 if n == 0 else 1 + deep(n - 1)\n\
        def moves(n):\n    yield from range(3000)\n    yield [k for k in range(2000)]\n    yield deep(n)";
    let rules = load(text);
    let mut engine = searcher(&rules);
    let found = options(&mut engine, &[9_000]).unwrap();
    assert_eq!((found.len(), found[3000].len(), &found[3001]), (3002, 2000, &vec![vec![9_000]]));
    assert_eq!(engine.counters().evaluated, 1);
}

#[test]
fn rules_with_changing_shapes_run_in_the_evaluator() {
    for (body, expected) in [
        (
            "piles = other = [n, 0]\n    other[0] -= 1\n    other += [2]\n    yield piles",
            vec![vec![4], vec![0], vec![2]],
        ),
        (
            "later = (n - k for k in (1, 2))\n    n = 9\n    yield list(later) + list(later)",
            vec![vec![8], vec![7]],
        ),
        ("best = [None, n - 1]\n    yield best[1]", vec![vec![4]]),
    ] {
        let rules = load(&format!("def moves(n):\n    {body}"));
        assert!(rules.why_not_compiled().is_some(), "{body}");
        assert_eq!(options(&mut searcher(&rules), &[5]), Ok(vec![expected]));
    }
}

#[test]
fn every_built_in_game_is_compiled() {
    for (name, text) in &built_in_games() {
        assert_eq!(load(text).why_not_compiled(), None, "{name}");
    }
}

#[test]
fn the_least_integer_has_a_gcd() {
    let text = "from math import gcd\ndef moves(n):\n    yield gcd(-2**62 * 2, n)";
    for rules in [load(text), load(text).evaluated()] {
        assert_eq!(options(&mut searcher(&rules), &[12]), Ok(vec![vec![vec![4]]]));
    }
}
