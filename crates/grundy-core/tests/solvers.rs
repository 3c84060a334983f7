//! The general solvers against plain recursion, on seeded random games.

use std::collections::HashMap;
use std::time::Duration;

use grundy_base::{Budget, CancelToken, Limit};
use grundy_core::*;

/// Position `n` has the moves `self.0[n]`, each to a sum of smaller positions.
struct Listed(Vec<Vec<Vec<usize>>>);

impl ImpartialGame for Listed {
    type Position = usize;

    fn moves(&self, &n: &usize, moves: &mut impl Moves<usize>) -> Flow {
        self.0[n].iter().try_for_each(|parts| moves.to_sum(parts.iter().copied()))
    }
}

impl Listed {
    fn random(random: &mut fastrand::Rng, size: usize, most_moves: usize) -> Self {
        let mut game = vec![vec![]];
        for n in 1..size {
            let moves = (0..random.usize(..=most_moves)).map(|_| match random.u8(..6) {
                0 => vec![],
                1 => vec![random.usize(..=n / 2).min(n - 1), random.usize(..=n / 3)],
                _ => vec![random.usize(..n)],
            });
            game.push(moves.collect());
        }
        Self(game)
    }

    fn values(&self) -> Vec<Nimber> {
        self.0.iter().fold(Vec::new(), |mut values: Vec<Nimber>, moves| {
            values.push(mex(moves.iter().map(|parts| parts.iter().map(|&part| values[part]).sum())));
            values
        })
    }

    fn options(&self, sum: &[usize]) -> Vec<(Move<usize>, Vec<usize>)> {
        let mut options = Vec::new();
        for (part, &n) in sum.iter().enumerate() {
            for to in &self.0[n] {
                let option = (Move::new(part, to.clone()), [&sum[..part], to, &sum[part + 1..]].concat());
                if !options.contains(&option) {
                    options.push(option);
                }
            }
        }
        options
    }

    fn wins(&self, mut sum: Vec<usize>, misere: bool, known: &mut HashMap<Vec<usize>, bool>) -> bool {
        sum.sort_unstable();
        if let Some(&wins) = known.get(&sum) {
            return wins;
        }
        let options = self.options(&sum);
        let wins =
            (misere && options.is_empty()) || options.into_iter().any(|o| !self.wins(o.1, misere, known));
        known.insert(sum, wins);
        wins
    }
}

/// Indexes the even positions only, so that both halves of the memo are used.
struct Evens(usize);

impl Indexing<usize> for Evens {
    fn size(&self) -> usize {
        self.0
    }

    fn index(&self, &n: &usize) -> Option<usize> {
        (n % 2 == 0).then_some(n / 2)
    }
}

/// A game given by a function from a position to its only option.
struct Chain(fn(u64) -> Option<u64>);

impl ImpartialGame for Chain {
    type Position = u64;

    fn moves(&self, &n: &u64, moves: &mut impl Moves<u64>) -> Flow {
        self.0(n).map_or(Ok(()), |next| moves.to(next))
    }
}

#[test]
fn hashed_and_dense_values_are_the_plain_mex() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let game = Listed::random(&mut random, 200, 60);
        let mut hashed = Solver::new(&game, &Budget::default());
        let mut dense = Solver::dense(&game, Evens(100), &Budget::default()).unwrap();
        for (n, value) in game.values().into_iter().enumerate().rev() {
            assert_eq!((hashed.value(&n).unwrap(), dense.value(&n).unwrap()), (value, value));
        }
    }
}

#[test]
fn winning_moves_of_sums_are_those_of_the_game_tree() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..400 {
        let game = Listed::random(&mut random, 10, 4);
        let misere = round % 2 == 0;
        let sum: Vec<usize> = (0..random.usize(..4)).map(|_| random.usize(..10)).collect();
        let known = &mut HashMap::new();
        let options = game.options(&sum).into_iter();
        let expected: Vec<_> =
            options.filter(|o| !game.wins(o.1.clone(), misere, known)).map(|o| o.0).collect();
        let mut solver = Solver::new(&game, &Budget::default());
        for limit in [1, 100] {
            let found =
                if misere { solver.solve_misere(&sum, limit) } else { solver.solve(&sum, limit) }.unwrap();
            assert_eq!(found.winner == Winner::First, game.wins(sum.clone(), misere, known));
            assert_eq!(found.moves, expected[..expected.len().min(limit)]);
            assert_eq!(found.truncated, expected.len() > limit);
        }
    }
}

#[test]
fn a_long_chain_needs_no_thread_stack() {
    let mut solver = Solver::new(Chain(|n| n.checked_sub(1)), &Budget::default());
    assert_eq!(solver.value(&1_000_001).unwrap(), Nimber(1));
    assert_eq!(solver.solve_misere(&[300_001], 1).unwrap().winner, Winner::Second);
}

#[test]
fn a_cycle_is_listed_and_leaves_the_solver_usable() {
    let mut solver = Solver::new(Chain(|n| (n < 9).then_some(n % 3 + 1)), &Budget::default());
    for _ in 0..2 {
        assert!(matches!(solver.value(&6), Err(SolveError::Cycle(cycle)) if cycle == [1, 2, 3]));
        assert!(matches!(solver.solve_misere(&[6], 1), Err(SolveError::Cycle(cycle)) if cycle == [1, 2, 3]));
        assert_eq!(solver.value(&9).unwrap(), Nimber(0));
    }
}

#[test]
fn each_limit_stops_an_endless_game() {
    let limit = |budget| match Solver::new(Chain(|n| Some(n + 1)), &budget).value(&0) {
        Err(SolveError::Exhausted(stopped)) => stopped.limit,
        other => panic!("{other:?}"),
    };
    assert!(matches!(limit(Budget::default().max_memory(1 << 20)), Limit::Memory { limit: 1_048_576, .. }));
    assert_eq!(limit(Budget::default().timeout(Duration::ZERO)), Limit::Time(Duration::ZERO));
    let token = CancelToken::default();
    let budget = Budget::default().cancel_token(token.clone()).on_progress(move |_| token.cancel());
    assert_eq!(limit(budget), Limit::Cancelled);
}
