//! Every kind of play on the dense path, against the numbered solver with the evaluator.

use grundy_base::Instructions;
use grundy_core::{Convention, Detail, Play, Winner, Worth};
use grundy_engine::{Counters, Engine, KernelKind, Positions, Rules, Strategy};
use grundy_lang::Position;

use crate::generate::{self, Yields};
use crate::{load, meter, seeds};

const FAST: Strategy = Strategy::Fill { lines: true, instructions: Instructions::Fastest };
const PORTABLE: Strategy = Strategy::Fill { lines: true, instructions: Instructions::Portable };
const WITHOUT_LINES: Strategy = Strategy::Fill { lines: false, instructions: Instructions::Fastest };

fn table(rules: &Rules, play: Play, strategy: Strategy, ranges: &[(u64, u64)]) -> (Vec<Worth>, Counters) {
    let mut engine = Engine::new(rules, play, &meter()).with_strategy(strategy);
    let mut worths = Vec::new();
    engine.worths(Positions::Box(ranges), &mut |worth: Worth| worths.push(worth)).unwrap();
    (worths, engine.counters())
}

/// Compares generated games by every strategy, and checks that each of `kernels` filled some.
fn compare(play: Play, yields: Yields, kernels: &[KernelKind]) {
    let mut all = Counters::default();
    let mut filled_whole = 0;
    for seed in seeds(60) {
        let text = generate::loops(seed, 40, yields);
        let rules = load(&text);
        let ranges = [(0, 40); 2];
        let (expected, _) = table(&rules, play, Strategy::Numbered, &ranges);
        for strategy in [FAST, PORTABLE, WITHOUT_LINES, Strategy::Search] {
            let (found, counters) = table(&rules, play, strategy, &ranges);
            assert!(found == expected, "seed {seed}, {strategy:?}\n{text}");
            if strategy == FAST {
                all = all + counters;
                filled_whole += u64::from(counters.fills > 0 && counters.searched <= 1);
            }
        }
    }
    assert!(4 * filled_whole >= 3 * seeds(60).end, "{filled_whole}");
    assert!(kernels.iter().all(|&kernel| all.passes[kernel as usize] > 0), "{all:?}");
}

#[test]
fn values_are_filled_through_cases_residues_and_sums() {
    compare(Play::NORMAL, Yields::PositionsAndSums, &[KernelKind::Rows, KernelKind::Sets]);
    compare(Play::NORMAL, Yields::Positions, &[KernelKind::Rows, KernelKind::Sets, KernelKind::Stretches]);
}

#[test]
fn large_values_are_filled_by_stretches() {
    let mut wide = 0;
    for seed in seeds(12) {
        let text =
            generate::loops(seed, 700, Yields::Positions) + "    yield from ((a, k) for k in range(b))\n";
        let rules = load(&text.replace("b + k < N", "b + k < N and a < 9").replace("a + k < N", "a + k < 9"));
        let ranges = [(0, 8), (0, 700)];
        let (found, counters) =
            table(&rules, Play::NORMAL, if seed % 2 == 0 { FAST } else { PORTABLE }, &ranges);
        assert!(found == table(&rules, Play::NORMAL, Strategy::Search, &ranges).0, "{text}");
        wide += counters.passes[KernelKind::Wide as usize];
    }
    assert!(wide > 0);
}

#[test]
fn outcomes_are_filled() {
    compare(Play::MISERE, Yields::Positions, &[KernelKind::Rows, KernelKind::Sets, KernelKind::Stretches]);
}

#[test]
fn scores_are_filled() {
    compare(Play::Scoring, Yields::Gains, &[KernelKind::Rows, KernelKind::Maxima]);
}

#[test]
fn scores_too_large_for_a_table_are_left_to_the_numbered_solver() {
    let rules = load("def moves(n):\n    if n:\n        yield {'to': n - 1, 'gain': 0x7fff_ffff_ffff_ffff}");
    let (found, _) = table(&rules, Play::Scoring, FAST, &[(0, 3)]);
    assert_eq!(found, [0, i64::MAX, 0, i64::MAX].map(Worth::Score));
}

