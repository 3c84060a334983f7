//! Fills, with and without lines, against hashed search.

use grundy_base::Instructions;
use grundy_core::{Convention, Play};
use grundy_engine::{Counters, Engine, Positions, Rules, Strategy};

use crate::{built_in_games, generate, load, meter, seeds, values};

const FAST: Strategy = Strategy::Fill { lines: true, instructions: Instructions::Fastest };
const PORTABLE: Strategy = Strategy::Fill { lines: true, instructions: Instructions::Portable };
const WITHOUT_LINES: Strategy = Strategy::Fill { lines: false, instructions: Instructions::Fastest };

fn run(
    rules: &Rules,
    convention: Convention,
    strategy: Strategy,
    positions: Positions,
) -> (Result<Vec<u64>, String>, Counters) {
    let mut engine = Engine::new(rules, Play::Finite(convention), &meter()).with_strategy(strategy);
    (values(&mut engine, positions), engine.counters())
}

fn built_in(name: &str) -> Rules {
    load(&built_in_games().iter().find(|game| game.0 == name).unwrap().1)
}

#[test]
fn generated_games_have_the_same_values_by_every_method() {
    let mut games = 0;
    let mut with_lines = 0;
    let mut filled_whole = 0;
    for seed in seeds(150) {
        let arity = 1 + seed as usize % 3;
        let size = [700, 45, 11][arity - 1];
        let text = generate::lines(seed, arity, size);
        let rules = load(&text);
        let ranges = vec![(if seed % 5 == 0 { size / 2 } else { 0 }, size); arity];
        let convention =
            if seed % 7 == 0 && !text.contains("yield [") { Convention::Misere } else { Convention::Normal };
        let expected = run(&rules, convention, Strategy::Search, Positions::Box(&ranges)).0;
        assert!(expected.is_ok(), "seed {seed}: {expected:?}\n{text}");
        for strategy in [FAST, PORTABLE, WITHOUT_LINES, Strategy::Auto] {
            let (found, tally) = run(&rules, convention, strategy, Positions::Box(&ranges));
            assert!(found == expected, "seed {seed}, {strategy:?}\n{text}");
            filled_whole += u32::from(strategy == FAST && tally.searched <= 1);
        }
        games += 1;
        with_lines += u32::from(rules.line_count() > 0);
    }
    // Otherwise the test would be comparing the search with itself.
    assert!(
        with_lines * 10 >= games * 8 && filled_whole * 10 >= games * 8,
        "{with_lines} and {filled_whole} of {games}"
    );
}

/// A marker leaves out the checks that the intervals of a box allow, so it needs arithmetic of all kinds.
#[test]
fn arbitrary_code_has_the_same_values_and_errors_in_a_fill() {
    for seed in seeds(100) {
        let text = generate::anything(seed + 2_000_000)
            .replace("def moves(", "def raw(")
            .replace("yield [", "[")
            + "\ndef moves(a, b):\n    for x, y in raw(a, b):\n        if a > 0:\n            yield x % a, y % 7";
        let rules = load(&text);
        let ranges = [(0, 9), (0, 6)];
        let [found, expected] =
            [FAST, Strategy::Search].map(|s| run(&rules, Convention::Normal, s, Positions::Box(&ranges)).0);
        assert_eq!(found, expected, "seed {seed}\n{text}");
    }
}

const HELPERS: &str = "
def ordered(x, y):
    if x > y:
        return y, x
    return x, y
def inside(x, y):
    return x >= 0 and y >= 0
";

#[test]
fn loops_are_lines_however_they_are_written() {
    for (lines, body) in [
        (1, "yield from ((k, b) for k in range(a))"),
        (1, "for k in range(a - 1, -1, -2):\n        yield k, b"),
        (
            2,
            "for k in range(1, a + b + 1):\n        if k <= a:\n            yield a - k, b\n        if b >= k:\n            yield a, b - k",
        ),
        (
            1,
            "x, y = a - 1, b - 1\n    while x >= 0 and y >= 0:\n        yield x, y\n        x -= 1\n        y -= 1",
        ),
        (
            3,
            "for x, y in ((1, 0), (0, 1), (1, 1)):\n        for k in range(1, 999):\n            if a - k * x < 0 or b - k * y < 0:\n                break\n            yield a - k * x, b - k * y",
        ),
        (2, "for k in range(a):\n        yield ordered(k, b)"),
        (1, "x = a - 1\n    while inside(x, b):\n        yield x, b\n        x -= 1"),
        (2, "for k in range(a):\n        if k != b:\n            yield k, b"),
        (2, "for k in range(1, a + 1):\n        yield a - k, min(2 * k, b)"),
        (1, "for k in range(a):\n        for j in range(min(b, 2) + 1):\n            yield k, b - j"),
        (0, "for k in range(a):\n        yield k * k % a, b"),
    ] {
        assert_eq!(load(&format!("{HELPERS}def moves(a, b):\n    {body}")).line_count(), lines, "{body}");
    }
}

#[test]
fn values_survive_every_widening_of_the_table() {
    let nim = built_in("nim");
    let ranges = [(0, 70_000)];
    assert_eq!(run(&nim, Convention::Normal, FAST, Positions::Box(&ranges)).0, Ok((0..=70_000).collect()));
    let two_heaps = load(
        "def moves(a, b):\n    for k in range(a):\n        yield k, b\n    for k in range(b):\n        yield a, k",
    );
    for strategy in [FAST, PORTABLE] {
        let (found, tally) =
            run(&two_heaps, Convention::Normal, strategy, Positions::Box(&[(0, 299), (0, 299)]));
        assert_eq!(found, Ok((0..90_000).map(|cell| (cell / 300) ^ (cell % 300)).collect()));
        assert!(tally.searched <= 1);
    }
}

#[test]
fn regions_that_are_not_boxes_are_filled_whole() {
    for (name, position) in
        [("nails", &[12, 12, 12, 12][..]), ("staircase", &[3, 4, 5, 3]), ("silver-dollar", &[9, 20, 31])]
    {
        let rules = built_in(name);
        let positions = Positions::List(position.len(), position);
        let (found, tally) = run(&rules, Convention::Normal, FAST, positions);
        assert_eq!(found, run(&rules, Convention::Normal, Strategy::Search, positions).0);
        assert!(tally.searched <= 1, "{name}: {tally:?}");
    }
}

#[test]
fn failures_and_endless_loops_count_only_where_play_goes() {
    let text = "def moves(n):\n    while n % 4 == 1:\n        pass\n    if n > 0:\n        yield n - 2 + 0 // (n % 4 - 3)";
    let rules = load(text);
    assert_eq!(run(&rules, Convention::Normal, FAST, Positions::List(1, &[102])).0, Ok(vec![1]));
    let error = run(&rules, Convention::Normal, FAST, Positions::List(1, &[102, 7])).0.unwrap_err();
    assert_eq!(error, "game.py:5: division by zero in 0 // 0, in moves(n=7)");
}

#[test]
fn the_planner_fills_dense_games_and_searches_sparse_ones() {
    let fills = |rules: &Rules, position: &[u64]| {
        run(rules, Convention::Normal, Strategy::Auto, Positions::List(position.len(), position)).1.fills
    };
    assert_eq!(fills(&built_in("wythoff"), &[300, 400]), 1);
    assert_eq!(fills(&built_in("bachet"), &[1_000_000]), 1);
    assert_eq!(
        fills(
            &load("def moves(n):\n    yield from (n // d for d in range(2, n + 1) if n % d == 0)"),
            &[720_720]
        ),
        0
    );
}