#[test]
fn moves_at_fixed_offsets_are_marked_by_blocks() {
    for seed in seeds(12) {
        let mut random = fastrand::Rng::with_seed(seed);
        let largest = [60, 400, 2_000][seed as usize % 3];
        let takes: Vec<u32> = (0..random.u32(40..900)).map(|_| random.u32(1..largest)).collect();
        let moves = [
            format!("for k in {takes:?}:\n        if k <= n:\n            yield n - k"),
            "for k in range(1, isqrt(n) + 1):\n        yield n - k * k".to_owned(),
            "for k in range(1, n + 1):\n        if k * (k + 1) // 2 > n:\n            break\n        yield n - k * (k + 1) // 2".to_owned(),
            "for k in range(1, isqrt(n) + 1):\n        yield n - k * k\n    yield from range(min(n, 3))".to_owned(),
        ];
        let text = format!("from math import isqrt\ndef moves(n):\n    {}", moves[seed as usize % 4]);
        let rules = load(&text);
        let play = if seed % 5 == 4 { Play::MISERE } else { Play::NORMAL };
        let (expected, _) = table(&rules, play, Strategy::Search, &[(0, 9_000)]);
        for strategy in [FAST, PORTABLE] {
            let (found, counters) = table(&rules, play, strategy, &[(0, 9_000)]);
            assert!(found == expected, "{text}");
            assert!(
                counters.passes[KernelKind::Offsets as usize] > 0 && counters.searched <= 1,
                "{counters:?}\n{text}"
            );
        }
    }
}

#[test]
fn long_lines_of_sums_have_the_values_of_their_moves() {
    for body in [
        "yield from range(n)\n    for a in range(1, n // 2 + 1):\n        yield [a, n - a]",
        "for a in range(1, n):\n        if a != n - a:\n            yield [a, n - a]",
        "for a in range(n - 2):\n        yield [a, n - 3 - a]\n    for a in range(n // 3):\n        yield [a, 2 * a]",
    ] {
        let rules = load(&format!("def moves(n):\n    {body}"));
        assert!(rules.line_count() >= 2);
        let (expected, _) = table(&rules, Play::NORMAL, Strategy::Search, &[(0, 1_500)]);
        for strategy in [FAST, PORTABLE] {
            assert!(table(&rules, Play::NORMAL, strategy, &[(0, 1_500)]).0 == expected, "{body}");
        }
    }
}

#[test]
fn a_table_whose_only_order_is_by_the_total_is_filled() {
    let falling = "def moves(a, b, c):\n    for x, y, z in ((a - 2, b + 1, c), (a + 1, b - 2, c), (a, b + 1, c - 2), (a, b - 2, c + 1)):\n        if min(x, y, z) >= 0:\n            yield x, y, z";
    let rising = "def moves(a, b, c):\n    for x, y in ((a + 2, b - 1), (a - 1, b + 2)):\n        if 0 <= x < 15 and 0 <= y < 15:\n            yield x, y, c";
    for text in [falling, rising] {
        let rules = load(text);
        let ranges = [(0, 14), (3, 12), (2, 9)];
        let (found, counters) = table(&rules, Play::NORMAL, FAST, &ranges);
        assert_eq!(found, table(&rules, Play::NORMAL, Strategy::Search, &ranges).0);
        assert!(counters.fills == 1 && counters.searched < 100, "{counters:?}\n{text}");
    }
}

#[test]
fn loopy_endings_are_those_of_the_numbered_solver() {
    for seed in seeds(20) {
        let mut random = fastrand::Rng::with_seed(seed);
        let steps: Vec<_> = (0..4).map(|_| (random.i8(-3..3), random.i8(-3..3))).collect();
        let text = format!(
            "def moves(a, b):\n    for x, y in {steps:?}:\n        if 0 <= a + x < 150 and 0 <= b + y < 150:\n            yield a + x, b + y"
        );
        let rules = load(&text);
        let play = Play::Loopy(if random.bool() { Convention::Normal } else { Convention::Misere });
        let ranges = [(20, 60), (0, 149)];
        let (found, counters) = table(&rules, play, Strategy::Auto, &ranges);
        assert!(
            found == table(&rules, play, Strategy::Numbered, &ranges).0 && counters.searched > 0,
            "{text}"
        );
        let [dense, numbered] = [Strategy::Auto, Strategy::Numbered].map(|strategy| {
            let mut engine = Engine::new(&rules, play, &meter()).with_strategy(strategy);
            let best = engine.solve(&[vec![140, 145].into()], Some(9), Detail::Value).unwrap();
            (best.solution, best.length, best.defence)
        });
        assert_eq!(dense, numbered, "{text}");
    }
}

#[test]
fn the_winner_alone_is_that_of_the_values_by_a_winning_move() {
    for seed in seeds(60) {
        let yields = if seed % 2 == 0 { Yields::Positions } else { Yields::PositionsAndSums };
        let text = generate::loops(seed, 150, yields);
        let rules = load(&text);
        let start = [Position::from(vec![100 + seed % 50, 149 - seed % 7])];
        let solve = |limit, detail| {
            Engine::new(&rules, Play::NORMAL, &meter()).solve(&start, limit, detail).unwrap().solution
        };
        let by_values = solve(Some(usize::MAX), Detail::Value);
        let one = solve(None, Detail::Winner);
        assert_eq!((one.winner, one.value), (by_values.winner, None), "{text}");
        assert_eq!(one.moves.len(), by_values.moves.len().min(1), "{text}");
        assert!(one.moves.iter().all(|found| by_values.moves.contains(found)), "{text}");
        if seed % 6 == 0 {
            assert_eq!(solve(Some(usize::MAX), Detail::Winner).moves, by_values.moves, "{text}");
        }
    }
}

#[test]
fn a_near_win_is_found_beside_endless_play() {
    for endless in ["n + 1", "2 * n + 1"] {
        let rules = load(&format!(
            "def moves(n):\n    if n > 3:\n        yield {endless}\n    if 0 < n < 6:\n        yield n - 1 - n // 5 * 2"
        ));
        for strategy in [Strategy::Auto, Strategy::Numbered] {
            let mut engine = Engine::new(&rules, Play::NORMAL, &meter()).with_strategy(strategy);
            let solution = engine.solve(&[5.into()], None, Detail::Winner).unwrap().solution;
            assert_eq!((solution.winner, &solution.moves[0].to[..]), (Winner::First, &[2.into()][..]));
        }
    }
}

#[test]
fn a_start_that_the_rules_would_sort_is_left_out_of_the_table() {
    let rules = load(
        "def moves(a, b):\n    for k in range(a):\n        yield tuple(sorted((k, b)))\n    for k in range(b):\n        yield tuple(sorted((a, k)))",
    );
    assert_eq!(rules.line_count(), 4);
    let meter = grundy_base::Meter::start(&grundy_base::Budget::default().max_memory(40 << 20));
    let mut engine = Engine::new(&rules, Play::NORMAL, &meter).with_strategy(FAST);
    let solution = engine.solve(&[vec![9_000, 20].into()], None, Detail::Value).unwrap().solution;
    assert_eq!((solution.value, engine.counters().fills), (Some((9_000 ^ 20).into()), 1));
}

/// The sample sees only small variables, so the fill takes them all to be so.
#[test]
fn a_variable_that_is_large_at_one_cell_changes_no_value() {
    let rules = load(
        "def moves(n):\n    x = 3\n    for k in range(min(n, 5)):\n        x = x * x % 7 + 2 ** 31 * (n == 77_777)\n        yield n - 1 - x * x % min(n, 4)",
    );
    let ranges = [(0, 80_000)];
    let (found, counters) = table(&rules, Play::NORMAL, FAST, &ranges);
    assert!(found == table(&rules, Play::NORMAL, Strategy::Search, &ranges).0);
    assert!((1..3_000).contains(&counters.searched), "{counters:?}");
}
